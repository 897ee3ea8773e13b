"""The one rule for every file that is written for the user.

An output may replace an earlier output of the same kind that can be made again. Anything else takes force.
Such a file is known by what it holds. No command reads the kind that it may replace, so its inputs are safe.
"""

import csv
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from sim.errors import InputError
from sim.text import is_stream, user_path, write_atomically, write_lines

MANIFEST = "_manifest.json"  # marks a stored run. Readers of Parquet folders skip names that start with `_`
STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")
HEAD, MAX_LINE = 1 << 16, 1 << 25  # bytes
FORCE = "Choose another name, or add --force (in Python, overwrite=True)."
SIMULATED = re.compile(rb'\{"format": \d+, "game": .*?, "seed": \d+, "number": \d+, "rounds": \[')
FINISHED = re.compile(rb'("total": \[[^]]*\]|"score": \[[^]]*\]\}\])\}\s*$')
OTHER_FORMATS = "tsv|xlsx?|ods|odt|docx?|pdf|html?|toml|py|png|svg|parquet|feather|gz|bz2|xz|zst|zip"


def _are_simulated(file: BinaryIO) -> bool:
    """A game that a person played has no `number`, one cut for advice no end. Either may be anywhere."""
    lines = iter(partial(file.readline, MAX_LINE), b"")
    return all(SIMULATED.match(line) and FINISHED.search(line[-200:]) for line in lines)


def _is_export(file: BinaryIO) -> bool:
    from sim.games import GAMES, find_game

    columns = [column for game in GAMES for column in find_game(game).deal_columns]
    name = "|".join(rf"{column.name}_\d" if column.per else column.name for column in columns)
    return bool(re.fullmatch(rf"({name})(,({name}))*\n".encode(), file.readline(HEAD)))


def _is_table(file: BinaryIO) -> bool:
    """CSV has no room for a mark, but a table's file is named by its answer, and has this shape."""
    text = file.read(HEAD).decode(errors="replace")
    widths = {len(row) for row in csv.reader(text.rpartition("\r\n")[0].splitlines())}
    return len(widths) == 1 and (min(widths) > 1 or bool(re.match(r"\w+\r\n.", text)))


def _is_batch(file: BinaryIO) -> bool:
    """With a column of the user's after its own, it can no longer be made again."""
    names = file.readline(HEAD).decode("utf-8-sig", "replace").strip().split(",")
    if names[0].startswith("PAR1"):
        import pyarrow.parquet as pq

        with suppress(ValueError, OSError):
            names = pq.read_schema(file).names
    return names[:2] == ["game", "rules"] and names[-3:] == ["checksum", "job", "format"]


def _marked(mark: bytes) -> Callable[[BinaryIO], bool]:
    return lambda file: mark in file.read(HEAD)


@dataclass(frozen=True)
class Kind:
    """A kind of output. One that people make or edit has no `is_earlier`: it cannot be made again."""

    name: str
    is_earlier: Callable[[BinaryIO], bool] | None = None
    suffixes: str = ".*"  # a pattern for those that do not promise another format
    usual: str = ""  # suffix
    streams: bool = False  # whether it can go to a pipe


RECORDS = Kind(
    "a file of simulated records", _are_simulated, rf"(?!\.(csv|{OTHER_FORMATS})$).*", ".jsonl", True
)
PLAYED_GAME = Kind("a game's record", None, RECORDS.suffixes, ".jsonl")
EXPORT = Kind("a run's CSV", _is_export, rf"(?!\.(jsonl?|{OTHER_FORMATS})$).*", ".csv", True)
TABLE = Kind("an answer's table", _is_table)
COMPARISON = Kind("a comparison's table", _marked(b",verdict,game,question,"), r"\.csv", ".csv")
BATCH = Kind("a batch's table", _is_batch, r"\.(csv|parquet)", ".csv or .parquet")
FIGURE = Kind("a figure", _marked(b"https://matplotlib.org/"), r"\.(png|svg)", ".png or .svg")
REPORT = Kind("a tefuda report", _marked(b'<meta name="generator" content="tefuda">'))
REVIEW = Kind(
    "a review's page", _marked(b'<meta name="generator" content="tefuda review">'), r"\.html?", ".html"
)
PLAYER_FILE = Kind("a player file", None, r"\.toml", ".toml")
WEIGHTS = Kind("a file of weights", None, r"\.weights", ".weights")
PLAYER_CODE = Kind("a Python player", None, r"\.py", ".py")


