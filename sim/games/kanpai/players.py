"""Kanpai's players."""

from ...game import Strategy
from ...kernel.bits import lowest, nibble_counts, nibbles_with, prefer, when
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...values import Setting
from ..baseline import RANDOM
from .cards import DECK, HIKARI, KASU, RIBBONS, joined, odd_months, points
from .rules import DRAW, END, TAKE, is_drawing, spare_cards


@kernel
def cheapest(cards: int) -> int:
    """A card of the least face value."""
    return lowest(prefer(prefer(prefer(cards, ~HIKARI), KASU | RIBBONS), KASU))


@kernel
def greedy(view: View, moves: int, settings: Settings) -> int:
    odd = odd_months(view.hand) * 15
    if is_drawing(view):
        return when(view.top & odd, TAKE, DRAW)
    if moves & END:
        return END | lowest(spare_cards(view.hand))
    return cheapest(prefer(moves, odd))


@kernel
def heuristic(view: View, moves: int, settings: Settings) -> int:
    odd = odd_months(view.hand) * 15
    if is_drawing(view):
        return when(view.top & odd, TAKE, DRAW)
    if moves & END and points(view.hand) >= settings.end_at:
        return END | lowest(spare_cards(view.hand))
    seen = nibble_counts(joined(joined(view.hand, view.pile), view.known[1 - view.seat]))
    loose = prefer(moves & DECK, odd)
    return cheapest(prefer(prefer(loose, nibbles_with(seen, 4)), nibbles_with(seen, 3)))


STRATEGIES = (
    RANDOM,
    Strategy(
        "greedy", "Takes any card that pairs, throws its cheapest loose card, and ends at once.", greedy
    ),
    Strategy(
        "heuristic",
        "Remembers the discards, and throws the cards least likely to pair.",
        heuristic,
        (Setting("end_at", 20, "the points needed to end", 0, 135),),
    ),
)
