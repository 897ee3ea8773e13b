"""A match that Python steps through. It keeps its history, and does no input or output."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import pairwise
from typing import Any

from ..core.events import DEAL_BEGAN, DEAL_SCORED, DEALT, MOVED, TURNED_UP, Event
from ..core.game import Game
from ..core.player import Lineup
from ..core.rules import Rules
from ..core.table import DealResult, Table, Trace
from ..errors import PlayerError
from ..kernel.rng import draw
from ..kernel.state import MAX_DEALS, State
from .faults import illegal_move
from .spec import Spec


@dataclass(slots=True)
class Ply:
    """One move, with the events that it caused. The move, its witnesses and `face_down` are as in `Event`."""

    seat: int
    stage: str  # the part of the deal that it belongs to, such as "Trick 3"
    move: int
    witnesses: tuple[int, ...] | None
    effects: Sequence[Event]
    face_down: int = 0

    @classmethod
    def of(cls, game: Game, before: State, move: int, after: State) -> "Ply":
        """Return the ply of a move between two plain states."""
        notation, view = game.notation, before.seen
        witnesses, effects = notation.witnesses(before, move, after), notation.events(before, move, after)
        return cls(view.seats[view.seat], notation.heading(view), move, witnesses, effects)

    def moved(self, game: Game) -> Event:
        """Return the event of the move itself."""
        cards = self.move & game.deck.mask
        return Event(MOVED, self.seat, cards, self.move, self.witnesses, face_down=self.face_down)

    def seen_by(self, game: Game, seat: int) -> "Ply":
        """Return the ply without the cards that this seat did not see."""
        effects = [event.seen_by(seat) for event in self.effects]
        moved = self if self.witnesses is None else self.moved(game).seen_by(seat)
        return Ply(self.seat, self.stage, moved.move, self.witnesses, effects, moved.face_down)


@dataclass(frozen=True)
class SeatPosition:
    """The position as one seat knows it, in values that JSON can hold."""

    seat: int
    deal: int  # counted from 1
    to_move: int | None  # None once the deal has ended
    hand: list[str]
    hand_sizes: list[int]  # by seat
    gone: list[str]  # the cards that lie face up on the table
    legal_moves: list[str]  # empty unless this seat is to move
    total: list[int]

    @classmethod
    def of(cls, table: Table, seat: int) -> "SeatPosition":
        game, to_move = table.game, table.seat if table.legal() else None
        state = game.plain_states.one(table.states)
        hands = dict(zip(table.seats_in_play, state.hands, strict=False))
        return cls(
            seat,
            state.seen.deal + 1,
            to_move,
            game.deck.names(table.hand_seen_by(seat)),
            [hands.get(other, 0).bit_count() for other in range(game.seats(table.rules))],
            game.deck.names(game.notation.gone(state.seen)),
            list(map(game.notation.write_move, table.choices())) if seat == to_move else [],
            table.total,
        )


@dataclass
class Deal:
    """One deal of a match. Its positions and events are worked out from its first state and its moves."""

    game: Game
    rules: Rules
    opening: bytes  # the state before the first move
    moves: list[int] = field(default_factory=list)
    result: DealResult | None = None  # None until the deal is finished
    known_trace: Trace | None = field(default=None, repr=False)  # spares a replay from making the moves twice

    def first_table(self) -> Table:
        """Return a new table that stands before the first move."""
        return Table(self.game, self.rules, self.opening)

    def trace(self) -> Trace:
        return self.known_trace or self.first_table().retrace(self.moves)

    def positions(self) -> Iterator[tuple[Table, int]]:
        """Yield a new table that stands before each move, with that move."""
        for state, move in zip(self.trace().states[:-1], self.moves, strict=True):
            yield Table(self.game, self.rules, state.tobytes()), move

    def decisions(self) -> Iterator[tuple[int, Table, int]]:
        """Yield the `positions` that had a choice, each after its move's number from 0."""
        return ((step, *one) for step, one in enumerate(self.positions()) if len(one[0].choices()) > 1)

    def plies(self, seat: int | None = None) -> list[Ply]:
        """Return each move as this seat saw it. With no seat, every card is shown."""
        steps = zip(pairwise(self.game.plain_states.each(self.trace().states)), self.moves, strict=True)
        plies = [Ply.of(self.game, before, move, after) for (before, after), move in steps]
        return plies if seat is None else [ply.seen_by(self.game, seat) for ply in plies]

    def _opening_events(self) -> Iterator[Event]:
        table, state = self.first_table(), self.game.plain_states.one(self.opening)
        view = state.seen
        yield Event(DEAL_BEGAN, view.dealer if view.dealer >= 0 else None, facts={"deal": view.deal + 1})
        for seat, hand in zip(table.seats_in_play, state.hands, strict=False):
            yield Event(DEALT, seat, hand, witnesses=(seat,) if table.hand_seen_by(seat) else ())
        if self.game.turned_pile is not None and not view.step:
            yield Event(TURNED_UP, cards=state.hands[self.game.turned_pile])

    def events(self, seat: int | None = None) -> Iterator[Event]:
        """Yield all that has happened in the deal, as this seat saw it. With no seat, every card is shown."""
        yield from (event.seen_by(seat) for event in self._opening_events())
        for ply in self.plies(seat):
            yield from (ply.moved(self.game), *ply.effects)
        if result := self.result:
            facts = {"score": [*result.score], "total": [*result.total], "winners": result.winners}
            yield Event(DEAL_SCORED, facts=facts)


