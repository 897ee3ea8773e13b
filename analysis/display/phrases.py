"""The words that sentences are built from. Their figures come from tables of `summarise`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..stats.grouped import estimate_of
from .tables import is_share

TOO_FEW = "(too few cases)"


def join_words(words: Iterable[object], last: str = "and") -> str:
    """Such as "a, b and c"."""
    *most, final = list(map(str, words)) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def rows_with(table: pd.DataFrame, **where: Any) -> pd.DataFrame:
    for name, wanted in where.items():
        table = table[table[name] == wanted]
    return table


def amount(table: pd.DataFrame, value: str, sign: bool = False, **where: Any) -> str:
    """A figure and its interval in words, for a sentence: "+1.2 ± 0.3", or "45% ± 2%" for a share.

    A lopsided interval is written as a range: "1.0% (0.2% to 3.1%)".

    Args:
        table: A table such as `summarise` gives.
        value: The column. One whose name ends in "share", "rate", "won", "better" or "worse" is a share.
        sign: Write a plus sign before a positive figure.
        where: The values that the row must have. The first such row is taken.

    >>> amount(summarise(simulate("kanpai", deals=2000), "dealer", "turns"), "turns", dealer=1)
    '7.7 ± 0.2'
    """
    rows = rows_with(table, **where)
    if rows.empty:
        return TOO_FEW
    estimate = estimate_of(rows.iloc[0], value)
    return estimate.percent(sign) if is_share(value) else estimate.text(sign)


def clear_gains(table: pd.DataFrame, value: str = "gain") -> pd.DataFrame:
    """The rows that are clearly above zero."""
    return table[~table["thin"] & (table[f"{value}_low"] > 0)]


def clear_losses(table: pd.DataFrame, value: str = "gain") -> pd.DataFrame:
    """The rows that are clearly below zero."""
    return table[~table["thin"] & (table[f"{value}_high"] < 0)]


def labelled(codes: ArrayLike, labels: Iterable[str]) -> pd.Categorical:
    """Whole numbers or truths as words that keep their order. Codes past the last label get that one."""
    words = list(labels)
    return pd.Categorical.from_codes(np.minimum(np.asarray(codes, np.int8), len(words) - 1), words)
