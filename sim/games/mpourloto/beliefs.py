"""What the bidding says about Mpourloto's hidden hands."""

from ...kernel import interface
from ...kernel.bits import count, only, when
from ...kernel.calls import ask
from ...kernel.interface import CERTAIN
from ...kernel.jit import kernel
from ...kernel.verbs import implements
from ...search.constraints import some_of
from .rules import BIDDING, PASS, PLAYING, first_seat, legal_bids, offered_seven, receiver, take
from .state import State

SURPRISE = 4  # a bid that the rollout policy would not make is 2 ** this times less likely


@kernel
def _first_five(state: State, seat: int) -> int:
    """Return five cards that the seat may have bid on."""
    view = state.seen
    if view.phase != PLAYING:
        return state.hands[seat]
    seven = only(seat == view.swapper, offered_seven(view))
    cards = (state.hands[seat] | view.played_by[seat]) & ~only(seat == receiver(view), view.face_up)
    cards &= ~(seven | only(seven, view.turned))
    return seven | some_of(view.dice, 64 + seat, cards, 5 - count(seven))


@implements(interface.likelihood)
def likelihood(state: State, rollout_policy: int) -> int:
    view, hands = (
        state.seen,
        (_first_five(state, 0), _first_five(state, 1), _first_five(state, 2), _first_five(state, 3)),
    )
    now = view.seat, view.hand, view.phase, view.passes, view.place
    fit = CERTAIN
    view.phase, view.place = BIDDING, 0
    for passes in range(now[3] + (view.taker >= 0)):
        view.seat, view.passes = (first_seat(view) + passes) & 3, passes
        view.hand = hands[view.seat]
        made = when(passes == now[3], take(view.trumps), PASS)
        wanted = ask(rollout_policy, view, legal_bids(view))
        fit >>= only((wanted != made) & (view.seat != now[0]), SURPRISE)
    view.seat, view.hand, view.phase, view.passes, view.place = now
    return fit
