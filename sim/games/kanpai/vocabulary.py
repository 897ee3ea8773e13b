"""The words that a user's player of Kanpai can use, besides those of every game."""

from ...kernel.bits import nibble_of, only
from ...kernel.jit import kernel
from ..common import vocabulary as _common
from ..common.vocabulary import *
from ..common.words import wrapping
from . import cards as _cards
from . import notation
from .cards import (
    DECK,
    HIKARI,
    KASU,
    RIBBONS,
    TANE,
    face_value,
    joined,
    odd_months,
    paired,
    points,
)
from .evaluation import cheapest
from .rules import DRAW, END, TAKE, is_drawing, spare_cards
from .state import View

__all__ = [
    "DECK",
    "DRAW",
    "END",
    "HIKARI",
    "KASU",
    "RIBBONS",
    "TAKE",
    "TANE",
    "cheapest",
    "face_value",
    "is_drawing",
    "joined",
    "month_of",
    "paired",
    "points",
    "read_cards",
    "seen",
    "spare_cards",
    "unpaired_months",
    "with_card",
    "without_card",
]
__all__ += _common.__all__


def read_cards(text: str) -> int:
    """The cards that a text names. Call it outside the player, to make a constant."""
    return notation.DECK.read(text)


with_card, without_card = wrapping(_cards.with_card), wrapping(_cards.without_card)


@wrapping
@kernel
def month_of(card: int) -> int:
    """All four cards of this card's month."""
    return only(card, nibble_of(card))


@kernel
def unpaired_months(cards: int) -> int:
    """All four cards of each month of which there are one or three."""
    return odd_months(cards) * 15


@kernel
def seen(view: View) -> int:
    """The cards in hand, in the pile, and known to be the other seat's."""
    return joined(joined(view.hand, view.pile), view.known[1 - view.seat])