def run_around(path: Path) -> Path | None:
    """The stored run that a path lies in, if any."""
    for folder in Path(os.path.realpath(path)).parents:
        if os.path.isfile(folder / MANIFEST) and os.access(folder / MANIFEST, os.R_OK):
            with (folder / MANIFEST).open("rb") as file:
                if b'"probe_sha256"' in file.read(HEAD):  # other programs use the name too
                    return folder
    return None


def _check_writable(folder: Path, path: Path) -> None:
    try:
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Check its folder.") from None


def check_folder(given: str | Path) -> Path:
    """A folder for outputs, which need not exist yet. One that could not be written to is refused."""
    if str(given) == "-":
        raise InputError("A folder is wanted, and - stands for standard output. Name a folder.")
    folder = user_path(given)
    nearest = next(path for path in [folder.absolute(), *folder.absolute().parents] if path.exists())
    if not nearest.is_dir():
        raise InputError(f"{nearest} is a file, not a folder. Name a folder to write to.")
    _check_writable(nearest, folder)
    return folder


class Output:
    """A file to be written, whole or not at all. Make it before the work starts: that checks the place."""

    def __init__(self, given: str | Path, kind: Kind, force: bool = False, new_folder: bool = False) -> None:
        self.path, self._new_folder = user_path(given), new_folder
        self._stdout = sys.stdout if self.path.as_posix() in STANDARD_OUTPUT else None
        self.is_stream = bool(self._stdout) or is_stream(self.path)
        if self.is_stream:
            if not kind.streams:
                raise InputError(f"{given} is not a file, and {kind.name} needs one. Name a file.")
            return
        if self.path.is_dir():
            raise InputError(f"{self.path} is a folder. Name a file to write to.")
        # Only a player is known by its suffix, so no force can change that.
        is_player = kind in (PLAYER_FILE, PLAYER_CODE, WEIGHTS)
        if not re.fullmatch(kind.suffixes, self.path.suffix.lower()) and (is_player or not force):
            way_out = "" if is_player else ", or add --force"
            raise InputError(f"{self.path} is no name for {kind.name}. Let it end in {kind.usual}{way_out}.")
        if new_folder:
            check_folder(self.path.parent)
        else:
            _check_writable(Path(os.path.realpath(self.path)).parent, self.path)
        if not force:
            self._check_nothing_is_lost(kind)

    def _check_nothing_is_lost(self, kind: Kind) -> None:
        path = self.path
        if run := run_around(path):
            raise InputError(f"{path} would be in the stored run {run}, which is only for its parts. {FORCE}")
        if not (path.exists() and path.stat().st_size):
            return
        if not kind.is_earlier:
            raise InputError(f"{path} exists already. {FORCE}")
        if not path.stat().st_mode & 0o200:
            raise InputError(f"{path} exists already, and is read-only. {FORCE}")
        with path.open("rb") as file:
            if not kind.is_earlier(file):
                raise InputError(f"{path} exists already, and is not {kind.name}. {FORCE}")

    @property
    def takes_stdout(self) -> bool:
        return self._stdout is not None

    @contextmanager
    def lines(self) -> Iterator[Callable[[bytes], object]]:
        """For long outputs: gives a function that adds whole lines."""
        if self._stdout:
            yield self._stdout.buffer.write
            self._stdout.flush()
        else:
            with write_lines(self.path) as write:
                yield write

    def write(self, data: bytes) -> Path:
        if self.is_stream:
            with self.lines() as write:
                write(data)
        else:
            if self._new_folder:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, data)
        return self.path
