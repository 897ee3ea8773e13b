"""Where Kakeya Toranpu's unseen cards can be: anywhere but in a suit that the seat has shown out of."""

from ...kernel.bits import count
from ...kernel.jit import kernel
from ...kernel.state import State, View
from ...search.sharing import Clues, count_ways, note_hand, other_seat, share
from .rules import DECK, NAMING_TRUMPS, shuffle


@kernel
def gather_clues(view: View, clues: Clues) -> None:
    if view.step == NAMING_TRUMPS:
        clues.ways = 1  # nothing has been seen, so any shuffle will do
        return
    for place in range(3):
        seat = other_seat(view, place)
        note_hand(clues, place, 13 - count(view.played_by[seat]), 0, ~view.lacks[seat])
    count_ways(clues, DECK & ~(view.hand | view.played))


@kernel
def deal_unseen(view: View, clues: Clues, key: int, state: State) -> None:
    if view.step == NAMING_TRUMPS:
        shuffle(state, key)
        return
    hands = share(clues, key)
    state.hands[view.seat] = view.hand
    for place in range(3):
        state.hands[other_seat(view, place)] = hands[place]
