"""Tycoon's distinct choices. Moves that differ only in suits are one, unless a special three differs."""

from typing import Any

from ...kernel import interface
from ...kernel.bits import (
    NIBBLES,
    count,
    deposit,
    either,
    index,
    lowest,
    nibble_counts,
    nibble_of,
    only,
    when,
)
from ...kernel.jit import in_lanes, kernel
from ...kernel.rng import below, decision_bits
from ...kernel.scratch import scratch_array
from ...kernel.state import MAX_CHOICES
from ...kernel.verbs import implements
from .cards import DECK, JOKER, JOKERS, NATURALS, THREE_OF_SPADES, THREES, tidied
from .rules import GIVE, PASS, allows, cards_to_give, highest_to_give, later_lead_card, must_give_highest
from .state import View

SPADE_SETS = 52


@kernel
def first_of(cards: int, size: int) -> int:
    """The lowest `size` of the cards; all of them if there are fewer."""
    return deposit((1 << size) - 1, cards)


@in_lanes(first_of)
def _first_of_four(cards: int, size: int) -> int:
    """Do as `first_of` does, for at most four cards: no move has more."""
    rest = cards
    for taken in range(4):
        rest &= rest - (size > taken)
    return cards ^ rest


@kernel
def special_threes(view: View) -> int:
    """Return the threes that make a choice of their own: 3♠, and in the exchange the card that leads."""
    return THREE_OF_SPADES | only(view.gives_left, later_lead_card(view))


@kernel
def _alike(view: View, cards: int) -> int:
    """Return those of the cards that are as good as the lowest one."""
    special = special_threes(view)
    return when(lowest(cards) & special, lowest(cards), cards & nibble_of(cards) & ~special)


@implements(interface.canonical_move)
def canonical_move(view: View, move: int) -> int:
    """Return the move as `list_choices` writes it: with the lowest suits that make the same choice."""
    plain, cards = move & ~DECK, move & DECK
    while cards:
        group = _alike(view, cards)
        plain |= group if group & special_threes(view) else _lowest_alike(view, group)
        cards ^= group
    return plain


@kernel
def _lowest_alike(view: View, group: int) -> int:
    return first_of(view.hand & nibble_of(group) & ~special_threes(view), count(group))


@kernel
def gives_from(view: View, firsts: int) -> tuple[int, int]:
    """Return these cards, and those that may be given with the lowest one. A lone card goes with itself."""
    return firsts, when(cards_to_give(view) == 2, firsts ^ lowest(firsts), lowest(firsts))


@kernel
def next_give(view: View, firsts: int, seconds: int) -> tuple[int, int, int]:
    """Return the first of the `gives_from`, which may be illegal, and then the rest. Lanes keep no list."""
    give, seconds = GIVE | lowest(firsts) | lowest(seconds), seconds ^ _alike(view, seconds)
    if not seconds:
        firsts, seconds = gives_from(view, firsts ^ _alike(view, firsts))
    return give, firsts, seconds


@kernel
def _list_gives(view: View, moves: int, choices: Any) -> int:
    found, (firsts, seconds) = 0, gives_from(view, moves & DECK)
    while seconds:
        choices[found], firsts, seconds = next_give(view, firsts, seconds)
        found += allows(view, moves, choices[found])
    return found


@kernel
def _random_give(view: View, moves: int) -> int:
    choices = scratch_array(MAX_CHOICES)
    return choices[below(decision_bits(view), _list_gives(view, moves, choices))]


@kernel
def _find_give(view: View, moves: int, wanted: int) -> tuple[int, int]:
    """Return how many gives `_list_gives` lists, and the one in the wanted place."""
    found, chosen, (firsts, seconds) = 0, 0, gives_from(view, moves & DECK)
    while seconds:
        give, firsts, seconds = next_give(view, firsts, seconds)
        chosen = when(found == wanted, give, chosen)
        found += allows(view, moves, give)
    return found, chosen


@in_lanes(_random_give)
def _without_a_list(view: View, moves: int) -> int:
    return _find_give(view, moves, below(decision_bits(view), _find_give(view, moves, 0)[0]))[1]


@kernel
def _plays(view: View, moves: int, wild: int) -> int:
    """Return a bit for each distinct play with `wild` jokers.

    In a rank's four bits, the nth stands for n naturals. Sets with 3♠ count as a rank of their own, in the
    jokers' place. The bit of PASS stands for no naturals.
    """
    spade_sets = only(moves & THREE_OF_SPADES, moves & THREES) << SPADE_SETS
    counts = nibble_counts(moves & NATURALS & ~THREE_OF_SPADES | spade_sets)
    held = 0
    for size in range(4):
        held |= (counts + NIBBLES * (7 - size)) >> 3 - size & NIBBLES << size  # as in `nibbles_with`
    sizes = when(view.size, NIBBLES << (view.size - 1 & 3), -1)  # the legal ones, in every rank
    no_naturals = (sizes >> wild - 1 if wild else moves) & PASS
    return only(count(moves & JOKERS) >= wild, held & sizes >> wild & NIBBLES * (15 >> wild) | no_naturals)


@kernel
def _as_play(moves: int, bit: int, wild: int) -> int:
    size, jokers = (index(bit) & 3) + 1, ((1 << wild) - 1) * JOKER
    with_spade = THREE_OF_SPADES | first_of(moves & THREES, size - 1)
    naturals = when(bit >> SPADE_SETS, with_spade, first_of(moves & nibble_of(bit), size))
    return when(bit == PASS, either(jokers, PASS), naturals | jokers)


@kernel
def distinct_plays(view: View, moves: int) -> tuple[int, int, int]:
    """Return the `_plays` with no joker, with one and with two."""
    return _plays(view, moves, 0), _plays(view, moves, 1), _plays(view, moves, 2)


@kernel
def next_play(moves: int, plain: int, one_wild: int, two_wild: int) -> tuple[int, int, int, int]:
    """Return the first of the `distinct_plays`, and then the rest. Lanes can keep no list of them."""
    bit, wild = lowest(either(plain, either(one_wild, two_wild))), (plain == 0) + (plain | one_wild == 0)
    one_wild, two_wild = one_wild ^ only(wild == 1, bit), two_wild ^ only(wild == 2, bit)
    return _as_play(moves, bit, wild), plain & plain - 1, one_wild, two_wild


@implements(interface.list_choices)
def list_choices(view: View, moves: int, choices: Any) -> int:
    if moves & GIVE:
        return _list_gives(view, moves, choices)
    found, (plain, one_wild, two_wild) = 0, distinct_plays(view, moves)
    while plain | one_wild | two_wild:
        choices[found], plain, one_wild, two_wild = next_play(moves, plain, one_wild, two_wild)
        found += 1
    return found


@implements(interface.forced)
def forced(view: View, moves: int) -> int:
    if view.gives_left:
        return only(must_give_highest(view), GIVE | tidied(highest_to_give(view)))
    return only(count(moves) == 1, moves)


@implements(interface.random_move)
def random_move(view: View, moves: int) -> int:
    if moves & GIVE:
        return _random_give(view, moves)
    plain, one_wild, two_wild = distinct_plays(view, moves)
    first, second = count(plain), count(plain) + count(one_wild)
    chosen = below(decision_bits(view), second + count(two_wild))
    plays = when(chosen < first, plain, when(chosen < second, one_wild, two_wild))
    place = chosen - when(chosen < first, 0, when(chosen < second, first, second))
    return _as_play(moves, deposit(1 << place, plays), (chosen >= first) + (chosen >= second))
