"""Means by group, with intervals that count each deal once, however many rows it gave."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .intervals import Estimate, critical_value

THIN = 100  # a group seen in fewer deals than this is marked as thin


class GroupedMeans:
    """Takes frames one after another, in constant memory. No `number` may be in two of them."""

    def __init__(self, by: str | Sequence[str], values: str | Sequence[str]) -> None:
        self.by = [by] if isinstance(by, str) else list(by)
        self.values = [values] if isinstance(values, str) else list(values)
        self._sums: pd.DataFrame | None = None

    def add(self, frame: pd.DataFrame) -> "GroupedMeans":
        groups = [frame[name] for name in self.by] or [pd.Series(0, frame.index, name="all")]
        rows = frame[self.values].astype("float64").assign(n=1.0)
        units = rows.groupby([*groups, frame["number"]], observed=True, sort=False).sum()
        terms = {"n": units["n"], "units": np.ones(len(units)), "n*n": units["n"] ** 2}
        for name in self.values:
            terms |= {name: units[name], f"{name}*n": units[name] * units["n"], f"{name}*y": units[name] ** 2}
        levels = list(range(len(groups)))
        sums = pd.DataFrame(terms).groupby(level=levels, observed=True).sum()
        self._sums = pd.concat([self._sums, sums]).groupby(level=levels, observed=True).sum()
        return self

    def table(self) -> pd.DataFrame:
        """For each group: `n` rows from `units` deals, `thin`, and each value with `_low` and `_high`."""
        assert self._sums is not None, "add a frame first"
        sums = self._sums
        n, units = sums["n"], sums["units"]
        table = pd.DataFrame({"n": n.astype("int64"), "units": units.astype("int64"), "thin": units < THIN})
        for name in self.values:
            mean = sums[name] / n
            # The error of a ratio of sums over independent deals.
            spread = (sums[f"{name}*y"] - 2 * mean * sums[f"{name}*n"] + mean**2 * sums["n*n"]).clip(lower=0)
            margin = np.sqrt(spread * units / (units - 1).where(units > 1)) / n * units.map(critical_value)
            table[name], table[f"{name}_low"], table[f"{name}_high"] = mean, mean - margin, mean + margin
        return table.reset_index(drop=not self.by)


def summarise(frame: pd.DataFrame, by: str | Sequence[str], values: str | Sequence[str]) -> pd.DataFrame:
    """The mean of each value in each group, with its 95% interval. Rows of one `number` count as one unit."""
    return GroupedMeans(by, values).add(frame).table()


def estimate_of(row: pd.Series, name: str) -> Estimate:
    """One value of one row of such a table."""
    units = int(row["units"])
    error = (row[f"{name}_high"] - row[name]) / critical_value(units) if units > 1 else np.inf
    return Estimate(float(row[name]), float(error), units)
