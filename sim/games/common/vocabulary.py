"""The words that a user's player can use in every game. Each game's `vocabulary` adds its own.

A set of cards, and a move, is a whole number with a bit for each card.
"""

from collections.abc import Callable, Iterator
from typing import Any

from ...core.player import BuiltinCall
from ...kernel import bits, interface
from ...kernel.bits import count, either, only, prefer, when
from ...kernel.interface import allows, list_choices
from ...kernel.jit import kernel
from ...kernel.rng import below, decision_bits, subkey
from ...kernel.scratch import scratch_array
from ...kernel.state import MAX_CHOICES, View, side_of
from .words import InBatches, by_engine, wrapping

__all__ = [
    "built_in",
    "choices",
    "count",
    "each",
    "either",
    "greedy",
    "heuristic",
    "highest",
    "in_batches",
    "is_legal",
    "learned",
    "lowest",
    "my_side",
    "only",
    "prefer",
    "random_move",
    "roll",
    "search",
    "tuned",
    "when",
]


def built_in(spec: str) -> BuiltinCall:
    """A built-in player with settings of your choice, to call as `player(view, moves)`."""
    return BuiltinCall(str(spec))


greedy, heuristic, tuned, search, learned = map(
    built_in, ["greedy", "heuristic", "tuned", "search", "learned"]
)


lowest, highest = wrapping(bits.lowest), wrapping(bits.highest)
_as_64_bits = wrapping(kernel(lambda cards: cards))


def in_batches(player: Callable[..., Any]) -> Callable[..., Any]:
    """Put @in_batches above a player that takes many views and their moves, and returns a move for each."""
    return InBatches(player)


@kernel
def each(cards: int) -> Iterator[int]:
    """Each of the cards, from the lowest up."""
    cards = _as_64_bits(cards)
    while cards:
        card = lowest(cards)
        cards ^= card
        yield card


@kernel
def _choice(view: View, moves: int, place: int) -> int:
    moves_found = scratch_array(MAX_CHOICES)
    return moves_found[place] if place < list_choices(view, moves, moves_found) else 0


@by_engine
@kernel
def choices(view: View, moves: int) -> Iterator[int]:
    """Each distinct legal move."""
    place = 0
    while True:
        move = _choice(view, moves, place)
        if not move:
            break
        place += 1
        yield move


@by_engine
@kernel
def random_move(view: View, moves: int) -> int:
    """One of the distinct choices, each as likely as the next."""
    return interface.random_move(view, moves)


@by_engine
@kernel
def is_legal(view: View, moves: int, move: int) -> bool:
    """Whether the move may be made."""
    return allows(view, moves, move)


@kernel
def my_side(view: View) -> int:
    """The side of the seat to move, as an index of `view.total`."""
    return side_of(view, view.seat)


@wrapping
@kernel
def roll(view: View, sides: int) -> int:
    """A random number from 0 to `sides` - 1. Within one decision, the same `sides` gives the same number."""
    return below(subkey(decision_bits(view), sides), sides)
