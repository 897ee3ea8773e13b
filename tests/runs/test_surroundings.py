"""The command in awkward surroundings."""

import errno
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import sim
from sim.runner import thread_count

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


def test_on_windows_an_invalid_write_is_a_closed_pipe(tefuda, monkeypatch):
    def write(_value):
        monkeypatch.setattr(sys, "platform", "win32")
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("analysis.cli.catalogue.print_json", write)
    result = tefuda("rules", "kanpai", "--json")
    monkeypatch.undo()
    assert (result.status, result.err) == (141, "")


def test_closed_standard_streams_are_no_trouble():
    assert finish(start("--help", preexec_fn=lambda: os.closerange(0, 2)))[0] == 0


CTRL_C_IN_AN_IMPORT = """
import signal, sys
class Finder:
    def find_spec(self, name, *_):
        if name == "typer":
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError  # as extension modules do
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder())
from analysis.cli import main
main()
"""


def test_an_early_ctrl_c_ends_it_quietly():
    done = subprocess.run([sys.executable, "-c", CTRL_C_IN_AN_IMPORT], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "tefuda: Interrupted.\n")


def test_a_thread_that_cannot_start_gets_a_message(tefuda, monkeypatch):
    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("threading.Thread.start", refuse)
    assert "--threads" in tefuda(*PLAY).refusal


def test_the_default_number_of_threads_heeds_a_containers_quota(monkeypatch):
    quota = "/sys/fs/cgroup/cpu.max"
    thread_count(None)  # so that nothing is imported under the mocks
    with monkeypatch.context() as patch:
        patch.setattr(os, "cpu_count", lambda: 64)
        patch.setattr(os, "sched_getaffinity", lambda _process: range(64))
        patch.setattr(os.path, "exists", lambda path: path == quota)
        patch.setattr("builtins.open", lambda path: io.StringIO({quota: "250000 100000"}[path]))
        threads = thread_count(None)
    assert threads == 3


def test_numba_without_its_compiler_gets_a_message():
    status, _, err = finish(start(*PLAY, environment={"NUMBA_DISABLE_JIT": "1"}))
    assert (status, "NUMBA_DISABLE_JIT" in err) == (2, True)
