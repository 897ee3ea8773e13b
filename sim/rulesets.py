"""A game's rule options, from a preset, a TOML file or a mapping."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from .errors import InputError, look_up
from .files import check_format, read_toml
from .game import Game
from .values import Value, read_settings

RULE_FILE_FORMAT = 1

Rules: TypeAlias = dict[str, Value]
RulesLike: TypeAlias = str | Path | Mapping[str, Any] | Sequence[str | Path | Mapping[str, Any]] | None


def _options(game: Game, given: Mapping[str, Any]) -> Rules:
    """Only the given options, checked."""
    every = read_settings(game.options, dict(given), "option", f"of {game.name}")
    return {name: every[name] for name in (look_up("option", word, every) for word in given)}


def _from_file(game: Game, path: Path) -> Rules:
    entries = read_toml(path)
    try:
        check_format(entries.pop("format", RULE_FILE_FORMAT), RULE_FILE_FORMAT, "a rule file")
        if str(named := entries.pop("game", game.name)).lower() != game.name:
            raise InputError(f"These rules are for {named}, not {game.name}.")
        return _preset(game, entries.pop("preset", "default")) | _options(game, entries)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _preset(game: Game, name: object) -> Rules:
    # Where the traditional rules do not differ, the name still works.
    presets: dict[str, Rules] = {"default": {}, "traditional": {}} | game.presets
    return presets[look_up("preset", name, presets, f"of {game.name} (a rule file must end in .toml)")]


def read_rules(game: Game, given: RulesLike = None) -> Rules:
    """Every option's value. A list of presets, files and mappings is applied in order."""
    rules = {option.name: option.default for option in game.options}
    layers = [given] if isinstance(given, str | Path | Mapping) else given or []
    for layer in layers:
        if isinstance(layer, Mapping):
            rules |= _options(game, layer)
        elif str(layer).lower().endswith(".toml"):
            rules |= _from_file(game, Path(layer))
        else:
            rules |= _preset(game, layer)
    return rules


def changed_rules(game: Game, rules: Rules) -> Rules:
    """The options that differ from the default."""
    return {
        option.name: rules[option.name] for option in game.options if rules[option.name] != option.default
    }
