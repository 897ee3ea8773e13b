"""Advice always names one move first, says how the others compare, and fits a screen."""

import re

import pytest

import sim
from analysis import advise
from analysis.advice.advise import advise_on
from analysis.advice.options import merged
from sim.notation import Position
from sim.runner import make_spec

from .tables import decisions

TYCOON = [
    "tycoon",
    "--hand",
    "3C 3H 5D 6S 6H 8C 9D JC JS QH KD AS 2H JK",
    "--players",
    "tuned",
    "--worlds",
    100,
]


@pytest.mark.parametrize("game", sim.GAMES)
def test_real_positions_get_one_move_and_a_short_answer(game, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    tables, explained = decisions(next(sim.records(game, "tuned", seed=1))), 0
    for table in [table for table in tables if table.choices()[1:]][::4]:
        advice = advise_on(Position(table), make_spec(game, "tuned"), 200, 1)
        opening = advice.best.replace("trump", "name")
        assert re.match(rf"(play )?{opening}\b", advice.as_dict()["answer"], re.IGNORECASE)
        assert len(advice.options) == len(table.choices())
        close = [option.close for option in advice.options]
        assert close[0] and close == sorted(close, reverse=True)
        assert [option.move for option in advice.near] == [
            one.move for one in merged(advice.options)[1:] if one.close
        ]
        for option in advice.options:
            assert len(re.findall(r"\d%|[+-]\d+|\d points?", option.reason)) <= 1, option.reason
            assert not re.search(r"\b(0|100)%|[{}]|  ", option.reason), option.reason
        explained += bool(advice.reason)
        advice.print()
        assert capsys.readouterr().out.count("\n") <= 25
    assert explained


def test_noise_does_not_put_an_odd_move_before_the_networks_own_in_tycoon():
    keys = {"hand": "3C 3H 5D 6D JD QC KD AD AH 2C 2H JK", "top": "4H", "held": "12,13,12,12"}
    found = [advise("tycoon", worlds=64, seed=seed, workers=1, **keys) for seed in range(3)]
    assert len({advice.best for advice in found}) == 1
    for advice in found:
        values = [option.value.mean for option in advice.options]
        assert values == sorted(values, reverse=True)
        assert min(option.gap.mean for option in advice.options) == 0


def test_poor_options_are_folded_unless_all_are_asked_for(tefuda):
    short, full = (tefuda("advise", *TYCOON, *flags).out for flags in ([], ["--all"]))
    moves = [option["move"] for option in tefuda("advise", *TYCOON, "--json").json["options"]]
    shown = [move for move in moves if f"\n{move}  " in short]
    assert shown == moves[: len(shown)]
    assert f"and {len(moves) - len(shown)} other moves" in short
    assert [move for move in moves if f"\n{move}  " not in full] == []


def test_a_class_of_moves_is_named_in_kakeya():
    keys = {"hand": "AS 9S 2H 5H 3D 7D", "trick": "AC 2C", "trumps": "S", "won": "4,4", "void": {1: "S"}}
    advice = advise("kakeya", players="tuned", worlds=3000, **keys)
    assert re.fullmatch(r"Play [2357][HD], or any other small card; do not ruff", advice.action)
    assert "leaves the trick to partner" in advice.reason
    assert not advice.hardly_matters


def test_it_says_when_a_kakeya_card_hardly_matters():
    keys = {"hand": "2H 4H 9C 8D", "trick": "AH KH QH", "trumps": "S", "won": "4,4", "players": "tuned"}
    advice = advise("kakeya", worlds=3000, **keys)
    assert (advice.hardly_matters, "It hardly matters" in advice.sentence) == (True, True)


def test_a_gap_that_is_merely_unknown_still_matters_in_mpourloto():
    advice = advise("mpourloto", hand="JH 9H AH 10H AS", turned="8H", players="tuned", worlds=5)
    assert (len(advice.near), advice.hardly_matters) == (1, False)
    assert "So few dealings do not rule out" in advice.sentence


def test_a_tycoon_tie_goes_to_the_usual_move_and_not_to_the_lowest_card():
    """The one rival holds two twos, and goes out first whatever is led."""
    gone = "JK JK 2 2 4 4 5 5 5 " + "3 6 7 8 9 10 J Q K A " * 4
    advice = advise("tycoon", hand="4C 4D 5C", held="3,2,0,0", gone=gone, players="tuned", worlds=50)
    assert ({option.value.mean for option in advice.options}, advice.best) == ({0}, "4C 4D")
