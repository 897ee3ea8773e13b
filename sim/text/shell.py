"""Paths and commands as a shell takes them."""

import os
import re
import shlex
import sys
from pathlib import Path

PLAIN_FOR_CMD = re.compile(r"[\w+=:./\\-]+")


def user_path(given: str | Path) -> Path:
    """A path with `~` for the home folder, which a shell leaves alone within quotes."""
    return Path(os.path.expanduser(given))


def readable(name: object) -> str:
    """A file's name as text that can be stored and drawn: bytes that are not UTF-8 are spelt out."""
    return str(name).encode(errors="backslashreplace").decode()


def _for_cmd(word: str) -> str:
    if PLAIN_FOR_CMD.fullmatch(word):
        return word
    # Backslashes are doubled before a quote. cmd.exe expands % even within quotes, so it stands outside.
    pieces = (re.sub(r'(\\+)(?="|\Z)', r"\1\1", piece).replace('"', '""') for piece in word.split("%"))
    return "^%".join(f'"{piece}"' for piece in pieces)


def command_line(*words: object) -> str:
    """A command to paste into this system's shell, which is cmd.exe on Windows."""
    return " ".join(map(_for_cmd if sys.platform == "win32" else shlex.quote, map(readable, words)))
