"""Kakeya's sheet, and its small table of the match's chances."""

import pandas as pd

from sim.core import Chart

from ..common.equity import chances_grid
from ..common.sheet import sheet_question

sheet = sheet_question(matches=48_000, strong_share=0.07)


def chances_chart(tables: dict[str, pd.DataFrame]) -> Chart:
    table = tables["chances"]
    rows = table.iloc[:: 1 + len(table) // 10].assign(label="Chance")
    return chances_grid(rows, "label", "stones", "Your stones")
