"""Tycoon's distinct choices. Moves that differ only in suits are one, unless a special three differs."""

from typing import Any

from ...kernel.bits import count, deposit, lowest, nibble_of, only, when
from ...kernel.chance import below, luck
from ...kernel.jit import kernel
from ...kernel.scratch import scratch_array
from ...kernel.state import MOST_CHOICES, View
from .cards import DECK, JOKERS, NATURALS, THREE_OF_CLUBS, THREE_OF_SPADES, tidied
from .rules import GIVE, PASS, THREE_CLUBS_LEADS, allows, cards_to_give, highest_to_give, must_give_highest


@kernel
def first_of(cards: int, size: int) -> int:
    """The lowest `size` of the cards; all of them if there are fewer."""
    return deposit((1 << size) - 1, cards)


@kernel
def _special_threes(view: View) -> int:
    return THREE_OF_SPADES | only(
        view.gives_left and view.rules.later_lead == THREE_CLUBS_LEADS, THREE_OF_CLUBS
    )


@kernel
def _alike(view: View, cards: int) -> int:
    """Those of the cards that are as good as the lowest one."""
    special = _special_threes(view)
    return when(lowest(cards) & special, lowest(cards), cards & nibble_of(cards) & ~special)


@kernel
def plain_form(view: View, move: int) -> int:
    """The move as `list_choices` writes it: with the lowest suits that make the same choice."""
    plain, cards = move & ~DECK, move & DECK
    while cards:
        group = _alike(view, cards)
        plain |= group if group & _special_threes(view) else _lowest_alike(view, group)
        cards ^= group
    return plain


@kernel
def _lowest_alike(view: View, group: int) -> int:
    return first_of(view.hand & nibble_of(group) & ~_special_threes(view), count(group))


@kernel
def _list_gives(view: View, moves: int, choices: Any) -> int:
    found, firsts = 0, moves & DECK
    while firsts:
        first = lowest(firsts)
        if cards_to_give(view) == 1:
            choices[found] = GIVE | first
            found += 1
        seconds = only(cards_to_give(view) == 2, firsts ^ first)
        while seconds:
            choices[found] = GIVE | first | lowest(seconds)
            found += allows(view, moves, choices[found])
            seconds ^= _alike(view, seconds)
        firsts ^= _alike(view, firsts)
    return found


@kernel
def list_choices(view: View, moves: int, choices: Any) -> int:
    if moves & GIVE:
        return _list_gives(view, moves, choices)
    choices[0] = PASS
    found, jokers, left = count(moves & PASS), count(moves & JOKERS), moves & NATURALS
    fewest, most = max(view.size, 1), when(view.size, view.size, 4)
    while left:
        rank = left & nibble_of(left)
        left ^= rank
        plain = rank & ~THREE_OF_SPADES
        for naturals in range(max(fewest - jokers, 1), min(count(rank), most) + 1):
            for wild in range(max(fewest - naturals, 0), min(jokers, most - naturals) + 1):
                choices[found] = first_of(plain, naturals) | first_of(JOKERS, wild)
                found += naturals <= count(plain)
                choices[found] = THREE_OF_SPADES | first_of(plain, naturals - 1) | first_of(JOKERS, wild)
                found += rank != plain
    for wild in range(fewest, min(jokers, most) + 1):
        choices[found] = first_of(JOKERS, wild)
        found += 1
    return found


@kernel
def forced(view: View, moves: int) -> int:
    if view.gives_left:
        return only(must_give_highest(view), GIVE | tidied(highest_to_give(view)))
    return only(count(moves) == 1, moves)


@kernel
def random_move(view: View, moves: int) -> int:
    if moves == PASS:
        return PASS
    choices = scratch_array(MOST_CHOICES)
    return choices[below(luck(view), list_choices(view, moves, choices))]
