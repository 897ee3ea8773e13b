"""Means by group, with intervals that count each deal once, however many rows it gave."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from sim.errors import InputError, unknown

from .intervals import ALPHA, Estimate, critical_value

THIN = 100  # a group seen in fewer deals than this is marked as thin
MAX_COUNTED = 1 << 20  # up to this many codes, counting is faster than sorting
COUNTS = ("n", "units", "n*n")


def _names(given: str | Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _codes(column: pd.Series) -> tuple[np.ndarray, int]:
    """A whole number for each row, equal where the values are, and a bound on those numbers."""
    values = (column.cat.codes if column.dtype == "category" else column).to_numpy()
    if values.dtype.kind in "bi" and values.itemsize <= 4 and len(values):
        codes = values.astype(np.int64) - int(values.min())
    else:
        codes = pd.factorize(values, use_na_sentinel=False)[0]
    return codes, int(codes.max(initial=0)) + 1


def _packed(codes: np.ndarray, bound: int) -> tuple[np.ndarray, int]:
    """The codes renumbered without gaps, and how many there are."""
    if bound > MAX_COUNTED:
        packed, distinct = pd.factorize(codes)
        return packed, len(distinct)
    used = np.bincount(codes, minlength=bound) > 0
    return (np.cumsum(used) - 1)[codes], int(used.sum())


def _group_ids(frame: pd.DataFrame, by: list[str]) -> tuple[np.ndarray, int]:
    ids, bound = np.zeros(len(frame), np.int64), 1
    for name in by:
        codes, size = _codes(frame[name])
        ids, bound = ids * size + codes, bound * size
        if bound > MAX_COUNTED:
            ids, bound = _packed(ids, bound)
    return _packed(ids, bound)


def _cells(numbers: np.ndarray, ids: np.ndarray, groups: int) -> tuple[np.ndarray, np.ndarray] | None:
    """An order that brings each unit's rows of one group together, and where each such cell starts in it.

    None where every row is a cell of its own.
    """
    keys = (numbers - numbers.min()) * groups + ids
    if np.all(keys[1:] > keys[:-1]):
        return None
    order = np.argsort(keys, kind="stable")  # nearly sorted already, which this kind is quick at
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return (order, starts) if len(starts) < len(keys) else None


class GroupedMeans:
    """Takes frames one after another, in constant memory. No `number` may be in two of them."""

    def __init__(self, by: str | Sequence[str], values: str | Sequence[str]) -> None:
        self.by, self.values = _names(by), _names(values)
        self._keys: pd.DataFrame | None = None
        self._truths: set[str] = set()
        self._sums = np.zeros((0, len(COUNTS) + 3 * len(self.values)))

    def add(self, frame: pd.DataFrame) -> "GroupedMeans":
        for name in ["number", *self.by, *self.values]:
            if name not in frame:
                raise unknown("column", name, map(str, frame.columns))
        frame = frame[list(dict.fromkeys(["number", *self.by, *self.values]))]
        if any(frame[name].hasnans for name in frame):
            frame = frame.dropna()
        self._truths = {name for name in self.values if frame[name].dtype == bool}
        ids, groups = _group_ids(frame, self.by)
        examples = np.zeros(groups, np.int64)
        examples[ids] = np.arange(len(ids))
        self._merge(frame[self.by].take(examples), self._sum(frame, ids, groups))
        return self

    def _sum(self, frame: pd.DataFrame, ids: np.ndarray, groups: int) -> np.ndarray:
        """For each group, the `COUNTS` and then each value's y, y·n and y², summed over its cells."""
        try:
            values = [frame[name].to_numpy(np.float64) for name in self.values]
        except (TypeError, ValueError):
            raise InputError(f"Only numbers have a mean, and not all of {self.values} hold them.") from None
        cells = _cells(frame["number"].to_numpy(np.int64), ids, groups) if groups else None
        n = np.ones(len(ids))
        if cells:
            order, starts = cells
            ids, n = ids[order[starts]], np.diff(starts, append=len(order)).astype(np.float64)
            values = [np.add.reduceat(y[order], starts) for y in values]
        terms = [n, None, n * n, *(term for y in values for term in (y, y * n, y * y))]
        return np.stack([np.bincount(ids, term, groups) for term in terms], axis=1)

    def _merge(self, keys: pd.DataFrame, sums: np.ndarray) -> None:
        if self._keys is not None and len(self._keys):
            keys, sums = pd.concat([self._keys, keys]), np.concatenate([self._sums, sums])
        ids, groups = _group_ids(keys, self.by)
        self._keys = keys.take(np.unique(ids, return_index=True)[1]).reset_index(drop=True)
        self._sums = np.zeros((groups, sums.shape[1]))
        np.add.at(self._sums, ids, sums)

    def table(self) -> pd.DataFrame:
        """For each group: `n` rows from `units` deals, `thin`, and each value with `_low` and `_high`."""
        keys = pd.DataFrame(columns=self.by) if self._keys is None else self._keys
        n, units, n_squared, *terms = self._sums.T
        columns: dict[str, np.ndarray] = {
            "n": n.astype(np.int64),
            "units": units.astype(np.int64),
            "thin": units < THIN,
        }
        # One unit tells nothing of the spread.
        widening = np.sqrt(units / np.where(units > 1, units - 1, np.nan)) * list(map(critical_value, units))
        for place, name in enumerate(self.values):
            y, y_n, y_squared = terms[3 * place : 3 * place + 3]
            mean = y / n
            # The error of a ratio of sums over independent deals.
            margin = np.sqrt((y_squared - 2 * mean * y_n + mean**2 * n_squared).clip(0)) / n * widening
            low, high = mean - margin, mean + margin
            if name in self._truths:
                # What never happened, or always did, has no spread, and yet is not certain.
                margin = np.where((y == 0) | (y == n), 1 - (ALPHA / 2) ** (1 / units), margin)
                low, high = (mean - margin).clip(0), (mean + margin).clip(max=1)
            columns |= {name: mean, f"{name}_low": low, f"{name}_high": high}
        return keys.assign(**columns).sort_values(self.by, ignore_index=True)


def summarise(
    frame: pd.DataFrame | Iterable[pd.DataFrame], by: str | Sequence[str], values: str | Sequence[str]
) -> pd.DataFrame:
    """The mean of each value in each group, with its 95% interval.

    Rows of one `number` count as one unit. Rows with a missing group or value are left out.

    Args:
        frame: Rows of `simulate`, `forks` or `gains`; or several such frames, with different `number`s.
        by: The column or columns to group by. With an empty list there is one group.
        values: The column or columns to take the means of.

    >>> list(summarise(simulate("mpourloto", deals=500), "trumps", "made"))
    ['trumps', 'n', 'units', 'thin', 'made', 'made_low', 'made_high']
    """
    means = GroupedMeans(by, values)
    for block in [frame] if isinstance(frame, pd.DataFrame) else frame:
        means.add(block)
    return means.table()


def estimate_of(row: pd.Series, name: str) -> Estimate:
    """One value of one row of such a table."""
    units = int(row["units"])
    margin = max(row[f"{name}_high"] - row[name], row[name] - row[f"{name}_low"])
    error = margin / critical_value(units) if units > 1 else np.inf
    return Estimate(float(row[name]), float(error), units)
