"""Measure how fast records are replayed, and whether a review's memory grows with the match."""

import json
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import sim
from analysis.cli import run

from .commands import tefuda
from .timing import Figure, interleaved, rate

DEALS, LENGTHS = 2000, (10, 100)


def _replaying(game: str, file: Path) -> list[Figure]:
    file.write_text("".join(json.dumps(record) + "\n" for record in sim.records(game, "tuned", deals=DEALS)))

    def replay(*flags: str) -> float:
        with redirect_stdout(StringIO()):
            assert run(["replay", str(file), *flags]) == 0
        return DEALS

    rates = interleaved({"": rate(replay), " --json": rate(lambda: replay("--json"))}, rounds=3)
    return [
        Figure(f"replay{flag}, {game}", [1000 / one for one in each], "ms a deal")
        for flag, each in rates.items()
    ]


def _reviewing(deals: int, file: Path) -> Figure:
    file.write_text(json.dumps(next(sim.records("kanpai", "tuned", matches=1, rules={"rounds": deals}))))
    _cold, warm = (tefuda("review", str(file), "--goal", "deal", "--worlds", "50") for _ in range(2))
    return Figure(f"review, {deals} deals", [warm.megabytes], "MB")


def measure() -> list[Figure]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "games.jsonl")
        replays = [figure for game in sim.GAMES for figure in _replaying(game, file)]
        return replays + [_reviewing(deals, file) for deals in LENGTHS]
