"""Running the command in a process of its own, for its time and memory."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

# A small process starts the command, because a child's peak memory starts from its parent's.
GO_BETWEEN = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    megabytes: float  # at the peak


def tefuda(*arguments: str, folder: Path | None = None, **environment: str) -> Finished:
    """The code in the `folder` comes before any that is installed."""
    command = [sys.executable, "-S", "-c", GO_BETWEEN, sys.executable, "-m", "analysis.cli", *arguments]
    start = time.perf_counter()
    done = subprocess.run(
        command, cwd=folder, env=os.environ | environment, stdout=subprocess.PIPE, text=True, check=True
    )
    output, _, kilobytes = done.stdout.rstrip().rpartition("\n")
    return Finished(output, time.perf_counter() - start, int(kilobytes) / 1024)
