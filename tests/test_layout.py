"""Data flows one way: `sim` plays, and `analysis` asks without reaching into the kernel."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import analysis
import sim


def imports(package):
    """Each absolute import in a package, with the file that makes it."""
    for path in Path(package.__file__).parent.rglob("*.py"):
        if path.name == "starter.py":  # copied out to the user, so it imports as a user does
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield path.name, node.module


def test_sim_imports_nothing_from_analysis_pandas_or_matplotlib():
    banned = ("analysis", "pandas", "matplotlib", "sim")
    assert [(file, name) for file, name in imports(sim) if name.split(".")[0] in banned] == []


def test_analysis_does_not_reach_into_the_kernel_or_a_game():
    banned = ("sim.kernel", "sim.search", "sim.games.", "numba", "analysis")
    assert [(file, name) for file, name in imports(analysis) if name.startswith(banned)] == []


@pytest.mark.parametrize("package", [sim, analysis])
def test_every_public_name_exists(package):
    assert all(not isinstance(getattr(package, name), type(sys)) for name in package.__all__)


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
