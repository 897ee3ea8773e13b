"""The words that a user's player of Kakeya Toranpu can use, besides those of every game."""

from ...cards import french
from ...cards.french import at_or_below, suit_number
from ...kernel.jit import kernel
from ..common import vocabulary as _common
from ..common.tricks import next_seat, partner, partner_is_winning, previous_seat
from ..common.vocabulary import *
from ..common.words import wrapping
from . import notation
from .rules import (
    ACES,
    ANY_TRUMP,
    CLUBS,
    DECK,
    DIAMONDS,
    FACES,
    HEARTS,
    JACKS,
    KINGS,
    LEAD,
    PARTNER,
    QUEENS,
    SPADES,
    TRUMP_CLUBS,
)
from .state import View

__all__ = [
    "ACES",
    "ANY_TRUMP",
    "CLUBS",
    "DECK",
    "DIAMONDS",
    "FACES",
    "HEARTS",
    "JACKS",
    "KINGS",
    "LEAD",
    "PARTNER",
    "QUEENS",
    "SPADES",
    "SUITS",
    "masters",
    "next_seat",
    "partner",
    "partner_is_winning",
    "previous_seat",
    "read_cards",
    "suit_of",
    "trump",
    "unseen",
]
__all__ += _common.__all__


def read_cards(text: str) -> int:
    """The cards that a text names. Call it outside the player, to make a constant."""
    return notation.DECK.read(text)


SUITS = (CLUBS, DIAMONDS, HEARTS, SPADES)
suit_of = wrapping(french.suit_of)


@kernel
def trump(suit: int) -> int:
    """The move that names this suit, or this card's, as trumps."""
    return TRUMP_CLUBS << suit_number(suit)


@kernel
def unseen(view: View) -> int:
    """The cards that the other three seats still hold."""
    return DECK & ~(view.hand | view.played)


@kernel
def masters(view: View) -> int:
    """The cards in hand that no unseen card of their own suit beats."""
    return view.hand & ~at_or_below(unseen(view))
