"""What the two trick games share: four seats in two pairs, and the trick on the table."""

from collections.abc import Callable, Sequence

import numpy as np

from ...cards.french import suit_of
from ...kernel.bits import index, when
from ...kernel.jit import kernel
from ...kernel.records import Ints, field
from ...kernel.state import CommonState, CommonView
from .move_history import BYTE, clear_history, history_field, note_move

ANY_CARD = -1


class TrickView(CommonView):
    """The fields that the view of every trick game has."""

    trumps: int = field("all the cards of the trump suit")
    order: int = field("the engine's own: where these trumps start in its table of beaters")
    place: int = field("how many cards the trick has so far")
    trick: int = field("the cards in the trick so far, as a set")
    led: int = field("all the cards of the suit led; on lead, every card")
    winner: int = field("the seat that is winning the trick")
    beaters: int = field("all the cards that would take the trick from it; on lead, every card")
    played: int = field("the cards played in this deal, those on the table too")
    won: Ints = field("the cards taken by the even seats, and by the odd", 2)
    played_by: Ints = field("the cards that each seat has played", 4)
    lacks: Ints = field("the cards that each seat's play has shown it not to hold", 4)
    history: Ints = history_field(7)  # a byte for each step: the card's bit number, plus 1


class TrickState(CommonState):
    seen: TrickView


def beaters_table(orders: Sequence[tuple[int, ...]], cards: int, beaters: Callable[..., int]) -> np.ndarray:
    """Return a table of the cards that beat each card in a trick, under each order of ranks.

    The entry at `64 * order + bit` is `beaters(card, its suit, *orders[order])`.
    """
    table = np.zeros((len(orders), 64), np.int64)
    table[:, :cards] = [
        [beaters(1 << bit, suit_of(1 << bit), *order) for bit in range(cards)] for order in orders
    ]
    return table.ravel()


@kernel
def suit_if_winning(view: TrickView, card: int) -> int:
    """Return a card's suit, if it wins the trick so far.

    Only trumps and the suit led can, so this is quick.
    """
    return when(card & view.trumps, view.trumps, view.led) if view.place else suit_of(card)


@kernel
def begin_trick(view: TrickView) -> int:
    """Clear the trick, and return the number of moves in one."""
    view.place = view.trick = 0
    view.led = view.beaters = ANY_CARD
    return 4


@kernel
def clear_tricks(view: TrickView) -> None:
    begin_trick(view)
    clear_history(view)
    view.played = view.winner = view.won[0] = view.won[1] = 0
    for seat in range(4):
        view.played_by[seat] = view.lacks[seat] = 0


@kernel
def play_card(state: TrickState, card: int, beaters: int) -> None:
    """Put the card, with its `beaters`, on the trick. After the fourth, the winner gathers it and leads."""
    view = state.seen
    seat = view.seat & 3
    state.hands[seat] ^= card
    view.played_by[seat] |= card
    view.played |= card
    view.trick |= card
    note_move(view, view.step, BYTE, index(card) + 1)
    wins = card & view.beaters
    view.winner = when(wins, seat, view.winner)
    view.beaters = when(wins, beaters, view.beaters)
    if view.place == 3:
        view.won[view.winner & 1] |= view.trick
        view.seat = view.winner
        begin_trick(view)
        return
    if view.place == 0:
        view.led = suit_of(card)
    view.place += 1
    view.seat = (seat + 1) & 3


@kernel
def partner(view: TrickView) -> int:
    """The partner's seat."""
    return (view.seat + 2) & 3


@kernel
def next_seat(view: TrickView) -> int:
    """The opponent who plays after this seat."""
    return (view.seat + 1) & 3


@kernel
def previous_seat(view: TrickView) -> int:
    """The opponent who plays before this seat."""
    return (view.seat + 3) & 3


@kernel
def partner_is_winning(view: TrickView) -> bool:
    """Whether the partner's card is the best in the trick so far."""
    return (view.place >= 2) & (view.winner == partner(view))
