"""Starting a match to step through: from a seed, a record or a position."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..core.game import Game
from ..core.rules import Rules, RulesLike, read_rules
from ..core.table import Table
from ..errors import InputError
from ..games import find_game, names_a_game
from ..notation.positions import is_record, reading, typed_position
from ..notation.replay import read_match
from ..notation.writer import new_record
from ..runner.match import Match
from ..runner.views import worlds
from ..text.values import MAX_SEED, whole_number
from .text_match import TextMatch


def _text_match(match: Match) -> TextMatch:
    origin = {"seed": match.seed, "number": match.table.number}
    return TextMatch(match, new_record(match.game, match.rules) | origin)


def _from_seed(game: Game, rules: Rules, seed: int) -> TextMatch:
    return _text_match(Match.start(Table(game, rules), seed))


def _from_record(record: Mapping[str, Any], seed: int) -> TextMatch:
    number = 0
    if not seed:
        seed = whole_number(record.get("seed") or 0, "The record's seed", 0, MAX_SEED)
        number = whole_number(record.get("number") or 0, "The record's number", 0, MAX_SEED)
    return _text_match(read_match(record, seed, number))


def _from_position(keys: Mapping[str, Any], seed: int, rules: RulesLike) -> TextMatch:
    table = next(worlds(typed_position(keys, rules).table, 1, seed))
    return TextMatch(Match.from_position(table, seed), None)


def start(game: str | Path | Mapping[str, Any], seed: int = 0, rules: RulesLike = None) -> TextMatch:
    """Return a table on which to play a whole match in words, with `legal_moves()` and `play(move)`.

    Args:
        game: One of `sim.GAMES`. Or a record or a position to go on from, as a dict or a file.
        seed: For the cards to come, and a position's hidden ones. With 0, a record keeps its own seed.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.

    >>> table = start("kanpai", seed=1)
    >>> table.legal_moves()
    ['draw', 'take']
    >>> while not table.over:
    ...     table.play(table.ask("tuned"))
    >>> table.total == replay(table.record()).as_dict()["total"]
    True
    """
    seed = whole_number(seed, "The seed", 0, MAX_SEED)
    if not isinstance(game, Mapping) and names_a_game(game):
        return _from_seed(found := find_game(game), read_rules(found, rules), seed)
    with reading(game, "Give one of them, as a dict.") as entries:
        if not is_record(entries):
            return _from_position(entries, seed, rules)
        if rules:
            raise InputError("A record has its own rules. Change them there.")
        return _from_record(entries, seed)
