import shlex
from pathlib import Path

import pandas as pd
import pytest

import analysis
from sim.games.kanpai.vocabulary import DRAW, heuristic, is_drawing
from sim.players import split_specs

OFF = "notes:singles_first=false,save_eights=false"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def drawer(until):
    def play(view, moves):
        return DRAW if is_drawing(view) and view.step < until else heuristic(view, moves)

    return play


@pytest.mark.parametrize(
    "specs",
    [
        ["A=tuned", "B=greedy"],
        ["heuristic:take_at=44,jack=1", "Mine=tuned:x=false", "My own=tips.py:block:n=2"],
        ["heuristic:take_at=44", "Mine=a.toml"],
        ["tuned", "Mine=gredy"],
        ["heuristic:take_at=44,jack=many"],
        ["a.py:one:n=1e+3+notes:revolt=false,one=false", "私=greedy"],
    ],
)
def test_a_comma_parts_players_but_not_settings(specs):
    assert split_specs(",".join(specs)) == specs


def test_a_label_changes_only_the_name(tefuda):
    plain, labelled = (
        tefuda("simulate", "kanpai", "--players", players, "--deals", 50, "--json").json
        for players in ("tuned,heuristic:upgrade_at=5", "Old hand=tuned, Mine=heuristic:upgrade_at=5")
    )
    assert [side["player"] for side in labelled["sides"]] == ["Old hand", "Mine"]
    assert labelled["checksum"] == plain["checksum"]


def test_a_file_whose_name_has_an_equals_sign_is_no_label():
    Path("rate=1.toml").write_text('player = "tuned"')
    assert analysis.compare("kanpai", "rate=1.toml", "B=rate=1.toml", deals=5).names == ("rate=1.toml", "B")


@pytest.mark.parametrize(
    "line",
    [
        "tournament kanpai A=tuned B=heuristic:upgrade_at=5",
        "sweep kanpai A=heuristic upgrade_at=5/10 --field B=greedy",
        "ask kanpai early-ending --players A=tuned --second-field B=greedy",
        "ask kanpai house-rule --rule rounds=1/2 --baseline count=all --players A=heuristic,B=greedy",
    ],
)
def test_the_repeat_command_keeps_labels_and_gives_the_same_answer(tefuda, line):
    first = tefuda(*line.split(), "--deals", 200, "--json").json
    assert "A=" in first["command"]
    assert tefuda(*shlex.split(first["command"])[1:], "--json").json == first


def test_a_stored_run_keeps_its_labels(tefuda):
    analysis.store_run("kanpai", {"A": "tuned", "B": "heuristic:upgrade_at=5"}, out="run", deals=20)
    assert [side["player"] for side in tefuda("show", "run", "--json").json["sides"]] == ["A", "B"]
    next(Path("run").glob("*.parquet")).unlink()
    command = shlex.split(tefuda("show", "run").out.splitlines()[-1])
    assert "A=tuned,B=heuristic:upgrade_at=5" in command
    assert tefuda(*command[1:]).status == 0


def test_two_functions_with_one_name_are_told_apart():
    assert analysis.compare("kanpai", drawer(0), drawer(99), deals=2000).sentence.startswith(
        "play (until=0) is better than play (until=99)"
    )
    lambdas = [
        lambda view, moves: heuristic(view, moves),
        lambda view, moves: heuristic(view, moves, upgrade_at=5),
    ]
    ranking = analysis.tournament("kanpai", lambdas, deals=20).tables["ranking"]
    assert sorted(ranking["player"]) == ["<lambda> #1", "<lambda> #2"]


def test_plots_and_sentences_show_only_what_differs_and_tables_keep_the_full_names():
    names = [f"{OFF},keep_sets=false", OFF, f"{OFF},revolt=false,hold_top=false,give_singles=false"]
    answer = analysis.tournament("tycoon", names, deals=200)
    labels = [label.get_text() for label in answer.figure().axes[0].get_yticklabels()]
    assert "notes:keep_sets=false" in labels
    assert not any("…" in label or "eights" in label for label in labels)
    assert "Every notes here also has save_eights=false, singles_first=false." in answer.sentence
    assert sorted(answer.tables["ranking"]["player"]) == sorted(names)


@pytest.mark.parametrize(
    "line",
    [
        "ask kanpai balance",
        "tournament kanpai tuned greedy",
        "sweep kanpai heuristic upgrade_at=5/10",
        "compare kanpai greedy",
    ],
)
def test_every_saved_table_says_what_it_measured(tefuda, line):
    files = tefuda(
        *line.split(), "--rule", "rounds=2", "--seed", 7, "--matches", 40, "--out", "out", "--json"
    ).json["files"]
    assert len(files) > 1
    for table in map(pd.read_csv, files[:-1]):
        row = table.iloc[0]
        assert row[["game", "rules", "seed", "size", "size_in"]].tolist() == [
            "kanpai",
            "rounds=2",
            7,
            40,
            "matches",
        ]
        assert "heuristic" in row["players"] or "tuned" in row["players"]


def test_a_comparison_can_go_to_one_file_which_only_another_replaces(tefuda):
    line = ["compare", "kanpai", "tuned", "--field", "greedy", "--deals", 50, "--json", "--out"]
    found = tefuda(*line, "c.csv").json
    [row] = pd.read_csv("c.csv").to_dict("records")
    assert row["difference"] == pytest.approx(found["difference"])
    assert tefuda(*shlex.split(row["command"])[1:], "--out", "c.csv", "--json").json["low"] == found["low"]
    Path("own.csv").write_bytes(b"a,b\r\n1,2\r\n")
    assert "exists already" in tefuda(*line, "own.csv").refusal


def test_a_sweep_takes_many_settings_within_its_limit(tefuda):
    answer = analysis.sweep(
        "tycoon", "notes", ["keep_sets", "hold_top", "top_ranks=1..3"], field="greedy", deals=500
    )
    assert len(answer.tables["results"]) == 12
    assert "keep_sets=false, hold_top=true" in answer.sentence
    assert len(answer.figure().axes) == 2
    assert (
        "2,500"
        in tefuda(
            "sweep", "tycoon", "notes", "top_ranks=1..13..1", "early_tricks=0..20..1", "low_hand=0..10..1"
        ).refusal
    )
