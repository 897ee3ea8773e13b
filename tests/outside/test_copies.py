"""`tefuda games --new`, and how a game outside the package is found."""

import json
import os
import pickle
import re
import shutil
from pathlib import Path

import numba as nb
import pytest

import analysis
import sim
from sim.games import find_game, kit
from sim.kernel import verbs

from .conftest import GUIDE, edit, forget_games


def without_time(result):
    return {key: result.json[key] for key in ("checksum", "sides")}


@pytest.mark.parametrize("game", sim.GAMES)
def test_a_copy_has_all_of_its_game_and_imports_nothing_of_the_original(tefuda, game):
    assert tefuda("games", "--new", "My game", "--like", game, "--json").json["game"] == "./My game"
    copy, model = find_game("./My game"), find_game(game)
    assert (copy.name, copy.missing) == ("my_game", model.missing)
    for command in (["rules"], ["columns"], ["ask"], ["players"], ["players", "--vocabulary"]):
        assert tefuda(*command, "./My game", "--json").json == tefuda(*command, game, "--json").json
    for verb in verbs.VERBS:
        ours, theirs = (verbs.given_for(verb, nb.from_dtype(one.state)) for one in (copy, model))
        assert (ours.__module__.replace("my_game", game), ours.__name__) == (
            theirs.__module__,
            theirs.__name__,
        )
    source = "".join(file.read_text("utf-8") for file in copy.folder.glob("*.py"))
    imported = set(re.findall(r"^\s*(?:from|import) ((?:sim|\.\.)\S*)", source, re.MULTILINE))
    assert "sim.games.kit" in imported
    assert [name for name in imported if name.startswith(("..", f"sim.games.{game}"))] == []


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("features.py", "def describe", "def descirbe", "must be called describe"),
        (
            "features.py",
            "@implements(interface.describe)\ndef describe",
            "def descirbe",
            "Did you mean 'describe'",
        ),
        ("features.py", "@implements(interface.describe)\ndef describe", "def fill", "must define describe"),
        ("features.py", "DECISIONS =", "DECISONS =", "Did you mean 'DECISIONS'"),
        ("rules.py", "@implements(interface.worth)\ndef worth", "def wroth", "Did you mean 'worth'"),
        ("notation.py", "def standing", "def standings", "Did you mean 'standing'"),
    ],
)
def test_a_misspelt_optional_name_is_refused(tefuda, file, old, new, cause):
    tefuda("games", "--new", "mygame", "--like", "kanpai")
    edit(Path("mygame", file), old, new)
    refusal = tefuda("simulate", "./mygame").refusal
    assert (file in refusal, cause in refusal) == (True, True)


def test_the_guide_lists_the_kit():
    names = {name for name in vars(kit) if not name.startswith("_")} - {"vocabulary"}
    assert set(re.findall(r"`(\w+)`", GUIDE.partition("## The kit")[2].partition("`help`")[0])) == names


def test_a_copy_plays_as_its_game_until_it_is_edited(tefuda):
    tefuda("games", "--new", "mygame", "--like", "kanpai")
    Path("long.toml").write_text('game = "kanpai"\nrounds = 6\n')
    flags = ("--matches", 300, "--rules", "long.toml", "--json")
    usual = without_time(tefuda("simulate", "kanpai", *flags))
    assert without_time(tefuda("simulate", "./mygame", *flags)) == usual
    # Of the same size and date, which Python's stored bytecode would take for no change.
    before = (cards := Path("mygame/cards.py")).stat()
    edit(cards, "return 5 * (4 *", "return 5 * (5 *")
    os.utime(cards, ns=(before.st_atime_ns, before.st_mtime_ns))
    edited = without_time(tefuda("simulate", "./mygame", *flags))
    assert edited["sides"][0]["mean_score"] > usual["sides"][0]["mean_score"]
    assert without_time(tefuda("simulate", "kanpai", *flags)) == usual


