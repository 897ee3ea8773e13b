"""Worlds: whole states that agree with all that the seat to move has seen, drawn from its view alone.

    constraints, states = scratch_constraints(), scratch_states(view, 2)
    gather_constraints(view, constraints)  # once for a decision
    for number in range(worlds):
        draw_world(view, constraints, subkey(key, number), states[0])
        states[1] = states[0]  # a copy to play out

Only what the rules prove is used. That a seat passed, or did not take a card, says nothing here.
"""

from typing import Any

import numba as nb
from numba.core import cgutils
from numba.extending import intrinsic

from ..kernel.bits import I64
from ..kernel.interface import deal_unseen
from ..kernel.jit import kernel
from ..kernel.rng import draw
from ..kernel.scratch import scratch_record, stack_room
from ..kernel.state import State, View
from ..kernel.verbs import state_for
from .constraints import CONSTRAINTS, Constraints


@kernel
def draw_world(view: View, constraints: Constraints, key: int, state: State) -> None:
    """Make `state` a world with this view, ready to play on. The same key gives the same world."""
    state.seen = view
    state.seen.dice = draw(key, -1)
    state.pinned, state.pinned_dealer, state.watched, state.settled = 0, -1, 0, 0
    deal_unseen(view, constraints, key, state)


scratch_constraints = scratch_record(CONSTRAINTS)


@intrinsic(prefer_literal=True)
def scratch_states(_typing: Any, view: Any, size: Any) -> Any:
    """An array on the stack of a constant number of states of the view's game. Its contents are undefined."""
    if not isinstance(size, nb.types.IntegerLiteral):
        return None
    kind = state_for(view)[::1]

    def emit(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        array, width = context.make_array(kind)(context, builder), I64(kind.dtype.size)
        data = stack_room(builder, kind.dtype.size * size.literal_value, array.data.type)
        shape, strides = (cgutils.pack_array(builder, [n]) for n in (I64(size.literal_value), width))
        context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=width, meminfo=None)
        return array._getvalue()

    return kind(view, size), emit
