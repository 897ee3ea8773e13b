"""Where Kakeya Toranpu's unseen cards can be: anywhere but in a suit that the seat has shown out of."""

from ...kernel.bits import count
from ...kernel.jit import kernel
from ...kernel.state import State, View
from ...search.constraints import Constraints, count_ways, note_hand, other_seat, share
from .rules import DECK, NAMING_TRUMPS, shuffle


@kernel
def gather_constraints(view: View, constraints: Constraints) -> None:
    if view.step == NAMING_TRUMPS:
        constraints.ways = 1  # nothing has been seen, so any shuffle will do
        return
    for place in range(3):
        seat = other_seat(view, place)
        note_hand(constraints, place, 13 - count(view.played_by[seat]), 0, ~view.lacks[seat])
    count_ways(constraints, DECK & ~(view.hand | view.played))


@kernel
def deal_unseen(view: View, constraints: Constraints, key: int, state: State) -> None:
    if view.step == NAMING_TRUMPS:
        shuffle(state, key)
        return
    hands = share(constraints, key)
    state.hands[view.seat] = view.hand
    for place in range(3):
        state.hands[other_seat(view, place)] = hands[place]
