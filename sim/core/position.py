"""A deal as one seat has followed it. The real rules run it, and a hidden hand holds whatever it plays.

Each game's `positions` module has a `Reader`, which knows that game's keys.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from ..errors import InputError, keyed, located
from ..text.values import whole_number
from ..text.wording import counted
from .game import Game
from .rules import Rules
from .table import Table, checked_move, new_states
from .typed import TypedMove, by_seat, split_items, texts_of, typed_moves

MAX_MOVES = 1000


@dataclass(frozen=True)
class Key:
    """A key of a typed position. It is a flag of `tefuda advise` too."""

    name: str
    form: str  # of its value, such as "CARDS"; none for a switch
    about: str
    aliases: tuple[str, ...] = ()
    repeatable: bool = False


SCORE = Key("score", "A,B,...", "each side's total before this deal")
COMMON_KEYS = (
    Key("hand", "CARDS", "your cards, with or without those that you have played"),
    Key("moves", "A,B", "every move of the deal so far, with commas between"),
    Key("seat", "N", "your seat"),
    SCORE,
    Key("deals_left", "N", "deals after this one, where a match has a fixed number"),
)
DEALER = Key("dealer", "N", "the dealer's seat")
LEADER = Key("leader", "N", "the seat that leads first")


class PositionReader:
    KEYS: ClassVar[tuple[Key, ...]] = ()  # besides the common ones
    USUAL_SEAT: ClassVar[int] = 0
    OWN_MOVE: ClassVar[re.Pattern[str]] = re.compile(r"\b(pass|p)\b", re.IGNORECASE)  # needs no comma

    memory: np.ndarray | None = None  # of a position in which some of the past is left out
    knows_standing = True  # whether the notation's `standing` is known, and not made up
    stage = ""  # in place of the notation's `heading`, if that is not known

    def __init__(self, game: Game, rules: Rules, entries: Mapping[str, Any]) -> None:
        self.entries, self.deck, self.seats = entries, game.deck, game.seats(rules)
        self.seat, self.hand = self.seat_at("seat", self.USUAL_SEAT), self.cards("hand")
        with keyed("moves"):
            typed = typed_moves(entries.get("moves", []), self.OWN_MOVE)
            self.moves = [one for seen in typed for one in self.split(seen)]
        if len(self.moves) > MAX_MOVES:
            raise InputError(f"No deal has more than {MAX_MOVES:,} moves. Give only the deal in play.")
        self.table = Table(game, rules, new_states(game, rules))
        self.state, self.view = self.table.state, self.table.view
        self.assumed: list[str] = []

    def seat_at(self, key: str, otherwise: int) -> int:
        with keyed(key):
            return whole_number(self.entries.get(key, otherwise), f"The {key}", 0, self.seats - 1)

    def items(self, key: str) -> list[str]:
        with keyed(key):
            return split_items(self.entries.get(key, []), key)

    def text(self, key: str) -> str:
        with keyed(key):
            return " ".join(texts_of(self.entries.get(key, []), key))

    def by_seat(self, key: str, example: str) -> dict[int, str]:
        found: dict[int, str] = {}
        with keyed(key):
            for word, text in by_seat(self.entries.get(key, []), key, example):
                seat = whole_number(word, f"A seat in '{key}'", 0, self.seats - 1)
                found[seat] = f"{found.get(seat, '')} {text}".strip()
        return found

    def cards(self, key: str, size: int | None = None, likes: tuple[int, ...] = ()) -> int:
        """Any rank that is typed alone gets a suit by the `likes`."""
        with keyed(key):
            with located(key):
                cards = self.deck.choose(self.deck.wanted(self.text(key)), *likes)
            if key in self.entries and size is not None and size != cards.bit_count():
                raise InputError(f"'{key}' must have {counted(size, 'card')}, not {cards.bit_count()}.")
        return cards

    @keyed("hand")
    def check_size(self, *sizes: int) -> None:
        if self.hand.bit_count() not in sizes:
            played = " with those that it has played" if self.moves else ""
            wanted = " or ".join(map(str, sizes))
            is_short = (
                self.table.game.snapshot_reader and not self.moves and self.hand.bit_count() < max(sizes)
            )
            later = " Later in a deal, say what has 'gone', or how the table lies." if is_short else ""
            raise InputError(
                f"The hand has {self.hand.bit_count()} cards{played}, but must have {wanted}.{later}"
            )

    def check_unseen(self, cards: int, beside: Mapping[str, int]) -> None:
        """Refuse cards of which every copy is already in one of the named places."""
        for card in self.deck.sequence(self.deck.names(cards)):
            name = self.deck.name(card)
            places = [
                where for where, pile in beside.items() for _ in range(self.deck.names(pile).count(name))
            ]
            if len(places) + self.deck.names(cards).count(name) > self.deck.all_names.count(name):
                raise InputError(f"{name} is already {' and '.join(dict.fromkeys(places))}.")

    def split(self, seen: TypedMove) -> list[TypedMove]:
        """The moves in one item of the list."""
        return [seen]

    def set_up(self) -> None:
        """Start the deal."""
        raise NotImplementedError

    def prepare(self, seen: TypedMove, following: TypedMove | None) -> str:
        """Let the hidden piles allow a move, if they can. Give the move as a record has it."""
        raise NotImplementedError

    def usual_move(self) -> str:
        """The move to assume for another seat when no moves are given, if there is one."""
        return ""

    def whole_hand(self) -> int:
        """The hand, with the cards that the seat has played if they were left out."""
        return self.hand

    def other_readings(self) -> list[dict[str, Any]]:
        """Keys that were left out, with each value that they may have. A proof must hold under all."""
        return []

    def check_end(self) -> None:
        """Refuse a position that the moves have left incomplete."""

    def run(self) -> None:
        self.assumed.clear()
        self.table.start_match()
        self.set_up()
        for number, (seen, following) in enumerate(zip(self.moves, [*self.moves[1:], None], strict=False), 1):
            with keyed("moves"), located(f"move {number}"):
                if seen.seat not in (None, self.table.seat):
                    raise InputError(f"It is seat {self.table.seat}'s turn, not seat {seen.seat}'s.")
                self.table.move(checked_move(self.table, self.prepare(seen, following)))

    def cards_played(self) -> int:
        """The seat's own, found by a run in which its hand is as hidden as the others."""
        seat, hand = self.seat, self.hand
        self.hand = 0
        self.run()
        self.hand = hand
        return int(self.view.played_by[self.view.seats.tolist().index(seat)])

    def follow(self) -> Table:
        """The table at the seat's turn. Only its view means anything."""
        if not self.hand:
            raise InputError("A position needs the 'hand'.")
        self.hand = self.whole_hand()
        self.run()
        while self.table.seat != self.seat and (usual := self.usual_move()):
            self.assumed.append(f"seat {self.table.seat} said '{usual}'")
            self.table.move(checked_move(self.table, usual))
        self.check_end()
        if self.table.seat != self.seat:
            raise InputError(
                f"It is seat {self.table.seat}'s turn, and the hand is seat {self.seat}'s. Add the moves up "
                "to your turn, or give your 'seat'."
            )
        return self.table
