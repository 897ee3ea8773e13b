"""A player of Tycoon. It makes one decision itself, and hands the others back.

Measure it:      tefuda compare tycoon FILE.py:play heuristic
Try its setting: tefuda sweep tycoon FILE.py:play hold_until=0..14
Try the tip:     tefuda ask tycoon tips --tip FILE.py:grab_with_eights
See the words:   tefuda players tycoon --vocabulary
"""

from sim.games.tycoon.vocabulary import *


def play(view, moves, hold_until=6):
    """Pass rather than follow with twos or jokers, until the hand is short."""
    move = heuristic(view, moves)
    if moves & PASS and move & (TWOS | JOKERS) and count(view.hand) > hold_until:
        return PASS
    return move


def grab_with_eights(view, moves):
    """A tip: answer a single with an eight, to take the lead. It gives 0 where it has no opinion."""
    return lowest(moves & EIGHTS) if view.size == 1 else 0
