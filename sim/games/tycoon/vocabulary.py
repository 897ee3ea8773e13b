"""The words that a user's player of Tycoon can use, besides those of every game."""

from ...kernel.bits import highest, lowest, nibble_of, only, when
from ...kernel.jit import kernel
from ..common import vocabulary as _common
from ..common.vocabulary import *
from ..common.words import wrapping
from . import notation
from .cards import (
    ACES,
    DECK,
    EIGHTS,
    FIVES,
    FOURS,
    JACKS,
    JOKERS,
    KINGS,
    NATURALS,
    NINES,
    QUEENS,
    SEVENS,
    SIXES,
    TENS,
    THREE_OF_SPADES,
    THREES,
    TWOS,
    joined,
    rank_number,
    tidied,
)
from .cards import in_sets as _in_sets
from .choices import first_of as _first_of
from .rules import BEGGAR, GIVE, PASS, POOR, RICH, TYCOON, cards_to_give, deck_of
from .state import View

__all__ = [
    "ACES",
    "BEGGAR",
    "DECK",
    "EIGHTS",
    "FIVES",
    "FOURS",
    "GIVE",
    "JACKS",
    "JOKERS",
    "KINGS",
    "NATURALS",
    "NINES",
    "PASS",
    "POOR",
    "QUEENS",
    "RICH",
    "SEVENS",
    "SIXES",
    "TENS",
    "THREES",
    "THREE_OF_SPADES",
    "TWOS",
    "TYCOON",
    "cards_to_give",
    "first_of",
    "in_sets",
    "joined",
    "notes",
    "rank_number",
    "rank_of",
    "read_cards",
    "strongest_rank",
    "unseen",
    "weakest_rank",
]
__all__ += _common.__all__

notes = _common.built_in("notes")
first_of, in_sets = wrapping(_first_of), wrapping(_in_sets)


def read_cards(text: str) -> int:
    """The cards that a text names. Call it outside the player, to make a constant."""
    return notation.DECK.read(text)


@kernel
def rank_of(card: int) -> int:
    """All the cards of this card's rank."""
    return only(card, nibble_of(card) & DECK)


@kernel
def weakest_rank(view: View, cards: int) -> int:
    """Those of the cards that are of the weakest natural rank among them, as the order now is."""
    naturals = cards & NATURALS
    return naturals & nibble_of(when(view.flipped, highest(naturals), lowest(naturals)))


@kernel
def strongest_rank(view: View, cards: int) -> int:
    """Those of the cards that are of the strongest natural rank among them, as the order now is."""
    naturals = cards & NATURALS
    return naturals & nibble_of(when(view.flipped, lowest(naturals), highest(naturals)))


@kernel
def unseen(view: View) -> int:
    """The cards that are neither in hand nor played."""
    return tidied(deck_of(view) & ~joined(view.hand, view.played))
