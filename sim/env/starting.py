"""Starting a match to step through: from a seed, a record or a position."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from ..core.game import Game
from ..core.rules import Rules, RulesLike, read_rules
from ..core.table import Table, new_states
from ..errors import InputError, located
from ..games import find_game, names_a_game
from ..kernel.rng import draw
from ..notation import new_record, read_position, read_records, write_deal
from ..notation.replay import replay
from ..runner.views import worlds
from ..text.values import MAX_SEED, whole_number
from .match import Match, deal_afresh


def _new_table(game: Game, rules: Rules, seed: int, number: int = 0) -> Table:
    table = Table(game, rules, new_states(game, rules))
    table.start_match(seed, number)
    return table


def _take_key(table: Table, seed: int, number: int = 0) -> None:
    """Give a table the seed's later cards, and its stream for players that draw lots."""
    table.key, table.number = _new_table(table.game, table.rules, seed, number).key, number
    table.view.dice = draw(table.key, -1 - int(table.view.deal))


def _from_seed(game: Game, rules: Rules, seed: int, number: int = 0) -> Match:
    table = _new_table(game, rules, seed, number)
    head = new_record(game, rules) | {"seed": seed, "number": number}
    return Match(table, seed, head, [deal_afresh(table)])


def _from_record(record: Mapping[str, Any], seed: int) -> Match:
    result = replay(record)
    game, rules, number = result.table.game, result.table.rules, 0
    if not seed:
        seed = whole_number(record.get("seed") or 0, "The record's seed", 0, MAX_SEED)
        number = whole_number(record.get("number") or 0, "The record's number", 0, MAX_SEED)
    if not result.rounds:
        return _from_seed(game, rules, seed, number)
    *finished, last = result.rounds
    rounds = [
        deal.cards | {"moves": [step.move for step in deal.steps], "score": deal.score} for deal in finished
    ]
    head = new_record(game, rules) | {"seed": seed, "number": number}
    table = replay(head | {"rounds": [*rounds, last.cards]}).table
    _take_key(table, seed, number)
    match = Match(table, seed, head, [*rounds, write_deal(table) | {"moves": []}])
    for step in last.steps:
        match.play(step.move)
    return match


def _from_position(source: Any, seed: int, rules: RulesLike) -> Match:
    table = next(worlds(read_position(source, rules).table, 1, seed))
    _take_key(table, seed)
    return Match(table, seed, None, [{"moves": []}])


def start(game: str | Path | Mapping[str, Any], seed: int = 0, rules: RulesLike = None) -> Match:
    """A table for a whole match, to play in words: `seat`, `legal_moves()`, `play(move)`, `over` and more.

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
    seed, source, place = whole_number(seed, "The seed", 0, MAX_SEED), game, ""
    if not isinstance(source, Mapping):
        if names_a_game(source):
            return _from_seed(found := find_game(source), read_rules(found, rules), seed)
        if not str(source).lower().endswith(".toml"):
            (place, source), *more = islice(read_records(source), 2)
            if more:
                raise InputError(f"{game} holds several records. Give one of them, as a dict.")
    if not isinstance(source, Mapping) or not any(str(key).strip().lower() == "rounds" for key in source):
        with located(place):
            return _from_position(source, seed, rules)
    with located(place):
        if rules:
            raise InputError("A record has its own rules. Change them there.")
        return _from_record(source, seed)
