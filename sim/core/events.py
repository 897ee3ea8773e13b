"""What happens in a match, as data. `sim.notation.narration` puts it into words."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

# The kinds of event that every game has.
DEAL_BEGAN = "deal_began"  # `seat` is the dealer, if there is one
DEALT = "dealt"
TURNED_UP = "turned_up"
MOVED = "moved"
DEAL_SCORED = "deal_scored"
# The kinds that several games share. A game's notation may add its own.
TRICK_WON = "trick_won"
RECEIVED = "received"  # cards came into a seat's hand after the deal began

SeatNames: TypeAlias = Mapping[Any, str]  # what to call the seats, such as {0: "South"}
BY_NUMBER: SeatNames = MappingProxyType({})


class Event(NamedTuple):
    """One thing that happened. Only its cards can be secret: every seat may know the rest."""

    kind: str
    seat: int | None = None  # the seat at the table that it is about
    cards: int = 0
    move: int = 0  # for MOVED: the move, which includes the cards
    witnesses: tuple[int, ...] | None = None  # the seats that see the cards, or None if all do
    facts: Mapping[str, Any] = MappingProxyType({})  # any other details, as values that JSON can hold
    face_down: int = 0  # how many cards `seen_by` took out

    def seen_by(self, seat: int | None) -> "Event":
        """Return the event without the cards that this seat did not see. The seat None sees them all."""
        if seat is None or self.witnesses is None or seat in self.witnesses:
            return self
        return self._replace(cards=0, move=self.move & ~self.cards, face_down=self.cards.bit_count())


def seat_name(seat: int | None, names: SeatNames) -> str:
    """Return what to call a seat in the middle of a sentence."""
    return names.get(seat, f"seat {seat}")
