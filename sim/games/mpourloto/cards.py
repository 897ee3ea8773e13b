"""Mpourloto's 32 cards and their points. Ranks rise as in a plain suit: 7 8 9 J Q K 10 A."""

from ...kernel.bits import NIBBLES, count
from ...kernel.jit import kernel
from ...kernel.state import View
from ..common.tricks import beaters_table

DECK = (1 << 32) - 1
CLUBS, DIAMONDS, HEARTS, SPADES = (NIBBLES << suit & DECK for suit in range(4))
SEVENS, EIGHTS, NINES, JACKS, QUEENS, KINGS, TENS, ACES = (15 << 4 * rank for rank in range(8))


def _power(trumps: int, suit: int, bit: int) -> int:
    if bit & 3 == trumps:
        return 200 + 50 * bool(1 << bit & (JACKS | NINES)) + bit // 4
    return 100 * (bit & 3 == suit) + bit // 4


BEATERS = beaters_table(4, 32, _power)


@kernel
def points(view: View, cards: int) -> int:
    """What these cards count, under the trumps of the deal."""
    trumps = cards & view.trumps
    plain = 11 * count(cards & ACES) + 10 * count(cards & TENS) + 4 * count(cards & KINGS)
    plain += 3 * count(cards & QUEENS) + 2 * count(cards & JACKS)
    king_to_queen = (4 - view.rules.trump_king) * (count(trumps & QUEENS) - count(trumps & KINGS))
    return plain + 18 * count(trumps & JACKS) + 14 * count(trumps & NINES) + king_to_queen
