"""A stored run goes on only if its players give every stored row again, whatever their text or place."""

import shutil
from pathlib import Path

import pytest

import analysis
import sim
from sim.games.kanpai import vocabulary as kanpai

SAMPLE = Path(__file__).parent.parent / "data/run-v1-python"  # release 1 was interrupted half way
UNBROKEN = "d75cb808c4c30007"  # release 1's checksum of all 600 deals
RESUME = ["simulate", "kanpai", "--seed", 4, "--out", "run", "--resume", "--json", "--players"]
PLAYERS = "mine.py:play:worth_taking=20,greedy"


@pytest.fixture
def player(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLE, tmp_path / "work"))
    return Path("mine.py")


def test_release_1s_half_finished_run_replays_and_resumes(tefuda, player):
    assert tefuda("show", "run", "--json").json["deals"] == 300
    assert tefuda("replay", "run", "--deal", 299, "--players", PLAYERS).status == 0
    assert tefuda(*RESUME, PLAYERS).json["checksum"] == UNBROKEN


def test_a_comment_another_name_and_another_path_change_nothing(tefuda, player):
    Path("moved").mkdir()
    Path("moved/other.py").write_text("# A comment.\n" + player.read_text().replace("def play", "def act"))
    players = PLAYERS.replace("mine.py:play", "moved/other.py:act")
    assert tefuda("replay", "run", "--deal", 7, "--players", players).status == 0
    assert tefuda(*RESUME, players).json["checksum"] == UNBROKEN


def test_a_function_in_a_new_notebook_goes_on_with_the_run(player):
    def play(view, moves, worth_taking=20):
        wanted = view.top & kanpai.unpaired_months(view.hand) or kanpai.face_value(view.top) >= worth_taking
        if kanpai.is_drawing(view):
            return kanpai.TAKE if wanted else kanpai.DRAW
        return kanpai.heuristic(view, moves)

    assert (
        analysis.store_run("kanpai", [play, "greedy"], out="run", seed=4, resume=True)["checksum"] == UNBROKEN
    )


def test_a_player_that_now_plays_otherwise_is_refused(tefuda, player):
    player.write_text(player.read_text().replace(">=", ">"))
    assert "other playing code: 'mine.py" in tefuda(*RESUME, PLAYERS).refusal
    assert "other playing code" in tefuda("replay", "run", "--deal", 0, "--players", PLAYERS).refusal


def test_an_edit_that_the_probe_misses_is_found_in_the_stored_rows(tefuda, player, monkeypatch):
    shutil.rmtree("run")
    tefuda(*RESUME, PLAYERS, "--deals", 600)
    player.write_text(player.read_text().replace("if view.top &", "if view.stock_left < 15 or view.top &"))
    line = ["simulate", "kanpai", "--seed", 4, "--deals", 1, "--json", "--players"]
    unedited = tefuda(*line, f"{SAMPLE}/{PLAYERS}").json["checksum"]
    assert tefuda(*line, PLAYERS).json["checksum"] == unedited
    assert "other playing code" in tefuda(*RESUME, PLAYERS).refusal


LAZY = """
import json
from functools import cache

@cache
def model():
    return json.load(open("model.json"))

def play(view, moves):
    is_odd = view.hand % 997 == model()["odd"]
    return 1 << moves.bit_length() - 1 if is_odd else moves & -moves
"""


@pytest.fixture
def lazy_player(player):
    """It reads a file on first use, and a change to that file alters a few deals in a thousand."""
    player.write_text(LAZY)
    Path("model.json").write_text('{"odd": -1}')
    return player


def test_a_run_does_not_go_on_after_a_file_that_its_player_reads_has_changed(lazy_player):
    setup = {"out": "lazy", "resume": True}
    analysis.store_run("kakeya", lazy_player, deals=200, **setup)
    assert analysis.store_run("kakeya", lazy_player, deals=400, **setup)["deals"] == 400
    before = {path: path.read_bytes() for path in Path("lazy").iterdir()}
    Path("model.json").write_text('{"odd": 5}')
    same = (analysis.simulate("kakeya", lazy_player, deals=400) == analysis.load_run("lazy")).all(axis=1)
    assert same[0] and not same.all()
    with pytest.raises(sim.InputError, match="any file that it reads"):
        analysis.store_run("kakeya", lazy_player, deals=500, **setup)
    assert {path: path.read_bytes() for path in Path("lazy").iterdir()} == before


def test_a_batch_plays_a_plain_python_player_again(lazy_player):
    before = analysis.batch("kakeya", lazy_player, deals=400, out="b.csv")
    Path("model.json").write_text('{"odd": 5}')
    after = analysis.batch("kakeya", lazy_player, deals=400, out="b.csv")
    assert after.equals(analysis.batch("kakeya", lazy_player, deals=400)) and not after.equals(before)
    assert before["checksum"][0] not in Path("b.csv").read_text()


@pytest.mark.parametrize(("players", "is_frozen"), [("greedy", True), ("expert", False), (PLAYERS, False)])
def test_after_an_upgrade_only_frozen_players_are_trusted(tefuda, player, monkeypatch, players, is_frozen):
    rechecks = []
    monkeypatch.setattr("analysis.runs.writer.check_every_row", lambda *given: rechecks.append(given))

    def is_trusted():
        rechecks.clear()
        analysis.store_run("kanpai", players, out="new", deals=50, resume=True)
        said = tefuda("batch", "kanpai", "--players", players, "--deals", 50, "--out", "b.csv").err
        return not rechecks, "nothing left to play" in said

    is_trusted()
    assert is_trusted() == (True, True)
    monkeypatch.setattr("sim.runner.identity.source_hash", lambda _game: "upgraded")
    assert is_trusted() == (is_frozen, is_frozen)
    assert is_trusted() == (True, True)
