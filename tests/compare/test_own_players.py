"""A user's Python player: it plays, an edit counts at once, and its faults are told in the user's words."""

import textwrap

import pytest

import analysis
import sim
from sim.games.kanpai import vocabulary as kanpai


@pytest.fixture
def player(tmp_path):
    """Write a Mpourloto player with this body. The body starts on line 4."""

    def write(body):
        head = "from sim.games.mpourloto.vocabulary import *\n\ndef play(view, moves, limit=3):\n"
        (tmp_path / "my.py").write_text(head + textwrap.indent(body, "    ") + "\n")
        return f"{tmp_path / 'my.py'}:play"

    return write


def checksum(tefuda, players, game="mpourloto"):
    return tefuda("simulate", game, "--players", players, "--deals", 500, "--json").json["checksum"]


@pytest.mark.parametrize("game", sim.GAMES)
def test_the_starter_plays_and_is_never_written_over(tefuda, game, tmp_path):
    file = tmp_path / "my.py"
    assert tefuda("players", game, "--new", file).status == 0
    assert checksum(tefuda, f"{file}:play", game) != checksum(tefuda, "heuristic", game)
    assert "exists already" in tefuda("players", game, "--new", file).refusal


def test_an_edit_takes_effect_at_once(tefuda, player):
    for name in ("greedy", "heuristic"):
        assert checksum(tefuda, player(f"return {name}(view, moves)")) == checksum(tefuda, name)


def test_an_edit_to_an_imported_neighbour_takes_effect_too(tefuda, tmp_path):
    (tmp_path / "my.py").write_text(
        "from habits import usual\ndef play(view, moves): return usual(view, moves)"
    )
    for name in ("greedy", "heuristic"):
        (tmp_path / "habits.py").write_text(f"from sim.games.mpourloto.vocabulary import {name} as usual")
        assert checksum(tefuda, tmp_path / "my.py") == checksum(tefuda, name)


def test_a_default_argument_is_a_setting(tefuda, player, tmp_path):
    spec = player("return greedy(view, moves) if limit == 3 else heuristic(view, moves)")
    (tmp_path / "set.toml").write_text('player = "my.py:play"\n[settings]\nlimit = 4\n')
    assert checksum(tefuda, spec) == checksum(tefuda, "greedy")
    assert checksum(tefuda, f"{spec}:limit=4") == checksum(tefuda, "heuristic")
    assert checksum(tefuda, tmp_path / "set.toml") == checksum(tefuda, "heuristic")


def test_a_sweep_needs_a_range_and_keeps_any_settings_name():
    def patient(view, moves, n=3):
        return kanpai.DRAW if view.step < n and kanpai.is_drawing(view) else kanpai.heuristic(view, moves)

    table = analysis.sweep("kanpai", patient, "n=0..2", deals=50).tables["results"]
    assert (table["setting_n"].tolist(), table["n"].tolist()) == ([0, 1, 2], [50] * 3)
    with pytest.raises(sim.InputError, match="Give the range"):
        analysis.sweep("kanpai", patient, "n")


def test_a_live_function_is_a_player():
    def never_takes(view, moves):
        return kanpai.DRAW if kanpai.is_drawing(view) else kanpai.heuristic(view, moves)

    assert analysis.compare("kanpai", never_takes, "heuristic", deals=2000).verdict == "worse"
    record = next(sim.records("kanpai", never_takes))
    assert set(record["rounds"][0]["moves"][::2]) == {"draw"}


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return lowest(moves", "line 4"),
        ("return lowst(moves)", "line 4 (`return lowst(moves)`): 'lowst' is not defined"),
        ("return view.hnd", "Did you mean 'hand'"),
        ("return view.hands[1]", "Unknown field 'hands'"),
        ("view.hand = 1\nreturn lowest(moves)", "can only read"),
        ("cards = [card for card in each(moves)]\nreturn cards[0]", "cannot build lists"),
        ("x = 0\nreturn moves // (limit - 3)", "line 5"),
        ("raise ValueError('no idea')", "no idea"),
        ("return view.total[limit + 40]", "line 4"),
        ("return SWAP", "Position: seed 0"),
        ("return moves", "Legal:"),
        ("if limit > 5:\n    return PASS", "my.py"),
        ("while moves:\n    limit = limit * 3 % 7\nreturn limit", "line 4"),
    ],
)
def test_a_fault_is_told_with_the_users_line_or_the_position(tefuda, player, body, words):
    result = tefuda("simulate", "mpourloto", "--players", player(body), "--deals", 200, "--json")
    assert words in result.refusal
    assert "numba" not in result.err.lower()
    assert not result.out
