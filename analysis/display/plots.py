"""The three kinds of plot that answers need.

Nothing here touches pyplot. Each plot takes a table of `summarise`, draws on `ax` or on a new figure, and
returns the figure. Thin rows are hollow or hatched, never coloured as if they were known.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from .escaping import plain
from .style import COLOURS, FAINT, GREY, INK, StyledFigure, styled
from .tables import is_share

MARKERS = "osD^vP"  # These tell series apart even in a grey print.
DIVERGING = LinearSegmentedColormap.from_list(
    "diverging", ["#b34a00", "#f0b27f", "#f7f7f5", "#8cc0e0", "#005a8f"]
)
WIDTH = 6.4  # At this many inches, a figure is still legible when shrunk to a phone.
MAX_LABELLED_CELLS = 200
MAX_TITLE, MAX_LABEL, MAX_LINES = 56, 38, 4
LINE = 0.17  # The height of a line of text, in inches.
LETTERS_ACROSS = 64  # The letters of labels that fit side by side under a heat map.


@styled()
def panels(*heights: float, across: int = 1) -> tuple[Figure, list[Axes]]:
    """Return a figure with a row of axes for each height, in inches. Stacked panels suit a phone best."""
    figure = StyledFigure(figsize=(WIDTH, sum(heights)), layout="constrained")
    return figure, list(figure.subplots(len(heights), across, squeeze=False, height_ratios=heights).flat)


def _cut(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[: most // 3]}…{words[most // 3 + 1 - most :]}"


def _label(text: object) -> str:
    """Return text as a label, with control characters escaped and a long list broken into lines."""
    lines = [""]
    for word in re.split(r"(?<=[,+ ])", plain(text)):
        if lines[-1] and len(lines[-1] + word.rstrip()) > MAX_LABEL and len(lines) < MAX_LINES:
            lines.append("")
        lines[-1] += word
    return "\n".join(_cut(line.rstrip(), MAX_LABEL) for line in lines)


def _most_lines(texts: Iterable[object]) -> int:
    return max((_label(text).count("\n") + 1 for text in texts), default=1)


def row_height(labels: Iterable[object], least: float = 0.3) -> float:
    """Return the inches that each row of a plot needs, if it has these labels."""
    return max(least, 0.08 + LINE * _most_lines(labels))


def _axes(ax: Axes | None, height: float, title: str, xlabel: str, ylabel: str) -> Axes:
    ax = ax or panels(height)[1][0]
    ax.set_title(_cut(plain(title), MAX_TITLE), parse_math=False)
    ax.set_xlabel(plain(xlabel), parse_math=False)
    ax.set_ylabel(plain(ylabel), parse_math=False)
    return ax


def _finish(ax: Axes, empty: bool) -> Any:
    if empty:
        ax.text(0.5, 0.5, "Too few deals", transform=ax.transAxes, ha="center", color=GREY)
    return ax.figure


def _percent() -> FuncFormatter:
    return FuncFormatter(lambda share, _place: f"{round(100 * share, 6) + 0:g}%".replace("-", "−"))


def _words(name: str | None) -> str:
    return (name or "").replace("_", " ")


def _thin(table: pd.DataFrame) -> np.ndarray:
    return table["thin"].to_numpy(bool) if "thin" in table else np.zeros(len(table), bool)


def _range(table: pd.DataFrame, value: str) -> list[np.ndarray]:
    """Return a column's values, and the two ends of their intervals."""
    columns = (table.get(value + end, table[value]).to_numpy(float) for end in ("", "_low", "_high"))
    return [np.where(np.isfinite(column), column, np.nan) for column in columns]


def _series(table: pd.DataFrame, hue: str | None) -> list[tuple[str, pd.DataFrame, dict[str, Any]]]:
    groups = table.groupby(hue, observed=True, sort=False) if hue else [("", table)]
    return [
        (
            _label(name),
            rows,
            {"color": COLOURS[place % len(COLOURS)], "marker": MARKERS[place % len(MARKERS)]},
        )
        for place, (name, rows) in enumerate(groups)
    ]


def _points(ax: Axes, x: np.ndarray, y: np.ndarray, thin: np.ndarray, **look: Any) -> Any:
    if thin.any():
        ax.plot(x[thin], y[thin], linestyle="", markerfacecolor="white", **look)
    return ax.plot(x[~thin], y[~thin], linestyle="", **look)[0]


