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


@dataclass(frozen=True)
class PlayerFile:
    player: str  # a built-in player, or "file.py:function" from the folder of this file
    settings: dict[str, Any]
    game: str = ""
    about: str = ""
    command: str = ""  # that made it

    @classmethod
    def read(cls, path: Path) -> "PlayerFile":
        entries = read_toml(path)
        with located_in_toml(path):
            check_format_in(entries, PLAYER_FILE_FORMAT, "a player file")
            known, where = ["format", *TEXT_KEYS, "settings"], "(settings go under [settings])"
            keys = by_name("key", entries.items(), known, where)
            keys.pop("format", None)
            if "player" not in keys:
                raise InputError('A player file needs a line such as player = "heuristic".')
            with keyed("settings"):
                if not isinstance(keys.setdefault("settings", {}), dict):
                    raise InputError("Write the settings as name = value, under a line [settings].")
            for key in TEXT_KEYS:
                with keyed(key):
                    if not isinstance(keys.get(key, ""), str):
                        raise InputError(f"The value of '{key}' must be text in quotes.")
        return cls(**keys)

    def text(self) -> str:
        head = {"format": PLAYER_FILE_FORMAT} | {
            key: text for key in TEXT_KEYS if (text := getattr(self, key))
        }
        return "\n".join([*_lines(head), "", "[settings]", *_lines(self.settings), ""])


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
        about=f"Plays as {base.name} does, with the settings that `tefuda tune` found.",
        settings=tuple(
            setting.with_default(values.get(setting.name, setting.default)) for setting in base.settings
        ),
    )
