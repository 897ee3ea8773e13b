"""The whole report from a cold cache beside release 1's, and the quick one warm, on every core."""

import tempfile
from pathlib import Path

from .commands import ROOT, Finished, release_1, tefuda
from .measuring import Figure, ratios

ROUNDS = 1  # of about five minutes


def _reports(code: Path, *each: list[str]) -> list[Finished]:
    """One run with each list of flags. The first starts from an empty cache."""
    with tempfile.TemporaryDirectory() as folder:
        line, cache = ["report", "--out", f"{folder}/report"], f"{folder}/cache"
        return [tefuda(*line, *flags, folder=code, TEFUDA_CACHE=cache) for flags in each]


def measure() -> list[Figure]:
    with release_1() as old:
        rounds = [_reports(old, []) + _reports(ROOT, [], ["--quick"]) for _ in range(ROUNDS)]
    then, cold, quick = ([run.seconds for run in runs] for runs in zip(*rounds, strict=True))
    return [
        Figure("report, cold", cold, "s"),
        Figure("release 1's report, cold", then, "s"),
        Figure("report, cold: time as a share of release 1's", ratios(cold, then), "×"),
        Figure(
            "report, cold: share of its time until the first findings",
            [now.first_line / now.seconds for _, now, _ in rounds],
            "×",
        ),
        Figure("report, cold: memory", [now.megabytes for _, now, _ in rounds], "MB"),
        Figure("report --quick, warm", quick, "s"),
    ]
