"""Fast play of Tycoon, which skips the passes of seats that cannot play. They are about half of all moves."""

from ...kernel import interface
from ...kernel.bits import NIBBLES, count, only
from ...kernel.jit import kernel
from ...kernel.state import COMMON_LIMITS, COUNTER
from ...kernel.verbs import implements
from .cards import DECK, JOKERS, set_sizes, tidied
from .rules import EVERYONE, apply, legal, pass_turn, playable, shed, show_hand
from .state import State

LIMITS = COMMON_LIMITS | {
    "last bankrupt revolutionary first_leader places last_places": (-1, 3),
    "passed still_in": (0, EVERYONE),
    "flipped": (0, 1),
    "gives_left gone_out held tricks revolutions": COUNTER,
    "hand hands top beaters played played_by gave got dealt": (0, DECK),
}
TOP_BITS = NIBBLES << 3 & (1 << 56) - 1  # one for each rank, and one for the jokers


@implements(interface.start_running)
def start_running(state: State) -> int:
    for seat in range(4):
        state.set_sizes[seat] = set_sizes(state.hands[seat])
    return legal(state)


@kernel
def _may_beat(state: State) -> int:
    """Return a bit for each seat that may beat the play. Against a joker, any three may be the spade."""
    view = state.seen
    better_ranks = (view.beaters | (view.beaters & JOKERS) << 2) & TOP_BITS
    padding = NIBBLES * (8 - view.size)  # carries into the top bit of each set that is large enough
    seats = 0
    for seat in range(4):
        seats |= ((state.set_sizes[seat] + padding) & better_ranks != 0) << seat
    return seats


@implements(interface.run_on)
def run_on(state: State, move: int) -> int:
    view = state.seen
    if view.gives_left:
        apply(state, move)
        view.step += 1
        return start_running(state)
    seat = view.seat & 3
    waiting = shed(state, view.hand, move & DECK)
    able = waiting & _may_beat(state)
    state.set_sizes[seat] = set_sizes(tidied(view.hand ^ move & DECK))

    in_turn = able * 0b10001 >> seat + 1  # the same seats, counted from the next one
    before_able = (~in_turn & in_turn - 1 & EVERYONE) << seat + 1
    passing = waiting & (before_able | before_able >> 4)
    view.passed |= passing
    view.step += 1 + count(passing)
    pass_turn(view, able)
    show_hand(state)
    return only(view.still_in, playable(view, state.set_sizes[view.seat]))
