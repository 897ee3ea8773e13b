"""Playing many states in lanes, a pass at a time. Deals end unevenly, so after each pass the rest regroup."""

from typing import Any

from ..bits import either, index, only, when
from ..calls import call_at
from ..jit import kernel
from ..scratch import record_at, scratch_array
from ..state import MAX_SEATS, record

MAX_WIDTH = 32
TABLES = 256  # states that are worth playing together: more would only fill the processor's caches
QUEUE = 512  # the most in one call
PLAY_OUT, DEAL_FIRST = -1, -2  # in the place of a kind of decision to stop at
ONLY_IN_OPENING = 1 << MAX_SEATS  # in `watched`: nothing need be watched from the first round on
FAULT = -1  # a player wanted an illegal move. The states of that pass stay as they were
FEW = 2  # so many are played as quickly one by one
NO_OPINION = -1 << 62  # from a tip that is called by address, where 0 stands for an error
MAX_TIPS = 24
MAX_MEMBERS = MAX_SEATS * (MAX_TIPS + 2)  # each side may have tips, a user's player, and its built-in one
SPARE_WORDS = 256  # the most that a state in lanes can have. The idle lanes of a pass share them

# A table's players, compiled for lanes.
LANE_PLAYERS = record(
    {
        "play_passes": 1,  # this and the next are addresses of code
        "play_pass": 1,
        "width": 1,
        "settings": MAX_MEMBERS,  # their address, for each different player or tip
        "seats": MAX_MEMBERS,  # a bit for each seat at the table that it has
    }
)
_players_at = record_at(LANE_PLAYERS)


def play_passes(lanes: Any, first: int, stride: int, size: int, kind: int) -> int:
    """Queue the `size` states from the address `first` on, and play the queue down to a few."""
    queue, group, spare = scratch_array(QUEUE), scratch_array(MAX_WIDTH), scratch_array(SPARE_WORDS)
    for place in range(size):
        queue[place] = first + place * stride
    head, undealt = 0, only(kind == DEAL_FIRST, size)
    while size > FEW or undealt:
        taken, task = min(either(undealt, size), lanes.width), when(undealt, DEAL_FIRST, max(kind, PLAY_OUT))
        for lane in range(lanes.width):
            group[lane] = when(lane < taken, queue[(head + lane) % QUEUE], spare.ctypes.data)
        head, size, undealt = head + taken, size - taken, max(undealt - taken, 0)
        fewest = max(3 * taken // 8, FEW) if size else FEW
        unfinished = call_at(lanes.play_pass, lanes, (group.ctypes.data, (1 << taken) - 1, task, fewest))
        if unfinished == FAULT:
            return FAULT
        while unfinished:
            queue[(head + size) % QUEUE] = group[index(unfinished)]
            unfinished &= unfinished - 1
            size += 1
    return 0


@kernel
def play_ahead(states: Any, size: int, lanes: int, kind: int) -> bool:
    """Make most of the moves left in the first `size` states, if `lanes` is the address of `LANE_PLAYERS`.

    They are the moves that `play_out` would make, and the caller goes on with `finish`. With DEAL_FIRST,
    each state gets its next deal first. With a `kind` of decision, it stops at one of a `watched` seat.
    Return False after a FAULT.
    """
    if not lanes:
        return True
    where = (states.ctypes.data, states.itemsize, size, kind)
    return call_at(_players_at(lanes).play_passes, _players_at(lanes), where) != FAULT
