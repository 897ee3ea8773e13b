"""Means by group, with intervals that count each deal once, however many rows it gave."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from sim.errors import InputError, unknown

from .intervals import THIN, Estimate, names_a_share
from .limits import critical_value, mean_limits, share_limits
from .ratios import ROUNDING
from .verdicts import holm_verdicts

ENDS = ("_low", "_high")
MAX_COUNTED = 1 << 20  # up to this many codes, counting is faster than hashing
# What is summed over a group's units, each with n rows whose values add up to y.
COUNTS = ("units", "n", "n²", "n³")
TERMS = ("y", "yn", "yn²", "y²", "y²n", "y³")


Names = str | Sequence[str]


def _names(given: Names) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _wide(frame: pd.DataFrame) -> pd.DataFrame:
    """Return the frame with int64 for its narrow integers, which would overflow silently."""
    narrow = [name for name, kind in frame.dtypes.items() if kind.kind in "iu" and kind.itemsize < 8]
    return frame.astype(dict.fromkeys(narrow, np.int64)) if narrow else frame


def _codes(column: pd.Series) -> tuple[np.ndarray, int]:
    """Return an integer code for each row's value, and an upper bound on the codes."""
    values = (column.cat.codes if column.dtype == "category" else column).to_numpy()
    if values.dtype.kind in "bi" and len(values) and int(values.max()) - int(values.min()) < MAX_COUNTED:
        codes = values.astype(np.int64) - int(values.min())
    else:
        codes = pd.factorize(values, use_na_sentinel=False)[0]
    return codes, int(codes.max(initial=0)) + 1


def _packed(codes: np.ndarray, bound: int) -> tuple[np.ndarray, int]:
    """Return the codes renumbered without gaps, and how many there are."""
    if bound > MAX_COUNTED:
        packed, distinct = pd.factorize(codes)
        return packed, len(distinct)
    used = np.bincount(codes, minlength=bound) > 0
    return (np.cumsum(used) - 1)[codes], int(used.sum())


def _group_ids(frame: pd.DataFrame, by: list[str]) -> tuple[np.ndarray, int]:
    """Return each row's group number, and how many groups there are.

    With `groupby(by).ngroup()` instead, summarising by three columns takes two to five times as long.
    """
    ids, bound = np.zeros(len(frame), np.int64), 1
    for name in by:
        codes, size = _codes(frame[name])
        ids, bound = ids * size + codes, bound * size
        if bound > MAX_COUNTED:
            ids, bound = _packed(ids, bound)
    return _packed(ids, bound)


def _cells(numbers: np.ndarray, ids: np.ndarray, groups: int) -> tuple[np.ndarray, np.ndarray] | None:
    """Return the order that sorts the rows into cells, and where each cell starts in it.

    A cell is the rows of one unit in one group. The result is None if every cell has one row.
    """
    keys = (numbers - numbers.min()) * groups + ids
    if np.all(keys[1:] > keys[:-1]):
        return None
    order = np.argsort(keys, kind="stable")  # which is quick on nearly sorted keys
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    return (order, starts) if len(starts) < len(keys) else None


def _sums_of_rows(ids: np.ndarray, groups: int, values: list[np.ndarray]) -> list[np.ndarray]:
    """Return each group's `COUNTS` and each value's `TERMS`, for cells of one row."""
    sums = [np.bincount(ids, minlength=groups)] * len(COUNTS)
    for y in values:
        first, second, third = (np.bincount(ids, term, groups) for term in (y, y * y, y * y * y))
        sums += [first, first, first, second, second, third]
    return sums


def _sums_of_cells(ids: np.ndarray, groups: int, values: list[np.ndarray], n: np.ndarray) -> list[np.ndarray]:
    """Return each group's `COUNTS` and each value's `TERMS`, for cells of `n` rows."""
    sums = [np.bincount(ids, term, groups) for term in (None, n, n * n, n * n * n)]
    for y in values:
        y_n, y_y = y * n, y * y
        sums += [np.bincount(ids, term, groups) for term in (y, y_n, y_n * n, y_y, y_y * n, y_y * y)]
    return sums