class Match:
    """A match in progress: the `table` as it stands, and the `deals` that led to it.

    A deal is scored as soon as its last move is made. The next begins when the caller asks for it:

        while match.deal_on():
            match.move(match.ask(lineup))
    """

    def __init__(self, table: Table, seed: int, deals: list[Deal]) -> None:
        self.table, self.seed, self.deals = table, seed, deals
        self.game, self.rules = table.game, table.rules

    @classmethod
    def start(cls, table: Table, seed: int = 0, number: int = 0) -> "Match":
        """Start a match on this table. It gets the cards of the seed's match with this number."""
        table.start_match(seed, number)
        return cls(table, seed, [])

    @classmethod
    def from_position(cls, table: Table, seed: int = 0) -> "Match":
        """Go on from a copy of a table in mid-deal. The seed decides later cards, and the players' lots."""
        match = cls.start(table.copy(), seed)
        match.table.restore(table.states.tobytes())
        match.table.view.dice = draw(match.table.key, -1 - table.look().deal)
        match._open_deal()
        return match

    def copy(self) -> "Match":
        """Return a match that goes on apart from this one, with the same cards to come."""
        current = [replace(deal, moves=[*deal.moves]) for deal in self.deals[-1:]]
        return Match(self.table.copy(), self.seed, self.deals[:-1] + current)

    @property
    def is_in_deal(self) -> bool:
        """Whether a seat is to move."""
        return bool(self.deals) and self.deals[-1].result is None

    @property
    def is_over(self) -> bool:
        """Whether the match has been won, or cut off at the most deals that it may have."""
        return bool(self.deals) and not self.is_in_deal and not self.table.goes_on

    def deal(self, lay_out: Callable[[Table], None] = Table.shuffle) -> None:
        """Begin the next deal. `lay_out` puts its cards into the table's piles."""
        if self.deals:
            self.deals[-1].known_trace = None
            self.table.next_deal()
        lay_out(self.table)
        self.table.start_deal()
        self._open_deal()

    def deal_on(self, most_deals: int = MAX_DEALS) -> bool:
        """Begin the next deal if one is due and within `most_deals`. Return whether a seat is to move."""
        if not self.is_in_deal and len(self.deals) < most_deals and not self.is_over:
            self.deal()
        return self.is_in_deal

    def _open_deal(self) -> None:
        self.table.legal()  # which shows the first seat its hand
        self.deals.append(Deal(self.game, self.rules, self.table.states.tobytes()))

    def _add_moves(self, moves: Sequence[int], trace: Trace | None = None) -> None:
        deal = self.deals[-1]
        deal.known_trace = None if deal.moves else trace
        deal.moves += moves
        if not (self.table.legal() or deal.result):
            self.table.settle()
            deal.result = self.table.result()

    def move(self, move: int) -> None:
        """Make a legal move, such as one from `ask` or `checked_move`."""
        self.table.move(move)
        self._add_moves([move])

    def follow(self, moves: Sequence[int]) -> None:
        """Make these moves of the current deal, and stop before the first that is illegal."""
        trace = self.table.retrace(moves)
        self._add_moves(moves[: len(trace.states) - 1], trace)

    def ask(self, lineup: Lineup) -> int:
        """Return the move that the player of the seat to move wants. Raise PlayerError if it is illegal."""
        if not self.table.allows(move := self.table.ask(lineup)):
            raise self._fault(lineup)
        return move

    def play_deal(self, lineup: Lineup) -> None:
        """Let the players finish the current deal, in one call of the kernel."""
        self._add_moves(self.table.play(lineup))
        if self.is_in_deal:
            raise self._fault(lineup)

    def _fault(self, lineup: Lineup) -> PlayerError:
        spec = Spec(self.game, self.rules, tuple(lineup.players), self.seed)
        return illegal_move(spec, self.table.states, lineup, self.table.number)

    def undo(self, seat: int) -> int | None:
        """Take back the seat's last free choice and all that followed it. Return that move, if any."""
        for number, deal in reversed(list(enumerate(self.deals))):
            turns = enumerate(deal.trace().turns())
            if steps := [step for step, (mover, choices) in turns if mover == seat and len(choices) > 1]:
                self.table.restore(deal.opening)
                self.deals[number:] = [Deal(self.game, self.rules, deal.opening)]
                self.follow(deal.moves[: steps[-1]])
                return deal.moves[steps[-1]]
        return None

    def remind(self, lineup: Lineup, absent: int) -> None:
        """Rebuild the Python players' memories of this deal, after an `undo` or when a match is resumed.

        They are asked again at each of the deal's moves, except those of the `absent` seat.
        """
        if not (lineup.memories and self.is_in_deal):
            return
        for memories in lineup.memories:
            memories.tables.clear()
        table, now = self.table, self.table.states.tobytes()
        try:
            for before, _ in self.deals[-1].positions():
                if before.seat != absent:
                    table.restore(before.states.tobytes())  # memories are kept by the state's address
                    table.ask(lineup)
        finally:
            table.restore(now)

    def position(self, seat: int) -> SeatPosition:
        return SeatPosition.of(self.table, seat)

    def events(self, seat: int | None = None) -> Iterator[Event]:
        """Yield all that has happened, as this seat saw it. With no seat, every card is shown."""
        for deal in self.deals:
            yield from deal.events(seat)

    def as_dict(self, seat: int) -> dict[str, Any]:
        """Return the position and the events for JSON, without any card that this seat has not seen."""
        events = [_as_dict(self.game, event) for event in self.events(seat)]
        return {"position": asdict(self.position(seat)), "events": events}


def _as_dict(game: Game, event: Event) -> dict[str, Any]:
    move = {"move": game.notation.write_move(event.move).strip()} if event.kind == MOVED else {}
    cards = {"cards": game.deck.names(event.cards), "face_down": event.face_down}
    return {"kind": event.kind, "seat": event.seat, **cards, **move, **event.facts}
