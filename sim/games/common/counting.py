"""What a player of either trick game can work out from the cards that have fallen."""

from ...cards.french import at_or_below
from ...kernel.bits import either, highest, only, unless
from ...kernel.jit import kernel
from .tricks import TrickView, next_seat, partner_is_winning, previous_seat


@kernel
def cards_out(view: TrickView, deck: int) -> int:
    """Return the cards that the other three seats hold."""
    return deck & ~(view.hand | view.played)


@kernel
def above(cards: int) -> int:
    """Return every card that is higher than all of these in its suit."""
    return ~at_or_below(cards)


@kernel
def outranking(cards: int) -> int:
    """Return what `above` does, but sooner, for cards of one suit that are compared only within that suit."""
    return -highest(cards | 1)


@kernel
def opposing_trumps(view: TrickView, out: int) -> int:
    """Return the trumps that an opponent may still hold."""
    return out & view.trumps & ~(view.lacks[next_seat(view)] & view.lacks[previous_seat(view)])


@kernel
def threats(view: TrickView, out: int) -> int:
    """Return what the next seat may put on this trick: the suit led if it can have any, else trumps."""
    possible = unless(view.place == 3, out & ~view.lacks[next_seat(view)])
    return either(possible & view.led, possible & view.trumps)


@kernel
def partner_holds_trick(view: TrickView, danger: int) -> int:
    """Return whether the partner is winning, and none of the dangerous cards would beat it."""
    return only(partner_is_winning(view), danger & view.beaters == 0)
