"""A match that the caller plays in words, one move at a time."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import numpy as np

from ..core.player import Lineup
from ..core.table import Table, checked_move
from ..errors import InputError, quoted
from ..notation.scores import spell_score
from ..notation.writer import Record, write_deal
from ..players.specs import PlayerLike, read_player
from ..runner.faults import illegal_move
from ..runner.spec import Spec
from ..text.values import whole_number
from .views import Line, SeatView, as_html, as_text, spell_legal, spell_moves


class Match:
    """What `start` gives. Deals follow each other by themselves, until the match is `over`."""

    def __init__(self, table: Table, seed: int, head: Mapping[str, Any] | None, rounds: list[Record]) -> None:
        """The table stands before the last of `rounds`' moves. With no `head`, there can be no record."""
        self._table, self._seed, self._head, self._rounds = table, seed, head, rounds
        self._opening, self._over = table.states.copy(), False
        self._lineups: dict[str, Lineup] = {}

    @property
    def over(self) -> bool:
        """Whether the match has ended."""
        return self._over

    @property
    def seat(self) -> int | None:
        """The seat that is to move; None once the match is over."""
        return None if self._over else self._table.seat

    @property
    def scores(self) -> list[list[int]]:
        """Each side's score in each deal that has been finished."""
        return [list(deal["score"]) for deal in self._rounds if "score" in deal]

    @property
    def total(self) -> list[int]:
        """Each side's score in the match."""
        return self._table.total

    @property
    def winners(self) -> list[int] | None:
        """The sides that have won the match; None until then."""
        return self._table.winners

    def legal_moves(self) -> list[str]:
        """Each distinct choice, in the words of the records."""
        return [] if self._over else list(map(self._table.game.notation.write_move, self._table.choices()))

    def play(self, move: str) -> None:
        """Make a move. An illegal one is refused with the rule that it breaks, and changes nothing."""
        if not isinstance(move, str):
            raise InputError(f"A move is a text, as `legal_moves()` lists them, not {quoted(move)}.")
        if self._over:
            raise InputError(f"{quoted(move)} comes after the match has ended.")
        table, deal = self._table, self._rounds[-1]
        table.move(code := checked_move(table, move))
        deal["moves"].append(table.game.notation.write_move(code))
        if table.legal():
            return
        deal["score"], self._over = table.settle(), not table.goes_on
        if not self._over:
            table.next_deal()
            self._rounds.append(deal_afresh(table))
            self._opening = table.states.copy()

    def ask(self, player: PlayerLike) -> str:
        """The move that a player would make now, such as "tuned", a file or a function. It is not made."""
        if self._over:
            raise InputError("The match is over, so there is no move to ask for.")
        table = self._table
        # A user's player is read each time, since its code may have changed.
        if not (lineup := self._lineups.get(player) if isinstance(player, str) else None):
            lineup = Lineup([read_player(table.game, player)])
            if isinstance(player, str) and "." not in player:
                self._lineups[player] = lineup
            elif lineup.memories:
                lineup = self._lineups.setdefault(repr(lineup.players[0].identity), lineup)
        if not table.allows(move := table.ask(lineup)):
            spec = Spec(table.game, table.rules, tuple(lineup.players), self._seed)
            raise illegal_move(spec, table.states, lineup, table.number)
        return table.game.notation.write_move(move)

    def view(self, seat: int | None = None) -> SeatView:
        """All that a seat knows of the deal. By default, the seat to move."""
        table = self._table
        if seat is None and self._over:
            raise InputError("The match is over, so no seat is to move. Name one, as in view(0).")
        last = table.game.seats(table.rules) - 1
        seat = table.seat if seat is None else whole_number(seat, "The seat", 0, last)
        return SeatView.of(table, seat, self._moves_seen(seat))

    def record(self) -> Record:
        """The match so far, as `sim.replay` and `sim.start` take it."""
        if self._head is None:
            raise InputError(
                "This match began from a position, which does not say how the cards were dealt, so it has no "
                "record. Start from a record or a seed to get one."
            )
        return deepcopy({**self._head, "rounds": self._rounds, "total": self.total})

    def copy(self) -> "Match":
        """A match that goes on apart from this one, with the same cards to come."""
        *finished, deal = self._rounds
        rounds = [*finished, deal | {"moves": list(deal["moves"])}]
        twin = Match(self._table.copy(), self._seed, self._head, rounds)
        twin._opening, twin._over = self._opening, self._over
        twin._lineups = {name: lineup for name, lineup in self._lineups.items() if not lineup.memories}
        return twin

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        table = self._table  # it holds compiled code, and views of its own array
        parts = (table.game, table.rules, table.states, table.key, table.number)
        return vars(self) | {"_table": parts, "_lineups": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        game, rules, states, key, number = state["_table"]
        vars(self).update(state, _table=Table(game, rules, np.array(states)))
        self._table.key, self._table.number = key, number

    def _moves_seen(self, seat: int | None) -> list[tuple[int, str]]:
        """This deal's moves as a seat saw them; with None, as the record has them."""
        table = Table(self._table.game, self._table.rules, self._opening.copy())
        notation, seen = table.game.notation, []
        for words in self._rounds[-1]["moves"]:
            before = table.copy()
            table.move(move := checked_move(table, words))
            told = words if seat is None else notation.witness(before.state, move, table.state, seat)
            seen.append((before.seat, told))
        return seen

    def _shown(self) -> tuple[str, list[Line]]:
        table = self._table
        views = [SeatView.of(table, seat) for seat in range(table.game.seats(table.rules))]
        if self._over:
            winners = " and ".join(f"side {side}" for side in self.winners or ())
            turn = f"Won by {winners}." if winners else "It was cut off."
        else:
            turn = f"Seat {table.seat} is to move."
        return f"{views[0]._heading} {turn}", [
            ("Total", spell_score(self.total)),
            *((f"Seat {view.seat}", " ".join(view.hand)) for view in views),
            ("Moves", spell_moves(self._moves_seen(None))),
            ("Now", "".join(view.situation for view in views)),
            ("Legal", spell_legal(self.legal_moves())),
        ]

    def __repr__(self) -> str:
        return as_text(*self._shown())

    def _repr_html_(self) -> str:
        return as_html(self._table.game.deck, *self._shown())


def deal_afresh(table: Table) -> Record:
    """Shuffle and begin the table's deal. Gives its entry in the record."""
    table.shuffle()
    table.start_deal()
    return write_deal(table) | {"moves": []}
