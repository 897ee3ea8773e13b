"""One rule for every output: nothing of the user's is lost, and a file is written whole or not at all."""

import errno
import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pandas as pd
import pytest

import analysis
import sim
from analysis import outputs
from analysis.outputs import PLAYED_GAME, WorkFile
from sim.core import cache_folder
from sim.text import atomic
from sim.text.atomic import write_atomically
from sim.text.shell import command_line

TUNE = "tune kanpai heuristic upgrade_at --deals 5 --generations 1"
SIMULATE = "simulate kanpai --deals 3"
# Each command, and a file that it writes in the folder {}.
REMADE = {
    f"{SIMULATE} --record {{}}/x.jsonl": "x.jsonl",
    "compare kanpai greedy --deals 20 --differences 1 --record {}/x.jsonl": "x.jsonl",
    "replay run --deal 1 --record {}/x.jsonl": "x.jsonl",
    "export run {}/x.csv": "x.csv",
    "ask kanpai balance --deals 40 --out {}": "kanpai-balance.png",
    "sweep kanpai heuristic upgrade_at=1/9 --deals 9 --figure svg --out {}": "kanpai-sweep.svg",
    "tournament kanpai greedy random --deals 9 --figure svg --out {}": "kanpai-tournament-ranking.csv",
}
KEPT = {f"{TUNE} --out {{}}/x.toml": "x.toml", "players kanpai --new {}/x.py": "x.py"}
WRITERS = REMADE | KEPT


@pytest.fixture(autouse=True)
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TEFUDA_CACHE", str(cache_folder()))  # It must not move with the home folder.
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    Path("home").mkdir()
    analysis.store_run("kanpai", out="run", deals=5)


