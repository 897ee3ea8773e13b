"""How likely each set is to be beaten, for the network. A *plan* counts a hand's sets by that risk."""

from math import comb
from typing import TypeAlias

import numpy as np

from ...kernel.bits import NIBBLES, count, nibble_counts, only, top_index, unless, when
from ...kernel.jit import kernel
from .cards import NATURALS, joined, rank_number, ranks_with
from .evaluation import joker_is_safe, unseen_cards
from .rules import deck_of, flips_trick, stoppers
from .state import View

SHARES = 16  # a seat's share of the unseen cards is counted in sixteenths
EIGHTHS = 8  # the sets that a seat should hold are counted in eighths
SIZE_BITS = 16  # the width of the field for each size of set
MAX_RISK = 8
JOKER_RANK = 13
SINGLES = 40  # the bit of a plan where its singles start

# The sets that the rivals should hold: of jokers alone, and then what each unseen card of a rank adds.
Threats: TypeAlias = tuple[int, int, int, int, int]


def _sets_held(share: int, jokers: int, naturals: int) -> int:
    """Return the sets of one rank that a hand with this share of the unseen cards should hold, by size.

    Each size of set has its own field of `SIZE_BITS` bits.
    """

    def ways(among: int, held: int) -> int:
        return comb(among, held) * share**held * (SHARES - share) ** (among - held)

    by_size = -(-EIGHTHS * share * (naturals or jokers) // SHARES)
    for size in range(2, 5):
        found = sum(
            ways(naturals, held) * ways(jokers, wild)
            for held in range(min(naturals, 1), naturals + 1)
            for wild in range(max(size - held, 0), jokers + 1)
        )
        by_size |= -(-4 * EIGHTHS * found // SHARES ** (naturals + jokers)) << SIZE_BITS * (size - 1)
    return by_size


SETS_HELD = np.array(
    [
        [[_sets_held(share, wild, held) for held in range(5)] for wild in range(3)]
        for share in range(SHARES + 1)
    ]
)


@kernel
def unseen_counts(view: View) -> int:
    return nibble_counts(deck_of(view) & ~joined(view.hand, view.played))


@kernel
def held_after(view: View, turn: int) -> int:
    """Return how many cards the seat so many turns on holds, if it is still in."""
    seat = (view.seat + turn) & 3
    return only(view.still_in >> seat & 1, view.held[seat])


@kernel
def find_threats(view: View) -> Threats:
    wild = unseen_counts(view) >> 52 & 3
    hidden = max(count(deck_of(view)) - count(view.hand) - count(view.played), 1)
    jokers = one = two = three = four = 0
    for turn in range(1, 4):
        size = held_after(view, turn)
        share = min((SHARES * size + hidden - 1) // hidden, SHARES)
        fitting = when(size >= 4, -1, (1 << SIZE_BITS * size) - 1)
        jokers += SETS_HELD[share, wild, 0] & fitting
        one += SETS_HELD[share, wild, 1] & fitting
        two += SETS_HELD[share, wild, 2] & fitting
        three += SETS_HELD[share, wild, 3] & fitting
        four += SETS_HELD[share, wild, 4] & fitting
    return jokers, one, two - one, three - two, four - three


@kernel
def better_sets(view: View, threats: Threats, order: int, rank: int) -> int:
    """Return how many better sets of each size the rivals should hold, in a field for each size."""
    unseen, cards = unseen_cards(view), 15 << 4 * rank
    weaker = (1 << 4 * rank) - 1
    better = when(order ^ flips_trick(view, cards), weaker, ~(weaker | cards))
    sets = threats[0]
    for least in range(1, 5):
        sets += threats[least] * count(ranks_with(unseen, least) & better)
    return when(
        rank == JOKER_RANK, unless(joker_is_safe(view), EIGHTHS), unless(cards & stoppers(view), sets)
    )


@kernel
def risk_of(sets: int, size: int) -> int:
    """Return 0 if none of the `better_sets` has this size, and one more for each doubling of them."""
    sets = sets >> SIZE_BITS * (size - 1 & 3) & (1 << SIZE_BITS) - 1
    sets = when(size > 1, (sets + 3) >> 2, sets)
    return only(sets, min(top_index(sets) + 1, MAX_RISK))


@kernel
def _plan_part(sets: int, size: int) -> int:
    """Return one set's part of a plan.

    A plan has four bits for each risk, and above them the same for the singles alone.
    """
    risk = risk_of(sets, size)
    return only(size, 1 << 4 * risk) + only(size == 1, 1 << SINGLES + 4 * (risk // 3))


@kernel
def plan_of(view: View, threats: Threats, order: int) -> int:
    plan, counts, ranks = 0, nibble_counts(view.hand), ranks_with(view.hand, 1)
    while ranks:
        rank = rank_number(ranks)
        plan += _plan_part(better_sets(view, threats, order, rank), counts >> 4 * rank & 7)
        ranks &= ranks - 1
    return plan


@kernel
def rank_played(cards: int) -> int:
    """Return the rank of a set. That of jokers alone, or of no cards, is `JOKER_RANK`."""
    return min(rank_number(cards), JOKER_RANK)


@kernel
def plan_without(sets: int, plan: int, hand: int, cards: int) -> int:
    """Return the plan of a hand after some cards of one rank, with these `better_sets`, have left it."""
    held = hand & NATURALS & 15 << 4 * rank_played(cards)
    return plan - _plan_part(sets, count(held)) + _plan_part(sets, count(held & ~cards))


@kernel
def sets_between(plan: int, least: int, most: int) -> int:
    """Return how many sets have a risk in this range."""
    totals = plan * NIBBLES << 4  # in each four bits, the sum of all the groups below
    return (totals >> 4 * (most + 1) & 15) - (totals >> 4 * least & 15)


@kernel
def riskiest(plan: int) -> tuple[int, int, int]:
    """Return the three greatest risks."""
    plan &= (16 << 4 * MAX_RISK) - 1
    first = top_index(plan) >> 2
    plan -= only(plan, 1 << 4 * first)
    second = top_index(plan) >> 2
    plan -= only(plan, 1 << 4 * second)
    return first, second, top_index(plan) >> 2


@kernel
def singles(plan: int, third: int) -> int:
    """Return how many singles lie in the safest, the middle or the weakest third of the risks."""
    return plan >> SINGLES + 4 * third & 15