@pytest.mark.parametrize(
    ("deleted", "command", "cause"),
    [
        ("notation.py", "simulate", "needs notation.py"),
        ("cards.py", "simulate", "needs cards.py"),
        ("sampling.py", "simulate --players search", "needs sampling.py"),
        ("positions.py", "advise --hand 1H", "needs positions.py"),
        ("encoder.py", "train", "needs encoder.py"),
        ("learned.weights", "simulate --players master", "needs learned.weights"),
        ("starter.py", "players --new my.py", "needs starter.py"),
        ("features.py", "ask take-or-draw", "needs features.py"),
        ("ending.py", "simulate --players expert", "needs ending.py"),
    ],
)
def test_a_command_names_the_file_that_it_misses(tefuda, deleted, command, cause):
    tefuda("games", "--new", "mygame", "--like", "kanpai")
    Path("mygame", deleted).unlink()
    name, *flags = command.split()
    assert cause in tefuda(name, "./mygame", *flags).refusal


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("games --new taken --like kanpai", "is not empty"),
        ("games --new taken/notes.txt --like kanpai", "is a file"),
        ("games --new fresh", "go together"),
        ("games --new fresh --like kanpia", "Did you mean 'kanpai'"),
        ("games --check ./taken", "has no rules.py"),
        ("simulate ./fresh", "is not a folder"),
    ],
)
def test_a_bad_folder_is_refused_and_nothing_is_lost(tefuda, line, cause):
    Path("taken").mkdir()
    Path("taken/notes.txt").write_text("mine")
    assert cause in tefuda(*line.split()).refusal
    assert [str(path) for path in Path().rglob("*")] == ["taken", os.path.join("taken", "notes.txt")]


def test_a_copy_may_have_its_games_name(tefuda):
    tefuda("games", "--new", "kanpai", "--like", "kanpai")
    assert [find_game(word).name for word in ("./kanpai", "kanpai")] == ["my_kanpai", "kanpai"]


def test_a_file_never_runs_a_folder_that_the_user_has_not_named(tefuda, hearts):
    (hearts / "__init__.py").write_text("open('ran', 'w').close()")
    for game in ("hearts", "./hearts", str(hearts)):
        Path("theirs.jsonl").write_text(json.dumps({"game": game, "rounds": []}))
        Path("theirs.toml").write_text(f"game = {json.dumps(game)}")
        for line in ("replay theirs.jsonl", "review theirs.jsonl", "advise theirs.toml"):
            assert "show tefuda its folder" in tefuda(*line.split()).refusal
    assert not Path("ran").exists()


def test_records_and_runs_open_elsewhere_once_the_folder_was_named(tefuda, hearts, monkeypatch):
    assert tefuda("simulate", "./hearts", "--deals", 5, "--record", "r.jsonl", "--out", "run").status == 0
    forget_games()
    monkeypatch.chdir(hearts)
    assert tefuda("replay", "../r.jsonl").status == 0
    forget_games()
    assert len(analysis.load_run("../run")) == 5


def test_a_game_travels_only_to_the_same_files(hearts):
    packed = pickle.dumps(find_game(hearts))
    forget_games()
    assert pickle.loads(packed).folder == hearts
    edit(hearts / "rules.py", "13 * count", "12 * count")
    forget_games()
    with pytest.raises(sim.InputError, match="not the same here"):
        pickle.loads(packed)


def test_a_package_registers_a_game_by_an_entry_point(tefuda, hearts, tmp_path, monkeypatch):
    shutil.move(hearts, tmp_path / "site/card_club/black_lady")
    (about := tmp_path / "site/card_club-1.0.dist-info").mkdir()
    (about / "METADATA").write_text("Name: card-club\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[tefuda.games]\nhearts = card_club.black_lady\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert [game["name"] for game in tefuda("games", "--json").json] == [*sim.GAMES, "hearts"]
    assert tefuda("simulate", "Hearts", "--deals", 9, "--json").json["deals"] == 9


@pytest.mark.parametrize(
    ("name", "ours"),
    [("Belote", "mpourloto"), ("ΜΠΟΥΡΛΟΤΟ", "mpourloto"), ("daifugō", "tycoon"), ("大富豪", "tycoon")],
)
def test_another_name_points_to_ours(tefuda, name, ours):
    lines = ["advise {} --hand JH", "compare {} greedy random", "sweep {} tuned x", "games --check {}"]
    lines += ["games --new mine --like {}"]
    lines += [f"{command} {{}}" for command in ("simulate", "batch", "tournament", "tune", "train", "ask")]
    lines += [f"{command} {{}}" for command in ("report", "advise", "play", "rules", "players", "columns")]
    for line in lines:
        assert f"Did you mean '{ours}'" in tefuda(*line.format(name).split()).refusal, line
    for call in (sim.start, sim.batched_env, analysis.advise, lambda name: sim.start({"game": name})):
        with pytest.raises(sim.InputError, match=f"Did you mean '{ours}'"):
            call(name)
