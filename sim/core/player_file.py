"""Players as TOML files: the name of a player, and values for its settings."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import tomli_w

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
    command: str = ""  # the command that made the file
    tuned_under: dict[str, Any] | None = None  # for a tuned player, the rules that were not at their default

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
            for key, value in keys.items():
                with keyed(key):
                    if key in TABLES and not isinstance(value, dict):
                        raise InputError(f"Write the {TABLES[key]} as name = value, under a line [{key}].")
                    if key in TEXT_KEYS and not isinstance(value, str):
                        raise InputError(f"The value of '{key}' must be text in quotes.")
        return cls(**keys)

    def text(self) -> str:
        texts = {key: text for key in TEXT_KEYS if (text := getattr(self, key))}
        rules = {} if self.tuned_under is None else {"tuned_under": self.tuned_under}
        return tomli_w.dumps({"format": PLAYER_FILE_FORMAT, **texts, **rules, "settings": self.settings})


def tuned_strategy(base: Strategy, beside: str) -> Strategy:
    """Return a game's `tuned` player: `base`, with the settings in the tuned.toml next to `beside`."""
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
