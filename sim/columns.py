"""The kernel's rows as flat, named columns."""

from collections.abc import Iterator

import numpy as np

from .game import Column


def spread(
    rows: np.ndarray, columns: tuple[Column, ...], sides: int
) -> Iterator[tuple[str, Column, np.ndarray]]:
    """Each column's name, definition and values. One `per` side becomes `score_0`, `score_1` and so on."""
    for column in columns:
        if column.per:
            for place in range(sides if column.per == "side" else rows.dtype[column.name].shape[0]):
                yield f"{column.name}_{place}", column, rows[column.name][:, place]
        else:
            yield column.name, column, rows[column.name]
