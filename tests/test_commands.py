"""The commands' contract: their JSON, their words, and one message for bad input."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import analysis
import sim

RECORDS = Path(__file__).parent / "data/records-v1"
every_game = pytest.mark.parametrize("game", sim.GAMES)


def with_sets_of_moves(replay):
    for deal in replay["rounds"]:
        for step in deal["steps"]:
            step["legal"] = {frozenset(move.split()) for move in step["legal"]}
    return replay


@every_game
def test_the_stored_records_replay_as_they_must(tefuda, game):
    ours = tefuda("replay", RECORDS / f"{game}.jsonl", "--json").json
    theirs = json.loads((RECORDS / f"{game}.replay.json").read_text())
    if game == "tycoon":  # where any suits may stand for a choice
        for step in (step for one in (ours, theirs) for deal in one["rounds"] for step in deal["steps"]):
            step["legal"] = [
                " ".join(
                    f"{word if word in ('3S', 'JK') or word.islower() else word[:-1]}#{place}"
                    for place, word in enumerate(sorted(move.split()))
                )
                for move in step["legal"]
            ]
    assert with_sets_of_moves(ours) == with_sets_of_moves(theirs)


@every_game
def test_the_summary_the_rows_and_the_records_tell_of_the_same_deals(tefuda, game, tmp_path):
    file = tmp_path / "games.jsonl"
    summary = tefuda("simulate", game, "--matches", 5, "--seed", 7, "--record", file, "--json").json
    rows = analysis.simulate(game, matches=5, seed=7)
    replays = list(map(json.loads, tefuda("replay", file, "--json").out.splitlines()))
    assert summary["deals"] == len(rows) == sum(len(replay["rounds"]) for replay in replays)
    assert rows["score_1"].tolist() == [deal["score"][1] for replay in replays for deal in replay["rounds"]]
    assert summary["sides"][1]["mean_score"] == pytest.approx(sum(one["total"][1] for one in replays) / 5)
    assert sum(side["win_rate"] for side in summary["sides"]) == pytest.approx(1)


@every_game
def test_a_replay_is_told_in_words(tefuda, game):
    record = json.loads((RECORDS / f"{game}.jsonl").read_text())
    story = tefuda("replay", RECORDS / f"{game}.jsonl").out
    assert all(f"Deal {number + 1}" in story for number in range(len(record["rounds"])))
    assert all(card in story for card in record["rounds"][0]["hands"][0].split())


@pytest.mark.parametrize("count", ["2000", "2_000", "2,000", "2e3", "2k", "0.002M"])
def test_counts_are_read_as_people_type_them(tefuda, count):
    assert tefuda("simulate", "kanpai", "--deals", count, "--json").json["deals"] == 2000


def test_the_checksum_depends_on_the_seed_and_not_on_the_threads(tefuda):
    def checksum(*flags):
        return tefuda("simulate", "tycoon", "--deals", 3000, "--json", *flags).json["checksum"]

    assert checksum("--threads", 1) == checksum("--threads", 3) != checksum("--seed", 1)


@every_game
def test_the_catalogue_says_what_there_is(tefuda, game):
    assert game in tefuda("games").out
    assert all(row["option"] in tefuda("rules", game).out for row in tefuda("rules", game, "--json").json)
    names = {player["name"] for player in tefuda("players", game, "--json").json}
    assert names >= {"random", "greedy", "heuristic", "tuned", "search"}
    assert "balance" in tefuda("ask", game).out
    listed = tefuda("columns", game, "--json").json
    forks = analysis.forks(game, next(iter(listed["decisions"])), matches=1, peek=True)
    deals = analysis.simulate(game, deals=1, hands=True)
    for frame, names in ((deals, listed["deals"]), (forks, listed["forks"])):
        assert {re.sub(r"_\d$", "_N", name) if name not in names else name for name in frame} == set(names)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("simulat kanpai", "simulate"),
        ("simulate kampai", "Did you mean 'kanpai'"),
        ("simulate kanpai --players heuristc", "Did you mean 'heuristic'"),
        ("simulate kanpai --players random,random,random", "2 sides"),
        ("simulate mpourloto --players heuristic:take=50", "Did you mean 'take_at'"),
        ("simulate mpourloto --players heuristic:take_at=lots", "whole number"),
        ("simulate kanpai --rule round=6", "Did you mean 'rounds'"),
        ("simulate kanpai --rule rounds=1e20", "from 1 to 100"),
        ("simulate kanpai --rule rounds", "name=value"),
        ("simulate kanpai --rule count=al", "Did you mean 'all'"),
        ("simulate kakeya --rules tradtional", "Did you mean 'traditional'"),
        ("simulate kakeya --rules missing.toml", "Cannot read missing.toml"),
        ("simulate kanpai --deals 0", "1M"),
        ("simulate kanpai --deals 100.000", "'100.000' is ambiguous"),
        ("simulate kanpai --deals 1.000.000", "ambiguous"),
        ("simulate kanpai --deals 1.500k", "ambiguous"),
        ("simulate mpourloto --rule target=1.000", "'1.000' is ambiguous"),
        ("simulate kanpai --deals many", "'many'"),
        ("simulate kanpai --deals 5 --matches 5", "not both"),
        ("simulate kanpai --seed -1", "seed"),
        ("simulate kanpai --threads 0", "threads"),
        ("simulate kanpai --dels 5", "--deals"),
        ("simulate mpourloto --fix 0=2H", "'2H' is not a card"),
        ("simulate kanpai --resume", "--out"),
        ("ask kanpai early-end", "Did you mean 'early-ending'"),
        ("ask kanpai balance --figure gif", "png"),
        ("compare kanpai greedy heuristic --smallest big", "number"),
        ("tournament kanpai greedy", "from 2"),
        ("tournament kanpai greedy greedy", "twice"),
        ("sweep kanpai greedy upgrade_at", "no settings"),
        ("tune kanpai heuristic --goal fun", "score"),
        ("replay missing.jsonl", "Cannot read"),
        ("show missing", "not a stored run"),
    ],
)
def test_bad_input_gets_one_message_and_no_output(tefuda, line, words):
    result = tefuda(*line.split())
    assert words in result.refusal
    assert not result.out


def test_an_illegal_move_is_refused_by_record_deal_move_and_rule(tefuda, tmp_path):
    good, bad = (json.loads((RECORDS / "kanpai.jsonl").read_text()) for _ in range(2))
    bad["rounds"][1]["moves"][2] = "discard 1H"
    (file := tmp_path / "bad.jsonl").write_text(f"{json.dumps(good)}\n{json.dumps(bad)}\n")
    message = tefuda("replay", file, "--json").refusal
    assert "line 2: record 2, deal 2, move 3" in message
    assert "illegal" in message


def test_a_match_that_cannot_end_is_cut_off_and_counted(tefuda):
    summary = tefuda(
        "simulate", "mpourloto", "--players", "heuristic:take_at=200", "--matches", 2, "--json"
    ).json
    assert summary["cut_off"] == 2
    assert [side["win_rate"] for side in summary["sides"]] == [0, 0]


def test_a_flag_that_takes_one_value_is_refused_a_second(tefuda):
    line = "simulate kanpai --deals 5 --json --json --rule rounds=6 --rule count=all --players greedy"
    refusal = tefuda(*line.split(), "--players=random").refusal
    assert "--players is given twice, as 'greedy' and 'random'" in refusal
    assert tefuda(*line.split(), "--deals", 5).json["deals"] == 5
    assert "--gone is given twice" in tefuda("advise", "kanpai", "--gone", "1K", "--gone", "2K").refusal


CTRL_C_IN_A_FINALISER = """
import signal, time
from analysis import cli

class Doomed:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def work(_arguments):
    Doomed()
    for _ in range(500):
        time.sleep(0.01)
    return 0

signal.signal(signal.SIGINT, signal.default_int_handler)
cli._invoke = work
cli.main()
"""


def test_ctrl_c_is_not_lost_in_a_finaliser():
    """The compiler spends much of its time in them."""
    done = subprocess.run([sys.executable, "-c", CTRL_C_IN_A_FINALISER], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "tefuda: Interrupted.\n")
