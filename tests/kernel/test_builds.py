"""The same results from every build: stored or fresh, portable or native, with bounds checks or without."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest

import sim
from sim.games.kanpai import rules
from sim.kernel import cache, state, verbs
from sim.kernel.jit import call_compiled, kernel

from ..promises.surface import checksums

ROOT = Path(sim.__file__).parent.parent


def python(*arguments, cwd=ROOT, **environment):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("game", sim.GAMES)
def test_the_portable_build_conforms_within_bounds_and_plays_as_this_one(game):
    """It is compiled for a processor without pdep, and with every index checked."""
    portable = {"NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "1"}
    tests = [
        "tests/kernel/test_conformance.py",
        "tests/kernel/test_learned_in_lanes.py",
        "tests/advice/test_sampling.py",
        "tests/advice/test_memory.py",
    ]
    python("-m", "pytest", "-qx", "-n0", "-k", game, *tests, **portable)
    code = f"import json, tests.promises.surface as s; print(json.dumps(s.checksums({game!r})))"
    assert json.loads(python("-c", code, **portable)) == checksums(game)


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


def copy_kernel(folder):
    """Copy only what compiling needs, since a cold start parses all the source that it finds."""
    (folder / "sim").mkdir()
    for file in (ROOT / "sim").glob("*.py*"):
        shutil.copy(file, folder / "sim")
    for part in ("kernel", "mistakes", "text"):
        shutil.copytree(ROOT / "sim" / part, folder / "sim" / part)


def test_two_cold_starts_share_a_cache(tmp_path):
    def run(_=None):
        return python("-c", COUNT_CARDS, cwd=tmp_path, TEFUDA_CACHE=str(tmp_path / "cache")).split()

    copy_kernel(tmp_path)
    with ThreadPoolExecutor(2) as pool:
        assert [said[-1] for said in pool.map(run, range(2))] == ["4", "4"]
    assert run() == ["4"]


def test_stored_code_is_used_until_a_callee_changes_or_it_is_damaged(tmp_path):
    copy_kernel(tmp_path)

    def run(after_import=""):
        code = COUNT_CARDS.replace("with watching", f"{after_import}\nwith watching")
        return python("-c", code, cwd=tmp_path, TEFUDA_CACHE=str(tmp_path / "cache")).split()

    assert run() == ["compiled", "4"]
    assert run() == ["4"]
    (stored,) = (tmp_path / "cache").glob("*/*")
    stored.write_bytes(stored.read_bytes()[:-100])
    assert run() == ["compiled", "4"]
    bits, stored_at = tmp_path / "sim/kernel/bits.py", stored.stat().st_mtime_ns
    bits.write_text(bits.read_text().replace('"""', '# A comment.\n\n"""Other words. ', 1))
    assert run() == ["4"]
    upgraded = bits.read_text().replace("return cards & -cards\n", "return cards & ~-cards\n")
    # An upgrade under a running process: its old code is neither loaded nor stored.
    assert run(f"import pathlib; pathlib.Path({str(bits)!r}).write_text({upgraded!r})") == ["compiled", "4"]
    assert [path.stat().st_mtime_ns for path in (tmp_path / "cache").glob("*/*")] == [stored_at]
    assert run() == ["compiled", "8"]


@pytest.mark.parametrize("game", sim.GAMES)
def test_an_edit_at_any_depth_changes_the_key_unless_it_is_another_games(game, tmp_path):
    package = shutil.copytree(ROOT / "sim", tmp_path / "sim", ignore=shutil.ignore_patterns("__pycache__"))
    (deep := package / "kernel/new/and/deep.py").parent.mkdir(parents=True)
    deep.touch()
    others, files = (
        [package / "games" / other for other in sim.GAMES if other != game],
        cache.file_hashes(package),
    )
    for path in [*package.rglob("*.py"), *package.rglob("tuned.toml")]:
        name = path.relative_to(package).as_posix()
        assert files[name] == cache.digest(path.read_bytes())
        same = cache._hash_for(game, files | {name: "edited"}) == cache._hash_for(game, files)
        assert same == (path.parent in others), path


def test_only_an_edit_to_the_code_changes_its_syntax_hash():
    plain = cache.syntax_hash(b"def f(x):\n    return x + 1\n")
    assert cache.syntax_hash(b'"""Why."""\ndef f(x):  # why\n    "Why."\n\n    return (x+1)\n') == plain
    for other in (b"x + 2", b"x + 1.0", b"x + True", b"'x + 1'"):
        assert cache.syntax_hash(b"def f(x):\n    return " + other) != plain


@kernel
def last_of(row):
    return row.numbers[-1]


@pytest.mark.filterwarnings("error")
def test_a_part_serves_a_record_and_a_longer_one_and_counts_from_the_end(monkeypatch, tmp_path):
    def swap(short, long):
        long[0].numbers[-3] = last_of(short[0])
        return last_of(long[0])

    monkeypatch.setenv("TEFUDA_CACHE", str(tmp_path))
    short, long = (np.zeros(1, state.record({"numbers": 3} | more)) for more in ({}, {"more": 1}))
    short["numbers"], long["numbers"] = (1, 2, 3), (4, 5, 6)
    assert call_compiled(swap, "kanpai", short, long) == 6
    assert long["numbers"].tolist() == [[3, 5, 6]]


def test_a_copy_of_a_game_has_types_of_its_own_or_is_refused(monkeypatch):
    monkeypatch.setattr(verbs, "_MODULES", dict(verbs._MODULES))
    copy = ModuleType("copy.rules")
    with pytest.raises(TypeError, match=r"kanpai\.rules"):
        verbs.register(rules.STATE, copy)
    view = state.view_type(copy.__name__, [option.name for option in rules.OPTIONS], rules.FIELDS)
    verbs.register(state.state_type(view, piles=4, stock=("i1", 32)), copy)
    assert view.itemsize == rules.STATE["seen"].itemsize
