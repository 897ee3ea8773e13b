"""The words that sentences are built from. Their figures come from tables of `summarise`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .grouping import estimate_of
from .tables import is_share

TOO_FEW = "(too few cases)"


def listed(words: Iterable[object], last: str = "and") -> str:
    """Such as "a, b and c"."""
    *most, final = list(map(str, words)) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def rows_with(table: pd.DataFrame, **where: Any) -> pd.DataFrame:
    for name, wanted in where.items():
        table = table[table[name] == wanted]
    return table


def amount(table: pd.DataFrame, value: str, sign: bool = False, **where: Any) -> str:
    """A value of the first row that matches, with its interval: "+1.2 ± 0.3", or "45% ± 2%" for a share."""
    rows = rows_with(table, **where)
    if rows.empty:
        return TOO_FEW
    estimate = estimate_of(rows.iloc[0], value)
    if is_share(value) and not (estimate.mean or estimate.error):
        return f"none of {estimate.n:,}"
    return estimate.percent(sign) if is_share(value) else estimate.text(sign)


def gaining(table: pd.DataFrame, value: str = "gain") -> pd.DataFrame:
    """The rows that are clearly above zero."""
    return table[~table["thin"] & (table[f"{value}_low"] > 0)]


def losing(table: pd.DataFrame, value: str = "gain") -> pd.DataFrame:
    """The rows that are clearly below zero."""
    return table[~table["thin"] & (table[f"{value}_high"] < 0)]


def labelled(codes: ArrayLike, labels: Iterable[str]) -> pd.Categorical:
    """Whole numbers or truths as words that keep their order. Codes past the last label get that one."""
    words = list(labels)
    return pd.Categorical.from_codes(np.minimum(np.asarray(codes, np.int8), len(words) - 1), words)
