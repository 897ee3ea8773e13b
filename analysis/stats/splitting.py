"""Sorting rows into kinds whose gains differ most: a regression tree, grown by its best split first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

SMALLEST_SHARE = 0.01  # of the rows, in a kind
MOST_CONDITIONS = 4  # with more, a kind is too much to take in


@dataclass(frozen=True)
class Condition:
    holds: Callable[[pd.DataFrame], pd.Series]
    words: tuple[str, str]  # for when it does not hold, and for when it does


Kind = tuple[tuple[Condition, bool], ...]


def rows_of(kind: Kind, frame: pd.DataFrame) -> np.ndarray:
    return np.all([np.ones(len(frame), bool), *(one.holds(frame) == side for one, side in kind)], axis=0)


def _best_split(truths: np.ndarray, gains: np.ndarray, fewest: float) -> tuple[float, int]:
    """By how much the best condition lowers the sum of squares, and its place."""
    size, centred = truths.sum(axis=1), gains - gains.sum() / max(len(gains), 1)
    rest, sums = len(gains) - size, np.array([centred[holds].sum() for holds in truths])
    merits = np.where(np.minimum(size, rest) >= fewest, sums**2 * len(gains) / np.maximum(size * rest, 1), 0)
    return merits.max(), int(merits.argmax())


def split(
    frame: pd.DataFrame, roots: Sequence[Kind], conditions: Sequence[Condition], most: int
) -> list[Kind]:
    """Split the roots until there are `most` kinds, or no split tells the rows' `gain` apart."""
    truths = np.array([one.holds(frame) for one in conditions], bool)
    gains, fewest = frame["gain"].to_numpy(float), max(SMALLEST_SHARE * len(frame), 1)

    def weigh(kind: Kind) -> tuple[float, int]:
        rows = rows_of(kind, frame)
        return _best_split(truths[:, rows], gains[rows], fewest) if len(kind) < MOST_CONDITIONS else (0, 0)

    kinds = {kind: weigh(kind) for kind in roots}
    while len(kinds) < most and max(kinds.values())[0] > 0:
        parent = max(kinds, key=kinds.__getitem__)
        condition = conditions[kinds.pop(parent)[1]]
        kinds |= {kind: weigh(kind) for kind in ((*parent, (condition, side)) for side in (False, True))}
    return list(kinds)
