"""Certain results in Kakeya Toranpu: counting face cards, and allowing for whoever holds the unseen aces."""

from ...kernel import interface
from ...kernel.bits import count, either, index, only, when
from ...kernel.jit import kernel
from ...kernel.verbs import implements
from ..common import trick_hooks
from ..common.trick_claims import SHORT_HAND
from ..common.trick_claims import best_possible as best_possible
from ..common.trick_claims import claim_effort as claim_effort
from ..common.trick_claims import has_hope as has_hope
from ..common.trick_claims import priority_in_line as priority_in_line
from ..common.trick_claims import reaches as reaches
from ..common.trick_endings import better_move as better_move
from ..common.trick_endings import is_short_ending as is_short_ending
from .rules import ACES, BEATERS, DECK, FACES, NAMING_TRUMPS, dealt_to, pay, payment
from .state import State, View

PAYMENTS = (1, 2, 4)


@implements(trick_hooks.deck_of)
def deck_of(view: View) -> int:
    return DECK


@implements(trick_hooks.cards_beating)
def cards_beating(view: View, card: int) -> int:
    return BEATERS[(view.order + (index(card) & 63)) & 1023]


@implements(trick_hooks.equal_in_points)
def equal_in_points(view: View, card: int) -> int:
    return when(card & FACES, FACES & ~ACES, DECK & ~FACES)  # who was dealt an ace changes the payment


@implements(trick_hooks.fewest_points)
def fewest_points(view: View, cards: int, size: int) -> int:
    return max(size - count(cards & ~FACES), 0)


@implements(trick_hooks.is_worth_counting)
def is_worth_counting(view: View, moves: int, hopes: int, out: int) -> bool:
    us, can_win = view.seat & 1, moves & view.beaters != 0
    falling = fewest_points(view, out, 3 * count(hopes) + only(view.place, 3))
    faces = count((view.won[us] | view.trick | hopes) & FACES) + falling + (view.place > 0)
    return (count(view.hand) <= SHORT_HAND) | can_win & ((faces >= 8) | (count(view.won[us ^ 1] & FACES) > 8))


@kernel
def _payments(view: View, dealt: int, unplaced: int, faces: int) -> tuple[int, int, int]:
    """Return what winners are due with none of the unplaced aces, with the top ones, and with the others."""
    top = view.rensho | ACES & view.trumps
    return (
        payment(view, dealt, faces),
        payment(view, dealt | unplaced & top, faces),
        payment(view, dealt | unplaced & ~top, faces),
    )


@kernel
def _least(view: View, pair: int, faces: int, ours: int, theirs: int) -> int:
    """Return the least that a pair wins with so many face cards, given the cards known to be dealt."""
    unplaced = DECK & ~(ours | theirs)
    if faces > 8 or (faces == 8 and theirs & either(view.rensho, ACES & view.trumps)):
        return min(min(_payments(view, ours, unplaced, faces)), view.total[view.seats[pair ^ 1]])
    return -min(max(_payments(view, theirs, unplaced, 16 - faces)), view.total[view.seats[pair]])


@kernel
def _known_cards(view: View, seat: int, hand: int) -> tuple[int, int]:
    """Return the cards that the seat's pair is known to have been dealt, and those of the other pair."""
    out, lacks = DECK & ~(hand | view.played), view.lacks
    ours = dealt_to(view, seat) | hand | out & lacks[(seat + 1) & 3] & lacks[(seat + 3) & 3]
    return ours, dealt_to(view, seat + 1) | out & lacks[(seat + 2) & 3]


@implements(trick_hooks.worst_worth)
def worst_worth(view: View, seat: int, hand: int, sure: int, extra: int, last: bool) -> int:
    ours, theirs = _known_cards(view, seat, hand)
    return _least(view, seat & 1, count(sure & FACES) + extra, ours, theirs)


@implements(trick_hooks.best_worth)
def best_worth(view: View, seat: int, hand: int) -> int:
    (ours, theirs), them = _known_cards(view, seat, hand), (seat + 1) & 1
    return -_least(view, them, count(view.won[them] & FACES), theirs, ours)


@implements(trick_hooks.final_worth)
def final_worth(view: View, pair: int, won: int, dealt: int, last: bool) -> int:
    return _least(view, pair, count(won & FACES), dealt, DECK ^ dealt)


@implements(interface.end_as)
def end_as(state: State, number: int) -> bool:
    if number >= 2 * len(PAYMENTS) or state.seen.step == NAMING_TRUMPS:
        return False
    pay(state.seen, number & 1, PAYMENTS[number >> 1])
    return True


@implements(interface.carried)
def carried(view: View) -> int:
    return 3 * view.dealer + view.leaders
