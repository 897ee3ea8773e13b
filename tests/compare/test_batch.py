import csv
import shutil
from itertools import islice
from pathlib import Path

import pandas as pd
import pytest

import analysis
import sim
from analysis.cli.progress import terminal_progress
from analysis.experiments.batches import batch as batching
from sim.runner import make_spec, run_series

CLUB = "--rules default --rules traditional --rule target=500/1000 --players tuned --players tuned,greedy"
SAMPLE = Path(__file__).parent.parent / "data/batch-v1.csv"
SMALL = "kanpai --rule rounds=1..4 --players Mine=tuned,greedy --matches 50"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def played(monkeypatch):
    """The jobs that get played. With `played.limit`, Ctrl-C comes after that many."""

    class Log(list):
        limit = None

    def logged(*given, play=batching.play_jobs):
        for job, result in islice(play(*given), log.limit):
            log.append(job)
            yield job, result
        if log.limit is not None:
            raise KeyboardInterrupt

    monkeypatch.setattr(batching, "play_jobs", logged)
    return (log := Log())


def test_every_row_is_what_simulate_gives_for_its_job(tefuda):
    result = tefuda("batch", "mpourloto", *CLUB.split(), "--matches", 300, "--seed", 3, "--json")
    rows = result.json["rows"]
    assert len(rows) == 16
    assert "8 combinations of 300 matches will take" in result.err
    for row in rows:
        job = f"--rules {row['rules']} --rule target={row['target']} --players {row['players']}"
        alone = tefuda(
            "simulate", "mpourloto", *job.split(), "--seed", row["seed"], "--matches", row["size"], "--json"
        ).json
        side = alone["sides"][row["side"]]
        assert (row["checksum"], row["match_length"]) == (alone["checksum"], alone["deals"] / 300)
        assert [row[name] for name in ("player", "mean_score", "win_rate", "win_rate_low")] == [
            side[name] for name in ("player", "mean_score", "win_rate", "win_low")
        ]


def test_the_length_of_a_match_has_the_interval_of_its_matches():
    row = analysis.batch("kakeya", matches=400).iloc[0]
    lengths = analysis.simulate("kakeya", matches=400).groupby("number").size()
    assert row["match_length_high"] - row["match_length"] == pytest.approx(1.966 * lengths.sem(), rel=0.001)


@pytest.mark.parametrize("file", ["club.csv", "club.parquet"])
def test_after_ctrl_c_it_keeps_the_finished_rows_and_goes_on(tefuda, played, file):
    whole = tefuda("batch", *SMALL.split(), "--json").json["rows"]
    played.limit = 3
    stopped = tefuda("batch", *SMALL.split(), "--out", file)
    assert (stopped.status, "3 of 4 combinations are in" in stopped.err) == (130, True)
    played.clear()
    played.limit = None
    assert tefuda("batch", *SMALL.split(), "--out", file, "--resume", "--json").json["rows"] == whole
    assert [job.varied for job in played] == [{"rounds": 4}]
    saved = pd.read_csv(file) if file.endswith("csv") else pd.read_parquet(file)
    assert saved["checksum"].tolist() == [row["checksum"] for row in whole]


def test_without_a_file_ctrl_c_prints_the_finished_rows(tefuda, played):
    played.limit = 1
    assert tefuda("batch", *SMALL.split()).out.count("Mine") == 1


def test_rows_of_another_job_or_with_other_figures_are_never_taken_up(tefuda, played):
    Path("p.toml").write_text('player = "heuristic"')
    line = ["batch", "kanpai", "--players", "p.toml", "--players", "greedy", "--deals", 50, "--out", "b.csv"]
    tefuda(*line)
    Path("p.toml").write_text('player = "tuned"')
    rows = tefuda(*line, "--resume", "--json").json["rows"]
    assert pd.read_csv("b.csv")["job"].tolist() == [row["job"] for row in rows]
    assert [job.players for job in played] == ["p.toml", "greedy", "p.toml"]
    pd.read_csv("b.csv").round(2).to_csv("b.csv", index=False)
    tefuda(*line)
    tefuda(*line, "--seed", 1)
    assert len(played) == 7


