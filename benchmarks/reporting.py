"""The whole report from a cold cache, and the quick one warm, on every core."""

import json
import tempfile

from .commands import tefuda
from .measuring import Figure


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        cold, quick = (
            tefuda("report", "--json", "--out", f"{folder}/report", *flags, TEFUDA_CACHE=f"{folder}/cache")
            for flags in ([], ["--quick"])
        )
    fewest = min(json.loads(cold.output)["deals"].values())
    return [
        Figure("report, cold", [cold.seconds], "s"),
        Figure("report, cold: memory", [cold.megabytes], "MB"),
        Figure("report: deals of the least played game", [fewest], "deals"),
        Figure("report --quick, warm", [quick.seconds], "s"),
    ]
