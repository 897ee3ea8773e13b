"""Kanpai by rules of thumb: take what pairs or trades up, and throw what is least likely to pair."""

from ...kernel.bits import prefer, when
from ...kernel.jit import kernel
from ...kernel.state import Settings
from ...text.values import Setting
from . import ending
from .cards import DECK
from .ending import ending_move, should_end
from .evaluation import cheapest, loose_cards, makes_a_pair, points_added, unseen_cards, with_outs
from .rules import DRAW, TAKE, is_drawing
from .state import View

SETTINGS = (
    Setting("upgrade_at", 10, "the points that a discard must add to a pair to be taken", 1, 25),
    *ending.SETTINGS,
)


@kernel
def heuristic(view: View, moves: int, settings: Settings) -> int:
    hand = view.hand
    if is_drawing(view):
        improves = points_added(hand, view.top) >= settings.upgrade_at
        return when(makes_a_pair(hand, view.top) | improves, TAKE, DRAW)
    if should_end(view, moves, settings):
        return ending_move(view)
    # The fewer cards of a month are unseen, the less a card can do for this hand or for the other.
    unseen = unseen_cards(view)
    cards = prefer(moves & DECK, loose_cards(hand))
    cards = prefer(cards, ~with_outs(unseen, 1))
    cards = prefer(cards, ~with_outs(unseen, 2))
    return cheapest(prefer(cards, ~with_outs(unseen, 3)))
