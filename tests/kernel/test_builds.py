"""The same results from every build: stored or fresh, portable or native, with bounds checks or without."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sim
from sim.batches import Play
from sim.spec import make_spec

ROOT = Path(sim.__file__).parent.parent
# Seed 1, 1000 matches of `random`. These change only with the dealing method or the rules.
CHECKSUMS = {
    "kakeya": 0xDABA9CCBE02D976F,
    "kanpai": 0x3CDEB0FA9790E1EA,
    "tycoon": 0xD20F0E5AB317FE76,
    "mpourloto": 0xCB2BFAB9EF12559C,
}


def python(*arguments, cwd=ROOT, **environment):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("game", sim.GAMES)
def test_checksums_never_change(game):
    assert (
        Play(make_spec(game, "random", seed=1, whole_match=True))(0, 1000).totals.checksum == CHECKSUMS[game]
    )


@pytest.mark.parametrize("game", sim.GAMES)
def test_the_portable_build_conforms_within_bounds(game):
    """Compiled for a processor without pdep, and with every index checked."""
    tests = ["tests/kernel/test_conformance.py", f"{__file__}::test_checksums_never_change"]
    python("-m", "pytest", "-qx", "-n0", "-k", game, *tests, NUMBA_CPU_NAME="generic", NUMBA_BOUNDSCHECK="1")


COUNT_CARDS = """
import numpy as np
from sim.kernel.bits import lowest
from sim.kernel.jit import call_compiled
from sim.progress import Watcher, watching

class Teller(Watcher):
    def compiling(self, game):
        print("compiled")

def caller(cards):
    return lowest(cards)

with watching(Teller()):
    print(call_compiled(caller, "kanpai", 12))
"""


def test_stored_code_is_used_until_a_callee_changes_or_it_is_damaged(tmp_path):
    shutil.copytree(ROOT / "sim", tmp_path / "sim", ignore=shutil.ignore_patterns("__pycache__"))

    def run():
        return python("-c", COUNT_CARDS, cwd=tmp_path, TEFUDA_CACHE=str(tmp_path / "cache")).split()

    assert run() == ["compiled", "4"]
    assert run() == ["4"]
    (stored,) = (tmp_path / "cache").glob("*/*")
    stored.write_bytes(stored.read_bytes()[:-100])
    assert run() == ["compiled", "4"]
    bits = tmp_path / "sim/kernel/bits.py"
    bits.write_text(bits.read_text().replace("return cards & -cards\n", "return cards & ~-cards\n"))
    assert run() == ["compiled", "8"]
