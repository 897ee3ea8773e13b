"""Who may hold what in a trick game, and how likely each later seat is to take the trick."""

from math import comb

import numpy as np

from ...kernel.bits import count, only, when
from ...kernel.jit import in_lanes, kernel
from .trick_claims import may_hold
from .tricks import TrickView

Hands = tuple[int, int, int]  # the cards of the next seat, the partner and the previous seat

SURE = 255  # chances are in so many parts
# At [m, n, k]: the chance that n cards out of m include none of some k.
MISSES = np.array(
    [
        [[SURE * comb(max(m - k, 0), n) // max(comb(m, n), 1) for k in range(16)] for n in range(14)]
        for m in range(40)
    ],
    np.uint8,
)
MISSES_IN_WORDS = MISSES[..., 1:9].copy().view("<i8")[..., 0]  # a byte for each k from 1 to 8


@kernel
def possible_hands(view: TrickView, out: int) -> Hands:
    seat = view.seat & 3
    return may_hold(view, seat + 1, out), may_hold(view, seat + 2, out), may_hold(view, seat + 3, out)


@kernel
def holders(may: Hands, cards: int) -> int:
    """Return a bit for each of the other seats that may hold any of these cards."""
    return only(may[0] & cards, 1) | only(may[1] & cards, 2) | only(may[2] & cards, 4)


@kernel
def _misses(loose: int, places: int, cards: int) -> int:
    return MISSES[loose, places, min(cards, 15)]


@in_lanes(_misses)
def _from_one_word(loose: int, places: int, cards: int) -> int:
    """Serve suits of eight cards or fewer. A seat's three chances then share one slow read of the table."""
    word = MISSES_IN_WORDS[loose, places]
    return when(cards, word >> (8 * cards - 8 & 63) & SURE, only(places <= loose, SURE))


@kernel
def _lacks(may: int, sure: int, held: int, cards: int) -> int:
    """Return the chance that a hand of so many cards has none of these."""
    loose, places = may ^ sure, min(max(held - count(sure), 0), 13)
    return when(sure & cards, 0, _misses(min(count(loose), 39), places, count(loose & cards)))


@kernel
def chance_to_beat(may: int, sure: int, held: int, led: int, beaters: int) -> int:
    """Return the chance that a seat yet to play takes the trick, by following or by a trump when void."""
    follows, ruffs = (
        SURE - _lacks(may, sure, held, led & beaters),
        SURE - _lacks(may, sure, held, beaters & ~led),
    )
    return min(follows + (_lacks(may, sure, held, led) * (ruffs + 1) >> 8), SURE)


@kernel
def threat(may: int, sure: int, led: int, beaters: int, trumps: int) -> int:
    """Return the way in which a seat yet to play could take the trick, as a number from 0 to 19."""
    shortness = when(sure & led, 2, when(may & led, 1 + (count(may & led) > 2), 0))
    usual = (min(count(may & led & beaters), 2) * 3 + shortness) * 2 + only(may & beaters & ~led, 1)
    return when(sure & led & beaters, 18, when(only(may & led == 0, sure & beaters & trumps), 19, usual))
