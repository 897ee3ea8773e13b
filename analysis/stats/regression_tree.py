"""A regression tree, grown best split first, which sorts rows into the leaves whose gains differ most."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

SMALLEST_SHARE = 0.01  # of all rows, that a leaf must hold
MOST_CONDITIONS = 4  # a leaf with more is too hard to read


@dataclass(frozen=True)
class Condition:
    holds: Callable[[pd.DataFrame], pd.Series]
    words: tuple[str, str]  # for when it does not hold, and for when it does


Leaf = tuple[tuple[Condition, bool], ...]  # the conditions on the path to it, and whether each holds


def rows_of(leaf: Leaf, frame: pd.DataFrame) -> np.ndarray:
    return np.all([np.ones(len(frame), bool), *(one.holds(frame) == side for one, side in leaf)], axis=0)


def _best_split(holding: np.ndarray, gains: np.ndarray, fewest: float) -> tuple[float, int]:
    """Return by how much the best condition lowers the sum of squares, and its index."""
    size, centred = holding.sum(axis=1), gains - gains.sum() / max(len(gains), 1)
    rest, sums = len(gains) - size, np.array([centred[holds].sum() for holds in holding])
    reductions = np.where(
        np.minimum(size, rest) >= fewest, sums**2 * len(gains) / np.maximum(size * rest, 1), 0
    )
    return reductions.max(), int(reductions.argmax())


def split(
    frame: pd.DataFrame, roots: Sequence[Leaf], conditions: Sequence[Condition], most: int
) -> list[Leaf]:
    """Split the roots until there are `most` leaves, or no split tells the rows' `gain` apart."""
    holding = np.array([one.holds(frame) for one in conditions], bool)
    gains, fewest = frame["gain"].to_numpy(float), max(SMALLEST_SHARE * len(frame), 1)

    def best_split_of(leaf: Leaf) -> tuple[float, int]:
        rows = rows_of(leaf, frame)
        return _best_split(holding[:, rows], gains[rows], fewest) if len(leaf) < MOST_CONDITIONS else (0, 0)

    leaves = {leaf: best_split_of(leaf) for leaf in roots}
    while len(leaves) < most and max(leaves.values())[0] > 0:
        parent = max(leaves, key=leaves.__getitem__)
        condition = conditions[leaves.pop(parent)[1]]
        leaves |= {
            leaf: best_split_of(leaf) for leaf in ((*parent, (condition, side)) for side in (False, True))
        }
    return list(leaves)
