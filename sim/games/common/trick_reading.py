"""What a seat of a trick game can tell about two of its cards, from its view and from the rollouts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...cards.deck import singly, union
from ...cards.french import suit_of
from ...core.reasons import CERTAIN, Change, Contrast
from ...kernel.bits import count
from .tricks import next_seat, partner, partner_is_winning, previous_seat


@dataclass(frozen=True)
class TrickReading:
    """A decision between two cards, read as a player at the table would read it."""

    contrast: Contrast[Any]
    deck: int
    beaters_of: Callable[[Any, int], int]
    worth: Callable[[int], int]  # what some cards count
    prizes: int  # the cards that are worth fighting for
    shown: tuple[int, ...] = (0, 0, 0, 0)  # the cards that each seat is known to have held
    taker: int = -1

    @property
    def view(self) -> Any:
        return self.contrast.view

    @cached_property
    def out(self) -> int:
        """The cards that the others may hold. From memory, some of them may have been played."""
        return self.deck & ~(self.view.hand | self.view.played)

    @property
    def forgotten(self) -> int:
        """How many played cards are forgotten."""
        return count(self.out) - (3 * count(self.view.hand) - self.view.place)

    @property
    def is_counted(self) -> bool:
        return not self.forgotten

    @property
    def opponents(self) -> list[int]:
        return [next_seat(self.view), previous_seat(self.view)]

    def may_hold(self, *seats: int) -> int:
        """Return the cards that any of these seats may hold."""
        return union(
            self.out & ~self.view.lacks[seat] & ~(union(self.shown) & ~self.shown[seat]) for seat in seats
        )

    @cached_property
    def still_to_come(self) -> int:
        """The cards that an opponent may yet play to this trick."""
        return self.may_hold(*self.opponents[: (4 - self.view.place) // 2])

    def beaters(self, card: int) -> int:
        return int(self.beaters_of(self.view, card))

    def above(self, card: int) -> int:
        """Return the higher cards of a card's suit that are still out."""
        return self.beaters(card) & suit_of(card) & self.out

    def highest(self, cards: int) -> int:
        """Return the highest of some cards of one suit."""
        return next((card for card in singly(cards) if not self.beaters(card) & cards), 0)

    def outranks(self, card: int, other: int) -> bool:
        return bool(card & suit_of(other) & self.beaters(other))

    def is_stronger(self, card: int, other: int) -> bool:
        """Return whether a card outranks another of its suit, and also one that is still out between them."""
        return self.outranks(card, other) and self.above(card) != self.above(other)

    def leads_trick(self, card: int) -> bool:
        """Return whether a card would be the best in the trick so far."""
        return bool(card & self.view.beaters)

    def is_sure(self, card: int) -> bool:
        """Return whether the seat's side is sure to win the trick after a card."""
        if self.leads_trick(card):
            return not self.beaters(card) & self.still_to_come
        return partner_is_winning(self.view) and not self.view.beaters & self.still_to_come

    def is_lost(self, card: int) -> bool:
        view = self.view
        has_help = view.place < 2 and view.beaters & self.may_hold(partner(view))
        return not (self.leads_trick(card) or partner_is_winning(view) or has_help)

    @cached_property
    def wins(self) -> Change:
        """How often the seat's side wins the trick."""
        *shares, gain = self.contrast.effect("takes_trick")
        better, worse = (
            1 if self.is_sure(card) else 0 if self.is_lost(card) else share
            for card, share in zip((self.contrast.better, self.contrast.worse), shares, strict=True)
        )
        return Change(better, worse, gain)

    def held_by(self, effect: str, card: int, *seats: int) -> Change:
        """Return how often some seats hold a card."""
        others = {*range(4)} - {self.view.seat, *seats}
        is_known = card & union(self.shown[seat] for seat in seats) or (
            self.is_counted and not card & self.may_hold(*others)
        )
        return CERTAIN if is_known else self.contrast.effect(effect, card)

    def comes_home(self, card: int) -> Change:
        """Return how often a card ends in the side's tricks."""
        return self.contrast.effect("our_tricks", card)
