"""Which sets can still be beaten, as a person at the table would count it. A lone card is a set too."""

from typing import TypeAlias

from ...kernel.bits import count, only, unless, when
from ...kernel.jit import kernel
from .cards import JOKERS, NATURALS, in_sets
from .evaluation import rank_count, unbeaten_by, unseen_cards
from .rules import stoppers
from .state import View

Safe: TypeAlias = tuple[int, int, int]  # every card of the ranks that are safe as singles, pairs and triples


@kernel
def longest_rival(view: View) -> int:
    """Return the most cards that another seat still in holds."""
    most, rivals = 0, view.still_in & ~(1 << view.seat)
    for seat in range(4):
        most = max(most, only(rivals >> seat & 1, view.held[seat]))
    return most


@kernel
def _safe_at(view: View, size: int, jokers: int, longest: int) -> int:
    threats = in_sets(unseen_cards(view), max(size - jokers, 1))
    return when(size > longest, NATURALS, stoppers(view) | unless(jokers >= size, unbeaten_by(view, threats)))


@kernel
def safe_ranks(view: View, jokers: int) -> Safe:
    """Return what no rival can beat with the unseen natural cards and so many jokers."""
    longest = longest_rival(view)
    return (
        _safe_at(view, 1, jokers, longest),
        _safe_at(view, 2, jokers, longest),
        _safe_at(view, 3, jokers, longest),
    )


@kernel
def is_safe(play: int, safe: Safe) -> bool:
    """Return whether a play is safe. It must have a natural card, and at most three cards."""
    singles, pairs, triples = safe
    return play & NATURALS & when(count(play) == 1, singles, when(count(play) == 2, pairs, triples)) != 0


@kernel
def beatable(hand: int, safe: Safe) -> int:
    """Return the natural cards in sets that are not safe."""
    singles, pairs, triples = safe
    return hand & NATURALS & ~(singles | in_sets(hand, 2) & pairs | in_sets(hand, 3) & triples)


@kernel
def runs_out(hand: int, safe: Safe) -> bool:
    """Return whether all the hand's sets but one are safe, or can be made so with a joker each."""
    _, pairs, triples = safe
    weak = beatable(hand, safe)
    helped = rank_count(weak & (pairs | in_sets(hand, 2) & triples))
    return rank_count(weak) - min(helped, count(hand & JOKERS)) <= 1
