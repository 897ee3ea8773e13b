"""Players as TOML files: the name of a player, and values for its settings."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..errors import InputError, by_name, keyed
from ..text.files import check_format_in, located_in_toml, read_toml
from ..text.values import read_settings
from .game import Strategy

PLAYER_FILE_FORMAT = 1
TEXT_KEYS = ("game", "player", "about", "command")
TABLES = {"settings": "settings", "tuned_under": "rules"}


@dataclass(frozen=True)
class PlayerFile:
    player: str  # a built-in player, or "file.py:function" from the folder of this file
    settings: dict[str, Any]
    game: str = ""
    about: str = ""
    command: str = ""  # that made it
    tuned_under: dict[str, Any] | None = None  # the rules that were not at their default, if it was tuned

    @classmethod
    def read(cls, path: Path) -> "PlayerFile":
        entries = read_toml(path)
        with located_in_toml(path):
            check_format_in(entries, PLAYER_FILE_FORMAT, "a player file")
            known, where = ["format", *TEXT_KEYS, *TABLES], "(settings go under [settings])"
            keys = by_name("key", entries.items(), known, where)
            keys.pop("format", None)
            if "player" not in keys:
                raise InputError('A player file needs a line such as player = "heuristic".')
            keys.setdefault("settings", {})
            for key, holds in TABLES.items():
                with keyed(key):
                    if not isinstance(keys.get(key, {}), dict):
                        raise InputError(f"Write the {holds} as name = value, under a line [{key}].")
            for key in TEXT_KEYS:
                with keyed(key):
                    if not isinstance(keys.get(key, ""), str):
                        raise InputError(f"The value of '{key}' must be text in quotes.")
        return cls(**keys)

    def text(self) -> str:
        head = {"format": PLAYER_FILE_FORMAT} | {
            key: text for key in TEXT_KEYS if (text := getattr(self, key))
        }
        rules = [] if self.tuned_under is None else ["", "[tuned_under]", *_lines(self.tuned_under)]
        return "\n".join([*_lines(head), *rules, "", "[settings]", *_lines(self.settings), ""])


def _lines(entries: dict[str, Any]) -> list[str]:
    # JSON's strings, whole numbers and booleans are TOML's too.
    return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in entries.items()]


def tuned_strategy(base: Strategy, beside: str) -> Strategy:
    """A game's `tuned` player: `base`, with the defaults in the tuned.toml beside the file `beside`."""
    path = Path(beside).with_name("tuned.toml")
    values = read_settings(base.settings, PlayerFile.read(path).settings, "setting", f"in {path}")
    return replace(
        base,
        name="tuned",
        tuned_under={},
        about=f"Plays as {base.name} does, with the settings that `tefuda tune` found.",
        settings=tuple(
            setting.with_default(values.get(setting.name, setting.default)) for setting in base.settings
        ),
    )
