"""Mpourloto's sheet, and its small table of the match's chances."""

import pandas as pd

from sim.core import Chart

from ..common.equity import chances_grid
from ..common.sheet import sheet_question

sheet = sheet_question(matches=24_000, strong_share=0.2)


def chances_chart(tables: dict[str, pd.DataFrame]) -> Chart:
    table = tables["chances"]
    shown = table["our_score"].unique()[::2]
    rows = table[table["our_score"].isin(shown) & table["their_score"].isin(shown)]
    return chances_grid(rows, "our_score", "their_score", "We have ↓, they have →")
