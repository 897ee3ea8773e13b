"""Mpourloto's 32 cards and their points. Ranks rise as in a plain suit: 7 8 9 J Q K 10 A."""

from ...kernel.bits import NIBBLES, count, index, when
from ...kernel.jit import in_lanes, kernel
from ..common.tricks import beaters_table, suit_if_winning
from .state import View

DECK = (1 << 32) - 1
CLUBS, DIAMONDS, HEARTS, SPADES = (NIBBLES << suit & DECK for suit in range(4))
SEVENS, EIGHTS, NINES, JACKS, QUEENS, KINGS, TENS, ACES = (15 << 4 * rank for rank in range(8))


@kernel
def beaters_under(card: int, suit: int, trumps: int) -> int:
    higher, top = DECK & suit & -2 * card, trumps & (JACKS | NINES)
    return when(card & top, higher & top, higher | top | trumps & ~suit)


BEATERS = beaters_table([(CLUBS << suit,) for suit in range(4)], 32, beaters_under)


@kernel
def beaters_of(view: View, card: int) -> int:
    """Return the cards that beat this one when it is winning a trick."""
    return BEATERS[(view.order + index(card)) & 1023]


@in_lanes(beaters_of)
def _without_table(view: View, card: int) -> int:
    return beaters_under(card, suit_if_winning(view, card), view.trumps)


@kernel
def points(view: View, cards: int) -> int:
    """What these cards count, under the trumps of the deal."""
    trumps = cards & view.trumps
    plain = 11 * count(cards & ACES) + 10 * count(cards & TENS) + 4 * count(cards & KINGS)
    plain += 3 * count(cards & QUEENS) + 2 * count(cards & JACKS)
    king_to_queen = (4 - view.rules.trump_king) * (count(trumps & QUEENS) - count(trumps & KINGS))
    return plain + 18 * count(trumps & JACKS) + 14 * count(trumps & NINES) + king_to_queen
