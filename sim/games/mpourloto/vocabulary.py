"""The words that a user's player of Mpourloto can use, besides those of every game."""

from ...cards import french
from ...cards.french import at_or_below
from ...kernel.bits import only
from ...kernel.jit import kernel
from ..common import vocabulary as _common
from ..common.tricks import next_seat, partner, partner_is_winning, previous_seat
from ..common.vocabulary import *
from ..common.words import wrapping
from . import notation
from .cards import (
    ACES,
    CLUBS,
    DECK,
    DIAMONDS,
    EIGHTS,
    HEARTS,
    JACKS,
    KINGS,
    NINES,
    QUEENS,
    SEVENS,
    SPADES,
    TENS,
    points,
)
from .heuristic import strongest as _strongest
from .heuristic import top_trumps
from .heuristic import weakest as _weakest
from .rules import ANY_TAKE, BIDDING, KEEP, PASS, PLAYING, SWAP, SWAPPING, receiver, take
from .state import View

__all__ = [
    "ACES",
    "ANY_TAKE",
    "BIDDING",
    "CLUBS",
    "DECK",
    "DIAMONDS",
    "EIGHTS",
    "HEARTS",
    "JACKS",
    "KEEP",
    "KINGS",
    "NINES",
    "PASS",
    "PLAYING",
    "QUEENS",
    "SEVENS",
    "SPADES",
    "SUITS",
    "SWAP",
    "SWAPPING",
    "TENS",
    "masters",
    "next_seat",
    "partner",
    "partner_is_winning",
    "points",
    "previous_seat",
    "read_cards",
    "receiver",
    "strongest",
    "suit_of",
    "take",
    "unseen",
    "weakest",
]
__all__ += _common.__all__


def read_cards(text: str) -> int:
    """The cards that a text names. Call it outside the player, to make a constant."""
    return notation.DECK.read(text)


SUITS = (CLUBS, DIAMONDS, HEARTS, SPADES)
suit_of, strongest, weakest = wrapping(french.suit_of), wrapping(_strongest), wrapping(_weakest)


@kernel
def unseen(view: View) -> int:
    """The cards that are neither in hand nor played."""
    return DECK & ~(view.hand | view.played)


@kernel
def masters(view: View) -> int:
    """The cards in hand that no unseen card of their own suit beats."""
    top, out = top_trumps(view), unseen(view)
    beaten = at_or_below(out & ~top) & ~top | at_or_below(out & top) | only(out & top, view.trumps & ~top)
    return view.hand & ~beaten
