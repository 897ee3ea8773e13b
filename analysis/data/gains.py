"""What each forked option gains over a baseline, and whether a second field of players agrees."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from sim.errors import InputError, look_up
from sim.text import counted

from ..display.phrases import who

MAX_NAMED = 3  # the most disagreements that a sentence lists


def decision_ids(forks: pd.DataFrame) -> np.ndarray:
    """Number each row's decision from 0. The rows of a decision must be together, as `forks` gives them."""
    starts = np.zeros(len(forks), bool)
    for name in ("number", "deal", "step"):
        values = forks[name].to_numpy()
        starts[1:] |= values[1:] != values[:-1]
    return np.cumsum(starts)


def gains(forks: pd.DataFrame, over: str | pd.Series | None = None) -> pd.DataFrame:
    """Set each option against a baseline option of the same decision, on the same cards.

    The new columns are `gain` (in `value`), `won_gain`, `better` and `worse`. Decisions without the
    baseline are left out.

    Args:
        forks: Rows of `forks`, with those of each decision together.
        over: The baseline: a move such as "pass"; or a true-or-false column that marks its rows, as a Series
            or by name, such as "chosen". Those rows are left out. By default it is the player's own choice,
            which stays in with a gain of 0.

    >>> gains(forks("kakeya", "lead-or-partner", deals=2), over="partner")["move"].tolist()
    ['lead', 'lead']
    """
    if isinstance(over, str) and over in forks and forks[over].dtype == bool:
        marks = forks[over]
    elif isinstance(over, str):
        moves = forks["move"].astype("category").cat.categories
        marks = forks["move"] == (look_up("move", over, moves, "among these forks") if len(forks) else over)
    else:
        marks = forks["chosen"] if over is None else over
    is_base, ids = np.asarray(marks, bool), decision_ids(forks)
    if np.any(np.diff(ids[is_base]) == 0):
        raise InputError("`over` marks several options of one decision. Mark one as the baseline.")
    base_of = np.full(len(forks), -1)
    base_of[ids[is_base]] = np.flatnonzero(is_base)
    base = base_of[ids]
    rows = np.flatnonzero((base >= 0) & (~is_base | (over is None)))
    value, won, base = forks["value"].to_numpy(), forks["won"].to_numpy(), base[rows]
    gain = value[rows] - value[base]
    return forks.take(rows).assign(gain=gain, won_gain=won[rows] - won[base], better=gain > 0, worse=gain < 0)


def _sign(table: pd.DataFrame, name: str) -> pd.Series:
    """Return 1 or -1 where the interval is clear of zero, else 0."""
    return (table[f"{name}_low"] > 0).astype(int) - (table[f"{name}_high"] < 0).astype(int)


def second_opinion(
    ours: pd.DataFrame,
    theirs: pd.DataFrame,
    by: str | Sequence[str],
    field: str,
    describe: Callable[[pd.Series], str] | None = None,
) -> tuple[pd.DataFrame, str]:
    """Return two tables of gains side by side, and a sentence on where the second `field` disagrees.

    They disagree where both intervals are clear of zero, on opposite sides. `describe` names a row's group.
    """
    keys = [by] if isinstance(by, str) else list(by)
    columns = [*keys, "n", "thin", "gain", "gain_low", "gain_high"]
    second = theirs[columns].rename(columns=lambda name: name if name in keys else f"second_{name}")
    table = ours[columns].merge(second, on=keys) if keys else ours[columns].join(second, how="inner")
    table["thin"] |= table.pop("second_thin")
    agreement = (_sign(table, "gain") * _sign(table, "second_gain")).where(~table["thin"], 0)
    table["agreement"] = agreement.map({1: "agree", 0: "unclear", -1: "disagree"})

    clear, reversed_ = int((agreement != 0).sum()), table[agreement < 0].sort_values("n", ascending=False)
    if not clear:
        return table, f"The second check, among {who(field)}, gave no clear result."
    if reversed_.empty:
        cases = ", wherever the result is clear" if clear < len(table) else ""
        return table, f"The same choices pay among {who(field)}{cases}."
    if len(table) == 1:
        return table, f"Among {who(field)} the opposite is true."
    describe = describe or (lambda row: ", ".join(f"{key.replace('_', ' ')} {row[key]}" for key in keys))
    named = "; ".join(describe(row) for _, row in reversed_.head(MAX_NAMED).iterrows())
    cases = counted(len(reversed_), "case") + (", most often" if len(reversed_) > MAX_NAMED else "")
    return table, f"Among {who(field)} the other choice is better in {cases}: {named}."
