"""The loops that advice calls: drawing worlds, and playing every option out in each of them."""

from typing import Any

from ..kernel.engine import branch_off, decide, make_move, play_out
from ..kernel.interface import allows, gather_constraints, has_world, legal, note_result, note_soon
from ..kernel.jit import kernel
from ..kernel.rng import subkey
from ..kernel.state import Row, State, View, side_of
from .beliefs import draw_likely_world
from .proofs import note_ending
from .sampling import scratch_constraints


def draw_worlds(states: Any, key: int, first: int, rollout_policy: int) -> int:
    """Fill the states after the first with the worlds of its view, from number `first` on. Gives how many.

    With a policy, those are favoured that fit how it would have played.
    """
    view, constraints = states[0].seen, scratch_constraints()
    gather_constraints(view, constraints)
    if not has_world(view, constraints):
        return 0
    for world in range(len(states) - 1):
        world_key = subkey(key, first + world)
        draw_likely_world(view, constraints, world_key, states[1 + world], rollout_policy, rollout_policy)
    return len(states) - 1


@kernel
def _play_noting(before: View, state: State, move: int, lineup: Any, effects: Row) -> bool:
    branch_off(state, move)
    while True:
        moves = legal(state)
        if note_soon(before, state, effects) or not moves:
            return play_out(state, lineup)
        move = decide(state.seen, moves, lineup)
        if not allows(state.seen, moves, move):
            return False
        make_move(state, move)


def roll_out(worlds: Any, copies: Any, lineup: Any, options: Any, endings: Any, effects: Any) -> bool:
    """Fill `endings` and `effects`, as [world, option], for the side to move.

    If a player wants an illegal move it gives False, and leaves that state in `copies[0]`.
    """
    for world in range(len(worlds)):
        before = worlds[world].seen
        for option in range(len(options)):
            copies[0] = worlds[world]
            if not _play_noting(before, copies[0], options[option], lineup, effects[world, option]):
                return False
            note_result(before, copies[0], effects[world, option])
            note_ending(copies[0].seen, side_of(before, before.seat), endings[world, option])
    return True
