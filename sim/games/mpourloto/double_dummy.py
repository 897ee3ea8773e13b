"""Mpourloto as the double-dummy solver sees it."""

from ...kernel import interface
from ...kernel.bits import only, when
from ...kernel.verbs import implements
from ...search.double_dummy.position import TRUMPS, Position
from ..common.trick_solving import lay_cards
from .cards import BEATERS, points
from .claims import worth_of_points
from .rules import LAST_TRICK
from .state import State, View


@implements(interface.set_rules_and_cards)
def set_rules_and_cards(state: State, position: Position) -> None:
    rules = state.seen.rules
    position.must_beat, position.partner_exempt = when(rules.beat_plain, -1, TRUMPS), rules.partner_exempt
    position.must_overtrump, position.must_undertrump = TRUMPS, only(rules.undertrump, TRUMPS)
    position.last_trick, position.sweep = LAST_TRICK, rules.sweep
    lay_cards(state, position, BEATERS, 0)


@implements(interface.card_points)
def card_points(view: View, cards: int) -> int:
    return points(view, cards)


@implements(interface.outcome_worth)
def outcome_worth(state: State, ours: int, theirs: int) -> int:
    return worth_of_points(state.seen, state.seen.seat & 1, ours, theirs)
