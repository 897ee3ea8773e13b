"""Paths and commands as a shell takes them."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

import mslex

from ..errors import InputError


def user_path(given: str | Path) -> Path:
    """Return the path with `~` expanded, which a shell does not do within quotes."""
    return Path(os.path.expanduser(given))


def readable(name: object) -> str:
    """Return a file's name as valid Unicode, with any bytes that are not UTF-8 escaped."""
    return str(name).encode(errors="backslashreplace").decode()


def path_from(folder: Path, file: str | Path) -> str:
    """Return the path by which a player file in this folder names another file."""
    path = str(file)
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        path = os.path.relpath(path, folder)
    if readable(path) != path:
        raise InputError(f"A player file cannot name {readable(path)}, which is not UTF-8. Rename it.")
    return Path(path).as_posix()


def command_line(*words: object) -> str:
    """Return a command to paste into this system's shell, which is cmd.exe on Windows."""
    return " ".join(map(mslex.quote if sys.platform == "win32" else shlex.quote, map(readable, words)))