@pytest.mark.parametrize("file", ["b.csv", "b.parquet"])
def test_the_figures_of_a_players_earlier_play_are_kept_in_a_copy(tefuda, file):
    line = f"batch kanpai --rule rounds=1..2 --deals 20 --out {file} --players".split()
    tefuda(*line, "Mine=tuned")
    before, copy = Path(file).read_bytes(), file.replace(".", "-before.")
    assert copy in tefuda(*line, "Mine=greedy").err
    getattr(read(file).round(2), f"to_{file[2:]}")(file, index=False)
    assert "2 combinations of 20 deals will take" in tefuda(*line, "Mine=greedy").err
    assert {path.name: path.read_bytes() for path in Path().glob("b-*")} == {copy: before}


@pytest.mark.parametrize("mark", [",", ".", "\xa0"])
def test_a_row_is_known_when_its_counts_show_thousands(tefuda, played, mark):
    line = ["batch", "kanpai", "--deals", 1000, "--out", "b.csv", "--players"]
    tefuda(*line, "Mine=tuned")
    pd.read_csv("b.csv", dtype=str).replace("1000", f"1{mark}000").to_csv("b.csv", index=False)
    tefuda(*line, "Mine=tuned")
    assert len(played) == 1
    tefuda(*line, "Mine=greedy")
    assert len(read("b.csv")) == 2


def test_a_file_of_format_1_is_taken_up(tefuda, played):
    shutil.copy(SAMPLE, "old.csv")
    rows = tefuda("batch", *SMALL.split(), "--out", "old.csv", "--resume", "--json").json["rows"]
    assert not played
    assert rows == tefuda("batch", *SMALL.split(), "--json").json["rows"]


def read(file):
    return pd.read_parquet(file) if file.endswith("parquet") else pd.read_csv(file, dtype={"checksum": str})


@pytest.mark.parametrize("file", ["b.csv", "b.parquet"])
def test_other_batches_rows_and_the_users_columns_are_kept(tefuda, played, file):
    line = ["batch", "kanpai", "--matches", 20, "--out", file]
    tefuda(*line, "--rule", "rounds=1..2")
    mine = read(file)
    mine.insert(4, "note", ["a", "b", "c", "d"])
    mine.loc[0, "win_rate"] = 2.0
    getattr(mine, f"to_{file[2:]}")(file, index=False)
    assert tefuda(*line, "--rule", "rounds=3", "--rule", "count=all").status == 0
    pd.testing.assert_frame_equal(read(file).head(4)[mine.columns], mine, check_dtype=False)
    assert read(file)["count"].tolist()[4:] == ["all", "all"]
    played.clear()
    rows = tefuda(*line, "--rule", "rounds=1..2", "--json").json["rows"]
    assert [job.varied for job in played] == [{"rounds": 1}]
    assert read(file)["note"].tolist()[:4] == ["a", "b", "c", "d"]
    assert read(file)["win_rate"].tolist()[:-2] == pytest.approx([row["win_rate"] for row in rows])


