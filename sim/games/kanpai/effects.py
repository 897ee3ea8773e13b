"""What a move of Kanpai may bring about, for the reasons in advice."""

from ...core.game import Effect
from ...kernel import interface
from ...kernel.bits import count
from ...kernel.state import Row
from ...kernel.verbs import implements
from .cards import paired, points
from .rules import ENDED, GOING, is_drawing
from .state import State, View

EFFECTS = (
    Effect("ends", "makes you the ender"),
    Effect("they_end", "lets the other seat end", is_good=False),
    Effect("points", "ends with {} in pairs"),
    Effect("their_points", "leaves the other seat {} in pairs", is_good=False),
    Effect("pairs_up", "makes a new pair", is_soon=True),
    Effect("gains", "adds {} points to your pairs", is_soon=True),
    Effect("is_taken", "is taken", is_good=False, is_soon=True),
    Effect("ends_next", "lets the other seat end at once", is_good=False, is_soon=True),
)


@implements(interface.note_soon)
def note_soon(before: View, state: State, effects: Row) -> bool:
    view, hand = state.seen, state.hands[before.seat & 1]
    if is_drawing(before):
        effects.pairs_up = count(paired(hand)) > count(paired(before.hand))
        effects.gains = points(hand) - points(before.hand)
        return True
    effects.is_taken |= view.taken != 0
    effects.ends_next = view.ending == ENDED and view.seat == before.seat
    return view.seat == before.seat or view.ending != GOING


@implements(interface.note_result)
def note_result(before: View, state: State, effects: Row) -> None:
    view, seat = state.seen, before.seat & 1
    effects.ends = view.ending == ENDED and view.seat != seat
    effects.they_end = view.ending == ENDED and view.seat == seat
    effects.points, effects.their_points = points(state.hands[seat]), points(state.hands[seat ^ 1])