def fill_the_disk(monkeypatch):
    def write_half(file, data):
        file.write(data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(atomic, "_write_all", write_half)


@pytest.mark.parametrize("line", WRITERS)
def test_only_an_earlier_output_is_replaced_without_force(tefuda, line):
    words, file = line.format("~").split(), Path("home", WRITERS[line])
    file.write_text("years of work\n")
    file.chmod(0o600)
    message = tefuda(*words).refusal
    assert file.name in message and "--force" in message
    assert file.read_text() == "years of work\n"
    assert tefuda(*words, "--force").status == 0
    assert b"years" not in file.read_bytes()
    assert file.stat().st_mode & 0o777 == 0o600
    assert tefuda(*words).status == (0 if line in REMADE else 2)
    assert not Path("~").exists()


@pytest.mark.parametrize("line", WRITERS)
def test_a_bad_place_is_refused_before_the_work(tefuda, line):
    Path("file").touch()
    before = set(Path().rglob("*"))
    for folder, words in [("run", "stored run"), ("file/x", "file")]:
        result = tefuda(*line.format(folder).split())
        assert (words in result.refusal, result.out) == (True, "")
    assert set(Path().rglob("*")) == before


@pytest.mark.parametrize("line", WRITERS)
def test_a_failed_write_keeps_the_old_file_and_the_result(tefuda, line, monkeypatch):
    words, file = [*line.format("home").split(), "--force"], Path("home", WRITERS[line])
    file.write_text("old")
    fill_the_disk(monkeypatch)
    result = tefuda(*words)
    assert "No space left on device: home/" in result.refusal
    assert {path: path.read_text() for path in Path("home").iterdir()} == {file: "old"}
    assert bool(result.out) == (words[0] not in ("export", "players"))
    assert not any(claim in result.out for claim in ("Wrote", "Saved", "records are in", "Read them"))


def test_a_commands_inputs_are_kept(tefuda):
    files = {"club.toml": "rounds = 6\n", "mine.toml": 'player = "heuristic"\n'}
    for name, text in files.items():
        Path(name).write_text(text)
    assert "--force" in tefuda(*f"{SIMULATE} --rules club.toml --record club.toml".split()).refusal
    assert "--force" in tefuda(*f"{SIMULATE} --players mine.toml --record mine.toml".split()).refusal
    assert "--force" in tefuda("tune", "kanpai", "mine.toml", "--out", "mine.toml").refusal
    assert {name: Path(name).read_text() for name in files} == files


def test_a_game_that_a_person_played_is_kept_even_among_simulated_ones(tefuda, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda _prompt: "quit")
    played = analysis.play("kanpai", "greedy", seed=1)
    tefuda(*SIMULATE.split(), "--record", mixed := Path("all.jsonl"))
    mixed.write_text(mixed.read_text() + played.read_text())
    for file in (played, mixed):
        assert "--force" in tefuda(*SIMULATE.split(), "--record", file).refusal
    assert analysis.play("kanpai", "greedy", record=played, overwrite=True) == played


@pytest.mark.parametrize("line", REMADE)
def test_an_output_that_has_been_changed_is_kept(tefuda, line):
    words, file = line.format("home").split(), Path("home", REMADE[line])
    assert tefuda(*words).status == 0
    file.write_bytes(edited := file.read_bytes().replace(b"a", b"b", 1))
    result = tefuda(*words)
    assert ("was changed after tefuda wrote it" in result.refusal, result.out) == (True, "")
    assert file.read_bytes() == edited


def test_a_users_table_beside_an_answers_is_no_obstacle(tefuda):
    (mine := Path("home/kanpai-compare-notes.csv")).write_text("mine")
    assert tefuda("compare", "kanpai", "greedy", "--deals", 9, "--out", "home").status == 0
    assert mine.read_text() == "mine"


def test_save_keeps_a_column_that_was_added_and_writes_none_of_its_other_files():
    answer = analysis.tournament("kanpai", ["greedy", "random"], deals=9)
    ranking, pairs, figure = answer.save("home", "svg")
    pd.read_csv(pairs).assign(note="mine").to_csv(pairs, index=False)
    figure.unlink()
    with pytest.raises(sim.InputError, match="overwrite=True"):
        answer.save("home", "svg")
    assert "note" in pd.read_csv(pairs) and not figure.exists()
    assert answer.save("home", "svg", overwrite=True) == [ranking, pairs, figure]


def test_a_copy_of_an_output_and_an_output_of_another_kind_are_kept(tefuda):
    tefuda("export", "run", "x.csv")
    shutil.copy("x.csv", "kept.csv")
    assert "no record of writing" in tefuda("export", "run", "kept.csv").refusal
    assert "no record of writing" in tefuda("compare", "kanpai", "greedy", "--out", "x.csv").refusal


@contextmanager
def locked_elsewhere(path, kind):
    """Locks are held by a thread, so another thread stands for another process."""
    with ThreadPoolExecutor(1) as other:
        file = other.submit(WorkFile, path, "", kind, True).result()
        try:
            yield
        finally:
            other.submit(file.close).result()


@pytest.mark.parametrize(
    ("line", "name", "kind"),
    [
        ("train kanpai --out", "x.weights", outputs.WEIGHTS),
        ("train kanpai --resume --out", "x.weights", outputs.WEIGHTS),
        (f"{TUNE} --out", "x.toml", outputs.PLAYER_FILE),
        ("batch kanpai --out", "x.csv", outputs.BATCH),
        (f"{SIMULATE} --record", "x.jsonl", outputs.RECORDS),
    ],
)
def test_not_even_force_writes_a_file_that_another_is_writing(tefuda, monkeypatch, line, name, kind):
    monkeypatch.setattr(outputs, "LOCK_SECONDS", 0)
    with locked_elsewhere(name, kind):
        assert f"Another tefuda is writing {name}" in tefuda(*line.split(), name, "--force").refusal
    assert not Path(name).exists()


def test_a_free_name_is_one_that_nobody_has_or_is_about_to_write(monkeypatch):
    monkeypatch.setattr(outputs, "LOCK_SECONDS", 0)
    Path("game.jsonl").write_text("theirs")
    with locked_elsewhere("game-2.jsonl", PLAYED_GAME), WorkFile(None, "game", PLAYED_GAME) as file:
        assert file.write(b"ours") == Path("game-3.jsonl")
    assert Path("game.jsonl").read_text() == "theirs"


@pytest.mark.parametrize("cache", ["cache", "run/_manifest.json/unwritable"])
def test_work_goes_on_under_a_free_name_if_its_file_is_changed(monkeypatch, cache):
    monkeypatch.setenv("TEFUDA_CACHE", cache)
    with WorkFile("game.jsonl", "", PLAYED_GAME, force=True) as file:
        assert file.write(b"one") == file.write(b"two") == Path("game.jsonl")
        Path("game.jsonl").write_text("theirs")
        with pytest.warns(UserWarning, match="goes on in game-2.jsonl"):
            file.write(b"three")
    assert [Path(name).read_text() for name in ("game.jsonl", "game-2.jsonl")] == ["theirs", "three"]


def test_a_file_that_appears_during_the_work_is_kept():
    output = outputs.Output("x.jsonl", outputs.RECORDS)
    with pytest.raises(sim.InputError, match="exists already") as caught, output.lines() as write:
        write(b"ours\n")
        Path("x.jsonl").write_text("theirs")
    assert "x.jsonl.partial" in caught.value.__notes__[0]
    assert [Path(name).read_text() for name in ("x.jsonl", "x.jsonl.partial")] == ["theirs", "ours\n"]


@pytest.mark.parametrize("line", ["export run home/x.csv", "games --new home/mine --like kanpai"])
def test_a_folder_that_denies_writing_is_tried_once(tefuda, monkeypatch, line):
    tries, call = [], os.open

    def deny(path, *more, **options):
        if Path(path).parent.name != "home":
            return call(path, *more, **options)
        tries.append(path)
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "open", deny)
    assert "Access is denied" in tefuda(*line.split()).refusal
    assert len(tries) == 1


