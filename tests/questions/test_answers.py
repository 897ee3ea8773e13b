"""Every question answers at any size, and the answers that are known come out."""

import pickle
import re
import shlex
from functools import cache
from math import hypot

import pandas as pd
import pytest

import sim
from analysis import ask, forks, gains, simulate, summarise
from analysis.data.gains import second_opinion
from analysis.data.policies import best_threshold
from analysis.questions.kanpai import thresholds
from analysis.questions.registry import questions_of
from analysis.stats.grouped import estimate_of
from sim.games import find_game
from sim.text import spell_all

from .words import LEAKED_VALUE

QUESTIONS = [(game, name) for game in sim.GAMES for name in questions_of(find_game(game))]
FEWER_DEALS = {"perfect-play": 6, "departures": 20, "players": 12, "sheet": 60, "tips": 30, "what-if": 10}


def row(table, **where):
    [found] = [one for _, one in table.iterrows() if all(one[key] == where[key] for key in where)]
    return found


def errors_from(truth, found, name):
    estimate = estimate_of(found, name)
    return (estimate.mean - truth) / estimate.error


@cache
def tips():
    return ask("tycoon", "tips", matches=1500)


@pytest.mark.parametrize(("game", "question"), QUESTIONS)
@pytest.mark.usefixtures("small")
def test_an_answer_has_words_tables_and_a_figure_and_its_command_repeats_it(tefuda, game, question, tmp_path):
    deals = FEWER_DEALS.get(question, 300)
    answer = tefuda(
        "ask", game, question, "--deals", deals, "--out", tmp_path, "--figure", "svg", "--json"
    ).json
    assert not LEAKED_VALUE.search(answer["answer"] + answer["advice"])
    assert any(
        "n" in rows[0] and any(key.endswith("_low") for key in rows[0])
        for rows in answer["tables"].values()
        if rows
    )
    assert len(list(tmp_path.glob("*.csv"))) == len(answer["tables"])
    assert "<svg" in (tmp_path / f"{game}-{question}.svg").read_text()
    again = tefuda(*shlex.split(answer["command"])[1:], "--threads", 1, "--json").json
    assert again["tables"] == answer["tables"]


@pytest.mark.parametrize(("game", "question"), QUESTIONS)
@pytest.mark.parametrize("options", [{}, {"players": "random", "rules": "traditional"}])
@pytest.mark.usefixtures("small")
def test_even_one_deal_gets_an_answer(game, question, options):
    answer = pickle.loads(pickle.dumps(ask(game, question, deals=1, **options)))
    numbers = (table.select_dtypes("number") for table in answer.tables.values())
    assert {str(kind) for table in numbers for kind in table.dtypes} <= {"int64", "float64"}
    assert not LEAKED_VALUE.search(answer.sentence + answer.advice)
    assert answer.figure().axes


ONE_DEAL = "With rounds=1, a match is a single deal."


@pytest.mark.parametrize(
    ("game", "rules", "questions", "line"),
    [
        ("kakeya", {"rensho": "none"}, "rensho", "With rensho=none, there is no Rensho."),
        ("kakeya", {"stones": 1}, "match-chances payouts", "With stones=1, a match is a single deal."),
        ("kanpai", {"rounds": 1}, "match-chances", ONE_DEAL),
        ("tycoon", {"rounds": 1}, "beggar exchange match-chances", ONE_DEAL),
        ("tycoon", {"revolution": False}, "revolution", "With revolution=false, there are no revolutions."),
    ],
)
def test_a_question_whose_subject_the_rules_remove_says_only_so(tefuda, game, rules, questions, line):
    flags = [word for name, value in rules.items() for word in ("--rule", f"{name}={value}")]
    for question in questions.split():
        answer = ask(game, question, rules=rules)
        assert (answer.sentence, answer.advice, answer.tables, answer.source.played) == (line, "", {}, ())
        assert "<img" not in answer._repr_html_()
        assert tefuda("ask", game, question, *flags).out == f"{answer.source.title}\n\n{line}\n"
    assert pickle.loads(pickle.dumps(answer)).figure().axes


