"""Where Kakeya Toranpu's unseen cards can be: anywhere but in a suit that the seat has shown out of."""

from ...kernel import interface
from ...kernel.bits import count
from ...kernel.verbs import implements
from ...search.constraints import Constraints, count_ways, note_hand, other_seat, share
from .rules import DECK, NAMING_TRUMPS, shuffle
from .state import State, View


@implements(interface.gather_constraints)
def gather_constraints(view: View, constraints: Constraints) -> None:
    if view.step == NAMING_TRUMPS:
        constraints.ways = 1  # nothing has been seen, so any shuffle will do
        return
    for place in range(3):
        seat = other_seat(view, place)
        note_hand(constraints, place, 13 - count(view.played_by[seat]), 0, ~view.lacks[seat])
    count_ways(constraints, DECK & ~(view.hand | view.played))


@implements(interface.deal_unseen)
def deal_unseen(view: View, constraints: Constraints, key: int, state: State) -> None:
    if view.step == NAMING_TRUMPS:
        shuffle(state, key)
        return
    hands = share(constraints, key)
    state.hands[view.seat] = view.hand
    for place in range(3):
        state.hands[other_seat(view, place)] = hands[place]
