"""The loop that advice calls: drawing worlds, and playing every option out in each of them."""

from typing import Any

from ..kernel.batch import DONE, ILLEGAL
from ..kernel.engine import make_move, play_out
from ..kernel.rng import subkey
from ..kernel.state import side_of
from .beliefs import draw_likely_world
from .proofs import note_ending
from .sampling import gather_constraints, has_world, scratch_constraints

SEEN, WORLD, COPY = range(3)
NO_WORLD = -1


def roll_out(states: Any, lineup: Any, key: int, first: int, options: Any, infer: bool, endings: Any) -> int:
    """Fill `endings[world, option]` for the side to move, in the worlds from `first` on.

    Only the view of `states[SEEN]` is read. The last world is left in `states[WORLD]`.
    """
    view, constraints = states[SEEN].seen, scratch_constraints()
    gather_constraints(view, constraints)
    if not has_world(view, constraints):
        return NO_WORLD
    for world in range(len(endings)):
        draw_likely_world(view, constraints, subkey(key, first + world), states[WORLD], lineup[0], infer)
        for option in range(len(options)):
            states[COPY] = states[WORLD]
            make_move(states[COPY], options[option])
            if not play_out(states[COPY], lineup):
                return ILLEGAL
            note_ending(states[COPY].seen, side_of(view, view.seat), endings[world, option])
    return DONE
