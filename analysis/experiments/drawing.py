"""A duel as a plot."""

import pandas as pd

from ..display import plots
from ..stats.intervals import size_columns, with_interval
from .measurement import Measurement, unit_of


def draw_difference(result: Measurement, smallest: float) -> plots.Figure:
    row = (
        {"player": result.a.name}
        | size_columns(result.tally.units)
        | with_interval("difference", result.estimate)
    )
    title, unit = f"Against {result.b.name}", unit_of(result.duel.spec)
    figure = plots.dots(pd.DataFrame([row]), "player", "difference", title=title, xlabel=unit)
    figure.axes[0].axvspan(-smallest, smallest, color=plots.FAINT, zorder=0)
    return figure
