"""The packages' top floors stay small, and commands import only what they need.

That the layers depend one way is checked by `lint-imports`, with the contracts in pyproject.toml.
"""

import subprocess
import sys
from pathlib import Path

import pytest

import analysis
import sim


@pytest.mark.parametrize("package", [sim, analysis])
def test_few_modules_lie_loose(package):
    assert len(list(Path(package.__file__).parent.glob("*.py"))) <= 8


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [
        (["--help"], ["numba", "numpy", "rich"]),
        (["simulate", "kanpai", "--deals", "9"], ["pandas", "matplotlib"]),
    ],
)
def test_commands_import_only_what_they_need(arguments, unused):
    code = f"import sys; from analysis.cli import run; assert run({arguments}) == 0; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert set(unused).isdisjoint(loaded.splitlines()[-1].split())


@pytest.mark.parametrize("file", ["sim.py", "sim/__init__.py"])
def test_a_users_own_sim_is_named_as_the_cause(tmp_path, file):
    (script := tmp_path / file).parent.mkdir(exist_ok=True)
    script.write_text("from analysis import simulate\n")
    done = subprocess.run([sys.executable, "-c", "import sim"], capture_output=True, text=True, cwd=tmp_path)
    assert f"{tmp_path / Path(file).parts[0]} hides tefuda's own package `sim`" in done.stderr
