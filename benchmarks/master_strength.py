"""Compare `master`, `learned` and `search`, and plot every player's strength against its speed."""

from functools import partial
from itertools import cycle

import numpy as np

from analysis import compare
from analysis.display import plots
from analysis.display.style import COLOURS, styled
from sim.games import find_game
from sim.runner.batches import play_totals
from sim.runner.spec import make_spec

from .doc_tables import image_path
from .learned_strength import SEED, interval
from .timing import Figure

PAGE = "strength.md"
DEALS = {"kakeya": 300, "kanpai": 4500, "tycoon": 120, "mpourloto": 750}  # in each of the duels
DUELS = [
    ("learned", "search"),
    ("master", "learned"),
    ("master:infer=false", "learned"),
]
FAST_DEALS, TIMED_SECONDS = 20_000, 0.5
# The plot's points, by game and player: deals a second, and then the lead's low end, mean and high end.
POINTS: dict[str, dict[str, list[float]]] = {}


def _pace(game: str, player: str) -> tuple[float, float]:
    """Return deals a second and milliseconds a move, forced ones too, in every seat on one thread."""
    spec, deals = make_spec(game, player), 4
    while True:
        totals, seconds = play_totals(spec, deals, 1)
        if seconds > TIMED_SECONDS:
            return deals / seconds, 1000 * seconds / totals.moves
        deals *= 3


def measure() -> list[Figure]:
    figures = []
    paces = {(game, s.name): _pace(game, s.name) for game in DEALS for s in find_game(game).strategies}
    for game, deals in DEALS.items():
        unit = f"{find_game(game).unit} a deal"
        for strategy in find_game(game).strategies:
            name, (rate, milliseconds) = strategy.name, paces[game, strategy.name]
            lead = interval(
                compare(
                    game, name, "tuned", deals=deals // 3 if strategy.slow else FAST_DEALS, seed=SEED
                ).estimate
            )
            POINTS.setdefault(game, {})[name] = [rate, *lead]
            if name == "master":
                figures.append(Figure(f"{game}: master over tuned, {milliseconds:.1f} ms a move", lead, unit))
        for a, b in DUELS:
            lead = interval(compare(game, a, b, deals=deals, seed=SEED).estimate)
            figures.append(Figure(f"{game}: {a} over {b}", lead, unit))
    return figures


def _squeezed(scale: float, leads: np.ndarray) -> np.ndarray:
    return np.where(leads < 0, scale / 4 * np.arcsinh(4 * leads / scale), leads)


def _stretched(scale: float, heights: np.ndarray) -> np.ndarray:
    return np.where(heights < 0, scale / 4 * np.sinh(4 * heights.clip(max=0) / scale), heights)


@styled()
def plot(_figures: list[Figure]) -> None:
    canvas, axes = plots.panels(3.2, 3.2, across=2)
    names = list(dict.fromkeys(name for points in POINTS.values() for name in points))
    markers = dict(zip(names, zip(cycle("xv^s<*>oDPXh"), cycle(COLOURS)), strict=False))
    handles = {}
    for ax, (game, points) in zip(axes, POINTS.items(), strict=True):
        for name, (rate, low, lead, high) in points.items():
            marker, colour = markers[name]
            handles[name] = ax.errorbar(rate, lead, [[lead - low], [high - lead]], fmt=marker, color=colour)
        # Weak players lie so far below that the scale is squeezed there.
        best = points["master"][2]
        ax.set_yscale("function", functions=(partial(_squeezed, best), partial(_stretched, best)))
        worst = min(lead for _, _, lead, _ in points.values())
        ax.set_yticks([float(f"{tick:.1g}") for tick in (worst, -best / 2, 0, best / 2, best)])
        ax.set(title=game, xscale="log", xlabel="deals a second", ylabel=f"{find_game(game).unit} a deal")
        ax.set_xticks([1, 100, 10**4, 10**6], ["1", "100", "10,000", "1M"])
        ax.minorticks_off()
        ax.grid(True, axis="y")
    canvas.legend(handles.values(), handles, loc="outside lower center", ncols=6, frameon=False)
    canvas.suptitle("Each player's lead over tuned, against its speed on one thread")
    canvas.savefig(image_path("players"), dpi=110)
