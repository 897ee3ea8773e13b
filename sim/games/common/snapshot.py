"""A position of a game for four, from memory: the table as it lies, and what is remembered of the past."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np

from ...cards.deck import singly, union
from ...core.position import Key, PositionReader
from ...core.table import Table
from ...errors import InputError, keyed, located
from ...search.memory import IN_POINTS, MEMORY, PLAYED, WON
from ...text.wording import counted

GONE = Key("gone", "CARDS", "cards that you remember as played")
PLAYED_BY = Key("played", "SEAT=CARDS", "cards that you remember a seat playing", repeatable=True)
A_SLIP = 1  # a hand that is only so many cards short is likelier mistyped than played from


class Snapshot(PositionReader):
    """Sets the view as far as it is known, and the `memory`, from which the rest is sampled."""

    OWN_KEYS: ClassVar[tuple[Key, ...]] = ()  # any one of which makes a position a snapshot

    @classmethod
    def takes_over(cls, reader: PositionReader) -> bool:
        """Whether the position is for this reader, and not for the one that follows the moves."""
        given = [key.name for key in cls.OWN_KEYS if reader.entries.get(key.name) not in (None, False)]
        if given and reader.moves:
            with keyed(given[0]):
                raise InputError(f"The moves already say what '{given[0]}' is. Keep one or the other.")
        is_short = reader.hand.bit_count() < min(reader.table.game.hand_sizes) - A_SLIP
        return bool(given) or (is_short and not reader.moves and reader.table.game.turned_pile is None)

    def place_of(self, seat: int) -> int:
        """Among the four in play."""
        if seat not in (seats := self.view.seats.tolist()):
            raise InputError(f"Seat {seat} sits this deal out. Check the 'dealer'.")
        return seats.index(seat)

    def read_past(self, on_table: int) -> tuple[int, list[int]]:
        """The cards that are remembered as played before those on the table; and those of each seat."""
        deck, played = self.deck, [0] * 4
        with keyed("played"), located("played"):
            for seat, text in self.by_seat("played", "1=AS").items():
                cards = self.choose(deck.wanted(text), self.hand | on_table | union(played)) & ~on_table
                self.check_unseen(cards, {"in your hand": self.hand, "another seat's": union(played)})
                played[self.place_of(seat)] = deck.gather(singly(cards), self.hand | on_table | union(played))
        with keyed("gone"), located("gone"):
            cards = self.choose(deck.wanted(self.text("gone")), self.hand | on_table | union(played))
            self.check_unseen(cards, {"in your hand": self.hand})
            # Of two jokers, one on the table and one in 'gone' may be the same.
            also = deck.tidy(cards) & ~deck.tidy(on_table | union(played))
        return union(played) | deck.gather(
            singly(deck.tidy(also)), self.hand | on_table | union(played)
        ), played

    def choose(self, wanted: list[int], taken: int) -> int:
        return self.deck.choose(wanted, ~taken)

    def remember(self, on_table: int, gone: int, played: list[int], sizes: list[int], may: list[int]) -> None:
        """`sizes` and `may` are by pile: how many cards each seat holds, and how many it played before."""
        view, deck, own = self.view, self.deck, self.place_of(self.seat)
        past = sum(sizes[PLAYED:])
        if gone.bit_count() > past:
            with keyed("gone"):
                raise InputError(
                    f"{counted(gone.bit_count(), 'card')} cannot be gone: by the cards in the hands, only "
                    f"{past} went before those on the table."
                )
        for place, cards in enumerate(played):
            if cards.bit_count() > sizes[PLAYED + place]:
                with keyed("played"):
                    size = counted(sizes[PLAYED + place], "card")
                    raise InputError(
                        f"Seat {view.seats[place]} has played only {size} before those on the table."
                    )
        self.memory = np.zeros(1, MEMORY)
        memory = self.memory.view(np.recarray)[0]
        memory.movable, memory.gone = deck.mask & ~(self.hand | on_table), gone | on_table
        memory.points[:] = -1
        left = singly(memory.movable & ~gone) + singly(gone)
        for pile in range(WON):
            number = sizes[pile] * (pile != own)
            memory.piles[pile], left = union(left[:number]), left[number:]
            barred = union(played) ^ played[pile - PLAYED] if pile >= PLAYED else gone
            memory.may[pile] = may[pile] & ~barred
        self.forgotten = past - gone.bit_count()
        if self.forgotten:
            self.assumed.append(f"the other {counted(self.forgotten, 'played card')} may be any that fit")

    def keep_with(self, place: int, cards: int) -> None:
        """Note that a seat had these cards, whether it has played them since or not."""
        assert self.memory is not None
        for pile in range(WON):
            self.memory["may"][0, pile] &= ~cards if pile % PLAYED != place else -1

    def why_misfit(self, kind: int) -> InputError:
        given: Mapping[str, Any] = self.entries
        if kind == IN_POINTS:
            error = InputError(
                "No way that the tricks may have gone gives the points in 'won'. Check them against 'gone' "
                "and the hand, and leave out the trick on the table."
            )
            error.key = "won"
            return error
        keys = [
            f"'{key}'"
            for key in ("void", "trick", "melds", "turned", "played", "gave", "got")
            if key in given
        ]
        causes = " and ".join(keys) or "that no seat has shown a meld"
        return InputError(
            f"No dealing of the unseen cards fits {causes}. Check that against the other cards."
        )

    def other_tables(self) -> list[Table] | None:
        """Once the table is one that fits: others, such that a proof for all these holds for all that fit.

        None if there are too many.
        """
        return None
