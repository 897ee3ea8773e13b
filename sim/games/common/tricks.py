"""What the two trick games share: four seats in two pairs, and the trick on the table."""

from collections.abc import Callable

import numpy as np

from ...cards.french import suit_of
from ...kernel.bits import index, when
from ...kernel.jit import kernel
from ...kernel.state import Fields, State, View

ANY_CARD = -1
TRICK_FIELDS: Fields = {
    "trumps": (1, "all the cards of the trump suit"),
    "order": (1, "the engine's own: where these trumps start in its table of beaters"),
    "place": (1, "how many cards the trick has so far"),
    "trick": (1, "the cards in the trick so far, as a set"),
    "led": (1, "all the cards of the suit led; on lead, every card"),
    "winner": (1, "the seat that is winning the trick"),
    "beaters": (1, "all the cards that would take the trick from it; on lead, every card"),
    "played": (1, "the cards played in this deal, those on the table too"),
    "won": (2, "the cards taken by the even seats, and by the odd"),
    "played_by": (4, "the cards that each seat has played"),
    "lacks": (4, "the cards that each seat's play has shown it not to hold"),
}


def beaters_table(orders: int, cards: int, power: Callable[[int, int, int], int]) -> np.ndarray:
    """At `64 * order + bit`, the cards that beat that card when it is winning a trick.

    `power(order, suit, bit)` ranks the cards, given the winning card's suit.
    """
    table = np.zeros(orders * 64, np.int64)
    for order in range(orders):
        for suit in range(4):
            above = 0
            for bit in sorted(range(cards), key=lambda bit: -power(order, suit, bit)):
                if bit & 3 == suit:
                    table[order * 64 + bit] = above
                above |= 1 << bit
    return table


@kernel
def _clear_trick(view: View) -> None:
    view.place = view.trick = 0
    view.led = view.beaters = ANY_CARD


@kernel
def clear_tricks(view: View) -> None:
    _clear_trick(view)
    view.played = view.winner = view.won[0] = view.won[1] = 0
    for seat in range(4):
        view.played_by[seat] = view.lacks[seat] = 0


@kernel
def play_card(state: State, card: int, beaters: np.ndarray) -> None:
    """Put the card on the trick. After the fourth, the winner gathers it and leads."""
    view = state.seen
    seat = view.seat & 3
    state.hands[seat] ^= card
    view.played_by[seat] |= card
    view.played |= card
    view.trick |= card
    wins = card & view.beaters
    view.winner = when(wins, seat, view.winner)
    view.beaters = when(wins, beaters[(view.order + index(card)) & 1023], view.beaters)
    if view.place == 3:
        view.won[view.winner & 1] |= view.trick
        view.seat = view.winner
        _clear_trick(view)
        return
    if view.place == 0:
        view.led = suit_of(card)
    view.place += 1
    view.seat = (seat + 1) & 3


@kernel
def partner(view: View) -> int:
    """The partner's seat."""
    return (view.seat + 2) & 3


@kernel
def next_seat(view: View) -> int:
    """The opponent who plays after this seat."""
    return (view.seat + 1) & 3


@kernel
def previous_seat(view: View) -> int:
    """The opponent who plays before this seat."""
    return (view.seat + 3) & 3


@kernel
def partner_is_winning(view: View) -> bool:
    """Whether the partner's card is the best in the trick so far."""
    return (view.place >= 2) & (view.winner == partner(view))
