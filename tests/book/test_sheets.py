"""The sheets, and the positions that are fixed in the source."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

import sim
from analysis.book.diagrams import Diagram
from analysis.book.exhibits import EXAMPLE, PROBLEM, entries, exhibits
from analysis.book.picking import PROBLEMS
from analysis.book.problems import solve
from analysis.book.report import WORLDS
from analysis.book.sheet import make_sheet
from analysis.questions.ask import ask, make_study
from analysis.questions.common.sheet import book_tips
from sim.core import read_rules
from sim.games import find_game
from sim.runner import make_spec

PICK_AGAIN = "The tips have changed. Run: python -m analysis.book.picking "


def fixed(game, rules=None):
    return list(exhibits(find_game(game), read_rules(find_game(game), rules)))


@cache
def answers(game):
    return {name: ask(game, name, deals=600) for name in ("sheet", "match-chances")}


@pytest.mark.parametrize("game", sim.GAMES)
def test_every_tip_has_an_example_and_every_position_still_shows_its_tip(game):
    found = fixed(game)
    assert [one.entry() | {"record": 0} for one in found] == [
        entry | {"record": 0} for entry in entries(find_game(game))
    ], PICK_AGAIN + game
    examples = [one.tip for one in found if one.use == EXAMPLE]
    assert Counter(examples) == Counter(book_tips(find_game(game))), PICK_AGAIN + game
    assert sum(one.use == PROBLEM for one in found) == PROBLEMS == 10


@pytest.mark.parametrize("game", sim.GAMES)
def test_strong_play_confirms_each_answer_on_other_dealings(game):
    problems = [one for one in fixed(game) if one.use == PROBLEM]
    assert all(solve(one, make_spec(game, seed=5), WORLDS, 1, False) for one in problems)


def test_a_wrong_answer_is_not_confirmed():
    problem = fixed("mpourloto")[-1]
    wrong = replace(problem, move=problem.slip, slip=problem.move)
    assert solve(wrong, make_spec("mpourloto"), WORLDS, 1, False) is None


@pytest.mark.parametrize("game", sim.GAMES)
def test_a_diagram_shows_no_card_that_the_reader_has_not_seen(game):
    deck = find_game(game).deck
    for one in fixed(game):
        diagram, table = Diagram.of(one), one.position.table
        situation, _, out = diagram.scene.situation.partition("Still out: ")
        text = " ".join([situation, *(moves for _, moves in diagram.story)])
        others = [name for hand in table.state.hands[1:4] for name in deck.names(int(hand))]
        assert not out or sorted(out.rstrip(".").split()) == sorted(others)
        assert "seat " not in text.lower()
        if game in ("kakeya", "tycoon") and len(one.record["rounds"]) == 1:  # where no card changes hands
            shown = {word.strip(".,;:()") for word in text.split()}
            assert not set(others) & shown - {"JK", deck.write(int(getattr(table.look(), "rensho", 0)))}


def test_a_sheet_is_in_order_of_worth_and_flags_a_tip_that_failed():
    found = answers("kanpai")
    table = found["sheet"].tables["tips"].assign(verdict="holds")
    table.loc[1, "verdict"] = "fails"
    failed = found | {"sheet": replace(found["sheet"], tables=found["sheet"].tables | {"tips": table})}
    sheet = make_sheet(make_study("kanpai"), failed, 20, False)
    assert table["won_gain"].is_monotonic_decreasing
    assert [line.tip.about for line in sheet.lines] == table["tip"].tolist()
    assert [line.warning.startswith("Skip") for line in sheet.lines[:3]] == [False, True, False]


def test_positions_that_house_rules_do_not_allow_are_left_out():
    sheet = make_sheet(make_study("kakeya", rules={"players": 6}), answers("kakeya"), 20, False)
    assert not sheet.problems
    assert not any(line.example for line in sheet.lines)
    assert "10 problems had to be left out" in sheet.account
    assert "players=6" in sheet.caveat
