"""Compiling side by side, and what the user sees of it."""

import shutil
import sys

import pytest

import analysis
from analysis.cli.progress import terminal_progress
from benchmarks.advice_latency import POSITIONS
from sim.games import GAMES
from sim.kernel.cache import cache_folder, source_hash
from sim.kernel.jit import Whole
from sim.runner import compiling_ahead, make_spec
from sim.runner.helpers import Helpers
from sim.runner.precompile import advice_code, compile_for_advice, compile_game

from .test_builds import python


def test_later_games_are_compiled_in_other_processes(tmp_path, monkeypatch):
    """The new cache lacks just one small loop, which saves compiling a whole game again."""
    specs = [make_spec("kakeya"), make_spec("kanpai")]
    compile_game("kanpai", "", "")
    stored = cache_folder() / f"kanpai-{source_hash('kanpai')}"
    shutil.copytree(stored, tmp_path / stored.name, ignore=shutil.ignore_patterns("add_table_*", "warm_*"))
    monkeypatch.setenv("TEFUDA_CACHE", str(tmp_path))
    with compiling_ahead(specs, 2, in_lanes=False) as wait_for:
        wait_for(specs[1])
    assert list(tmp_path.glob("kanpai-*/add_table_*")) and not list(tmp_path.glob("kakeya-*"))
    started = []
    monkeypatch.setattr("subprocess.Popen", lambda *arguments, **_: started.append(arguments))
    with compiling_ahead(specs, 2, in_lanes=False) as wait_for:
        wait_for(specs[1])
    assert not started


@pytest.mark.parametrize("players", ["learned", "heuristic"])
@pytest.mark.parametrize("game", GAMES)
def test_helpers_compile_what_advice_needs_and_no_more(game, players, monkeypatch):
    monkeypatch.setenv("TEFUDA_LANES", "0")  # or advice would load any lanes that an earlier job stored
    loaded, load = set(), Whole.load
    monkeypatch.setattr(Whole, "load", lambda whole: loaded.add(whole) or load(whole))
    analysis.advise(game, players=players, worlds=2, workers=1, **POSITIONS[game])
    listed = set(advice_code(game, players))
    assert listed <= loaded
    assert {whole.function.__name__ for whole in loaded - listed} <= {"step", "draw_worlds"}


def test_nobody_waits_for_a_helper_that_has_failed():
    failing, later = jobs = [("no_such_game", "", "0"), ("kanpai", "", "0")]
    helpers = Helpers(compile_for_advice, 1)
    helpers.share(jobs)
    helpers.wait_for(later)
    assert helpers.is_done(failing) and helpers.take_back(later)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_shows_compiling(is_terminal, capsys, monkeypatch, tmp_path):
    source_hash("kanpai")
    monkeypatch.setenv("TEFUDA_CACHE", str(tmp_path))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    with terminal_progress():
        assert Whole.like(lambda number: number + 1, "kanpai", 0).load()(1) == 2
    shown = capsys.readouterr().err
    assert "Compiling part 1" in shown if is_terminal else not shown


@pytest.mark.slow
def test_advice_is_the_same_when_helpers_compile_it(tmp_path):
    command = ["-m", "analysis.cli", "advise", "mpourloto", "--hand", "JH 9H AS 10S 7D", "--turned", "8H"]
    assert python(*command, "--threads", "3", TEFUDA_CACHE=str(tmp_path)) == python(
        *command, "--threads", "1"
    )