def _moments(counts: np.ndarray, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the mean, the standard error and the skew of a ratio of sums over independent units."""
    (units, n, n2, n3), (y, y_n, y_n2, y2, y2_n, y3) = counts, terms
    mean = y / n
    squares = y2 - 2 * mean * y_n + mean**2 * n2
    cubes = y3 - 3 * mean * y2_n + 3 * mean**2 * y_n2 - mean**3 * n3
    squares = np.where(squares > ROUNDING * y2, squares, 0)
    error = np.where(units > 1, np.sqrt(squares * units / (units - 1).clip(1)) / n, np.inf)
    return mean, error, cubes / np.where(squares > 0, squares, np.inf) * units / n


class GroupedMeans:
    """Means by group over a stream of frames, in constant memory. No `number` may be in two frames."""

    def __init__(self, by: Names, values: Names) -> None:
        self.by, self.values = _names(by), _names(values)
        self._keys: pd.DataFrame | None = None
        self._booleans: set[str] = set()
        self._extremes = dict.fromkeys(self.values, (np.inf, -np.inf))
        self._sums = np.zeros((0, len(COUNTS) + len(TERMS) * len(self.values)))

    def add(self, frame: pd.DataFrame) -> "GroupedMeans":
        for name in ["number", *self.by, *self.values]:
            if name not in frame:
                raise unknown("column", name, map(str, frame.columns))
        frame = frame[list(dict.fromkeys(["number", *self.by, *self.values]))]
        if any(frame[name].hasnans for name in frame):
            frame = frame.dropna()
        self._booleans = {name for name in self.values if frame[name].dtype == bool}
        ids, groups = _group_ids(frame, self.by)
        examples = np.zeros(groups, np.int64)
        examples[ids] = np.arange(len(ids))
        self._merge(_wide(frame[self.by].take(examples)), self._sum(frame, ids, groups))
        return self

    def _sum(self, frame: pd.DataFrame, ids: np.ndarray, groups: int) -> np.ndarray:
        """Return a row for each group: the `COUNTS` and then each value's `TERMS`, summed over its cells."""
        try:
            values = [frame[name].to_numpy(np.float64) for name in self.values]
        except (TypeError, ValueError):
            raise InputError(f"Only numbers have a mean, and not all of {self.values} hold them.") from None
        for name, y in zip(self.values, values, strict=True):
            least, most = self._extremes[name]
            self._extremes[name] = y.min(initial=least), y.max(initial=most)
        cells = _cells(frame["number"].to_numpy(np.int64), ids, groups) if groups else None
        if not cells:
            return np.stack(_sums_of_rows(ids, groups, values), axis=1)
        order, starts = cells
        n = np.diff(starts, append=len(order)).astype(np.float64)
        values = [np.add.reduceat(y[order], starts) for y in values]
        return np.stack(_sums_of_cells(ids[order[starts]], groups, values, n), axis=1)

    def _merge(self, keys: pd.DataFrame, sums: np.ndarray) -> None:
        if self._keys is not None and len(self._keys):
            keys, sums = pd.concat([self._keys, keys]), np.concatenate([self._sums, sums])
        ids, groups = _group_ids(keys, self.by)
        self._keys = keys.take(np.unique(ids, return_index=True)[1]).reset_index(drop=True)
        self._sums = np.zeros((groups, sums.shape[1]))
        np.add.at(self._sums, ids, sums)

    def table(self) -> pd.DataFrame:
        """Return a row for each group: `n` rows, `units`, `thin`, and each value with `_low` and `_high`."""
        keys = pd.DataFrame(columns=self.by) if self._keys is None else self._keys
        counts, terms = np.split(self._sums.T, [len(COUNTS)])
        units, n = counts[:2].astype(np.int64)
        columns: dict[str, np.ndarray] = {"n": n, "units": units, "thin": units < THIN}
        for place, name in enumerate(self.values):
            mean, error, skew = _moments(counts, terms[len(TERMS) * place :][: len(TERMS)])
            least, most = self._extremes[name]
            if name in self._booleans or (names_a_share(name) and least >= 0 and most <= 1):
                low, high = share_limits(mean, error, units)
            elif name.endswith("won_gain") and least >= -1 and most <= 1:  # a change in a chance
                low, high = np.clip(mean_limits(mean, error, units, skew, most - least or 1), -1, 1)
            else:
                # A column that never varied gives no scale for what has not been seen.
                low, high = mean_limits(mean, error, units, skew, most - least or np.inf)
            columns |= {name: mean, f"{name}_low": low, f"{name}_high": high}
        return keys.assign(**columns).sort_values(self.by, ignore_index=True)


def summarise(
    frame: pd.DataFrame | Iterable[pd.DataFrame], by: str | Sequence[str], values: str | Sequence[str]
) -> pd.DataFrame:
    """Return the mean of each value in each group, with its 95% interval.

    Rows of one `number` count as one unit. Rows with a missing group or value are left out. A share gets
    an interval between 0 and 1: that is a column of truths, or one whose name ends in "share", "rate", "won",
    "better" or "worse". That of `won_gain` lies between -1 and 1. Any other column that never varies
    gets an unbounded one.

    Args:
        frame: Rows of `simulate`, `forks` or `gains`; or several such frames, with different `number`s.
        by: The column or columns to group by. With an empty list there is one group.
        values: The column or columns to take the means of.

    >>> list(summarise(simulate("mpourloto", deals=500), "trumps", "made"))
    ['trumps', 'n', 'units', 'thin', 'made', 'made_low', 'made_high']
    """
    return summarise_each([frame] if isinstance(frame, pd.DataFrame) else frame, (by, values))[0]


def summarise_each(frames: Iterable[pd.DataFrame], *ways: tuple[Names, Names]) -> list[pd.DataFrame]:
    """Return a table of `summarise` for each pair of `by` and `values`, in one pass over the frames."""
    groups = [GroupedMeans(*way) for way in ways]
    for frame in frames:
        for means in groups:
            means.add(frame)
    return [means.table() for means in groups]


def estimate_of(row: pd.Series, name: str) -> Estimate:
    """Return the estimate of one value in one row of a table that `summarise` made."""
    units = int(row["units"])
    mean, low, high = (float(row[name + end]) for end in ("", "_low", "_high"))
    error = (high - low) / 2 / critical_value(units) if units > 1 else np.inf
    return Estimate(mean, error, units, (low, high))


def with_verdicts(table: pd.DataFrame, value: str, smallest: float) -> pd.DataFrame:
    """Return the table with a `verdict` on each row, corrected by Holm's method. A thin row is unclear."""
    words = holm_verdicts([estimate_of(row, value) for _, row in table.iterrows()], smallest)
    return table.assign(verdict=np.where(table["thin"], "unclear", words))


def as_exact(table: pd.DataFrame, value: str, rows: pd.Series | bool = True) -> pd.DataFrame:
    """Return the table with intervals of no width in these rows, whose value holds by construction."""
    known = np.broadcast_to(rows, len(table))
    return table.assign(**{value + end: table[value + end].mask(known, table[value]) for end in ENDS})
