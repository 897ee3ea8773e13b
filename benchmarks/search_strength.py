"""Measure the lead of `search` over `tuned` at each budget, and that of its variants in the same time."""

import re
from collections.abc import Iterator

import pandas as pd

from analysis import compare
from analysis.display import plots
from sim.core.player import Player, built_in
from sim.games import find_game
from sim.runner.batches import play_totals
from sim.runner.spec import make_spec

from .doc_tables import image_path
from .timing import Figure

PAGE = "strength.md"
DEALS = {"kakeya": 1000, "kanpai": 5000, "tycoon": 400, "mpourloto": 3000}
BUDGET_SHARES = (1 / 64, 1 / 8, 1)
PILOT_SHARE = 40
AT_BUDGET = re.compile(r"(\w+) search:budget=(\d+), ")


def _milliseconds(player: Player) -> float:
    """Return the mean time of a move on one thread, counting forced moves too."""
    name = player.game.name
    totals, seconds = play_totals(make_spec(name, player), DEALS[name] // PILOT_SHARE, 1)
    return 1000 * seconds / totals.moves


def _with_equal_time(usual: Player, rival: Player) -> Player:
    budget = rival.settings["budget"] * _milliseconds(usual) / _milliseconds(rival)
    return rival.with_settings(budget=int(float(f"{budget:.2g}")))


def _players(name: str) -> Iterator[Player]:
    game = find_game(name)
    usual = built_in(game, "search")
    budget = int(usual.settings["budget"])
    yield from (usual.with_settings(budget=round(budget * share)) for share in BUDGET_SHARES)
    if name in ("kanpai", "mpourloto"):  # the others have no beliefs about hidden cards
        yield _with_equal_time(usual, usual.with_settings(infer=False))
    if game.solvable:
        yield built_in(game, "solver")


def measure() -> list[Figure]:
    figures = []
    for name, deals in DEALS.items():
        for player in _players(name):
            what = f"{name} {player.name}, {_milliseconds(player):.2f} ms a move"
            result = compare(name, player, "tuned", deals=deals, seed=1)
            interval = [result.low, result.difference, result.high]
            figures.append(Figure(what, interval, f"{player.game.unit} a deal"))
    return figures


def plot(figures: list[Figure]) -> None:
    rows = [
        (found[1], int(found[2]), *figure.samples, figure.unit)
        for figure in figures
        if (found := AT_BUDGET.match(figure.what))
    ]
    table = pd.DataFrame(rows, columns=["game", "budget", "gain_low", "gain", "gain_high", "unit"])
    canvas, axes = plots.panels(2.3, 2.3, across=2)
    for ax, (name, part) in zip(axes, table.groupby("game", sort=False), strict=True):
        plots.lines(part, "budget", "gain", title=name, ylabel=part["unit"].iloc[0], ax=ax)
        ax.set_xscale("log")
        ax.set_xticks(part["budget"], [f"{budget:,}" for budget in part["budget"]], size=8)
        ax.minorticks_off()
    canvas.suptitle("What search gains over tuned, by its budget")
    canvas.savefig(image_path("search"), dpi=110)
