"""A player of Kanpai. It makes one decision itself, and hands the others back.

Measure it:      tefuda compare kanpai FILE.py:play heuristic
Try its setting: tefuda sweep kanpai FILE.py:play worth_taking=0..25..5
Try the tip:     tefuda ask kanpai tips --tip FILE.py:take_any_hikari
See the words:   tefuda players kanpai --vocabulary
"""

from sim.games.kanpai.vocabulary import *


def play(view, moves, worth_taking=10):
    """Take the top discard if it makes a pair, or is worth enough."""
    if not is_drawing(view):
        return heuristic(view, moves)
    if view.top & unpaired_months(view.hand) or face_value(view.top) >= worth_taking:
        return TAKE
    return DRAW


def take_any_hikari(view, moves):
    """A tip: pick up a discarded hikari. It gives 0 where it has no opinion."""
    return TAKE if moves & TAKE and view.top & HIKARI else 0
