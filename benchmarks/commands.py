"""Run the `tefuda` command in a process of its own, and measure its time and memory."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent

# A small process starts the command, because a child's peak memory starts from its parent's.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class CommandResult:
    output: str
    seconds: float
    megabytes: float  # peak memory
    first_line: float  # seconds until the first line of output


def tefuda(*arguments: str, **environment: str) -> CommandResult:
    """Run this checkout's command with the given arguments and environment variables."""
    command = [sys.executable, "-S", "-c", LAUNCHER, sys.executable, "-m", "analysis.cli", *arguments]
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=ROOT, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout
        text, first_line = process.stdout.readline(), time.perf_counter() - start
        text += process.stdout.read()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    output, _, kilobytes = text.rstrip().rpartition("\n")
    return CommandResult(output, time.perf_counter() - start, int(kilobytes) / 1024, first_line)
