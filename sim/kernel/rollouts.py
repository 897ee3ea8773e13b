"""Rollouts: each option is forced in a copy of a world, and a policy plays all the copies to the deal's end.

Search, advice, forks and training all look ahead this way. They differ in where their worlds come from, and
in what they read off the finished copies.
"""

from typing import Any

from .engine import finish, make_move
from .jit import kernel
from .lanes.passes import PLAY_OUT, play_ahead
from .rng import subkey
from .scratch import copy_record
from .state import CommonState

ALL_PLAYED = -1


@kernel
def start_rollouts(world: CommonState, options: Any, copies: Any) -> None:
    """Fill the first of the `copies` with the world, one for each option, and make that move in each."""
    for place in range(len(options)):
        copy = copies[place]
        copy_record(copy, world)
        copy.branch, copy.watched = subkey(options[place], copy.seen.step), 0
        make_move(copy, options[place])


@kernel
def finish_rollouts(copies: Any, lineup: Any, lanes: int) -> int:
    """Play out and settle every copy, in the `lanes` if the lineup has any.

    Return `ALL_PLAYED`, or the place of a copy in which a player wants an illegal move.
    """
    play_ahead(copies, len(copies), lanes, PLAY_OUT)
    for place in range(len(copies)):
        if not finish(copies[place], lineup):
            return place
    return ALL_PLAYED
