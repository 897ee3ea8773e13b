"""Positions to be advised on: a record that stops somewhere, or what one seat has seen."""

from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

from ..core.game import Game
from ..core.position import COMMON_KEYS, Key
from ..core.rules import Rules, RulesLike, read_rules
from ..errors import InputError, by_name, keyed, located, unknown
from ..games import game_on_file
from ..runner.views import fit_memory, worlds
from ..text.files import check_format_in, located_in_toml, read_toml
from ..text.wording import sentences
from .reader import read_records
from .replay import replay
from .scores import Position, assumptions, with_score

POSITION_FORMAT = 1
FILE_KEYS = ("format", "game", "rules")


def _layers(*rules: RulesLike) -> list[Any]:
    return [
        layer for given in rules if given for layer in (given if isinstance(given, list | tuple) else [given])
    ]


def position_keys(game: Game) -> tuple[Key, ...]:
    own = (*game.position_reader.KEYS, *(game.snapshot_reader.OWN_KEYS if game.snapshot_reader else ()))
    return tuple({key.name: key for key in (*COMMON_KEYS, *own)}.values())


def _game_of(named: dict[str, Any]) -> Game:
    if "game" in named:
        with keyed("game"):
            return game_on_file(named["game"])
    if misspelt := get_close_matches("game", named, 1):
        with keyed(misspelt[0]):
            raise unknown("key", misspelt[0], FILE_KEYS, "in a position")
    raise InputError('A position needs its game, as in game = "kanpai".')


def _followed(game: Game, rules: Rules, entries: dict[str, Any]) -> Position:
    reader = game.position_reader(game, rules, entries)
    if game.snapshot_reader and game.snapshot_reader.takes_over(reader):
        reader = game.snapshot_reader(game, rules, entries)
    is_snapshot = type(reader) is game.snapshot_reader
    try:
        table = reader.follow()
        if is_snapshot and (misfit := fit_memory(table, reader.memory)) >= 0:
            raise reader.why_misfit(misfit)
    except InputError as error:
        error.args = (sentences(str(error), assumptions(reader.assumed)),)
        raise
    twins = reader.other_tables() if is_snapshot else []
    if not next(worlds(table, 1), None):
        raise InputError("No dealing of the unseen cards fits all this. Check the moves, and what was shown.")
    for reading in [] if is_snapshot else reader.other_readings():
        with suppress(InputError):  # the moves rule it out
            twins.append(game.position_reader(game, rules, entries | reading).follow())
    return Position(
        table,
        tuple(reader.assumed),
        twins=tuple(twins or ()),
        memory=reader.memory,
        is_provable=twins is not None,
        knows_standing=reader.knows_standing,
        stage=reader.stage,
    )


def typed_position(given: Mapping[str, Any], rules: RulesLike = None) -> Position:
    """The position that some keys describe. `rules` are laid over its own."""
    check_format_in(given, POSITION_FORMAT, "a position")
    named = [(str(key).strip().lower(), value) for key, value in given.items() if value is not None]
    game = _game_of(dict(named))
    game.needs("positions", "A typed position")
    meant = {alias: key.name for key in position_keys(game) for alias in key.aliases}
    known = [*FILE_KEYS, *(key.name for key in position_keys(game))]
    pairs = [pair for pair in named if pair[0] not in meant]
    for key, value in named:
        if key in meant and (meant[key], value) not in pairs:  # an alias may repeat what its key says
            pairs.append((meant[key], value))
    entries = by_name("key", pairs, known, f"in a position of {game.name}")
    with keyed("rules"):
        options = read_rules(game, _layers(entries.get("rules"), rules))
    position = _followed(game, options, entries)
    if "score" in entries or "deals_left" in entries:
        return with_score(position, entries.get("score"), entries.get("deals_left"))
    return position


def recorded_position(record: Mapping[str, Any]) -> Position:
    result = replay(record)
    if not result.rounds or result.rounds[-1].score is not None:
        raise InputError(
            "The record does not stop within a deal. Cut its moves where advice is wanted, or see what every "
            "move cost with `tefuda review`."
        )
    return Position(result.table, scored=len(result.rounds) > 1)


def read_position(
    source: str | Path | Mapping[str, Any], rules: RulesLike = None, score: Any = None, deals_left: Any = None
) -> Position:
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
    standing = {
        key: value for key, value in (("score", score), ("deals_left", deals_left)) if value is not None
    }
    with where:
        if not any(str(key).strip().lower() == "rounds" for key in entries):
            return typed_position({**entries, **standing}, rules)
        if any(layer not in ("default", {}) for layer in _layers(rules)):
            raise InputError("A record has its own rules. Change them there.")
        position = recorded_position(entries)
        return with_score(position, **standing) if standing else position
