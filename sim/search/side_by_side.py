"""Playing many tables side by side, so that the decisions of `learned` can be encoded in lanes.

The rules, the proofs and the network's sums still take one table at a time, so the states keep their history.
"""

from ..kernel.bits import only
from ..kernel.calls import address_of_record, call_at
from ..kernel.engine import LINEUP_SIZE, decide
from ..kernel.hosting import WAITING, play_to_turn
from ..kernel.interface import is_decided, lane_rank, shortlist
from ..kernel.jit import kernel
from ..kernel.lanes.passes import FEW, MAX_WIDTH, QUEUE
from ..kernel.scratch import prefetch, record_after, record_at, scratch_array, scratch_record
from ..kernel.state import CommonState, CommonView, Row, record
from ..network.features import scratch_decision
from ..network.listing import scratch_listing
from .proofs import claim, memo_at, view_to_play
from .sampling import scratch_states

# It stands in for `LANE_PLAYERS`, and so begins as that does.
LEARNED_LANES = record(
    {
        **dict.fromkeys(["play_passes", "list_inputs", "appraise_lane", "proof"], 1),  # addresses of code
        "width": 1,
        "memo": 1,  # its address. It is written to, so no two threads may share these lanes
        "seats": 1,  # a bit for each seat at the table that has one of the `networks`
        "networks": LINEUP_SIZE,
        "lineup": LINEUP_SIZE,
    }
)
LENGTHS, WAVES, NOBODY = 32, 128, -1
RANKS = LENGTHS * WAVES
TURN_WORDS = QUEUE * WAITING.itemsize // 8
_turn_at = record_at(WAITING)
# The tables that wait for a move, as a linked list for each rank.
_scratch_queue = scratch_record(
    record({"heads": RANKS, "next": QUEUE, "waves": QUEUE, "least": 1, "size": 1})
)


@kernel
def _push(queue: Row, table: int, state: CommonState, moves: int) -> None:
    """Queue a table by its `lane_rank`, since like decisions take the same branches, and loop as often.

    The order of the lengths is reversed in every other wave, so that lanes which straddle two are alike too.
    """
    earliest, length = lane_rank(state, moves)
    wave = queue.waves[table] = min(max(queue.waves[table] + 1, earliest), WAVES - 1)
    rank = LENGTHS * wave + (min(length, LENGTHS - 1) ^ only(wave & 1, LENGTHS - 1))
    queue.next[table], queue.heads[rank] = queue.heads[rank], table
    queue.least, queue.size = min(queue.least, rank), queue.size + 1


@kernel
def _pop(queue: Row) -> int:
    """Take a table of the lowest rank."""
    while queue.heads[queue.least] == NOBODY:
        queue.least += 1
    table = queue.heads[queue.least]
    queue.heads[queue.least], queue.size = queue.next[table], queue.size - 1
    return table


@kernel
def _claiming(lanes: Row, view: CommonView, seen: CommonView, turn: Row, deal_note: int) -> tuple[int, int]:
    """Return what `claiming` would, and the deal's next note.

    `seen` is the `view_to_play`, and the turn's `answer` is the network's move there.
    """
    if not turn.answer or is_decided(seen):
        return decide(view, turn.moves, lanes.lineup), 0
    memo = memo_at(lanes.memo)
    memo.deal_note = deal_note
    return claim(seen, turn.moves, turn.answer, lanes, False, lanes.memo), memo.deal_note


def play_side_by_side(lanes: Row, first: CommonState, stride: int, size: int, kind: int) -> int:
    """Do the work of `play_passes`."""
    turns, listing = _turn_at(scratch_array(TURN_WORDS).ctypes.data), scratch_listing()
    queue, tables, notes, starting = _scratch_queue(), scratch_array(QUEUE), scratch_array(QUEUE), True
    spares = scratch_states(first.seen, MAX_WIDTH)
    queue.least = queue.size = 0
    for rank in range(RANKS):
        queue.heads[rank] = NOBODY
    for table in range(size):
        tables[table], record_after(turns, table).moves = table, 0
        queue.waves[table] = notes[table] = 0
    while True:
        for lane in range(size):
            table = tables[lane]
            state, turn = record_after(first, table), record_after(turns, table)
            if not starting:
                prefetch(record_after(first, tables[min(lane + 1, size - 1)]))
                is_own = listing.views[lane] == address_of_record(state.seen)
                seen = state.seen if is_own else spares[lane].seen
                turn.answer, notes[table] = _claiming(lanes, state.seen, seen, turn, notes[table])
            play_to_turn(state, lanes.lineup, lanes.seats, kind, starting, turn)
            if turn.moves:
                _push(queue, table, state, turn.moves)
        if queue.size <= FEW:
            return 0
        size, starting = min(queue.size, lanes.width), False
        for lane in range(lanes.width):
            table = tables[lane] = _pop(queue) if lane < size else tables[0]
            view = view_to_play(record_after(first, table).seen, lanes, spares[lane])
            listing.views[lane] = address_of_record(view)
            listing.moves[lane] = shortlist(view, record_after(turns, table).moves)
        call_at(lanes.list_inputs, listing, ((1 << size) - 1,))
        for lane in range(size):  # in a loop with no hard branches, the lanes' sums overlap
            turn = record_after(turns, tables[lane])
            network = lanes.networks[turn.seat & LINEUP_SIZE - 1]
            turn.answer = call_at(lanes.appraise_lane, listing, (lane, network, scratch_decision()))
