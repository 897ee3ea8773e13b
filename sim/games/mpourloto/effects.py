"""What a move of Mpourloto may bring about, for the reasons in advice."""

from ...core.game import Effect
from ...kernel import interface
from ...kernel.state import Row
from ...kernel.verbs import implements
from ..common.trick_effects import TRICK_EFFECTS, finished_trick, trumped_by_opponent
from .cards import DECK, points
from .rules import BIDDING, PLAYING, THROWN_IN
from .state import State, View

EFFECTS = (
    Effect("makes", "makes the contract"),
    Effect("beats", "beats their contract"),
    Effect("fails", "fails in a contract", is_good=False),
    Effect("they_make", "lets them make a contract", is_good=False),
    Effect("sweeps", "takes all eight tricks"),
    Effect("is_swept", "loses all eight tricks", is_good=False),
    Effect("cards", "ends with {} card points"),
    Effect("last_trick", "takes the last trick"),
    *TRICK_EFFECTS,
    Effect("gives", "loses {} points now", is_good=False, is_soon=True),
    Effect("gets", "wins {} points now", is_soon=True),
    Effect("takes", "leaves your team as takers", is_soon=True),
    Effect("melds", "brings {} points in melds", is_soon=True),
)


@implements(interface.note_soon)
def note_soon(before: View, state: State, effects: Row) -> bool:
    view, us = state.seen, before.seat & 1
    if before.phase != PLAYING:
        effects.takes = before.phase == BIDDING and view.taker >= 0 and view.taker & 1 == us
        effects.melds = view.melds[us]
        return view.phase == PLAYING
    trick = finished_trick(before, view)
    if trick:
        effects.takes_trick = view.won[us] & trick != 0
        effects.is_trumped = trumped_by_opponent(before, view, trick)
        effects.gets, effects.gives = (
            points(view, view.won[us] & trick),
            points(view, view.won[us ^ 1] & trick),
        )
    return trick != 0


@implements(interface.note_result)
def note_result(before: View, state: State, effects: Row) -> None:
    view, us = state.seen, before.seat & 1
    if view.phase == THROWN_IN:
        return
    we_took, is_made = view.taker & 1 == us, view.taken[view.taker & 1] > view.taken[~view.taker & 1]
    effects.makes, effects.beats = we_took and is_made, not we_took and not is_made
    if before.phase == BIDDING:  # later, these are just the reverse of those two
        effects.fails, effects.they_make = we_took and not is_made, not we_took and is_made
    effects.sweeps, effects.is_swept = view.won[us] == DECK, view.won[us ^ 1] == DECK
    effects.cards, effects.last_trick = points(view, view.won[us]), view.winner & 1 == us
