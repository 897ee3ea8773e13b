"""Running the command in a process of its own, for its time and memory."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

RELEASE_1 = "ac8b5e7"
ROOT = Path(__file__).parent.parent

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
    first_line: float  # seconds until it came


def tefuda(*arguments: str, folder: Path | None = None, **environment: str) -> Finished:
    """The code in the `folder` comes before any that is installed."""
    command = [sys.executable, "-S", "-c", GO_BETWEEN, sys.executable, "-m", "analysis.cli", *arguments]
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=folder, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout
        text, first_line = process.stdout.readline(), time.perf_counter() - start
        text += process.stdout.read()
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    output, _, kilobytes = text.rstrip().rpartition("\n")
    return Finished(output, time.perf_counter() - start, int(kilobytes) / 1024, first_line)


@contextmanager
def release_1() -> Iterator[Path]:
    """A folder with its code, from the git history."""
    with tempfile.TemporaryDirectory() as folder:
        files = subprocess.run(
            ["git", "archive", RELEASE_1], cwd=ROOT, capture_output=True, check=True
        ).stdout
        subprocess.run(["tar", "x"], input=files, cwd=folder, check=True)
        yield Path(folder)
