"""Time a command from the shell to its result, with a cold cache and with a warm one."""

import tempfile

from sim.games import GAMES

from .commands import tefuda
from .timing import ROUNDS, Figure


def measure() -> list[Figure]:
    figures = [Figure("--help", [tefuda("--help").seconds for _ in range(ROUNDS)], "s")]
    for game in GAMES:
        with tempfile.TemporaryDirectory() as cache:
            cold, *warm = (
                tefuda("simulate", game, "--deals", "1000", TEFUDA_CACHE=cache) for _ in range(1 + ROUNDS)
            )
        figures.append(Figure(f"{game}, cold start with compiling", [cold.seconds], "s"))
        figures.append(Figure(f"{game}, warm start", [run.seconds for run in warm], "s"))
    return figures
