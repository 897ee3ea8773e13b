"""Kanpai's sheet, and its small table of the match's chances."""

import pandas as pd

from sim.core import Chart

from ..common.equity import chances_grid
from ..common.sheet import sheet_question

sheet = sheet_question(matches=300_000, strong_share=0.1)


def chances_chart(tables: dict[str, pd.DataFrame]) -> Chart:
    rows = tables["chances"].query("lead in (20, 50, 100, 150)")
    return chances_grid(rows, "deals_to_play", "lead", "Deals to play ↓, your lead →")