@pytest.mark.parametrize(
    ("encoding", "point", "dialect"),
    [
        ("utf-8-sig", ".", {"quoting": csv.QUOTE_ALL}),
        ("cp1252", ",", {"delimiter": ";"}),
        ("utf-16", ".", {"delimiter": "\t"}),
        ("utf-8", ",", {"lineterminator": "\n"}),
    ],
)
def test_a_table_of_format_1_is_read_and_kept_as_a_spreadsheet_saves_it(
    tefuda, played, encoding, point, dialect
):
    head, *rows = csv.reader(SAMPLE.read_text().splitlines())
    rows = [[*row[:3], 'café, "x";\nmore', *(cell.replace(".", point) for cell in row[3:])] for row in rows]
    above = [["Our club"], [], [*head[:3], "note", *head[3:]], ["", "", "deals"], *rows[:2], [""] * 26]
    with open("b.csv", "w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows([*above, *rows[2:], [], ["Total", "=SUM(M5:M13)"]])
    before = Path("b.csv").read_bytes()
    tefuda("batch", *SMALL.split(), "--out", "b.csv", "--resume")
    assert (played, Path("b.csv").read_bytes()) == ([], before)

    result = tefuda("batch", *SMALL.replace("1..4", "4..5").split(), "--out", "b.csv", "--json").json
    assert [job.varied for job in played] == [{"rounds": 5}]
    lines = Path("b.csv").read_bytes().decode(encoding).splitlines(keepends=True)
    assert "".join(lines[:-4] + lines[-2:]) == before.decode(encoding)
    added = [dict(zip(above[2], row, strict=True)) for row in csv.reader(lines[-4:-2], **dialect)]
    wins = [repr(row["win_rate"]).replace(".", point) for row in result["rows"][2:]]
    assert [(row["note"], row["win_rate"]) for row in added] == [("", rate) for rate in wins]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda text: "name,score\nAda,3\n", "no column 'rules', 'players', 'side', 'job' or 'format'"),
        (lambda text: text.replace(",job,", ",task,"), "no column 'job'"),
        (lambda text: text.replace(",player,", ",Side,"), "Two of its columns are named 'side'"),
        (lambda text: text + '"unfinished', "line 10 is not valid CSV"),
        (lambda text: text.replace("21.1", "21,1"), "out of line"),
    ],
)
def test_a_table_that_cannot_be_read_is_left_as_it_is(tefuda, played, edit, words):
    Path("b.csv").write_text(text := edit(SAMPLE.read_text()))
    assert words in tefuda("batch", *SMALL.split(), "--out", "b.csv").refusal
    assert (played, Path("b.csv").read_text()) == ([], text)
    assert tefuda("batch", *SMALL.split(), "--out", "b.csv", "--force").status == 0
    assert len(read("b.csv")) == 8


@pytest.mark.parametrize("file", ["b.csv", "b.parquet"])
def test_rows_are_still_known_once_pandas_has_added_totals(tefuda, file):
    tefuda("batch", *SMALL.split(), "--out", file)
    getattr(pd.concat([read(file), pd.DataFrame({"game": ["Total"]})]), f"to_{file[2:]}")(file)
    assert tefuda("batch", *SMALL.replace("1..4", "1..5").split(), "--out", file).status == 0
    assert read(file)["game"].tolist() == ["kanpai"] * 10 + ["Total"]


def test_a_row_that_is_added_while_the_batch_plays_is_kept(tefuda, monkeypatch):
    def with_edits(*given, play=batching.play_jobs):
        for finished in play(*given):
            yield finished
            with open("b.csv", "a") as file:
                file.write("my row\n")

    monkeypatch.setattr(batching, "play_jobs", with_edits)
    tefuda("batch", *SMALL.split(), "--out", "b.csv")
    assert read("b.csv")["game"].tolist() == ["kanpai"] * 8 + ["my row"] * 4


@pytest.mark.parametrize("stop", [None, KeyboardInterrupt])
def test_finished_rows_outlive_a_table_that_is_spoilt_meanwhile(tefuda, played, monkeypatch, stop):
    def spoiling(*given, play=batching.play_jobs):
        Path("b.csv").write_text("my notes")
        yield from play(*given)
        if stop:
            raise stop

    with monkeypatch.context() as patch, pytest.raises(sim.InputError, match="rows are in b-unsaved"):
        patch.setattr(batching, "play_jobs", spoiling)
        analysis.batch("kanpai", vary={"rounds": [1, 2]}, matches=20, out="b.csv")
    line = "batch kanpai --rule rounds=1..2 --matches 20 --out b-unsaved.csv"
    assert (tefuda(*line.split()).status, len(played), Path("b.csv").read_text()) == (0, 2, "my notes")


