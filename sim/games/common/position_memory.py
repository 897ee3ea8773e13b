"""Positions from memory in a game for four, where the played cards that are forgotten must be sampled."""

from collections.abc import Collection

import numpy as np

from ...cards.deck import singly, union
from ...core.keys import refusal
from ...errors import InputError, keyed, located
from ...search.memory import MEMORY, PLAYED, WON
from ...text.wording import counted
from .position_builder import PositionBuilder


class MemoryBuilder(PositionBuilder):
    def is_mid_deal(self) -> bool:
        # A hand that is just one card short is likelier mistyped than played from.
        return self.game.turned_pile is None and self.hand.bit_count() < min(self.game.hand_sizes) - 1

    def read_past(self, on_table: int, *preferred: int) -> None:
        """Read `gone`, the cards remembered from before those on the table, and who `played` which."""
        deck, self.played, placed = self.deck, [0] * 4, self.hand | on_table
        with keyed("played"), located("played"):
            for seat, text in self.entries.by_seat("played", "1=AS").items():
                cards = deck.choose(deck.wanted(text), ~self.hand, ~placed, *preferred) & ~on_table
                self.check_unseen(cards, {"in your hand": self.hand, "another seat's": union(self.played)})
                self.played[self.place_of(seat)] = cards = deck.gather(singly(cards), placed)
                placed |= cards
        cards = self.entries.cards("gone", ~self.hand, ~placed, *preferred)
        with keyed("gone"), located("gone"):
            self.check_unseen(cards, {"in your hand": self.hand})
        # Of two jokers, one on the table and one in 'gone' may be the same.
        others = deck.tidy(cards) & ~deck.tidy(placed ^ self.hand)
        self.gone = union(self.played) | deck.gather(singly(deck.tidy(others)), placed)

    def remember(self, on_table: int, held: list[int], shed: list[int], lacks: list[int]) -> None:
        """Fill the memory, given how many cards each seat holds and has shed before those on the table."""
        if self.gone.bit_count() > sum(shed):
            raise refusal(
                "gone",
                f"{counted(self.gone.bit_count(), 'card')} cannot be gone: by the cards in the hands, only "
                f"{sum(shed)} went before those on the table.",
            )
        for seat, cards, size in zip(self.view.seats, self.played, shed, strict=True):
            if cards.bit_count() > size:
                most = counted(size, "card")
                raise refusal("played", f"Seat {seat} has played only {most} before those on the table.")
        self.position.memory = np.zeros(1, MEMORY)
        self.memory = memory = self.position.memory.view(np.recarray)[0]
        memory.movable, memory.gone = self.cards_in_play & ~(self.hand | on_table), self.gone | on_table
        memory.points[:] = -1
        memory.may[:PLAYED] = [~(cards | self.gone) for cards in lacks]
        memory.may[PLAYED:WON] = [~(union(self.played) ^ cards) for cards in self.played]
        left = singly(memory.movable & ~self.gone) + singly(self.gone)
        for pile, size in enumerate(held + shed):
            if pile != self.place_of(self.seat):
                memory.piles[pile], left = union(left[:size]), left[size:]
        self.forgotten = sum(shed) - self.gone.bit_count()
        if self.forgotten:
            self.assume(f"the other {counted(self.forgotten, 'played card')} may be any that fit")

    def restrict(self, cards: int, places: Collection[int]) -> None:
        """Note that these cards were in the hands at these places, whether they are played by now or not."""
        for place, seat in enumerate(self.view.seats):
            if place not in places:
                if stray := cards & (self.view.played_by[place] | self.hand * (seat == self.seat)):
                    raise InputError(f"Seat {seat} cannot have had {self.deck.write(stray)}.")
                if self.from_memory:
                    self.memory.may[[place, PLAYED + place]] &= ~cards
