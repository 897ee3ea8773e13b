"""The sampler of worlds: whole states that agree with all that the seat to move has seen.

It works from the view alone, in two steps. The *constraints* say where the rules allow each unseen card to
be, and worlds are proposed within them. A *weight* then favours the worlds that explain the others' play.

    sampler, world = scratch_sampler(), scratch_states(view, 1)[0]
    start_sampler(view, sampler, infer)  # once for a decision; then set any `policy`, `network` or `memory`
    draw_world(view, sampler, key, world)
"""

from math import log
from typing import Any

import numba as nb
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic

from ..kernel.bits import I64, when
from ..kernel.calls import call_at
from ..kernel.interface import CERTAIN, deal_unseen, gather_constraints, likelihood, make_likely
from ..kernel.jit import kernel
from ..kernel.rng import below, draw, subkey
from ..kernel.scratch import copy_record, scratch_record, stack_room
from ..kernel.state import ASIDE, CommonState, CommonView, Row, record
from ..kernel.verbs import state_for
from ..network.layout import SCORE_ONE
from .constraints import CONSTRAINTS

SAMPLER = record(
    {
        "infer": 1,  # whether the others are taken to play with some sense
        "policy": 1,  # the handle of a player whose choices weigh the worlds, or 0
        "network": 1,  # the address of a network that weighs them instead, or 0
        "weigh_world": 1,  # the address of the code that runs that network
        "memory": 1,  # the address of a `MEMORY` if part of the past is forgotten, or 0
        "recall_past": 1,  # the address of the code that makes up that past
        "drawn": 1,  # worlds so far
        "weight": 1,  # of the last world
        "constraints": CONSTRAINTS,
    }
)
scratch_sampler = scratch_record(SAMPLER)

# A weight is a logarithm, in the units of the network's scores. This table has those of 0 to `CERTAIN`.
LOGS = np.array([round(SCORE_ONE * log((fit + 0.5) / CERTAIN)) for fit in range(CERTAIN + 1)])
NO_WORLD = -(1 << 40)
MAX_PROPOSALS = 24  # for one world, so that odd play cannot make a search hang
NETWORK_PROPOSALS = 8


@kernel
def start_sampler(view: CommonView, sampler: Row, infer: int) -> None:
    """Work out the constraints of a decision. The sampler has no weights and no memory yet."""
    sampler.infer, sampler.drawn, sampler.weight = infer, 0, NO_WORLD
    sampler.policy = sampler.network = sampler.memory = 0
    gather_constraints(view, sampler.constraints)


@kernel
def _propose(view: CommonView, sampler: Row, key: int, attempt: int, state: CommonState) -> bool:
    """Deal a world within the constraints. With a memory, first give the view a past, which may not fit."""
    if sampler.memory:
        call_at(sampler.recall_past, view, (sampler.memory, subkey(key, -2), sampler.drawn, attempt))
        gather_constraints(view, sampler.constraints)
        if sampler.constraints.ways <= 0:
            return False
    copy_record(state.seen, view)
    state.seen.dice = draw(key, -1)
    state.pinned, state.pinned_dealer, state.watched, state.settled, state.branch = 0, -1, 0, 0, 0
    deal_unseen(view, sampler.constraints, key, state)
    if sampler.infer:
        make_likely(view, sampler.constraints, subkey(key, -1), state)
    return True


@kernel
def _weigh(sampler: Row, state: CommonState) -> int:
    if not (sampler.infer and (sampler.network or sampler.policy)):
        return LOGS[CERTAIN]
    if sampler.network:
        return call_at(sampler.weigh_world, state, (sampler.network,))
    state.branch = ASIDE
    fit = likelihood(state, sampler.policy)
    state.branch = 0
    return LOGS[fit]


@kernel
def draw_world(view: CommonView, sampler: Row, key: int, world: CommonState) -> bool:
    """Make `world` the next world, ready to play on. Return False if no past fits the memory.

    The view must have a world, as it always does in a real game. A policy's weight is a probability, so a
    proposal is accepted with that chance (rejection sampling), and the key alone decides the world. Until one
    is accepted, the Metropolis rule keeps a fallback. A network's weight has no upper bound, so there the
    Metropolis rule alone applies, and `world` must still hold the world that was drawn last.
    """
    is_chain, kept = sampler.infer != 0 and sampler.network != 0, scratch_states(view, 1)[0]
    held = when(is_chain, sampler.weight, NO_WORLD)
    for attempt in range(when(is_chain, NETWORK_PROPOSALS, MAX_PROPOSALS)):
        trial = subkey(key, -3 - attempt) if attempt else key
        if held != NO_WORLD:
            copy_record(kept, world)
        if not _propose(view, sampler, trial, attempt, world):
            continue
        weight = _weigh(sampler, world)
        if not is_chain and weight > LOGS[below(draw(trial, -2), CERTAIN)]:
            held = weight
            break
        if weight - held > LOGS[below(draw(trial, -3), CERTAIN)]:
            held = weight
        else:
            copy_record(world, kept)
    sampler.weight = held
    sampler.drawn += 1
    return held != NO_WORLD


@intrinsic(prefer_literal=True)
def scratch_states(_typing: Any, view: Any, size: Any) -> Any:
    """Return a constant number of states of the view's game, on the stack. Their contents are undefined."""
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
