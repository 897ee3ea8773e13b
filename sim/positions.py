"""Positions to be advised on: a record that stops somewhere, or what one seat has seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any

from .errors import InputError, located, look_up, unknown
from .files import check_format_in, located_in_toml, read_toml
from .games import find_game
from .record_files import read_records
from .replaying import replay
from .rollouts import worlds
from .rulesets import RulesLike, read_rules
from .table import Table

POSITION_FORMAT = 1
COMMON_KEYS = ("format", "game", "rules", "seat", "hand", "moves")
OTHER_NAMES = {"top": "turned"}


@dataclass(frozen=True)
class Position:
    table: Table  # at the turn of the seat that wants advice
    assumed: tuple[str, ...] = ()  # what was not given, in words


def assumptions(assumed: Sequence[str]) -> str:
    return f" Assumed: {'; '.join(assumed)}." * bool(assumed)


def _layers(*rules: RulesLike) -> list[Any]:
    return [
        layer for given in rules if given for layer in (given if isinstance(given, list | tuple) else [given])
    ]


def typed_position(given: Mapping[str, Any], rules: RulesLike = None) -> Position:
    """The position that some keys describe. `rules` are laid over its own."""
    check_format_in(given, POSITION_FORMAT, "a position")
    named = [(str(key).strip().lower(), value) for key, value in given.items() if value is not None]
    if "game" not in dict(named):
        if misspelt := get_close_matches("game", dict(named), 1):
            raise unknown("key", misspelt[0], COMMON_KEYS, "in a position")
        raise InputError('A position needs its game, as in game = "kanpai".')
    game = find_game(str(dict(named)["game"]))
    kind = import_module(f".games.{game.name}.positions", __package__).Seat
    keys, where = [*COMMON_KEYS, *kind.KEYS], f"in a position of {game.name}"
    entries = {look_up("key", OTHER_NAMES.get(key, key), keys, where): value for key, value in named}
    if len(entries) < len(named):
        raise InputError("A key of the position is given twice. Keep one.")
    onlooker = kind(game, read_rules(game, _layers(entries.get("rules"), rules)), entries)
    try:
        table = onlooker.follow()
    except InputError as error:
        raise InputError(f"{error}{assumptions(onlooker.assumed)}") from None
    if not next(worlds(table, 1), None):
        raise InputError("No dealing of the unseen cards fits all this. Check the moves, and what was shown.")
    return Position(table, tuple(onlooker.assumed))


def recorded_position(record: Mapping[str, Any]) -> Position:
    result = replay(record)
    if not result.rounds or result.rounds[-1].score is not None:
        raise InputError(
            "The record does not stop within a deal. Cut its moves where advice is wanted, or see what every "
            "move cost with `tefuda review`."
        )
    return Position(result.table)


def read_position(source: str | Path | Mapping[str, Any], rules: RulesLike = None) -> Position:
    """A record or a position, given as a mapping or as a file. A position's file ends in .toml."""
    if isinstance(source, Mapping):
        where, entries = located(""), source
    elif str(source).lower().endswith(".toml"):
        where, entries = located_in_toml(source), read_toml(source)
    else:
        (place, entries), *more = islice(read_records(source), 2)
        where = located(place)
        if more:
            raise InputError(f"{source} holds several records. Keep the one that advice is wanted on.")
    with where:
        if not any(str(key).strip().lower() == "rounds" for key in entries):
            return typed_position(entries, rules)
        if any(layer not in ("default", {}) for layer in _layers(rules)):
            raise InputError("A record has its own rules. Change them there.")
        return recorded_position(entries)
