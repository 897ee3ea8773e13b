"""Advice and reviews play for the match, and never miss a certain result."""

import json
import re
import shlex
from pathlib import Path

import pytest

import sim
from analysis import advise, match_chances, review
from sim.games import find_game

POSITIONS = Path(__file__).parent.parent / "data/positions"
BID = {"hand": "JH 9H AS 10S 7D", "turned": "8H", "seat": 1}
FIVE_PAIRS = "1K 1H 2K 2T 3K 3H 4K 4R 5K 5T 9K"
REVOLT = (
    'tycoon --seat 0 --leader 3 --sizes 14,13,13,14 --hand "3H 5C 5S 6C 6D 6S QC QH JK JK" --moves "4S, 9D, '
    "10S, QD, AD, 2S, pass, pass, pass, 4H, 6H, 7C, JD, KS, AS, 2C, pass, pass, pass, 4C, 7D, pass, 8C, 3D, "
    "pass, 8H, 3C, pass, 4D, pass, QS, pass, KC, pass, 2D, pass, pass, pass, KD KH, pass, pass, AC AH, pass, "
    'pass, pass, 10C 10D 10H, pass, pass, pass, JC JH JS, pass"'
)


def record_of(name):
    return json.loads((POSITIONS / f"{name}.jsonl").read_text())


@pytest.mark.parametrize(
    ("line", "certain", "worth", "then"),
    [
        (
            'kakeya --hand "AS KS QS JS 10S 9S 8S 7S 2S AH KH QH JH" --trumps S --leader 0',
            "AS,KS,QS,JS,10S,9S,8S,7S",
            4,
            "KS, QS, JS",
        ),
        (f"{POSITIONS}/kakeya-count-to-nine.jsonl", "10C", 2, "5S, AS"),
        (f"{POSITIONS}/tycoon-forced-out.jsonl", "JC JH", 20, "8D, 4D 4S"),
        (REVOLT, "QC QH JK", 30, "6C 6D 6S JK"),
    ],
)
def test_a_forced_result_comes_first_with_its_exact_value_and_its_line(tefuda, line, certain, worth, then):
    words = ["advise", *shlex.split(line), "--worlds", 300]
    options, certain = tefuda(*words, "--json").json["options"], certain.split(",")
    assert [option["move"] for option in options if option["certain"]] == certain
    assert [(one["move"], one["low"], one["value"], one["high"]) for one in options[: len(certain)]] == [
        (move, worth, worth, worth) for move in certain
    ]
    assert f"for certain: {certain[0]}, then {then}" in " ".join(tefuda(*words).out.split())


def test_no_value_is_below_what_its_option_secures():
    """Random play gets far less than the floors."""
    keys = {"hand": "JH 9H AH 10H AS 10S AC 7D", "turned": "8H", "moves": "take H", "score": "850,850"}
    advice = advise("mpourloto", players="random", worlds=200, **keys)
    floors = [option for option in advice.options if option.reason.startswith("secures at least")]
    assert len(floors) >= 4
    assert all(option.value.low >= int(option.reason.split()[3]) for option in floors)
    exact = advise(record_of("kakeya-count-to-nine"), players="random", worlds=200, score="8,2").options[0]
    assert (exact.move, exact.value.mean, exact.win.low) == ("10C", 2, 1)


def test_an_ending_that_loses_the_match_comes_last(tefuda):
    result = tefuda("advise", POSITIONS / "kanpai-behind.jsonl", "--json").json
    best, *_, last = result["options"]
    assert (result["goal"], result["score"], best["move"][:7]) == ("match", [125, -45], "discard")
    assert (last["move"], last["win_high"], last["certain"], last["reason"]) == (
        "end 6T",
        0,
        False,
        "loses the match for certain",
    )
    assert best["win_low"] > 0
    assert advise(record_of("kanpai-behind"), goal="deal", worlds=500).best == "end 6T"


def test_a_review_faults_that_ending(tefuda, tmp_path):
    record = record_of("kanpai-behind")
    record["rounds"][-1]["moves"].append("end 6T")
    (file := tmp_path / "game.jsonl").write_text(json.dumps(record))
    result = review(file, seat=1, worlds=100)
    [ending] = [row for row in result.as_dict()["decisions"] if row["played"] == "end 6T"]
    assert ending["mistake"]
    assert ending["reason"] == "end 6T loses the match for certain"
    told = " ".join(tefuda("review", file, "--seat", 1, "--worlds", 100).out.split())
    assert re.search(r"125 : -45 .* The worst: .* chose end 6T", told)
    assert result.sides["mistakes_high"][0] > 0


def test_an_ending_that_wins_the_match_is_certain():
    best = advise("kanpai", hand=FIVE_PAIRS, stock_left=20, score="10,0", deals_left=0, worlds=200).options[0]
    assert (best.move, best.certain, best.win.low) == ("end 9K", True, 1)
    assert not advise("kanpai", hand=FIVE_PAIRS, stock_left=20, score="10,0", worlds=200).options[0].certain


def test_the_score_changes_a_bid():
    """Passing lets the leaders take, and score the little that they need."""
    keys = {
        "hand": "JH 9H 8D 7S 7C",
        "turned": "7D",
        "moves": "pass,pass,pass,pass,pass,pass,pass",
        "seat": 0,
    }
    level, behind, ahead = (
        {
            one.move: one
            for one in advise("mpourloto", score=score, players="tuned", worlds=4000, **keys).options
        }
        for score in ("0,0", "929,951", "951,300")
    )
    assert level["take H"].value == behind["take H"].value
    assert behind["pass"].win.mean == pytest.approx(
        match_chances("mpourloto", "929,951", dealer=1)[0], abs=1e-4
    )
    assert ahead["pass"].win.low > 0.99 > behind["pass"].win.high


