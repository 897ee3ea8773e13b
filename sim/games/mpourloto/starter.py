"""A player of Mpourloto. It makes one decision itself, and hands the others back.

Measure it:      tefuda compare mpourloto FILE.py:play heuristic
Try its setting: tefuda sweep mpourloto FILE.py:play take_at=20..60..4
Try the tip:     tefuda ask mpourloto tips --tip FILE.py:lead_the_jack
See the words:   tefuda players mpourloto --vocabulary
"""

from sim.games.mpourloto.vocabulary import *


def strength(hand, suit):
    trumps = hand & suit
    return 8 * count(trumps) + 16 * count(trumps & JACKS) + 8 * count(trumps & NINES) + 5 * count(hand & ACES)


def play(view, moves, take_at=36):
    """Take the first suit that is strong enough."""
    if view.phase != BIDDING:
        return heuristic(view, moves)
    for suit in SUITS:
        if moves & take(suit) and strength(view.hand, suit) >= take_at:
            return take(suit)
    return PASS


def lead_the_jack(view, moves):
    """A tip: as the taker, lead the jack of trumps. It gives 0 where it has no opinion."""
    return moves & JACKS & view.trumps if view.place == 0 and view.seat == view.taker else 0