def _legend(ax: Axes, handles: dict[str, Any], hue: str | None) -> None:
    """Put a legend between the title and the plot, where its markers cannot be taken for data."""
    if not (hue and handles):
        return
    names = [
        name if name[:1].isalpha() and name not in ("True", "False") else f"{_words(hue)} {name}"
        for name in handles
    ]
    across = max(1, min(len(names), 64 // (max(map(len, names)) + 5)))
    spacing: dict[str, Any] = {"handletextpad": 0.1, "columnspacing": 1, "borderpad": 0, "borderaxespad": 0.4}
    legend = ax.legend(
        list(handles.values()), names, loc="lower left", bbox_to_anchor=(0, 1), ncols=across, **spacing
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    lines = sum(name.count("\n") for name in names) + -(-len(names) // across)
    ax.set_title(ax.get_title("left"), pad=8 + 14 * lines, parse_math=False)


@styled()
def dots(
    table: pd.DataFrame,
    label: str,
    value: str,
    *,
    hue: str | None = None,
    reference: float | None = 0,
    title: str = "",
    xlabel: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Return a figure with a dot and its interval for each label, from the top down.

    Args:
        table: A table such as `summarise` gives.
        label: The column that names each row.
        value: The column to plot. Its `_low` and `_high` give the interval.
        hue: A column that splits the rows into coloured series.
        reference: Where to draw a line, or None for no line.
        title: The words above the plot.
        xlabel: The words along the x axis; by default, the column's name.
        ax: The axes to draw on; by default, those of a new figure.

    >>> table = summarise(simulate("mpourloto", deals=2000), "trumps", "score_0")
    >>> dots(table, "trumps", "score_0").axes[0].get_xlabel()
    'score 0'
    """
    labels, series = list(dict.fromkeys(table[label].astype(str))), _series(table, hue)
    height = 1.1 + len(labels) * row_height(labels, 0.2 + 0.1 * len(series))
    ax, handles = _axes(ax, height, title, _words(value) if xlabel is None else xlabel, ""), {}
    for place, (name, rows, look) in enumerate(series):
        shift = (place - (len(series) - 1) / 2) * 0.6 / len(series)
        y = np.array([labels.index(text) for text in rows[label].astype(str)]) + shift
        mean, low, high = _range(rows, value)
        ax.hlines(y, low, high, color=look["color"], linewidth=1.6)
        handles[name] = _points(ax, mean, y, _thin(rows), markersize=6, **look)
    if reference is not None:
        ax.axvline(reference, color=GREY, linewidth=0.9, zorder=1)
    ax.set_yticks(range(len(labels)), list(map(_label, labels)), parse_math=False)
    ax.set_ylim(max(len(labels), 1) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.grid(True)
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if is_share(value):
        ax.xaxis.set_major_formatter(_percent())
    _legend(ax, handles, hue)
    return _finish(ax, table.empty)


@styled()
def lines(
    table: pd.DataFrame,
    x: str,
    value: str,
    *,
    hue: str | None = None,
    reference: float | None = 0,
    title: str = "",
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Return a figure of a value along a number, with its interval as a band. Both skip thin rows.

    Args:
        table: A table such as `summarise` gives.
        x: The column of numbers to plot along.
        value: The column to plot. Its `_low` and `_high` give the interval.
        hue: A column that splits the rows into coloured series.
        reference: Where to draw a line, or None for no line.
        title: The words above the plot.
        xlabel: The words along the x axis; by default, the column's name.
        ylabel: The words along the y axis; by default, the column's name.
        ax: The axes to draw on; by default, those of a new figure.

    >>> table = summarise(simulate("mpourloto", deals=2000), "dealer", "score_0")
    >>> lines(table, "dealer", "score_0").axes[0].get_xlabel()
    'dealer'
    """
    labels = _words(x) if xlabel is None else xlabel, _words(value) if ylabel is None else ylabel
    ax, handles = _axes(ax, 3.4, title, *labels), {}
    for name, unsorted, look in _series(table, hue):
        rows = unsorted.sort_values(x)
        along, thin, (mean, low, high) = rows[x].to_numpy(float), _thin(rows), _range(rows, value)
        ax.fill_between(along[~thin], low[~thin], high[~thin], color=look["color"], alpha=0.2, linewidth=0)
        ax.plot(along[~thin], mean[~thin], color=look["color"], linewidth=1.6)
        handles[name] = _points(ax, along, mean, thin, markersize=4, **look)
    if reference is not None:
        ax.axhline(reference, color=GREY, linewidth=0.9, zorder=1)
    ax.grid(True, axis="y")
    ax.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10], integer=table[x].dtype.kind in "iu"))
    if is_share(value):
        ax.yaxis.set_major_formatter(_percent())
    _legend(ax, handles, hue)
    return _finish(ax, table.empty)


def _places(column: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Return each row's place along an axis, and the axis's labels. Plain words keep the table's order."""
    places, labels = pd.factorize(column, sort=column.dtype.kind in "iufb" or column.dtype == "category")
    return places, list(map(_label, labels))


def upright_label_height(columns: Sequence[object]) -> float:
    """Return the inches that a heat map's column labels need if they must stand upright, and else 0."""
    longest = max((len(line) + 1 for name in columns for line in _label(name).split("\n")), default=0)
    return 0.08 * longest if min(len(columns), 14) * longest > LETTERS_ACROSS else 0


@styled()
def heat_map(
    table: pd.DataFrame,
    x: str,
    y: str,
    value: str,
    *,
    centre: float = 0,
    reach: float | None = None,
    cell: str | None = None,
    title: str = "",
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
) -> Figure:
    """Return a figure with a cell for each pair of values: blue above the centre, and orange below.

    Args:
        table: A table such as `summarise` gives.
        x: The column whose values run across.
        y: The column whose values run down.
        value: The column that colours the cells.
        centre: The value that gets no colour.
        reach: How far from the centre the colour is deepest; by default, as far as the values go.
        cell: The format of the figure in each cell, such as "{:+.1f}". If they cannot fit, a colour bar does.
        title: The words above the plot.
        xlabel: The words along the x axis; by default, the column's name.
        ylabel: The words along the y axis; by default, the column's name.
        ax: The axes to draw on; by default, those of a new figure.

    >>> table = summarise(simulate("mpourloto", deals=2000), ["dealer", "trumps"], "score_0")
    >>> heat_map(table, "dealer", "trumps", "score_0").axes[0].get_ylabel()
    'trumps'
    """
    table = table.dropna(subset=[x, y, value])
    (across, columns), (down, rows) = _places(table[x]), _places(table[y])
    labels = _words(x) if xlabel is None else xlabel, _words(y) if ylabel is None else ylabel
    upright = upright_label_height(table[x].unique())
    ax = _axes(ax, 1.2 + min(row_height(table[y].unique()) * len(rows), 5) + upright, title, *labels)
    values, thin = table[value].to_numpy(float), _thin(table)
    reach = reach or float(np.abs(values[~thin] - centre).max(initial=0)) or 1
    squares = np.stack([across, down], 1)[:, None] + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
    norm = Normalize(centre - reach, centre + reach)
    known = PolyCollection(
        list(squares[~thin]), array=values[~thin], cmap=DIVERGING, norm=norm, edgecolor="white"
    )
    ax.add_collection(known)
    if thin.any():
        ax.add_collection(
            PolyCollection(list(squares[thin]), facecolor="white", edgecolor=FAINT, hatch="////")
        )
        ax.set_xlabel(f"{ax.get_xlabel()}   (hatched: too few deals)".strip(), parse_math=False)
    if len(table) <= MAX_LABELLED_CELLS and len(columns) <= 14:
        cell = cell or ("{:.0%}" if is_share(value) else "{:+.0f}" if reach >= 10 else "{:+.2f}")
        for column, row, number in zip(across[~thin], down[~thin], values[~thin], strict=True):
            colour = "white" if abs(number - centre) > 0.72 * reach else INK
            text = cell.format(number).replace("-", "−")
            ax.text(column, row, text, ha="center", va="center", size=9, color=colour, in_layout=False)
    else:
        ax.figure.colorbar(known, ax=ax, label=_words(value), format=_percent() if is_share(value) else None)
    for axis, names, most in ((ax.xaxis, columns, 14), (ax.yaxis, rows, 28)):
        step = 1 + (len(names) - 1) // most if names else 1
        axis.set_ticks(range(0, len(names), step), names[::step], parse_math=False)
    ax.set(xlim=(-0.5, max(len(columns), 1) - 0.5), ylim=(max(len(rows), 1) - 0.5, -0.5))
    ax.tick_params(length=0)
    if upright:
        ax.tick_params(axis="x", labelrotation=90)
    ax.spines[:].set_visible(False)
    return _finish(ax, table.empty)
