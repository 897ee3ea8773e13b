"""The check that a seat is shown nothing of the hidden cards."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

import numpy as np

from ..core.game import Game
from ..core.player import Lineup, built_in
from ..core.rules import RulesLike
from ..core.table import Table
from ..errors import InputError
from ..notation.replay import read_match
from ..notation.writer import Record, Recording
from ..runner.spec import make_spec
from .tables import positions, quick_players, require


def _dealt_again(game: Game, record: Record, seat: int, chance: Random) -> Record:
    """Return the record with the last deal's unseen cards shuffled: all but this seat's and those played."""
    deal = record["rounds"][-1]
    piles = [text.split() for text in [*deal["hands"], deal.get("stock", "")]]
    seen = {word for move in deal["moves"] for word in move.split()}
    seen |= set(piles[-1][: game.turned_pile is not None])
    others = [pile for pile in piles if pile is not piles[seat]]
    places = [(pile, at) for pile in others for at, card in enumerate(pile) if card not in seen]
    # Few moved cards are likelier to fit the moves made, and many to bring out a leak.
    moved = chance.sample(places, min(len(places), chance.choice([2, 4, 8, 99])))
    cards = chance.sample([pile[at] for pile, at in moved], len(moved))
    for (pile, at), card in zip(moved, cards, strict=True):
        pile[at] = card
    *hands, stock = map(" ".join, piles)
    return record | {"rounds": [*record["rounds"][:-1], deal | {"hands": hands, "stock": stock}]}


def _followed(record: Record) -> tuple[Table, list[Any]]:
    """Return the table where a record stops, and what the seat to move has seen: its cards and each move."""
    match = read_match(record)
    table, plies = match.table, match.deals[-1].plies(match.table.seat)
    return table, [table.seat, table.state.hands[table.view.seat], *plies]


def _twin_tables(game: Game, rules: RulesLike) -> Iterator[tuple[Table, Table]]:
    """Yield pairs of tables that differ only in cards that the seat to move has not seen."""
    chance = Random(8)
    for whole in Recording(make_spec(game, "random", rules=rules, seed=8, whole_match=True)).each(0, 25):
        *before, deal = whole["rounds"][: chance.choice([1, 2])]
        cut = {key: value for key, value in deal.items() if key != "score"}
        cut["moves"] = deal["moves"][: chance.randrange(len(deal["moves"]))]
        record = {"game": game.name, "rules": whole["rules"], "rounds": [*before, cut]}
        table, known = _followed(record)
        try:
            other, also_known = _followed(_dealt_again(game, record, table.seat, chance))
        except InputError:
            continue  # the moves made rule this world out
        if known == also_known:
            yield table, other


@cache
def _view_fields(game: Game) -> dict[str, slice]:
    """Return where each field of the view lies in the bytes of a state. That is quicker than asking numpy."""
    state: Any = game.state
    view, start = state.fields["seen"][:2]
    return {
        f"`view.{name}`": slice(start + offset, start + offset + kind.itemsize)
        for name, (kind, offset, *_) in view.fields.items()
    }


def given_to_the_player(table: Table) -> dict[str, Any]:
    """Return the legal moves, and then every field of the view."""
    moves, state = table.legal(), table.states.tobytes()
    return {"`legal`": moves} | {name: state[place] for name, place in _view_fields(table.game).items()}


def _require_alike(table: Table, other: Table) -> None:
    ours, theirs = given_to_the_player(table), given_to_the_player(other)
    leaks = " and ".join(name for name in ours if ours[name] != theirs[name])
    require(not leaks, f"Hidden cards show in {leaks}", table)


def a_seat_cannot_tell_hidden_cards_apart(game: Game, rules: RulesLike) -> int:
    """Check that the view and the moves, which are all that a player is given, are equal to the byte."""
    for table in positions(game, rules, 9, 3):
        other, hands = table.copy(), table.state.hands
        hidden = [pile for pile in range(len(hands)) if pile != table.view.seat]
        for piles in (np.roll(hands[hidden], 1), 0):  # they change places, or go
            other.state.hands[hidden] = piles
            _require_alike(table, other)
    lineups = {name: Lineup([built_in(game, name)]) for name in quick_players(game)}
    twins = list(_twin_tables(game, rules))
    for table, other in twins:
        _require_alike(table, other)
        for name, lineup in lineups.items():
            require(table.ask(lineup) == other.ask(lineup), f"{name} plays by the hidden cards", table)
    return len(twins)
