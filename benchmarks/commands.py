"""Running the command in a process of its own, for its time and memory."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass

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


def tefuda(*arguments: str, **environment: str) -> Finished:
    command = [sys.executable, "-S", "-c", GO_BETWEEN, sys.executable, "-m", "analysis.cli", *arguments]
    start = time.perf_counter()
    done = subprocess.run(
        command, env=os.environ | environment, stdout=subprocess.PIPE, text=True, check=True
    )
    output, _, kilobytes = done.stdout.rstrip().rpartition("\n")
    return Finished(output, time.perf_counter() - start, int(kilobytes) / 1024)
