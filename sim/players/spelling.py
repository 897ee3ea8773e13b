"""How players are typed: `LABEL=TIP+TIP+BASE:setting=value`, with commas between one and the next."""

import os
import re

from ..core.player import LABEL
from ..games import GAMES, find_game
from ..text.shell import user_path
from ..text.values import DECIMAL, NUMBER, TRUTH

FILE_SPEC = re.compile(r"(.+?\.(?:toml|py|weights))(?::(.*))?", re.IGNORECASE | re.DOTALL)
FILE_NAME = re.compile(r"\s*(.{1,4096}?\.(?:toml|py|weights))\s*(?=[:,+]|$)", re.IGNORECASE)
LABELLED = re.compile(rf"({LABEL})=")
SETTING = re.compile(r"\s*[\w-]+\s*=\s*([^,:;]*)")
# The plus of a number, as in x=+3 or x=1e+3, does not end a tip.
TIP = re.compile(r"(.{1,4096}?\.py(?::(?:[^+]|\+(?=\d+[,:;+]))*)?)\s*\+\s*(?!\d+$)", re.IGNORECASE)


def _file_end(text: str, start: int = 0) -> int:
    """Return the end of an existing file's name that begins here, or 0. The name may hold any character."""
    file = FILE_NAME.match(text, start)
    return file.end() if file and os.path.isfile(user_path(file[1])) else 0


def split_label(text: str) -> tuple[str, str]:
    label = None if _file_end(text) else LABELLED.match(text)
    return (label[1].strip(), text[label.end() :].strip()) if label else ("", text)


def split_tips(text: str) -> tuple[list[str], str]:
    """Split "a.py:one+a.py:two+notes" into its tips and its base."""
    tips = []
    while tip := TIP.match(text):
        tips.append(tip[1].strip())
        text = text[tip.end() :]
    return tips, text


def name_and_settings(rest: str) -> tuple[str, str]:
    """Split what follows a file's name into a function's name and settings. Either may be empty."""
    name, *settings = re.split("[,:;]", rest, maxsplit=1)
    return ("", rest) if "=" in name else (name.strip(), "".join(settings))


def _is_setting(before: str, rest: str) -> bool:
    """Say whether what follows a comma is one more setting, and not a player with a label."""
    if not (pair := SETTING.match(rest)):
        return False
    value = pair[1].strip().lower()
    if value in TRUTH or NUMBER.fullmatch(value) or DECIMAL.fullmatch(value):
        return True
    is_built_in = any(value == one.name for game in GAMES for one in find_game(game).strategies)
    return "=" in split_label(before)[1] and not (is_built_in or FILE_NAME.match(rest, pair.start(1)))


def split_specs(text: str) -> list[str]:
    """Split "a:x=1,y=2,Mine=b" into specs. A comma before a setting or in a file's name does not split."""
    specs: list[str] = []
    start = 0
    while True:
        label = LABELLED.match(text, start)
        end = _file_end(text, start) or (label and _file_end(text, label.end())) or start
        while (end := text.find(",", end) + 1) and _is_setting(text[start : end - 1], text[end:]):
            pass
        if not end:
            return [*specs, text[start:]]
        specs.append(text[start : end - 1])
        start = end


def bare_spec(name: str, function: str) -> str:
    """Return the name of a user's player without its settings."""
    (tips, base), function = split_tips(name), function.rpartition("+")[2]
    if file := FILE_SPEC.fullmatch(base):
        function = file[1] if file[1].lower().endswith(".toml") else f"{file[1]}:{function}"
    return "+".join([*tips, function])