@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
def test_standard_output_gets_the_records_and_nothing_else(tefuda, name):
    result = tefuda(*SIMULATE.split(), "--record", name)
    assert [json.loads(line)["number"] for line in result.out.splitlines()] == [0, 1, 2]
    assert "Checksum" in result.err
    assert "--json" in tefuda(*SIMULATE.split(), "--record", name, "--json").refusal
    assert not Path("-").exists()


def test_a_file_that_the_shell_opened_is_added_to(tefuda):
    with open("log", "a") as log:
        print("earlier", file=log, flush=True)
        assert tefuda("export", "run", f"/dev/fd/{log.fileno()}", "--columns", "number").status == 0
    assert Path("log").read_text().split() == ["earlier", "number", *"01234"]


def test_a_link_stays_a_link(tefuda):
    Path("link.py").symlink_to("real.py")
    tefuda("players", "kanpai", "--new", "link.py")
    assert Path("link.py").is_symlink() and "def play" in Path("real.py").read_text()


@pytest.mark.parametrize("line", ["export run x.xlsx", "export run x.csv.gz", f"{SIMULATE} --record x.csv"])
def test_a_name_that_promises_another_format_is_refused(tefuda, line):
    assert "Let it end in" in tefuda(*line.split()).refusal


def test_a_lone_column_keeps_its_empty_cells(tefuda):
    analysis.store_run("mpourloto", out="deals", deals=100)
    tefuda("export", "deals", "one.csv", "--columns", "trumps")
    missing = pd.read_csv("one.csv")["trumps"].isna()
    assert missing.any()
    assert missing.tolist() == analysis.load_run("deals")["trumps"].isna().tolist()


def test_a_file_name_that_is_not_utf_8_can_be_saved_about(tefuda):
    Path(name := os.fsdecode(b"caf\xe9.toml")).write_text('player = "heuristic"')
    assert tefuda("tournament", "kanpai", name, "greedy", "--deals", 9, "--out", "saved").status == 0
    file = tefuda(*TUNE.replace("heuristic", name).split(), "--json").json["file"]
    assert tefuda(*SIMULATE.split(), "--players", file).status == 0


def test_on_windows_a_replace_waits_for_a_reader(monkeypatch):
    refusals, replace = [PermissionError()] * 2, os.replace

    def blocked(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(os, "replace", blocked)
        write_atomically(Path("file"), b"new")
    assert Path("file").read_text() == "new"


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        (r"C:\runs\night", r"C:\runs\night"),
        ("0=JH 9H", '"0=JH 9H"'),
        ("R&D's", "R^&D's"),
        ("my runs\\", '"my runs\\\\"'),
        ("a%PATH%b", "a^%PATH^%b"),
        ("", '""'),
    ],
)
def test_on_windows_a_command_is_quoted_for_cmd(monkeypatch, word, typed):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        line = command_line("tefuda", word)
    assert line == f"tefuda {typed}"
