"""A batch's table as a plot."""

from typing import Any

import pandas as pd

from sim.games import find_game
from sim.text import spell

from ...display import plots
from .table import varied_columns

MAX_SERIES, MAX_ROWS = 6, 40


def _labels(table: pd.DataFrame, columns: list[str]) -> list[str]:
    """Return a label for each row, made from those of these columns in which the rows differ."""
    differing = [name for name in columns if table[name].nunique() > 1]
    prefixes = ["" if name in ("rules", "players") else f"{name}=" for name in differing]
    rows = table[differing].astype(object).to_numpy()
    return [
        ", ".join(prefix + spell(cell) for prefix, cell in zip(prefixes, row, strict=True)) for row in rows
    ]


def draw_batch(table: pd.DataFrame) -> plots.Figure:
    """Plot the first side's wins and score, and the match's length: along a numeric rule, or by job."""
    rows, varied = table[table["side"] == 0], varied_columns(table)
    game, unit = find_game(rows["game"].iloc[0]), "match" if rows["size_in"].iloc[0] == "matches" else "deal"
    measures = {"win_rate": "Wins of side 0", "mean_score": f"Score of side 0, in {game.unit} a {unit}"}
    measures |= {"match_length": "Deals in a match"} if rows["match_length"].nunique() > 1 else {}
    numbers = [name for name in varied if rows[name].dtype.kind == "i" and rows[name].nunique() > 2]
    along = max(numbers, key=lambda name: rows[name].nunique(), default="")
    columns = ["rules", *varied, "players"]
    series = _labels(rows, [name for name in columns if name != along])
    if along and len(set(series)) <= MAX_SERIES:
        hue = "series" if any(series) else None
        figure, axes = plots.panels(
            *[2.7 + 0.2 * len(set(series)) * (not place) for place in range(len(measures))]
        )
        for ax, (value, title) in zip(axes, measures.items(), strict=True):
            look: dict[str, Any] = {
                "hue": hue,
                "reference": None,
                "title": title,
                "xlabel": along,
                "ylabel": "",
            }
            plots.lines(rows.assign(series=series), along, value, ax=ax, **look)
            if ax is not axes[0] and (legend := ax.get_legend()):  # The first panel's legend serves them all.
                legend.remove()
                ax.set_title(title, pad=6)
        return figure
    rows = rows.assign(label=[label or rows["players"].iloc[0] for label in _labels(rows, columns)])
    shown = rows.nlargest(MAX_ROWS, "win_rate").sort_index()
    figure, axes = plots.panels(*[1 + plots.row_height(shown["label"], 0.25) * len(shown)] * len(measures))
    note = (
        f"the {MAX_ROWS} of {len(rows):,} combinations where it wins most" if len(shown) < len(rows) else ""
    )
    for ax, (value, title) in zip(axes, measures.items(), strict=True):
        plots.dots(shown, "label", value, reference=None, title=title, xlabel=note, ax=ax)
    return figure
