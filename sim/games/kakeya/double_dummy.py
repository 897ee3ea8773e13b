"""Kakeya Toranpu as the double-dummy solver sees it: each face card is a point."""

from ...kernel import interface
from ...kernel.bits import count, either, when
from ...kernel.verbs import implements
from ...search.double_dummy.position import Position
from ..common.trick_solving import lay_cards
from .rules import ACES, BEATERS, DECK, FACES, dealt_to, payment
from .state import State, View


@implements(interface.set_rules_and_cards)
def set_rules_and_cards(state: State, position: Position) -> None:
    position.must_beat = position.must_overtrump = position.must_undertrump = position.partner_exempt = 0
    position.last_trick = position.sweep = 0
    lay_cards(state, position, BEATERS, state.seen.rensho)


@implements(interface.card_points)
def card_points(view: View, cards: int) -> int:
    return count(cards & FACES)


@implements(interface.outcome_worth)
def outcome_worth(state: State, ours: int, theirs: int) -> int:
    view, us = state.seen, state.seen.seat & 1
    dealt = dealt_to(view, us) | state.hands[us] | state.hands[us + 2]
    if when(ours == theirs, dealt & either(view.rensho, ACES & view.trumps) == 0, ours > theirs):
        return min(payment(view, dealt, ours), view.total[view.seats[us ^ 1]])
    return -min(payment(view, DECK ^ dealt, theirs), view.total[view.seats[us]])
