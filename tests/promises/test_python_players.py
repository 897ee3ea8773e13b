"""A stored run knows a user's Python player by what it does, and not by its text or its place."""

import shutil
from pathlib import Path

import pytest

import analysis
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
    monkeypatch.setattr("analysis.runs.probe.ENOUGH_SECONDS", 0)  # as for a slow player: a probe of one deal
    monkeypatch.setattr("analysis.runs.identity.RECHECK_SECONDS", 1000)
    tefuda(*RESUME, PLAYERS, "--deals", 600)
    player.write_text(player.read_text().replace("if view.top &", "if view.stock_left < 15 or view.top &"))
    line = ["simulate", "kanpai", "--seed", 4, "--deals", 1, "--json", "--players"]
    unedited = tefuda(*line, f"{SAMPLE}/{PLAYERS}").json["checksum"]
    assert tefuda(*line, PLAYERS).json["checksum"] == unedited
    assert "other playing code" in tefuda(*RESUME, PLAYERS).refusal
