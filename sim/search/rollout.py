"""The loops that Python calls: drawing worlds, and playing every option out in each of them."""

from typing import Any

from ..kernel.batch import DONE, ILLEGAL
from ..kernel.engine import make_move, play_out
from ..kernel.rng import subkey
from ..kernel.scratch import scratch_array
from ..kernel.state import MAX_CHOICES
from ..kernel.verbs import worth
from .beliefs import draw_likely_world
from .sampling import gather_constraints, has_world, scratch_constraints

SEEN, WORLD, COPY = range(3)
NO_WORLD = -1


def roll_out(
    states: Any,
    lineup: Any,
    key: int,
    first: int,
    worlds: int,
    options: Any,
    side: int,
    infer: int,
    sums: Any,
    products: Any,
) -> int:
    """Add up what each option is worth to a side, and each two multiplied, in the worlds from `first` on.

    Only the view of `states[SEEN]` is read. The last world is left in `states[WORLD]`.
    """
    view, constraints, values = states[SEEN].seen, scratch_constraints(), scratch_array(MAX_CHOICES)
    gather_constraints(view, constraints)
    if not has_world(view, constraints):
        return NO_WORLD
    for number in range(first, first + worlds):
        draw_likely_world(view, constraints, subkey(key, number), states[WORLD], lineup[0], infer)
        for option in range(len(options)):
            states[COPY] = states[WORLD]
            make_move(states[COPY], options[option])
            if not play_out(states[COPY], lineup):
                return ILLEGAL
            values[option] = value = worth(states[COPY].seen, side)
            sums[option] += value
            for other in range(option + 1):
                products[option, other] += value * values[other]
    return DONE
