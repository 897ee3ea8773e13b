"""Time the whole report from a cold cache, and then the quick one from a warm cache, on every core."""

import tempfile

from .commands import tefuda
from .timing import Figure


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        line, cache = ["report", "--out", f"{folder}/report"], f"{folder}/cache"
        cold = tefuda(*line, TEFUDA_CACHE=cache)
        quick = tefuda(*line, "--quick", TEFUDA_CACHE=cache)
    return [
        Figure("report, cold", [cold.seconds], "s"),
        Figure(
            "report, cold: share of its time until the first findings", [cold.first_line / cold.seconds], "×"
        ),
        Figure("report, cold: memory", [cold.megabytes], "MB"),
        Figure("report --quick, warm", [quick.seconds], "s"),
    ]
