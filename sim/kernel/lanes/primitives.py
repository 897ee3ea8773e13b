"""The small kernel functions that a pass runs in its lanes, besides the game's verbs."""

from ..bits import only, unless
from ..engine import deal_next
from ..interface import in_step, is_decision, settle
from ..state import MAX_SEATS, CommonState, CommonView
from .passes import ONLY_IN_OPENING


def deal(state: CommonState) -> None:
    deal_next(state, state.key)


def seats_in_play(view: CommonView, at_table: int) -> int:
    """Turn a bit for each seat at the table into a bit for each seat in play."""
    seats = 0
    for seat in range(MAX_SEATS):
        seats |= (at_table >> (view.seats[seat] & 7) & 1) << seat
    return seats


def has_turn(view: CommonView, seats: int) -> bool:
    return seats & 1 << view.seat != 0


def unless_watched(state: CommonState, moves: int, kind: int) -> int:
    """Return the moves, or 0 at a decision that the caller wants to see."""
    view = state.seen
    if not state.watched:
        return moves
    state.watched = unless(only(in_step(view), state.watched & ONLY_IN_OPENING), state.watched)
    return 0 if has_turn(view, state.watched) and is_decision(view, moves, kind) else moves


def lags(state: CommonState, moves: int) -> bool:
    """Say whether the state has moves that cannot be played in whole rounds."""
    return (moves != 0) & ((not in_step(state.seen)) | (state.watched != 0))


def settle_if_over(state: CommonState, moves: int) -> None:
    if not (moves | state.watched | state.settled):  # a watched one may only have stopped
        settle(state)
        state.settled = 1
