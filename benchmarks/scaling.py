"""Compare two threads, forks and a long run with a plain short run."""

import json
from collections.abc import Callable

from sim.runner.batches import play_totals
from sim.runner.forks import Fork, find_decision
from sim.runner.spec import make_spec
from sim.runner.workers import run

from .c_floor import floor_rate
from .commands import tefuda
from .timing import Figure, interleaved, rate, ratios

FORKED = {"mpourloto": "bid", "kanpai": "end", "kakeya": "lead-or-partner", "tycoon": "lead"}


def _threads() -> list[Figure]:
    spec, checksums = make_spec("kakeya"), set()

    def on(threads: int) -> Callable[[], float]:
        def measure() -> float:
            totals, seconds = play_totals(spec, 3_000_000, threads)
            checksums.add(totals.checksum)
            return 1 / seconds

        return measure

    rates = interleaved({"one": on(1), "two": on(2), "floor": floor_rate, "floors": lambda: floor_rate(2)})
    if len(checksums) != 1:
        raise RuntimeError("The checksum depends on the number of threads.")
    return [
        Figure("two threads, against one", ratios(rates["two"], rates["one"]), "×"),
        Figure("two copies of the C floor, against one", ratios(rates["floors"], rates["floor"]), "×"),
    ]


def _forks(game: str, decision: str) -> Figure:
    spec = make_spec(game)
    task = Fork(spec, find_decision(spec.game, decision))
    deals = 20_000_000 * 1000 // task(0, 1000).moves
    forking = rate(lambda: sum(forked.moves for forked in run(task, deals, 1)))
    rates = interleaved({"fork": forking, "play": rate(lambda: play_totals(spec, 400_000, 1)[0].moves)})
    return Figure(
        f"forking {game} {decision}, moves against simulate", ratios(rates["fork"], rates["play"]), "×"
    )


def _long_run() -> list[Figure]:
    *short, long = (
        tefuda("simulate", "kakeya", "--deals", deals, "--json") for deals in ["1M"] * 5 + ["100M"]
    )
    slowing = [json.loads(long.output)["seconds"] / 100 / json.loads(run.output)["seconds"] for run in short]
    return [
        Figure("time a deal at 100 million deals, against 1 million", slowing, "×"),
        Figure("memory at 1 million deals", [run.megabytes for run in short], "MB"),
        Figure("memory at 100 million deals", [long.megabytes], "MB"),
    ]


def measure() -> list[Figure]:
    return [*_threads(), *(_forks(game, decision) for game, decision in FORKED.items()), *_long_run()]
