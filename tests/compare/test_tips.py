import pickle
import re
import shlex
from functools import cache, partial
from pathlib import Path

import pytest

import analysis
import sim
from analysis.experiments.tips import combinations
from analysis.questions.tycoon import tips as ten_tips
from analysis.stats.intervals import Estimate
from analysis.stats.verdicts import overall_verdict
from sim.games.tycoon.vocabulary import EIGHTS, PASS, greedy, lowest, notes
from sim.runner import Play, make_spec

MINE = """from sim.games.tycoon.vocabulary import *

def grab(view, moves, size=1):
    if view.size == size == 1:
        return lowest(moves & EIGHTS)

def cheat(view, moves):
    return JOKERS if view.step == 5 else 0

def crash(view, moves):
    return 1 // (view.step - 5) * 0
"""


@pytest.fixture(autouse=True)
def in_a_folder_with_tips(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(MINE)


@pytest.fixture(autouse=True)
def few_matches_against_strong_players(monkeypatch):
    """They are slow, and no test here reads their figures."""
    measure = ten_tips._against_strong
    monkeypatch.setattr(ten_tips, "_against_strong", lambda study, player: measure(study.part(0.02), player))


def grab(view, moves):
    return lowest(moves & EIGHTS) if view.size == 1 else 0


def duck(view, moves):
    return moves & PASS if view.tricks == 0 else 0


def silent(view, moves):
    return 0


def by_hand(view, moves, first=True, keep_sets=True, top_ranks=2):
    tip = (grab(view, moves) or duck(view, moves)) if first else (duck(view, moves) or grab(view, moves))
    return tip or notes(view, moves, top_ranks=top_ranks, keep_sets=keep_sets)


def checksum(player):
    return Play(make_spec("tycoon", player, whole_match=True))(0, 200).totals.checksum


@cache
def answer(matches):
    return analysis.ask("tycoon", "tips", matches=matches)


def test_the_first_tip_with_an_opinion_moves_and_then_the_base():
    tipped = analysis.with_tips("tycoon", [grab, duck], "notes:top_ranks=3")
    assert (
        checksum(tipped)
        == checksum(partial(by_hand, top_ranks=3))
        == checksum(pickle.loads(pickle.dumps(tipped)))
    )
    assert checksum(tipped.with_settings(keep_sets=False)) == checksum(
        partial(by_hand, top_ranks=3, keep_sets=False)
    )
    assert checksum(tipped.with_settings(grab=False, duck=False)) == checksum("notes:top_ranks=3")
    other_order = checksum(analysis.with_tips("tycoon", [duck, grab], "notes"))
    assert other_order == checksum(partial(by_hand, first=False)) != checksum(by_hand)


def test_tips_can_be_typed_and_kept_in_a_player_file():
    wanted = checksum(analysis.with_tips("tycoon", grab, "notes:revolt=false"))
    Path("p.toml").write_text('player = "mine.py:grab+notes"\n[settings]\nrevolt = false')
    assert checksum("mine.py:grab+notes:revolt=false") == checksum("p.toml") == wanted
    assert (
        checksum("mine.py:grab:size=2+notes")
        == checksum("p.toml:revolt=true,grab_size=2")
        == checksum("notes")
    )
    analysis.tune("tycoon", "mine.py:grab+notes", "grab,top_ranks", deals=20, generations=1).save(
        "tuned.toml"
    )
    assert 'player = "mine.py:grab+notes"' in Path("tuned.toml").read_text()


def test_a_run_with_tips_resumes_by_its_own_command(tefuda):
    tefuda(
        "simulate", "tycoon", "--players", "mine.py:grab+notes:revolt=false", "--deals", 20, "--out", "run"
    )
    next(Path("run").glob("*.parquet")).unlink()
    assert tefuda(*shlex.split(tefuda("show", "run").out.splitlines()[-1])[1:]).status == 0


@pytest.mark.parametrize(
    ("tip", "words"),
    [
        ("mine.py:cheat", "mine.py, line 8"),
        ("mine.py:crash", "raised ZeroDivisionError"),
        ("mine.py:grap", "Did you mean 'grab'"),
        ("greedy", "A tip is a function"),
    ],
)
def test_a_faulty_tip_is_named_and_never_taken_for_a_silent_one(tefuda, tip, words):
    assert (
        words
        in tefuda("ask", "tycoon", "tips", "--tip", "mine.py:grab", "--tip", tip, "--matches", 20).refusal
    )


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (lambda view, moves: notes(view, moves, keep_set=False), "line .*Did you mean 'keep_sets'"),
        (
            lambda view, moves: notes(view, moves, top_ranks=view.step),
            "top_ranks must be a whole number from 1 to 13",
        ),
        (lambda view, moves: notes(view, moves, top_ranks=1.5), "top_ranks must be a whole number"),
        (lambda view, moves: greedy(view, moves, revolt=True), "Unknown setting 'revolt' of greedy"),
    ],
)
def test_a_setting_that_is_passed_on_is_checked(player, words):
    with pytest.raises(sim.PlayerError, match=words):
        analysis.simulate("tycoon", player, deals=5)


