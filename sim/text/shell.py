"""Paths and commands as a shell takes them."""

import os
import re
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from ..errors import InputError

PLAIN_FOR_CMD = re.compile(r"[\w+=:./\\-]+")


def user_path(given: str | Path) -> Path:
    """A path with `~` for the home folder, which a shell leaves alone within quotes."""
    return Path(os.path.expanduser(given))


def readable(name: object) -> str:
    """A file's name as text that can be stored and drawn: bytes that are not UTF-8 are spelt out."""
    return str(name).encode(errors="backslashreplace").decode()


def path_from(folder: Path, file: str | Path) -> str:
    """How a player file in this folder names another file."""
    path = str(file)
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        path = os.path.relpath(path, folder)
    if readable(path) != path:
        raise InputError(f"A player file cannot name {readable(path)}, which is not UTF-8. Rename it.")
    return Path(path).as_posix()


def _for_cmd(word: str) -> str:
    if PLAIN_FOR_CMD.fullmatch(word):
        return word
    # Backslashes are doubled before a quote. cmd.exe expands % even within quotes, so it stands outside.
    pieces = (re.sub(r'(\\+)(?="|\Z)', r"\1\1", piece).replace('"', '""') for piece in word.split("%"))
    return "^%".join(f'"{piece}"' for piece in pieces)


def command_line(*words: object) -> str:
    """A command to paste into this system's shell, which is cmd.exe on Windows."""
    return " ".join(map(_for_cmd if sys.platform == "win32" else shlex.quote, map(readable, words)))
