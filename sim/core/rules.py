"""Reading a game's rule options from a preset, a TOML file or a mapping."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from ..errors import InputError, by_name, keyed, look_up, quoted
from ..text.files import check_format_in, located_in_toml, read_toml
from ..text.values import Value, read_settings
from ..text.wording import spell_all
from .game import Game

RULE_FILE_FORMAT = 1
FILE_KEYS = ("format", "game", "preset")  # what a rule file may hold besides the options

Rules: TypeAlias = dict[str, Value]
RulesLike: TypeAlias = str | Path | Mapping[str, Any] | Sequence[str | Path | Mapping[str, Any]] | None

# Every game answers to these, even where its traditional rules do not differ.
COMMON_PRESETS: dict[str, Rules] = {"default": {}, "traditional": {}}


def _options(game: Game, given: Mapping[str, Any]) -> Rules:
    return read_settings(game.options, given, "option", f"of {game.name}")


def _from_file(game: Game, path: Path) -> Rules:
    entries = read_toml(path)
    if not entries:
        raise InputError(f"{path} is empty. Write options as name = value, or leave --rules out.")
    with located_in_toml(path):
        check_format_in(entries, RULE_FILE_FORMAT, "a rule file")
        # Check the game first, or a file for another game would be refused for its unknown options.
        with keyed("game"):
            for key, value in entries.items():
                if key.strip().lower() == "game" and not game.answers_to(value):
                    raise InputError(f"These rules are for {quoted(value)}, not {game.name}.")
        known = [*FILE_KEYS, *(option.name for option in game.options)]
        named = by_name("option", entries.items(), known, f"of {game.name}")
        with keyed("preset"):
            preset = _preset(game, named.get("preset", "default"), "")
        return preset | _options(game, {name: named[name] for name in named if name not in FILE_KEYS})


def _preset(game: Game, name: object, hint: str = " (a rule file must end in .toml)") -> Rules:
    presets = COMMON_PRESETS | game.presets
    return presets[look_up("preset", name, presets, f"of {game.name}{hint}")]


def _layers(given: RulesLike) -> Sequence[Any]:
    return given if isinstance(given, list | tuple) else [] if given is None else [given]


def names_own_preset(game: Game, given: RulesLike) -> bool:
    """Say whether the rules name a preset that this game has, and that not every game has."""
    own = game.presets.keys() - COMMON_PRESETS.keys()
    return any(str(layer).strip().lower() in own for layer in _layers(given))


def read_rules(game: Game, given: RulesLike = None) -> Rules:
    """Return every option's value. A list of presets, files and mappings is applied in order."""
    rules = {option.name: option.default for option in game.options}
    for layer in _layers(given):
        if isinstance(layer, Mapping):
            rules |= _options(game, layer)
        elif str(layer).lower().endswith(".toml"):
            rules |= _from_file(game, Path(str(layer)))
        else:
            rules |= _preset(game, layer)
    return rules


def changed_rules(game: Game, rules: Rules) -> Rules:
    """Return the options that differ from the default."""
    return {
        option.name: rules[option.name] for option in game.options if rules[option.name] != option.default
    }


def title_with_rules(game: Game, rules: Rules) -> str:
    """Return the game's title, with the options that differ from its defaults."""
    changes = changed_rules(game, rules)
    return f"{game.title}, {spell_all(changes)}" if changes else game.title