@pytest.mark.parametrize("game", sim.GAMES)
def test_options_go_by_the_chance_past_a_records_first_deal(game):
    record = next(sim.records(game, "tuned", matches=1, seed=1))
    *before, deal = record["rounds"][:2]
    cut = {
        "game": game,
        "rounds": [
            *before,
            {key: deal[key] for key in deal if key != "score"} | {"moves": deal["moves"][:4]},
        ],
    }
    advice = advise(cut, worlds=300)
    wins = [option.win for option in advice.options]
    assert [win.mean for win in wins] == sorted((win.mean for win in wins), reverse=True)
    assert all(0 <= win.low <= win.mean <= win.high <= 1 for win in wins)
    assert "The goal is the match" in advice.setting
    assert advice.figure().axes and "win" in advice.table
    with pytest.raises(sim.InputError, match="its own score"):
        advise(cut, score=[10] * len(record["total"]), deals_left=0 if game in ("kanpai", "tycoon") else None)


def test_a_typed_score_is_that_of_the_record():
    record = record_of("kanpai-behind")
    alone = {"game": "kanpai", "rounds": record["rounds"][-1:]}
    assert (
        advise(alone, score="125 -45", deals_left=0, worlds=300).options == advise(record, worlds=300).options
    )


def test_a_lone_deal_is_reviewed_at_a_score():
    record = next(one for one in sim.records("kakeya", "greedy", deals=9) if 2 in one["rounds"][0]["score"])
    paid, losers = max(record["rounds"][0]["score"]), record["total"].index(min(record["total"]))
    result = review(record, score=[1, 9] if losers == 0 else [9, 1], worlds=50)
    assert (paid, result.goal, result.sides["result"].abs().tolist()) == (2, "match", [1, 1])
    assert result.decisions["win_cost"].is_monotonic_decreasing


def test_a_gap_that_the_policys_faults_can_explain_is_nearly_as_good(monkeypatch):
    assert advise("mpourloto", worlds=6000, **BID).near
    monkeypatch.setitem(vars(find_game("mpourloto")), "rollout_fault", 0)
    assert not advise("mpourloto", worlds=6000, **BID).near


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--score 1010,300", "the match is over"),
        ("--score 929", "2 numbers"),
        ("--score 929,951 --deals-left 1", "no fixed number"),
        ("--goal fun", "match, deal"),
    ],
)
def test_a_score_that_cannot_be_is_refused(tefuda, flags, words):
    assert (
        words
        in tefuda("advise", "mpourloto", "--hand", BID["hand"], "--turned", "8H", *flags.split()).refusal
    )


@pytest.mark.parametrize(("score", "best", "certain"), [("-45,125", "end", False), ("5,0", "discard", True)])
def test_with_an_empty_stock_a_discard_voids_the_deal_for_certain(score, best, certain):
    hand = "3R 3H 6T 7K 7K 9K 9T 10K 10T 11K 11T" if best == "end" else "1K 1K 2K 2K 3K 3K 4K 4K 5K 5K 9K"
    first = advise("kanpai", hand=hand, stock_left=0, score=score, deals_left=0, worlds=50).options[0]
    assert (first.move.split()[0], first.certain and first.win.low == 1) == (best, certain)


def test_a_lead_out_of_reach_wins_the_match_before_its_last_deal():
    hand = "1H 1R 3H 3R 8H 8T 11H 11T 12H 12K 2K"
    best, second = advise("kanpai", hand=hand, score="130,-70", deals_left=1, worlds=50).options[:2]
    assert (best.move, best.certain, best.win.low, second.certain) == ("end 2K", True, 1, False)


def test_nothing_is_certain_that_rests_on_assumed_sizes():
    keys = {
        "seat": 3,
        "leader": 0,
        "hand": "4H 5S 6H 7H 8S 10D 10H JC JS QC QH AC 2C 2S",
        "moves": "4S, 5C, 6C, 7H, JH, QD, 2D, pass, pass, pass, 4C 4D, 10D 10H, pass, pass, AD AS, 2C 2S, "
        "pass, pass, pass, 5S, 6D, 9C, pass, AC, pass, 2H, pass, pass, pass, 6S, 8H, 5D, 6H, 8D, 5H, 8C, 3D, "
        "pass, 4H, QS, pass, pass, pass, 9D 9H 9S, JD JK JK, KC KD KH, pass, pass, pass, 10C 10S",
    }
    assert not any(option.certain for option in advise("tycoon", worlds=50, **keys).options)
    best = advise("tycoon", sizes="13,13,14,14", worlds=50, **keys).options[0]
    assert (best.move, best.certain, best.value.mean) == ("QC QH", True, 30)
    assert advise("tycoon", hand="3C 8C 8D 8H 2C 2D 2H AC AD AH AS JK JK", worlds=50).options[0].certain


def test_chances_that_came_out_alike_still_have_a_gap_of_some_width():
    options = advise(record_of("kanpai-behind"), worlds=20).options
    assert all(option.win_gap.high > 0.05 for option in options[1:])
