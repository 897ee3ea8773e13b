"""Kanpai's players."""

from ...core.game import Strategy
from ...core.player_file import tuned_strategy
from ...kernel.bits import prefer, when
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...search.learned import network_strategies
from ...text.values import Setting
from ..common.baseline import RANDOM, search_strategy
from . import ending, expert
from .cards import DECK, odd_months
from .encoder import ENCODING
from .ending import ending_move, should_end
from .evaluation import cheapest, loose_cards, makes_a_pair, months_of, points_added, unseen_cards, with_outs
from .rules import DRAW, END, TAKE, is_drawing


@kernel
def greedy(view: View, moves: int, settings: Settings) -> int:
    if is_drawing(view):
        return when(makes_a_pair(view.hand, view.top), TAKE, DRAW)
    if moves & END:
        return ending_move(view)
    return cheapest(prefer(moves, odd_months(view.hand) * 15))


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
    cards = prefer(cards, ~months_of(unseen))
    cards = prefer(cards, ~with_outs(unseen, 2))
    return cheapest(prefer(cards, ~with_outs(unseen, 3)))


EXPERT = Strategy(
    "expert",
    "Weighs each loose card by its chance to pair, its points, and what it may give the other seat.",
    expert.expert,
    expert.SETTINGS,
)
STRATEGIES = (
    RANDOM,
    Strategy(
        "greedy", "Takes any card that pairs, throws its cheapest loose card, and ends at once.", greedy
    ),
    Strategy(
        "heuristic",
        "Counts the cards seen, trades up within its pairs, and throws what is least likely to pair.",
        heuristic,
        (
            Setting("upgrade_at", 10, "the points that a discard must add to a pair to be taken", 1, 25),
            *ending.SETTINGS,
        ),
    ),
    EXPERT,
    tuned_strategy(EXPERT, __file__),
    search_strategy(budget=5000, caution=16),
    *network_strategies("kanpai", ENCODING, budget=400, doubt=1),  # rollouts find little that it misses
)
