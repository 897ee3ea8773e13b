"""Tycoon's fixed list of actions, for reinforcement learning. An action stands for its ranks in any suits."""

from collections.abc import Iterator
from itertools import combinations

from ...kernel import interface
from ...kernel.bits import count, nibble_of, only
from ...kernel.verbs import implements
from .cards import JOKER, JOKERS, NATURALS, THREE_OF_CLUBS, THREE_OF_SPADES
from .choices import first_of, special_threes
from .rules import GIVE, PASS
from .state import View


@implements(interface.as_action)
def as_action(view: View, move: int) -> int:
    """Return the move with the lowest suits.

    Plain threes that are given start at 3♦, as 3♣ can be special.
    """
    plain = move & NATURALS & ~special_threes(view)
    action, suits = move ^ plain, ~only(move & GIVE, THREE_OF_CLUBS)
    while plain:
        rank = nibble_of(plain)
        action |= first_of(rank & suits, count(plain & rank))
        plain &= ~rank
    return action


def _plays() -> Iterator[int]:
    sets = [suits << 4 * rank for rank in range(13) for suits in (0b1, 0b11, 0b111, 0b1111)]
    for naturals in {0, *sets, *(THREE_OF_SPADES | suits for suits in (0, 0b1, 0b11))}:
        yield from (cards for jokers in (0, JOKER, JOKERS) if 1 <= count(cards := naturals | jokers) <= 4)


def _gifts() -> Iterator[int]:
    in_pairs = [THREE_OF_CLUBS << 1, *(1 << 4 * rank for rank in range(1, 14))]
    singles = [THREE_OF_CLUBS, THREE_OF_SPADES, *in_pairs]
    yield from singles
    yield from (card | card << 1 for card in in_pairs)
    yield from map(sum, combinations(singles, 2))


ACTIONS = (*sorted(_plays()), PASS, *sorted(GIVE | cards for cards in _gifts()))
