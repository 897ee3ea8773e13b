"""What a move of Kakeya Toranpu may bring about, for the reasons in advice."""

from ...core.game import Effect
from ...kernel import interface
from ...kernel.bits import count, only
from ...kernel.state import Row, side_of
from ...kernel.verbs import implements
from ..common.trick_effects import TRICK_EFFECTS, finished_trick, trumped_by_opponent
from .rules import FACES, NAMING_LEADER
from .state import State, View

EFFECTS = (
    Effect("wins", "wins the deal"),
    Effect("wins_big", "wins 2 stones or more"),
    Effect("loses_big", "loses 2 stones or more", is_good=False),
    Effect("faces", "ends with {} face cards"),
    *TRICK_EFFECTS,
    Effect("gives_face", "loses a face card now", is_good=False, is_soon=True),
)


@implements(interface.note_soon)
def note_soon(before: View, state: State, effects: Row) -> bool:
    view, trick = state.seen, only(before.step > NAMING_LEADER, finished_trick(before, state.seen))
    if trick:
        effects.takes_trick = view.won[before.seat & 1] & trick != 0
        effects.is_trumped = trumped_by_opponent(before, view, trick)
        effects.gives_face = view.won[~before.seat & 1] & trick & FACES != 0
    return trick != 0 or before.step <= NAMING_LEADER


@implements(interface.note_result)
def note_result(before: View, state: State, effects: Row) -> None:
    stones = state.seen.score[side_of(before, before.seat)]
    effects.wins, effects.wins_big, effects.loses_big = stones > 0, stones > 1, stones < -1
    effects.faces = count(state.seen.won[before.seat & 1] & FACES)
