"""The command in awkward surroundings."""

import json
import shutil
from pathlib import Path

import sim

from ..processes import finish, start

PLAY = ("simulate", "kanpai", "--players", "random", "--deals", 100, "--json")


def test_it_works_with_no_writable_cache_and_writes_nothing_into_its_install(tefuda, tmp_path):
    for package in ("sim", "analysis"):
        source = Path(sim.__file__).parent.parent / package
        shutil.copytree(source, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    (file := tmp_path / "file").touch()  # not even root can make a folder in a file
    before = set(tmp_path.rglob("*"))
    environment = {"TEFUDA_CACHE": str(file / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    _, out, _ = finish(start(*PLAY, cwd=tmp_path, environment=environment))
    assert json.loads(out)["checksum"] == tefuda(*PLAY).json["checksum"]
    assert set(tmp_path.rglob("*")) == before


def test_two_cold_starts_share_a_cache(tefuda, tmp_path):
    environment = {"TEFUDA_CACHE": str(tmp_path)}
    together = [start(*PLAY, environment=environment) for _ in range(2)]
    outputs = [finish(process)[1] for process in together] + [
        finish(start(*PLAY, environment=environment))[1]
    ]
    assert {json.loads(out)["checksum"] for out in outputs} == {tefuda(*PLAY).json["checksum"]}


def test_a_closed_pipe_ends_it_quietly(tefuda, tmp_path):
    tefuda("simulate", "kanpai", "--deals", 500, "--record", file := tmp_path / "games.jsonl")
    process = start("replay", file)
    process.stdout.readline()
    process.stdout.close()
    status, _, err = finish(process)
    assert (status, err) == (141, "")


def test_a_terminal_without_unicode_gets_plain_signs():
    status, out, _ = finish(start(*PLAY[:-1], environment={"PYTHONIOENCODING": "ascii"}))
    assert (status, "+/-" in out) == (0, True)
