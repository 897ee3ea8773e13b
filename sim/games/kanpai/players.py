"""Kanpai's players."""

from ...core.game import Strategy
from ...core.player_file import tuned_strategy
from ...kernel.bits import prefer, when
from ...kernel.jit import kernel
from ...kernel.state import Settings
from ..common.baseline import search_strategy
from . import book, expert, heuristic
from .cards import odd_months
from .ending import ending_move
from .evaluation import cheapest, makes_a_pair
from .rules import DRAW, END, TAKE, is_drawing
from .state import View


@kernel
def greedy(view: View, moves: int, settings: Settings) -> int:
    if is_drawing(view):
        return when(makes_a_pair(view.hand, view.top), TAKE, DRAW)
    if moves & END:
        return ending_move(view)
    return cheapest(prefer(moves, odd_months(view.hand) * 15))


EXPERT = Strategy(
    "expert",
    "Weighs each loose card by its chance to pair, its points, and what it may give the other seat.",
    expert.expert,
    expert.SETTINGS,
)
STRATEGIES = (
    Strategy(
        "greedy", "Takes any card that pairs, throws its cheapest loose card, and ends at once.", greedy
    ),
    Strategy(
        "heuristic",
        "Counts the cards seen, trades up within its pairs, and throws what is least likely to pair.",
        heuristic.heuristic,
        heuristic.SETTINGS,
    ),
    EXPERT,
    tuned_strategy(EXPERT, __file__),
    book.BOOK,
    search_strategy(budget=5000, caution=16),
)