@pytest.mark.parametrize("other", ["--seed 1", "--deals 21", "--fix dealer=0", "--rule count=all", "edited"])
def test_a_job_with_the_same_names_but_other_cards_or_rules_gets_rows_of_its_own(tefuda, other):
    Path("club.toml").write_text("rounds = 2")
    tefuda(*(line := ["batch", "kanpai", "--rules", "club.toml", "--deals", "20", "--out", "b.csv"]))
    before = read("b.csv")
    if other == "edited":
        Path("club.toml").write_text("rounds = 4")
    line = [*line[:4], *line[6:]] if "--deals" in other else line
    assert tefuda(*line, *other.removeprefix("edited").split()).status == 0
    after = read("b.csv")
    assert len(after) == 4
    pd.testing.assert_frame_equal(after.head(2)[before.columns], before)


def test_a_figure_of_the_users_is_not_replaced(tefuda):
    analysis.dots(pd.DataFrame({"a": ["x"], "b": [1.0]}), "a", "b").savefig("mine.svg")
    assert "--force" in tefuda("batch", *SMALL.split(), "--plot", "mine.svg").refusal


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "kakeya --rule players=4/6 --players tuned,greedy",
            "players=6 and the players tuned,greedy: Kakeya",
        ),
        ("kanpai --players tuned --players gredy", "Did you mean 'greedy'"),
        ("kanpai --rule rounds=3/0", "rounds must be"),
        ("kanpai --rule rounds=5..1", "no value of rounds"),
        ("mpourloto --rule target=1..2000 --rule sweep=0..100", "202,000 combinations"),
        ("kanpai --players tuned --players bad.py", "bad.py, line 2"),
        ("kanpai --out b.xlsx --force", ".csv or .parquet"),
        ("kanpai --plot b.pdf", ".png or .svg"),
        ("kanpai --resume", "--out"),
    ],
)
def test_every_combination_is_checked_before_one_is_played(tefuda, played, line, words):
    Path("bad.py").write_text("def play(view, moves):\n    return 3")
    assert words in tefuda("batch", *line.split(), "--deals", "1e11").refusal
    assert not played


def test_an_option_named_players_has_a_column_of_its_own():
    table = analysis.batch("kakeya", {"=Plain": "greedy"}, vary={"players": [4, 6]}, deals=20, out="k.csv")
    assert table[["rule_players", "players"]].to_numpy().tolist() == [[4, "=Plain"]] * 2 + [[6, "=Plain"]] * 3
    assert set(pd.read_csv("k.csv")["player"]) == {"'=Plain"}


@pytest.mark.parametrize("rule", ["rounds=1..4", "count=pairs/all", "rounds=2"])
def test_it_draws_a_plot(tefuda, rule):
    tefuda(
        "batch",
        "kanpai",
        "--rule",
        rule,
        "--players",
        "tuned",
        "--players",
        "greedy",
        "--matches",
        200,
        "--plot",
        "b.svg",
    )
    assert all(words in Path("b.svg").read_text() for words in ("Wins of side 0", "greedy"))


def test_one_note_names_every_option_that_a_player_was_not_tuned_for(tefuda):
    line = "batch kanpai --rule count=pairs/all --rule rounds=6/3 --players tuned --deals 9"
    [note] = [text for text in tefuda(*line.split()).err.splitlines() if "Note" in text]
    assert "count=pairs" in note and "rounds=3" in note


def test_a_note_on_one_option_does_not_hide_a_later_one_on_another(capsys):
    with terminal_progress():
        for rules in ({"rounds": 6}, {"rounds": 12}, {"count": "all"}):
            make_spec("kanpai", "tuned", rules=rules)
    first, second = capsys.readouterr().err.splitlines()
    assert "rounds=3" in first and "count=pairs" in second


def test_a_batch_needs_something_to_play():
    with pytest.raises(sim.InputError, match="0 combinations"):
        analysis.batch("kanpai", [])


@pytest.mark.parametrize("strides", [(1, 1, 1), (7, 1000, 2)])
def test_a_series_does_each_unit_of_each_task_once(strides):
    tasks = [lambda first, count: list(range(first, first + count))] * 3
    done = [
        (place, unit) for place, units in run_series(tasks, 50, 2, first=5, strides=strides) for unit in units
    ]
    assert done == [(place, unit) for place in range(3) for unit in range(5, 55)]
