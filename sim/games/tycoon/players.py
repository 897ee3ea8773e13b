"""Tycoon's players."""

from ...core.game import Strategy
from ...core.player_file import tuned_strategy
from ...kernel.bits import either, when
from ...kernel.jit import kernel
from ...kernel.state import Settings
from ..common.baseline import search_strategy
from . import book, expert, heuristic, notes
from .cards import JOKERS, NATURALS
from .choices import first_of
from .evaluation import weakest_rank
from .rules import GIVE, PASS, cards_to_give, highest_to_give, must_give_highest
from .state import View


@kernel
def greedy(view: View, moves: int, settings: Settings) -> int:
    if view.gives_left:
        return GIVE | when(
            must_give_highest(view), highest_to_give(view), first_of(view.hand, cards_to_give(view))
        )
    rank = weakest_rank(view, moves & NATURALS)
    if view.size == 0:
        return either(rank, moves)
    return either(first_of(rank | moves & JOKERS, view.size), PASS)


EXPERT = Strategy(
    "expert",
    "Watches the other hands' sizes, and weighs each way to follow against passing.",
    expert.expert,
    expert.SETTINGS,
)
STRATEGIES = (
    Strategy(
        "greedy", "Leads its weakest rank, and beats every play that it can, as cheaply as it can.", greedy
    ),
    notes.NOTES,
    Strategy(
        "heuristic",
        "Counts cards to tell winners from losers, keeps sets whole, and saves its winners to go out with.",
        heuristic.heuristic,
        heuristic.SETTINGS,
    ),
    EXPERT,
    tuned_strategy(EXPERT, __file__),
    book.BOOK,
    search_strategy(budget=1000),
)
