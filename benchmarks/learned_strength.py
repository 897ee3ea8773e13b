"""Measure the strength of `learned`, also with a partner and under other rules, and its speed."""

import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from analysis import compare
from analysis.experiments.measurement import lead_of
from analysis.stats.intervals import Estimate
from sim.core import RulesLike
from sim.core.player import built_in
from sim.games import GAMES
from sim.kernel.lanes.players import lane_width
from sim.runner.batches import play_totals
from sim.runner.duplicate import A, B, Duel, Seating, play_duels
from sim.runner.spec import Spec, make_spec

from .c_floor import floor_rate
from .timing import Figure, interleaved, lanes, ratios

PAGE = "strength.md"
DEALS = {"kakeya": 50_000, "kanpai": 200_000, "tycoon": 20_000, "mpourloto": 100_000}
MATCHES, TIMED_DEALS, SEED = 10_000, 50_000, 2
FIRST_WEIGHTS = "6db43c3"  # the commit of the first networks that were released
CLOSE_DEALS = DEALS | {"mpourloto": 2_000_000}
CLOSE_MATCHES = {"kakeya": 20_000, "kanpai": 200_000, "tycoon": 10_000, "mpourloto": 20_000}
OTHER_RULES = [  # each with its game, and its name in the tables
    ("kakeya", "traditional", "traditional"),
    ("kakeya", "with six", {"players": 6}),
    ("tycoon", "president", "president"),
    ("mpourloto", "traditional", "traditional"),
    ("mpourloto", "french", "french"),
]


def interval(estimate: Estimate, times: float = 1) -> list[float]:
    return [times * end for end in (estimate.low, estimate.mean, estimate.high)]


def beside_tuned(game: str, deals: int) -> Estimate:
    """Return the lead of a team with one `learned` seat, when `tuned` has the other three seats."""
    spec = make_spec(game, "tuned", seed=SEED)
    learned, tuned = built_in(spec.game, "learned"), spec.players[0]
    seatings = tuple(
        Seating(
            tuple(learned if other == seat else tuned for other in range(4)),
            *(((B, A), (-1, 1)) if seat & 1 else ((A, B), (1, -1))),
        )
        for seat in range(4)
    )
    duel = Duel(spec, seatings, len(seatings))
    return lead_of(duel, play_duels([duel], deals)[0])


def over_heuristic(game: str, rules: RulesLike) -> Estimate:
    return compare(game, "learned", "heuristic", deals=DEALS[game] // 5, rules=rules, seed=SEED).estimate


def over_first_weights(game: str) -> Iterator[Figure]:
    show = ["git", "show", f"{FIRST_WEIGHTS}:sim/games/{game}/learned.weights"]
    with TemporaryDirectory() as folder:
        file = Path(folder, "first.weights")
        file.write_bytes(subprocess.check_output(show, cwd=Path(__file__).parent))
        lone = compare(game, "learned", file, deals=CLOSE_DEALS[game], seed=SEED)
        wins = compare(game, "learned", file, matches=CLOSE_MATCHES[game], seed=SEED).win_share
    yield Figure(f"{game}: over the first network", interval(lone.estimate), f"{lone.a.game.unit} a deal")
    yield Figure(f"{game}: against the first network", interval(wins, 100), "% of matches")


def deals_a_second(spec: Spec, deals: int) -> float:
    return deals / play_totals(spec, deals, 1)[1]


def measure() -> list[Figure]:
    timed = {game: partial(deals_a_second, make_spec(game, "learned"), TIMED_DEALS) for game in GAMES}
    with lanes(lane_width()):  # so that they are compiled before the clock starts
        rates, figures = interleaved({"F": floor_rate, **timed}), []
    for game, deals in DEALS.items():
        lone = compare(game, "learned", "tuned", deals=deals, seed=SEED)
        wins = compare(game, "learned", "tuned", matches=MATCHES, seed=SEED).win_share
        unit = f"{lone.a.game.unit} a deal"
        figures += [
            Figure(f"{game}: over tuned", interval(lone.estimate), unit),
            Figure(f"{game}: against tuned", interval(wins, 100), "% of matches"),
            *over_first_weights(game),
        ]
        if lone.a.game.solvable:  # the games with partners
            figures.append(
                Figure(f"{game}: one seat, beside tuned", interval(beside_tuned(game, deals)), unit)
            )
        for _, words, rules in (row for row in OTHER_RULES if row[0] == game):
            figures.append(
                Figure(f"{game}, {words}: over heuristic", interval(over_heuristic(game, rules)), unit)
            )
        figures.append(Figure(f"{game}: speed, against the floor", ratios(rates[game], rates["F"]), "F"))
    return figures
