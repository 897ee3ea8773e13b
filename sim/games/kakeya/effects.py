"""What a move of Kakeya Toranpu may bring about, for the reasons in advice."""

from ...core.game import Effect
from ...kernel import interface
from ...kernel.state import Row, side_of
from ...kernel.verbs import implements
from ..common.trick_effects import TRICK_EFFECTS, note_holdings, note_trick
from .rules import is_playing
from .state import State, View

EFFECTS = (
    Effect("wins", "wins the deal"),
    Effect("wins_big", "wins two or more stones"),
    Effect("loses_big", "loses two or more stones", is_good=False),
    *TRICK_EFFECTS,
)


@implements(interface.note_soon)
def note_soon(before: View, state: State, effects: Row) -> bool:
    return not is_playing(before) or note_trick(before, state.seen, effects)


@implements(interface.note_result)
def note_result(before: View, state: State, effects: Row) -> None:
    stones = state.seen.score[side_of(before, before.seat)]
    effects.wins, effects.wins_big, effects.loses_big = stones > 0, stones > 1, stones < -1
    note_holdings(before, state.seen, effects)