@pytest.mark.parametrize(
    ("game", "question", "rules", "absence", "left_out"),
    [
        ("kanpai", "balance", {"rounds": 1}, "a match is a single deal", "lasts|comeback|after one deal"),
        ("kakeya", "balance", {"stones": 1}, "a match is a single deal", "lasts|comeback|after one deal"),
        ("tycoon", "beggar", {"bankruptcy": False}, "nobody goes bankrupt", "bankrupt"),
        ("tycoon", "revolution", {"rounds": 1}, "a match is a single deal", "last_place"),
    ],
)
@pytest.mark.filterwarnings("ignore:.* was trained with")
def test_a_part_whose_subject_the_rules_remove_is_left_out(game, question, rules, absence, left_out):
    line = f"With {spell_all(rules)}, {absence}."
    usual, answer = (ask(game, question, deals=60, rules=given) for given in (None, rules))
    assert answer.sentence.count(line) == 1
    assert not re.search(r"\b(nan|inf|None|needs)\b", answer.sentence)
    assert re.search(left_out, all_text(usual))
    assert not re.search(left_out, all_text(answer).replace(line, ""))
    assert answer.figure().axes


@pytest.mark.filterwarnings("ignore:.* was trained with")
@pytest.mark.usefixtures("small")
def test_only_the_tips_whose_subject_the_rules_keep_are_judged():
    answer = ask("tycoon", "tips", matches=20, rules=["president", {"rounds": 1}])
    assert [int(tip.split()[0]) for tip in answer.tables["verdicts"]["tip"]] == [1, 5, 7]
    assert not {"revolutions", "setbacks", "exchanges"} & set(answer.tables)
    assert "On tip" not in answer.sentence
    assert re.findall(r"With (\w+)=", answer.sentence) == [
        "rounds",
        "spade_reversal",
        "eight_stop",
        "revolution",
    ]


def all_text(answer):
    tables = (name + table.to_csv() for name, table in answer.tables.items())
    return " ".join([answer.sentence, answer.advice, *tables])


def test_a_house_rule_leaves_out_only_what_neither_set_of_rules_has():
    def asked(**rules):
        return ask("tycoon", "house-rule", deals=60, baseline={"rounds": 1}, rules=rules)

    for answer in (asked(revolution=False), asked(revolution=[True, False])):
        measures = " ".join(answer.tables["changes"]["measure"])
        assert re.findall("revolution|bankruptcy|halfway", measures)[0] == "revolution"
        assert not re.search("bankruptcy|halfway", measures)
        assert answer.sentence.endswith(f"{ONE_DEAL} With rounds=1, nobody goes bankrupt.")


@pytest.mark.usefixtures("small")
def test_the_questions_hold_for_six():
    for question in set(questions_of(find_game("kakeya"))) - {"perfect-play"}:
        assert "nan" not in ask("kakeya", question, deals=30, rules={"players": 6}).sentence


@pytest.mark.parametrize(("rules", "equal"), [("default", 2), ("traditional", 3)])
def test_kakeyas_known_answer_comes_out(rules, equal):
    table = ask("kakeya", "trump-choice", deals=100_000, rules=rules).tables["choices"]
    errors = [errors_from(0, found, "gain") for _, found in table.iterrows()]
    assert max(map(abs, errors[:equal])) < 3.5
    assert errors[-1] > 20  # looking first is worth a great deal


@pytest.mark.usefixtures("small")
def test_taking_pays_more_with_more_trumps():
    table = ask("mpourloto", "trump-choice", deals=20_000).tables["turned_suit"]
    assert row(table, honours="neither", trumps_held=1)["gain_high"] < 0
    assert row(table, honours="jack and nine", trumps_held=4)["gain_low"] > 0


@pytest.mark.slow
@pytest.mark.usefixtures("small")
def test_all_ten_tips_get_a_verdict_and_one_that_hurts_is_named():
    verdicts = tips().tables["verdicts"]
    assert [int(tip.split()[0]) for tip in verdicts["tip"]] == list(range(1, 11))
    assert len(tips().tables["trials"]) == 8 * 2 * 2
    assert row(verdicts, tip="7 shed singles first")["verdict"] == "hurts"
    assert re.search(r"These hurt: [^.]*tip 7", tips().sentence)
    assert verdicts["against_strong_players"].count() == 10
    assert len(tips().tables["against_strong_players"]) == 8


