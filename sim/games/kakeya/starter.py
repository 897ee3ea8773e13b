"""A player of Kakeya Toranpu. It makes one decision itself, and hands the others back.

Measure it:      tefuda compare kakeya FILE.py:play heuristic
Try its setting: tefuda sweep kakeya FILE.py:play trumps_needed=1..8
Try the tip:     tefuda ask kakeya tips --tip FILE.py:lead_side_aces
See the words:   tefuda players kakeya --vocabulary
"""

from sim.games.kakeya.vocabulary import *


def play(view, moves, trumps_needed=5):
    """With long trumps, lead the highest."""
    trumps = moves & DECK & view.trumps
    if view.place == 0 and count(trumps) >= trumps_needed:
        return highest(trumps)
    return heuristic(view, moves)


def lead_side_aces(view, moves):
    """A tip: on lead, cash an ace that is not a trump. It gives 0 where it has no opinion."""
    return lowest(moves & ACES & ~view.trumps) if view.place == 0 else 0