@pytest.mark.slow
def test_the_answer_leads_with_the_tips_together_and_agrees_with_compare():
    found = answer(3000)
    assert re.match(r"All the tips together lose to greedy by (9|10)\b.* Tips 2, (3, )?4, 5", found.sentence)
    assert re.search(r"Against beginners \(greedy\), [^.]*ignore tip 1", found.advice)
    assert len(found.tables["combinations"]) == 2 * 256
    best = found.tables["together"].query("field == 'greedy' and choice == 'best'").iloc[0]
    again = analysis.compare(
        "tycoon", re.search(r"the player (\S+)\.", found.sentence)[1], "greedy", matches=3000, seed=1
    )
    assert abs(again.difference - best["lead"]) < 4 * 2**0.5 * again.estimate.error
    bonds = found.tables["pairs"].query("field == 'greedy'").set_index(["tip", "other"])["verdict"]
    assert bonds["1 keep sets whole", "7 shed singles first"] == "spoil each other"


@pytest.mark.slow
def test_a_small_sample_leaves_tip_6_open_but_does_not_condemn_it():
    verdicts = answer(3000).tables["verdicts"].set_index("tip")["verdict"]
    assert verdicts["6 save eights for the end"] in ("unclear", "depends")
    assert verdicts["7 shed singles first"] == "hurts"


@pytest.mark.parametrize(
    ("ends", "word"),
    [
        ([(-3, -2), (-0.2, 0.9)], "unclear"),
        ([(-3, -2), (0.3, 0.7)], "depends"),
        ([(-3, -2), (-0.9, 0.1)], "hurts"),
        ([(2, 3), (-0.1, 0.9)], "helps"),
        ([(-0.1, 0.1), (0, 0.1)], "negligible"),
    ],
)
def test_a_verdict_waits_until_no_trial_can_reverse_it(ends, word):
    assert overall_verdict([Estimate(sum(pair) / 2, 1, 1000, pair) for pair in ends], 0.2) == word


def test_own_tips_get_rows_and_leave_the_others_as_they_were(small, monkeypatch):
    monkeypatch.setattr(combinations, "MAX_OPEN", 3)
    found, plain = (analysis.ask("tycoon", "tips", tips=tips, matches=50) for tips in ([grab, silent], ()))
    trials, before = found.tables["trials"], plain.tables["trials"]
    assert trials["gain"].tolist()[: len(before)] == before["gain"].tolist()
    rows = found.tables["verdicts"].set_index("tip")
    assert rows.loc["silent", "changed_share"] == 0 < rows.loc["grab", "changed_share_low"]
    assert len(found.tables["combinations"]) == 2 * 8


@pytest.mark.slow
def test_own_tips_are_judged(small):
    rows = analysis.ask("tycoon", "tips", tips=[grab, silent], matches=3000).tables["verdicts"]
    assert rows.set_index("tip").loc[["grab", "silent"], "verdict"].tolist() == ["helps", "negligible"]


def test_how_often_a_tip_changes_a_move_is_a_share_of_the_choices():
    def draw(view, moves):
        return moves & 1 << 48

    found = analysis.ask("kanpai", "tips", tips=draw, matches=200)
    options = analysis.forks("kanpai", "take-or-draw", matches=200, side=0).query("chosen")
    choices = len(options) + analysis.forks("kanpai", "discard", matches=200, side=0)["chosen"].sum()
    assert found.tables["trials"]["changed_share"][0] == pytest.approx(
        (options["move"] == "take").sum() / choices
    )
    assert found.sentence.startswith("Play by draw loses to heuristic")


@pytest.mark.parametrize("game", ["kakeya", "mpourloto"])
def test_without_a_tip_another_game_shows_the_starters(tefuda, game):
    found = tefuda("ask", game, "tips", "--matches", 30, "--json").json
    tefuda("players", game, "--new", "my.py")
    own = tefuda(
        "ask",
        game,
        "tips",
        "--tip",
        f"my.py:{found['tables']['verdicts'][0]['tip']}",
        "--matches",
        30,
        "--json",
    )
    assert own.json["tables"] == found["tables"]


def test_other_questions_refuse_a_tip(tefuda):
    assert "Only the question `tips`" in tefuda("ask", "tycoon", "beggar", "--tip", "mine.py:grab").refusal
