"""Tycoon's players."""

from ...game import Strategy
from ...kernel.bits import count, either, highest, lowest, nibble_of, prefer, when
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...values import Setting
from ..baseline import RANDOM
from .cards import JOKERS, NATURALS, in_sets
from .choices import first_of
from .rules import GIVE, PASS, cards_to_give, highest_to_give, must_give_highest


@kernel
def weakest_rank(view: View, cards: int) -> int:
    """Those of the cards that are of the weakest natural rank among them."""
    naturals = cards & NATURALS
    return naturals & nibble_of(when(view.flipped, highest(naturals), lowest(naturals)))


@kernel
def greedy(view: View, moves: int, settings: Settings) -> int:
    if view.gives_left:
        return GIVE | when(
            must_give_highest(view), highest_to_give(view), first_of(view.hand, cards_to_give(view))
        )
    rank = weakest_rank(view, moves)
    if view.size == 0:
        return either(rank, moves)
    return either(first_of(rank | moves & JOKERS, view.size), PASS)


@kernel
def heuristic(view: View, moves: int, settings: Settings) -> int:
    if view.gives_left or view.size == 0:
        return greedy(view, moves, settings)
    exact = in_sets(view.hand, view.size) & ~in_sets(view.hand, view.size + 1)
    rank = weakest_rank(view, prefer(moves & NATURALS, exact))
    if not rank & exact and count(view.hand) > settings.split_at:
        return PASS
    return either(first_of(rank | moves & JOKERS, view.size), PASS)


STRATEGIES = (
    RANDOM,
    Strategy(
        "greedy", "Leads its weakest rank, and beats every play that it can, as cheaply as it can.", greedy
    ),
    Strategy(
        "heuristic",
        "Keeps sets whole and saves its jokers.",
        heuristic,
        (Setting("split_at", 6, "cards in hand at or below which it splits sets", 0, 14),),
    ),
)
