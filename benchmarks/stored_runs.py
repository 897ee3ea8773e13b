"""Measure what `simulate --out` costs in time, memory and disk space, on every core."""

import json
import tempfile
from pathlib import Path

from sim.games import GAMES

from .commands import CommandResult, tefuda
from .timing import Figure, interleaved, ratios


def _stored(game: str, deals: str) -> tuple[CommandResult, int]:
    """Store a run, and return the command's result and the number of bytes that it wrote."""
    with tempfile.TemporaryDirectory() as folder:
        run = tefuda("simulate", game, "--deals", deals, "--out", folder, "--json")
        return run, sum(path.stat().st_size for path in Path(folder).iterdir())


def _speed(game: str) -> Figure:
    def pace(run: CommandResult) -> float:
        return 1 / json.loads(run.output)["seconds"]

    measures = {
        "stored": lambda: pace(_stored(game, "6M")[0]),
        "plain": lambda: pace(tefuda("simulate", game, "--deals", "6M", "--json")),
    }
    rates = interleaved(measures, 3)
    return Figure(f"{game} with --out, against without", ratios(rates["stored"], rates["plain"]), "×")


def measure() -> list[Figure]:
    figures = list(map(_speed, GAMES))
    for deals in ("10M", "100M"):
        run, size = _stored("mpourloto", deals)
        figures.append(Figure(f"memory with --out at {deals} deals", [run.megabytes], "MB"))
    return [*figures, Figure("a stored Mpourloto deal", [size / json.loads(run.output)["deals"]], "bytes")]
