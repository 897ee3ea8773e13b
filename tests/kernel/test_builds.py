"""The same results from every build: stored or fresh, portable or native, with bounds checks or without."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sim
from sim.kernel import cache

ROOT = Path(sim.__file__).parent.parent


def python(*arguments, cwd=ROOT, **environment):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("game", sim.GAMES)
def test_the_portable_build_conforms_within_bounds(game):
    """Compiled for a processor without pdep, and with every index checked."""
    tests = [
        "tests/kernel/test_conformance.py",
        "tests/promises/test_programs.py::test_a_released_player_keeps_its_exact_play",
    ]
    python(
        "-m",
        "pytest",
        "-qx",
        "-n0",
        "-k",
        f"{game} and not search and not solver",
        *tests,
        NUMBA_CPU_NAME="generic",
        NUMBA_BOUNDSCHECK="1",
    )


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


@pytest.mark.parametrize("game", sim.GAMES)
def test_an_edit_at_any_depth_changes_the_key_unless_it_is_another_games(game, tmp_path, monkeypatch):
    package = shutil.copytree(ROOT / "sim", tmp_path / "sim", ignore=shutil.ignore_patterns("__pycache__"))
    (deep := package / "kernel/new/and/deep.py").parent.mkdir(parents=True)
    deep.touch()
    monkeypatch.setattr(cache, "PACKAGE", package)
    others = [package / "games" / other for other in sim.GAMES if other != game]
    for path in [*package.rglob("*.py"), *package.rglob("*.toml")]:
        before = cache.source_hash.__wrapped__(game)
        path.write_bytes(path.read_bytes() + b"# edited")
        assert (cache.source_hash.__wrapped__(game) == before) == (path.parent in others), path
