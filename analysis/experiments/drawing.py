"""The plot of a comparison of two players."""

import pandas as pd

from ..display import plots
from ..stats.intervals import size_columns, with_interval
from .measurement import Measurement, unit_of
from .verdict import EVEN


def draw_difference(result: Measurement, goal: str, smallest: float) -> plots.Figure:
    if goal == "wins":
        value, estimate, even, label = "win_rate", result.win_share, EVEN, "share of their wins"
    else:
        value, estimate, even, label = "difference", result.estimate, 0, unit_of(result.duel.spec)
    row = {"player": result.names[0]} | size_columns(result.tally.units) | with_interval(value, estimate)
    title = f"Against {result.names[1]}"
    figure = plots.dots(pd.DataFrame([row]), "player", value, reference=even, title=title, xlabel=label)
    figure.axes[0].axvspan(even - smallest, even + smallest, color=plots.FAINT, zorder=0)
    return figure
