"""The command in a process of its own."""

import os
import subprocess
import sys
import time

PATIENCE = 120  # seconds; only a test that has already failed waits this long


def start(*arguments, environment=None, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "analysis.cli", *map(str, arguments)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options,
        env=os.environ | (environment or {}),
    )


def finish(process):
    """Its status, its output, and its errors, which must hold no traceback."""
    out, err = process.communicate(timeout=PATIENCE)
    assert "Traceback" not in err
    return process.returncode, out, err


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
