"""Tidy tables as people read them: a value and its `_low` and `_high` become one cell."""

from collections.abc import Iterable
from math import isfinite
from typing import Any

import pandas as pd

from ..stats.intervals import THIN, names_a_share, with_ends

THIN_MARK = "†"
THIN_NOTE = f"{THIN_MARK} Thin: from under {THIN} deals or matches."

TERMS = {
    "n": "how many cases a row rests on",
    "gain": "what the choice brings over the other, on the same cards",
    "better": "how often it did better",
    "worse": "how often it did worse",
    "won_gain": "the change in the share of matches won",
    "win_rate": "the share won, with a tie as part of a win",
    "second_gain": "the gain among the players of the second check",
}


def is_share(name: str) -> bool:
    """Return whether a column holds a fraction, and so is shown as a percentage."""
    return names_a_share(name) or f"_{name}".endswith("_won_gain")


def _interval(mean: float, low: float, high: float, share: bool) -> str:
    if not isfinite(mean):
        return "–"
    scale = 100 if share else 1
    return with_ends(scale * mean, scale * low, scale * high, False, "%" if share else "")


def _cell(value: Any, share: bool) -> str:
    if pd.isna(value):
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.1%}" if share else f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def readable(table: pd.DataFrame) -> tuple[list[str], list[list[str]]]:
    """Return a table's headings and rows as text. `n` comes last, marked where the row is thin."""
    ranged = [name for name in table if f"{name}_low" in table and f"{name}_high" in table]
    hidden = {"thin", "units", "n"} | {f"{name}_{end}" for name in ranged for end in ("low", "high")}
    columns = {}
    for name in [name for name in table if name not in hidden] + (["n"] if "n" in table else []):
        if name in ranged:
            values = zip(table[name], table[f"{name}_low"], table[f"{name}_high"], strict=True)
            columns[name] = [_interval(mean, low, high, is_share(name)) for mean, low, high in values]
        else:
            columns[name] = [_cell(value, is_share(name)) for value in table[name].tolist()]
    if "thin" in table and "n" in table:
        columns["n"] = [
            f"{THIN_MARK} {n}" if thin else n for n, thin in zip(columns["n"], table["thin"], strict=True)
        ]
    headings = [str(name).replace("_", " ") for name in columns]
    return headings, [list(row) for row in zip(*columns.values(), strict=True)]


def renamed(table: pd.DataFrame, names: dict[str, str]) -> pd.DataFrame:
    """Return the table with each cell that is a key of `names` replaced by its value."""
    words = table.select_dtypes(exclude=["number", "bool"]) if names else []
    return table.assign(**{name: table[name].map(lambda cell: names.get(cell, cell)) for name in words})


def legend(tables: Iterable[pd.DataFrame]) -> str:
    """Return a sentence that explains the usual headings of these tables."""
    used = {name for table in tables for name in table}
    terms = [f"{name.replace('_', ' ')}: {meaning}" for name, meaning in TERMS.items() if name in used]
    return f"In the tables, {'; '.join(terms)}." if terms else ""


def has_thin_rows(table: pd.DataFrame) -> bool:
    return "thin" in table and bool(table["thin"].any())


def with_rows(tables: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """Return the tables that are worth showing. An empty one stays in the result only for programs."""
    return {name: table for name, table in tables.items() if len(table)}
