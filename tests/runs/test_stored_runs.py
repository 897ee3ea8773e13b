"""Stored runs open anywhere, and whatever stops one, it ends as an unbroken run would."""

import json
import resource
import shlex
import shutil
import signal
from functools import cache

import duckdb
import pandas as pd
import pyarrow.parquet as pq
import pytest

import analysis
import sim
from sim.runner.batches import play_totals
from sim.runner.spec import make_spec

from ..processes import finish, start, wait_until

LONG = 400_000  # deals, whose parts are over 100 kB


@cache
def unbroken(deals):
    return f"{play_totals(make_spec('kanpai'), deals)[0].checksum:016x}"


def storing(folder, *flags):
    return ["simulate", "kanpai", "--out", folder, "--json", *flags]


def parts(folder):
    return sorted(folder.glob("part-*.parquet"))


def begun(folder, deals=10**9):
    """A process that has written some of a run."""
    process = start(*storing(folder, "--deals", deals, "--threads", 1))
    wait_until(lambda: parts(folder) or process.poll() is not None)
    return process


def assert_resumes(tefuda, folder, deals):
    assert tefuda(*storing(folder, "--resume", "--deals", deals)).json["checksum"] == unbroken(deals)
    counts = duckdb.sql(f"select count(*), count(distinct number) from '{folder}/*.parquet'").fetchall()
    assert counts == [(deals, deals)]


def test_a_column_that_only_seemed_constant_keeps_its_values(tmp_path, monkeypatch):
    monkeypatch.setattr("analysis.runs.probe.FULL_PROBE", 1)
    analysis.store_run("kakeya", out=tmp_path, deals=500)
    assert pq.ParquetFile(parts(tmp_path)[0]).metadata.row_group(0).column(0).compression == "LZ4"
    stored = duckdb.sql(f"select faces from '{tmp_path}/*.parquet' order by number").df()
    assert stored["faces"].tolist() == analysis.simulate("kakeya", deals=500)["faces"].tolist()


@pytest.mark.parametrize("game", sim.GAMES)
def test_a_run_holds_the_rows_of_simulate(tefuda, game, tmp_path):
    summary = analysis.store_run(game, out=tmp_path, matches=300, seed=3)
    rows = analysis.simulate(game, matches=300, seed=3)
    pd.testing.assert_frame_equal(stored := analysis.load_run(tmp_path), rows)
    assert set(map(str, [*stored.dtypes, *pd.read_parquet(tmp_path).dtypes])) <= {"int64", "bool", "category"}
    [(squares,)] = duckdb.sql(f"select sum(score_0 * score_0) from '{tmp_path}/*.parquet'").fetchall()
    assert squares == sum(score**2 for score in rows["score_0"].tolist())
    pd.testing.assert_frame_equal(
        pd.concat(analysis.load_run(tmp_path, ["moves"], batches=True)), stored[["moves"]]
    )
    assert pd.read_parquet(tmp_path)["score_0"].sum() == rows["score_0"].sum()
    assert tefuda("show", tmp_path, "--json").json["checksum"] == summary["checksum"]
    replayed = tefuda("replay", tmp_path, "--deal", 400, "--json").json
    assert replayed["rounds"][-1]["score"][0] == rows["score_0"][400]


def test_a_run_is_exported_for_a_spreadsheet(tefuda, tmp_path):
    analysis.store_run("mpourloto", out=tmp_path / "run", deals=500)
    tefuda("export", tmp_path / "run", tmp_path / "run.csv", "--columns", "trumps,score_1", "--rows", 200)
    rows, read = analysis.simulate("mpourloto", deals=200), pd.read_csv(tmp_path / "run.csv")
    assert read["score_1"].tolist() == rows["score_1"].tolist()
    assert read["trumps"].dropna().tolist() == rows["trumps"].dropna().tolist()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_resumes(tefuda, tmp_path, stop):
    process = begun(tmp_path)
    process.send_signal(stop)
    status, _, err = finish(process)
    assert (status, "--resume" in err) == ((130, True) if stop == signal.SIGINT else (-stop, False))
    shown = tefuda("show", tmp_path, "--json").json
    assert not shown["finished"]
    assert_resumes(tefuda, tmp_path, shown["deals"] + LONG)


def test_a_run_that_could_not_be_written_resumes(tefuda, tmp_path):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    tefuda(*storing(tmp_path, "--deals", 1000))
    status, _, err = finish(start(*storing(tmp_path, "--resume", "--deals", LONG), preexec_fn=little_room))
    assert (status, "--resume" in err) == (2, True)
    assert len(pd.read_parquet(tmp_path)) == 1000
    assert_resumes(tefuda, tmp_path, LONG)


def test_a_second_writer_is_refused(tefuda, tmp_path):
    process = begun(tmp_path)
    try:
        assert "Another tefuda is writing" in tefuda(*storing(tmp_path, "--resume")).refusal
    finally:
        process.kill()
        finish(process)


