"""A Kanpai player keeps what pairs, so after a few turns its hand is better than one dealt at random."""

from ...kernel.bits import count, index, when
from ...kernel.chance import below, draw, pick
from ...kernel.jit import kernel
from ...kernel.state import State
from .cards import odd_months, with_card, without_card
from .reading import months_of
from .rules import first_copy

SWAPS = 48
# Each step of oddity makes a hand half as likely. The steps are fitted to the hands of real play.
UNWANTED = 5
WOULD_HAVE_ENDED = 30


@kernel
def _oddity(hand: int, unwanted: int, turns: int) -> int:
    odd = odd_months(hand)
    loose = count(odd) * min(turns + 1, 6) >> 2
    return when(odd, loose + UNWANTED * count(odd & unwanted), WOULD_HAVE_ENDED)


@kernel
def make_likely(state: State, key: int) -> None:
    """Metropolis swaps with the stock. Loose cards are unlikely, above all of a month that the seat has
    thrown, left lying, or taken a card of."""
    view = state.table
    other, turns = 1 - view.seat, (view.step + 2) // 4
    known, hand = view.known[other], state.hands[other]
    if not (turns and view.stock_left and hand != known):
        return
    unwanted = months_of(view.discarded[other] | view.declined[other] | known)
    oddity = _oddity(hand, unwanted, turns)
    for swap in range(SWAPS):
        bits = draw(key, swap)
        place = below(bits, view.stock_left)
        given = first_copy(pick(bits << 20, hand & ~known))
        trial = with_card(without_card(hand, given), first_copy(1 << state.stock[place]))
        odder = _oddity(trial, unwanted, turns) - oddity
        accepted = odder <= index(bits)
        hand, oddity = when(accepted, trial, hand), when(accepted, oddity + odder, oddity)
        state.stock[place] = when(accepted, index(given), state.stock[place])
    state.hands[other] = hand
