"""Mpourloto as the open-hand solver sees it."""

from ...kernel.bits import only, when
from ...kernel.jit import kernel
from ...kernel.state import State, View
from ...search.puzzle import TRUMPS, Puzzle, lay_cards
from .cards import BEATERS, points


@kernel
def pose(state: State, puzzle: Puzzle) -> None:
    rules = state.table.rules
    puzzle.must_beat, puzzle.partner_exempt = when(rules.beat_plain, -1, TRUMPS), rules.partner_exempt
    puzzle.must_overtrump, puzzle.must_undertrump = TRUMPS, only(rules.undertrump, TRUMPS)
    puzzle.last_trick, puzzle.sweep = 10, rules.sweep
    lay_cards(state, puzzle, BEATERS, 0)


@kernel
def card_points(view: View, cards: int) -> int:
    return points(view, cards)


@kernel
def outcome_worth(state: State, ours: int, theirs: int) -> int:
    view = state.table
    ours, theirs = ours + view.melds[view.seat & 1], theirs + view.melds[(view.seat + 1) & 1]
    if (view.seat ^ view.taker) & 1:
        return when(theirs > ours, ours - theirs, ours + theirs)
    return when(ours > theirs, ours - theirs, -ours - theirs)
