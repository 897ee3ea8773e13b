"""Choosing cards by the length of their suits."""

from ...kernel.bits import NIBBLES, count, only, when
from ...kernel.jit import kernel


@kernel
def _ranked_first(hand: int, cards: int, sign: int) -> int:
    found, best = 0, -99
    for suit in range(4):
        these = cards & NIBBLES << suit
        merit = when(these, sign * count(hand & NIBBLES << suit), -99)
        found, best = only(best >= merit, found) | only(merit >= best, these), max(best, merit)
    return found


@kernel
def longest_suits(hand: int, cards: int) -> int:
    """Return those of the cards whose suit is the longest in the hand."""
    return _ranked_first(hand, cards, 1)


@kernel
def shortest_suits(hand: int, cards: int) -> int:
    """Return those of the cards whose suit is the shortest in the hand."""
    return _ranked_first(hand, cards, -1)