@pytest.mark.slow
@pytest.mark.usefixtures("small")
def test_what_is_said_of_revolutions_among_strong_players_is_measured_among_them():
    claim = row(tips().tables["verdicts"], tip="8 revolutions are rare")
    assert (claim["verdict"], claim["against_strong_players"]) == ("holds", "does not hold")
    assert "tip 8 is false" in tips().brief.sentence
    tables = ask("tycoon", "revolution", matches=1000).tables
    assert (
        tables["frequency"]["share_high"][0] < 0.25 < tables["frequency_among_strong_players"]["share_low"][0]
    )


def test_under_bankruptcy_the_tycoon_stays_or_falls_to_beggar():
    table = ask("tycoon", "beggar", matches=2000).tables["transitions"]
    assert table.groupby("last_place", observed=True)["share"].sum().tolist() == pytest.approx([1] * 4)
    assert row(table, last_place="tycoon", place="rich")["share"] == 0


def test_a_house_rule_moves_only_what_it_touches():
    changes = ask("kanpai", "house-rule", matches=3000, rules={"count": "all"}).tables["changes"]
    assert row(changes, measure="turns in a deal")["change"] == 0
    assert row(changes, measure="the margin of a deal")["verdict"] == "falls"


@pytest.mark.parametrize(
    ("game", "measure", "column"),
    [
        ("kakeya", "deals won by the leaders (%)", "leaders == winners"),
        ("mpourloto", "deals thrown in (%)", "thrown_in"),
    ],
)
def test_a_house_rule_counts_each_deal_once_however_short_its_match(game, measure, column):
    changes = ask(game, "house-rule", matches=1000, rules="traditional").tables["changes"]
    for when, rules in (("before", "default"), ("after", "traditional")):
        deals = simulate(game, matches=1000, rules=rules)
        assert row(changes, measure=measure)[when] == pytest.approx(100 * deals.eval(column).mean())


@pytest.mark.parametrize(
    ("game", "measure", "question", "table", "column"),
    [
        ("kakeya", "stones paid in a deal", "payouts", "deals", "stones"),
        ("kakeya", "deals in a match", "payouts", "matches", "deals"),
        ("mpourloto", "moves in a match", "balance", "matches", "moves"),
        ("kanpai", "wins of the first dealer (%)", "balance", "seats", "win_rate"),
        ("tycoon", "wins by the side that was last halfway (%)", "balance", "matches", "comeback_share"),
        ("tycoon", "deals with a revolution (%)", "revolution", "frequency", "share"),
    ],
)
def test_a_figure_that_the_book_gives_twice_agrees_with_itself(game, measure, question, table, column):
    here = row(ask(game, "house-rule", matches=500).tables["changes"], measure=measure)
    there, scale = ask(game, question, matches=500).tables[table].iloc[0], 100 if "%" in measure else 1
    for end in ("", "_low", "_high"):
        assert here["before" + end] == pytest.approx(scale * there[column + end])


def test_the_error_of_a_change_is_that_of_other_matches():
    tables = [
        ask("kakeya", "house-rule", matches=60, seed=seed, workers=1).tables["changes"] for seed in range(60)
    ]
    changes = [estimate_of(row(table, measure="stones paid in a deal"), "change") for table in tables]
    claimed = hypot(*(change.error for change in changes)) / len(changes) ** 0.5
    spread = pd.Series([change.mean for change in changes]).std()
    assert spread / claimed == pytest.approx(1, abs=3.5 / (2 * len(changes)) ** 0.5)


def test_only_what_the_rules_fix_has_no_width():
    changes = ask("kanpai", "house-rule", matches=200, rules={"count": "all"}).tables["changes"]
    assert changes.loc[changes["change_low"] == changes["change_high"], "measure"].tolist() == [
        "deals in a match"
    ]


def test_a_choice_is_said_not_to_matter_only_where_it_is_negligible():
    answer = ask("kakeya", "lead-or-partner", deals=20_000)
    verdicts = set(answer.tables["trumps"]["verdict"])
    assert {"unclear"} < verdicts
    assert ("hardly matters" in answer.sentence) == ("negligible" in verdicts)


