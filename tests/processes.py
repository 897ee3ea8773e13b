"""The command in a process of its own."""

import os
import subprocess
import sys
import time

PATIENCE = 120  # seconds; only a test that has already failed waits this long


# A background job inherits an ignored SIGINT, and Python then leaves it so. A terminal's command does not.
AS_IN_A_TERMINAL = """
import runpy, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
runpy.run_module("analysis.cli", run_name="__main__")
"""
STARTED = []  # conftest.py stops what a failed test leaves running


def start(*arguments, environment=None, **options):
    process = subprocess.Popen(
        [sys.executable, "-c", AS_IN_A_TERMINAL, *map(str, arguments)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options,
        env=os.environ | (environment or {}),
    )
    STARTED.append(process)
    return process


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
