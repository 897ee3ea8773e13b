"""Measure what ten more minutes of training gain `learned` under each preset."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from analysis import compare, train
from analysis.stats.intervals import Estimate
from sim.core import RulesLike
from sim.games import GAMES, find_game

from .learned_strength import DEALS, OTHER_RULES, SEED, interval, over_heuristic
from .timing import Figure

PAGE = "strength.md"
TEN_MINUTES = {"kakeya": 45_000_000, "tycoon": 25_000_000, "mpourloto": 45_000_000}  # on one thread


def gain_over_learned(
    game: str, decisions: int, rules: RulesLike = None, against: str | None = None
) -> Estimate:
    """Train on from `learned`, and return the new network's lead over it, on fresh deals."""
    with TemporaryDirectory() as folder:
        out = Path(folder, "further.weights")
        train(game, decisions=decisions, out=out, start="learned", against=against, rules=rules, seed=3)
        return compare(game, out, "learned", deals=4 * DEALS[game], rules=rules, seed=SEED).estimate


def measure(games: Sequence[str] = tuple(GAMES)) -> list[Figure]:
    figures = []
    for game, words, rules in (row for row in OTHER_RULES if row[0] in games):
        gain, lead = gain_over_learned(game, TEN_MINUTES[game], rules), over_heuristic(game, rules).mean
        figures += [
            Figure(f"{game}, {words}: the gain", interval(gain), f"{find_game(game).unit} a deal"),
            Figure(f"{game}, {words}: its share of the lead over heuristic", interval(gain, 100 / lead), "%"),
        ]
    return figures
