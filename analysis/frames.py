"""The kernel's rows as tidy DataFrames."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from sim.columns import spread
from sim.game import DEAL_COLUMNS, Column
from sim.spec import Spec

BLOCK_DEALS = 200_000
BLOCK_MATCHES = 20_000


def to_frame(rows: np.ndarray, columns: tuple[Column, ...], sides: int) -> pd.DataFrame:
    return pd.DataFrame(
        {
            name: pd.Categorical.from_codes(values, column.labels) if column.labels else values
            for name, column, values in spread(rows, columns, sides)
        }
    )


def deal_frame(spec: Spec, rows: np.ndarray) -> pd.DataFrame:
    return to_frame(rows, DEAL_COLUMNS + spec.game.columns, spec.sides)


def in_blocks(chunks: Iterator[np.ndarray], spec: Spec) -> Iterator[np.ndarray]:
    """Rows cut again at fixed numbers, so that sums of floats do not depend on threads or timing."""
    size = BLOCK_MATCHES if spec.whole_match else BLOCK_DEALS
    waiting: list[np.ndarray] = []
    block = None
    for rows in chunks:
        while len(rows):
            if waiting and block != rows["number"][0] // size:
                yield _joined(waiting)
                waiting = []
            block = rows["number"][0] // size
            cut = np.searchsorted(rows["number"], (block + 1) * size)
            waiting.append(rows[:cut])
            rows = rows[cut:]
    yield _joined(waiting) if waiting else rows


def _joined(parts: list[np.ndarray]) -> np.ndarray:
    # As bytes, because numpy copies records field by field.
    return np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)
