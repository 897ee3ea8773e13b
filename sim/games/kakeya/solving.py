"""Kakeya Toranpu as the open-hand solver sees it: each face card is a point."""

from ...kernel.bits import count, either, when
from ...kernel.jit import kernel
from ...kernel.state import State, View
from ...search.puzzle import Puzzle, lay_cards
from .rules import ACES, BEATERS, DECK, FACES, dealt_to, payment


@kernel
def pose(state: State, puzzle: Puzzle) -> None:
    puzzle.must_beat = puzzle.must_overtrump = puzzle.must_undertrump = puzzle.partner_exempt = 0
    puzzle.last_trick = puzzle.sweep = 0
    lay_cards(state, puzzle, BEATERS, state.table.rensho)


@kernel
def card_points(view: View, cards: int) -> int:
    return count(cards & FACES)


@kernel
def outcome_worth(state: State, ours: int, theirs: int) -> int:
    view, us = state.table, state.table.seat & 1
    dealt = dealt_to(view, us) | state.hands[us] | state.hands[us + 2]
    if when(ours == theirs, dealt & either(view.rensho, ACES & view.trumps) == 0, ours > theirs):
        return min(payment(view, dealt, ours), view.total[view.seats[us ^ 1]])
    return -min(payment(view, DECK ^ dealt, theirs), view.total[view.seats[us]])