def test_a_run_is_extended_and_its_damage_is_noticed_and_repaired(tefuda, tmp_path):
    for deals in (1000, 2000, 3000):
        assert_resumes(tefuda, tmp_path, deals)
    first, second, _ = parts(tmp_path)
    first.write_bytes(first.read_bytes()[:100] + b"?" + first.read_bytes()[101:])
    second.unlink()
    assert tefuda("show", tmp_path, "--json").json["damaged"] == [first.name, second.name]
    with pytest.raises(sim.InputError, match="--resume"):
        analysis.load_run(tmp_path)
    assert_resumes(tefuda, tmp_path, 3000)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "already holds a run"),
        ("--resume --seed 1", "the seed 0, not 1"),
        ("--resume --rule count=all", "count=pairs, not all"),
        ("--resume --players greedy", "not 'greedy'"),
        ("--resume --players heuristic:upgrade_at=5", "upgrade_at=10, not 5"),
        ("--resume --matches 900", "deals, not matches"),
        ("--resume --deals 10", "never removes"),
    ],
)
def test_a_run_is_never_mixed_with_another(tefuda, tmp_path, flags, words):
    tefuda(*storing(tmp_path, "--deals", 500))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert words in tefuda(*storing(tmp_path, *flags.split())).refusal
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_other_playing_code_may_not_resume(tefuda, tmp_path, monkeypatch):
    tefuda(*storing(tmp_path, "--deals", 500))
    monkeypatch.setattr("analysis.runs.probe.DEALING_VERSION", -1)
    assert "other playing code" in tefuda(*storing(tmp_path, "--resume")).refusal


def test_a_folder_that_holds_something_else_is_left_alone(tefuda, tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    assert "thesis.txt" in tefuda(*storing(tmp_path)).refusal
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


@pytest.mark.parametrize(("edit", "words"), [({"format": 99}, "newer"), ({"seed": 1}, "edited")])
def test_a_newer_or_edited_manifest_is_refused(tefuda, tmp_path, edit, words):
    tefuda(*storing(tmp_path, "--deals", 5))
    manifest = tmp_path / "_manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | edit))
    assert words in tefuda("show", tmp_path).refusal


def test_opening_a_run_or_a_record_never_runs_the_code_that_it_names(tefuda, tmp_path):
    code, mark, run, record = (tmp_path / name for name in ("my.py", "ran", "run", "record.jsonl"))
    code.write_text(
        f"open({str(mark)!r}, 'w').close()\nfrom sim.games.kanpai.vocabulary import greedy\n"
        "def play(view, moves): return greedy(view, moves)\n"
    )
    tefuda(*storing(run, "--deals", 5, "--players", code, "--record", record))
    mark.unlink()
    assert tefuda("show", run).status == tefuda("replay", record).status == 0
    assert tefuda("review", record, "--worlds", 2).status == 0
    assert len(analysis.load_run(run)) == 5
    assert "never run" in tefuda("replay", run, "--deal", 1).refusal
    assert not mark.exists()
    assert tefuda("replay", run, "--deal", 1, "--players", code).status == 0


def test_interrupted_records_are_whole_lines_and_spare_the_old_file(tefuda, tmp_path):
    (file := tmp_path / "games.jsonl").write_text("old")
    partial = tmp_path / "games.jsonl.partial"
    process = start("simulate", "kanpai", "--deals", "1e9", "--record", file, "--force")
    wait_until(partial.exists)
    sizes = set()  # A write that Ctrl-C meets is dropped, so this waits for a few.
    wait_until(lambda: sizes.add(partial.stat().st_size) or len(sizes) > 3)
    process.send_signal(signal.SIGINT)
    assert str(partial) in finish(process)[2]
    assert file.read_text() == "old"
    numbers = [json.loads(line)["number"] for line in partial.read_text().splitlines()]
    assert numbers == list(range(len(numbers)))


def test_a_stray_copy_of_a_part_is_noticed(tefuda, tmp_path):
    tefuda(*storing(tmp_path, "--deals", 5))
    assert tefuda("show", tmp_path, "--json").json["strays"] == []
    shutil.copy(parts(tmp_path)[0], tmp_path / "copy.parquet")
    assert tefuda("show", tmp_path, "--json").json["strays"] == ["copy.parquet"]
    assert "copy.parquet" in tefuda("show", tmp_path).out


def test_a_run_is_not_stored_within_another(tefuda, tmp_path):
    tefuda(*storing(tmp_path, "--deals", 5))
    assert "in the stored run" in tefuda(*storing(tmp_path / "inner", "--deals", 5)).refusal


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("my.toml", 'player = "heuristic"\n[settings]\nupgrade_at = {}'),
        ("my.py", "def play(view, moves, limit={}): return moves & -moves"),
    ],
)
def test_the_printed_command_resumes_after_a_players_setting_has_changed(tefuda, tmp_path, name, text):
    (file := tmp_path / name).write_text(text.format(5))
    line = storing(tmp_path / "run", "--deals", 50, "--players", file, "--resume")
    checksum = tefuda(*line).json["checksum"]
    file.write_text(text.format(6))
    command = tefuda(*line).refusal.partition("as it began: tefuda ")[2]
    assert tefuda(*shlex.split(command), "--json").json["checksum"] == checksum
