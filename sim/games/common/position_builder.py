"""Building a `Position` from typed keys. The real rules run the deal; a hidden hand holds whatever it plays.

Each game's `positions.py` has a `Builder`, which the two readers in `sim.notation.positions` drive.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, TypeAlias

from ...cards.deck import singly
from ...core.game import Game
from ...core.keys import Entries, Key, TypedMove, refusal
from ...core.position import Position
from ...core.rules import Rules
from ...core.table import Table, checked_move
from ...errors import InputError, keyed, located

MAX_MOVES = 1000

Plies: TypeAlias = Sequence[tuple[Table, int]]  # each move, with the table as it stood before it


class PositionBuilder:
    KEYS: ClassVar[tuple[Key, ...]] = ()  # the game's own, for both ways of typing
    MEMORY_KEYS: ClassVar[tuple[Key, ...]] = ()  # those that only a position from memory has
    LAST_DEAL_KEYS: ClassVar[tuple[str, ...]] = ()  # those that say what the deal before has left to this one
    DEFAULT_SEAT: ClassVar[int] = 0
    STANDALONE_MOVE: ClassVar[re.Pattern[str]] = re.compile(r"\b(pass|p)\b", re.IGNORECASE)  # needs no comma

    def __init__(self, game: Game, rules: Rules, given: Mapping[str, Any]) -> None:
        self.game, self.rules, self.deck = game, rules, game.deck
        self.entries = entries = Entries(given, game.deck, game.seats(rules))
        self.seat, self.hand = entries.seat("seat", self.DEFAULT_SEAT), entries.cards("hand")
        self.moves = [one for item in entries.moves(self.STANDALONE_MOVE) for one in self.split(item)]
        if len(self.moves) > MAX_MOVES:
            raise InputError(f"No deal has more than {MAX_MOVES:,} moves. Give only the deal in play.")
        recalled = [key.name for key in self.MEMORY_KEYS if entries.get(key.name, False) is not False]
        if recalled and self.moves:
            raise refusal(
                recalled[0], f"The moves already say what '{recalled[0]}' is. Keep one or the other."
            )
        if not self.hand:
            raise refusal("hand", "A position needs the 'hand'.")
        self.from_memory = bool(recalled) or (not self.moves and self.is_mid_deal())
        self.table = Table(game, rules)
        self.state, self.view, self.position = self.table.state, self.table.view, Position(self.table)
        self.table.start_match()
        # One deal by the rules shows which cards are in play, and how many each pile gets.
        sample = self.table.copy()
        sample.shuffle()
        sample.start_deal()
        self.dealt: list[int] = game.notation.piles(sample.state)
        self.cards_in_play = self.deck.gather(card for pile in self.dealt for card in singly(pile))
        with keyed("hand"):
            self.check_unseen(self.hand, {})

    @classmethod
    def enter_last_deal(cls, table: Table, given: Mapping[str, Any]) -> None:
        """Put what the `LAST_DEAL_KEYS` say into a table whose cards are still to be dealt."""

    # What a game supplies for both ways of typing.

    def is_mid_deal(self) -> bool:
        """Return whether a position with neither moves nor `MEMORY_KEYS` is from memory all the same."""
        return False

    def finish(self) -> None:
        """Refuse a finished table that cannot be, and note what else was assumed."""

    @classmethod
    def check_later_deal(cls, table: Table) -> None:
        """Refuse a table that lacks what every deal after a match's first has."""

    def other_readings(self) -> Iterable["PositionBuilder"]:
        """Return a builder for each value that omitted keys may have. A proof must hold under all."""
        return ()

    # What a game supplies for a position from the moves.

    def split(self, item: TypedMove) -> list[TypedMove]:
        """Return the moves in one item of the list."""
        return [item]

    def whole_hand(self) -> int:
        """Return the hand, with the cards that the seat has played if they were left out."""
        return self.hand

    def open_deal(self) -> None:
        """Start the deal, and bring it to the first of the moves."""
        raise NotImplementedError

    def prepare(self, move: TypedMove) -> str:
        """Arrange the hidden piles to allow a move, if they can. Return the move as a record writes it."""
        raise NotImplementedError

    def foresee(self, move: int, following: TypedMove) -> None:
        """Arrange the hidden piles before a legal move, where only the following move shows how they lay."""

    @classmethod
    def passing_move(cls, table: Table) -> str:
        """Return the pass of the seat to move, if a later seat's move may stand for it."""
        return ""

    def needs_more_passes(self, move: TypedMove) -> bool:
        """Return whether the seat to move can make this move only if the turn goes round once more."""
        return False

    def default_move(self) -> str:
        """Return the move to assume for another seat after the last one given, if there is one."""
        return self.passing_move(self.table) if not self.moves or self.moves[-1].seat is not None else ""

    # What a game supplies for a position from memory.

    def lay_table(self) -> None:
        """Set the view as far as it is known, and the position's `memory` if the rest must be sampled."""
        raise NotImplementedError

    def other_tables(self) -> list[Table] | None:
        """Return tables that, with this one, stand for all that fit in a proof; None if too many do."""
        return []

    # What a game supplies so that `tefuda games --check` can type its real positions.

    @classmethod
    def keys_from_moves(cls, table: Table, plies: Plies) -> dict[str, Any]:
        """Return what the seat to move would type in a first deal, after these moves."""
        moves = [f"{before.seat}: {table.game.notation.write_move(move)}" for before, move in plies]
        return {"seat": table.seat, "hand": table.game.deck.write(table.look().hand), "moves": moves}

    @classmethod
    def keys_from_memory(cls, table: Table) -> dict[str, Any]:
        """Return all that the seat to move could type from memory, or nothing where that cannot be done."""
        return {}

    # Tools for those.

    def assume(self, words: str) -> None:
        self.position.assumed += (words,)

    def play(self, text: str) -> None:
        self.table.move(checked_move(self.table, text))

    def place_of(self, seat: int) -> int:
        """Return a seat's number among those in play."""
        if seat not in (seats := self.view.seats.tolist()):
            raise InputError(f"Seat {seat} sits this deal out. Check the 'dealer'.")
        return seats.index(seat)

    @classmethod
    def pass_round(cls, table: Table) -> Iterator[tuple[str, ...]]:
        """Take the table to each turn that passes alone can reach, and there yield the passes so far."""
        passes: tuple[str, ...] = ()
        yield passes
        while passing := cls.passing_move(table):
            table.move(checked_move(table, passing))
            yield (passes := (*passes, passing))

    def _pass_to(self, move: TypedMove) -> None:
        """Make the fewest passes that bring the turn to the seat that a move names."""
        first, no_way = self.table.seat, ""
        for passes in self.pass_round(self.table):
            if move.seat is None or (move.seat == self.table.seat and not self.needs_more_passes(move)):
                return
            no_way = ", and no passes bring the turn to it" * bool(passes)
        raise InputError(f"It is seat {first}'s turn, not seat {move.seat}'s{no_way}.")

    def follow_moves(self) -> None:
        """Start the deal afresh, and make the typed moves."""
        self.position.assumed = ()
        self.open_deal()
        for number, (move, following) in enumerate(zip(self.moves, [*self.moves[1:], None], strict=False), 1):
            with keyed("moves"), located(f"move {number}"):
                self._pass_to(move)
                made = checked_move(self.table, self.prepare(move))
            if following:
                with keyed("moves"), located(f"move {number + 1}"):
                    self.foresee(made, following)
            self.table.move(made)

    def cards_played(self) -> int:
        """Return what the seat has played, by following the moves with its hand as hidden as the others."""
        if not self.moves:
            return 0
        hand, self.hand = self.hand, 0
        self.follow_moves()
        self.hand = hand
        return int(self.view.played_by[self.place_of(self.seat)])

    def check_size(self, *sizes: int) -> None:
        """Refuse a hand of any other size, unless it is hidden."""
        if (size := self.hand.bit_count()) not in (0, *sizes):
            played = " with those that it has played" if self.moves else ""
            may_be_late = self.MEMORY_KEYS and not (self.moves or self.from_memory) and size < max(sizes)
            hint = " Later in a deal, say what has 'gone', or how the table lies." if may_be_late else ""
            wanted = " or ".join(map(str, sizes))
            raise refusal("hand", f"The hand has {size} cards{played}, but must have {wanted}.{hint}")

    def check_unseen(self, cards: int, places: Mapping[str, int]) -> None:
        """Refuse cards of which every copy in play is already in one of the named places."""
        names = self.deck.names
        for name in names(cards):
            found = [place for place, pile in places.items() for _ in range(names(pile).count(name))]
            copies = (self.cards_in_play & self.deck.group(name)).bit_count()
            if names(cards).count(name) > copies:
                raise InputError(f"These rules deal {f'only {copies}' if copies else 'no'} {name}.")
            if len(found) + names(cards).count(name) > copies:
                raise InputError(f"{name} is already {' and '.join(dict.fromkeys(found))}.")
