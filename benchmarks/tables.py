"""Time the table of moves beside that of deals, forks with and without a filter, and a table's views.

These are processor times on one thread.
"""

from functools import partial

import analysis
import sim

from .timing import Figure, cpu_seconds, interleaved, ratios

ROWS = 400_000
FORKED = (  # each with the deals to play
    ("kakeya", "card", 800),
    ("kakeya", "lead-or-partner", 20_000),
    ("kanpai", "take-or-draw", 20_000),
    ("kanpai", "discard", 2000),
    ("tycoon", "lead", 400),
    ("tycoon", "follow", 400),
    ("mpourloto", "bid", 6000),
    ("mpourloto", "card", 2000),
    ("kakeya", "rensho", 20_000),
    ("mpourloto", "seven", 200_000),
    ("kanpai", "end", 100_000),
)
A_TWENTIETH = "(7 * number + step) % 20 == 0"  # of the decisions, spread over all the deals
ROUNDS = 3


def _moves(game: str) -> list[Figure]:
    deals = int(ROWS / analysis.simulate(game, deals=1000, workers=1)["moves"].mean())
    tables = {
        "moves": partial(analysis.moves, game, deals=deals, workers=1),
        "deals": partial(analysis.simulate, game, deals=ROWS, workers=1),
    }
    seconds = interleaved({name: partial(cpu_seconds, table) for name, table in tables.items()}, ROUNDS)
    rows = len(tables["moves"]())
    ours, theirs = [rows / one for one in seconds["moves"]], [ROWS / one for one in seconds["deals"]]
    return [
        Figure(f"{game}, `moves`", ours, "rows/s"),
        Figure(f"**{game}, `moves` over `simulate`**", ratios(ours, theirs), "times"),
    ]


def _filter(game: str, decision: str, deals: int) -> Figure:
    forks = partial(analysis.forks, game, decision, "learned", deals=deals, workers=1)
    ways = {"all": forks, "some": partial(forks, where=A_TWENTIETH)}
    seconds = interleaved({name: partial(cpu_seconds, way) for name, way in ways.items()}, ROUNDS)
    gain = ratios(seconds["all"], seconds["some"])
    return Figure(f"**{game}, forks of `{decision}`, with `where` over without**", gain, "times")


def _views_a_second(game: str) -> float:
    seconds, views = 0.0, 0
    for seed in range(5):
        table = sim.start(game, seed)
        while not table.over:
            seconds, views = seconds + cpu_seconds(table.view), views + 1
            table.play(table.ask("greedy"))
    return views / seconds


def measure() -> list[Figure]:
    views = interleaved({game: partial(_views_a_second, game) for game in sim.GAMES}, ROUNDS)
    return [
        *(figure for game in sim.GAMES for figure in _moves(game)),
        *(_filter(*forked) for forked in FORKED),
        *(Figure(f"{game}, `table.view()` at each move", rates, "views/s") for game, rates in views.items()),
    ]
