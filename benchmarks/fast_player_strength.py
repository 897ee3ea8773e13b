"""Measure how often each rule-based player beats the next weaker one."""

from analysis import compare
from sim.games import GAMES

from .timing import Figure

PAGE = "strength.md"
MATCHES = 100_000
STEPS = [("greedy", "random"), ("heuristic", "greedy"), ("tuned", "heuristic"), ("book", "tuned")]


def measure() -> list[Figure]:
    figures = []
    for game in GAMES:
        for a, b in STEPS + ([("tuned", "notes")] if game == "tycoon" else []):
            wins = compare(game, a, b, matches=MATCHES, seed=1).win_share
            interval = [100 * share for share in (wins.low, wins.mean, wins.high)]
            figures.append(Figure(f"{game}: {a} against {b}", interval, "% of matches"))
    return figures