@pytest.mark.usefixtures("small")
def test_thin_means_the_same_everywhere():
    trials = ask("tycoon", "tips", matches=50).tables["trials"]
    assert trials["thin"].all()
    assert set(trials["verdict"]) == {"unclear"}


@pytest.mark.slow
@pytest.mark.usefixtures("small")
def test_a_second_low_place_is_serious_trouble():
    last = tips().tables["verdicts"].iloc[-1]
    assert last["tip"].endswith("serious trouble")
    assert last["verdict"] == "holds"


def test_an_answer_says_when_it_needed_other_rules():
    answer = ask("tycoon", "exchange", matches=50, rules={"rounds": 4})
    assert "needs rounds=2" in answer.sentence
    assert "under rounds=2" in answer.source.account
    assert "needs" not in ask("tycoon", "house-rule", matches=50, rules={"rounds": 1}).sentence
    assert "an example" in ask("tycoon", "house-rule", matches=50, rules={"eight_stop": True}).sentence


def test_skill_is_measured_between_two_different_players():
    assert "greedy beats heuristic" in ask("kanpai", "balance", "greedy,tuned", deals=100).sentence


@pytest.mark.usefixtures("small")
def test_no_bidding_card_is_fitted_to_fixed_hands():
    answer = ask("mpourloto", "trump-choice", deals=200, fixed={1: "JH 9H AS 10S 7D"})
    assert (answer.advice, "bidding_card" in answer.tables, len(answer.figure().axes)) == ("", False, 3)


@pytest.mark.usefixtures("small")
def test_endless_matches_are_not_forked():
    assert ask("mpourloto", "trump-choice", "heuristic:take_at=200", deals=100).tables["match_score"].empty


def test_the_best_threshold_gains_most_in_all():
    cells = pd.DataFrame({"points": [0, 5, 10, 15], "n": [10, 10, 1, 10], "gain": [-3, 2, -9, 4]})
    assert best_threshold(cells, "points") == 5


def test_a_second_field_that_disagrees_is_named():
    ours = pd.DataFrame({"trumps": [2, 3], "n": 500, "thin": False, "gain": [5, 9]})
    ours, theirs = (
        table.assign(gain_low=table["gain"] - 1, gain_high=table["gain"] + 1)
        for table in (ours, ours.assign(gain=[-5, 9]))
    )
    assert "better in 1 case: trumps 2." in second_opinion(ours, theirs, "trumps", "greedy")[1]


@pytest.mark.usefixtures("small")
def test_trumps_held_means_the_same_in_a_question_as_in_forks():
    table = ask("mpourloto", "trump-choice", deals=300).tables["turned_suit"]
    takes = gains(forks("mpourloto", "bid", deals=300), "pass").query("bidding_round == 1")
    assert table.groupby("trumps_held")["n"].sum().to_dict() == takes["trumps_held"].value_counts().to_dict()


def test_an_empty_table_is_not_shown(capsys):
    answer = ask("kakeya", "lead-or-partner", deals=300)
    answer.print()
    assert answer.tables["advice_on_fresh_cards"].empty
    assert "Advice on fresh cards" not in capsys.readouterr().out + answer._repr_html_()


def test_the_interval_of_a_change_in_a_chance_stays_within_what_can_be():
    table = summarise(pd.DataFrame({"number": [0, 1], "won_gain": [-1.0, 1.0]}), [], "won_gain")
    assert (table["won_gain_low"][0], table["won_gain_high"][0]) == (-1, 1)


def test_a_threshold_is_set_only_where_waiting_was_shown_to_gain():
    bands = {
        "few": [(25, 3, -40), (30, 5, 60)],
        "ending gains": [(15, 20, -9), (20, 500, 30), (25, 900, 40)],
        "waiting gains": [(15, 20, 9), (20, 500, -30), (25, 900, 40)],
    }
    rows = [(stock, *cell, cell[1] < 100) for stock, cells in bands.items() for cell in cells]
    cells = pd.DataFrame(rows, columns=["stock", "points", "n", "gain_high", "thin"])
    assert thresholds.by_stock(cells)[["stock", "threshold", "thin"]].to_numpy().tolist() == [
        ["ending gains", 0, False],
        ["few", 0, True],
        ["waiting gains", 25, False],
    ]
