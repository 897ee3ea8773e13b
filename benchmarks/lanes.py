"""Measure how many times as fast each kind of job is with lanes as without."""

from collections.abc import Callable
from functools import partial
from typing import Any

from analysis import compare, sweep, tune
from sim.games import GAMES, find_game
from sim.kernel.lanes.players import lane_width
from sim.runner import Fork, Play, find_decision, make_spec, run

from .scaling import FORKED
from .timing import Figure, interleaved, lanes, rate, ratios

DEALS = {"kakeya": 1_000_000, "kanpai": 2_000_000, "tycoon": 400_000, "mpourloto": 1_200_000}


def _drain(task: Any, count: int) -> None:
    for _ in run(task, count, 1):
        pass


def _jobs(game: str) -> dict[str, Callable[[], Any]]:
    deals, spec = DEALS[game] // 4, make_spec(game)
    mixed = make_spec(game, ["tuned", "heuristic"] * (spec.sides // 2))
    forks = Fork(spec, find_decision(spec.game, FORKED[game]))
    setting = next(one for one in find_game(game).strategies if one.name == "heuristic").settings[0]
    values = {setting.name: [setting.default + more for more in range(4)]}
    jobs: dict[str, Callable[[], Any]] = {
        "matches": partial(_drain, Play(make_spec(game, whole_match=True)), deals // 4),
        "a mixed table": partial(_drain, Play(mixed), deals),
        "rows": partial(_drain, Play(spec, rows=True), deals),
        "compare": partial(compare, game, "tuned", "heuristic", deals=deals // 4, workers=1),
        "sweep": partial(sweep, game, "heuristic", values, deals=deals // 16, workers=1),
        "tune": partial(tune, game, "expert", deals=deals // 32, generations=1, confirm=1000, workers=1),
        f"forks of {FORKED[game]}": partial(_drain, forks, 20_000_000 * 100 // forks(0, 100).moves // 2),
        "search": partial(_drain, Play(make_spec(game, "search")), 8),
    }
    if spec.game.encoding.in_lanes:
        learned = make_spec(game, "learned")
        jobs["learned"] = partial(_drain, Play(learned), deals // 4)
        jobs["forks among learned"] = partial(_drain, Fork(learned, forks.decision), deals // 32)
    return jobs


def _speedup(job: Callable[[], Any]) -> list[float]:
    def with_lanes(width: int) -> float:
        with lanes(width):
            job()
        return 1

    rates = interleaved({str(w): rate(partial(with_lanes, w)) for w in (lane_width(), 0)}, 3)
    return ratios(rates[str(lane_width())], rates["0"])


def measure() -> list[Figure]:
    return [
        Figure(f"{game}: {name}, against no lanes", _speedup(job), "×")
        for game in GAMES
        for name, job in _jobs(game).items()
    ]
