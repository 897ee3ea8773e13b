"""Proofs in the trick games: a search in which the other three seats play any card that they could hold.

No hand is dealt to them. A card that a seat plays shows, by the real rules, what it lacks, and it counts only
if the unseen cards can still be shared out. So one search covers every dealing, and uses nothing hidden.
"""

from ...cards.french import at_or_below, suit_of, suits_of
from ...kernel import interface
from ...kernel.bits import count, highest, lowest, only, prefer, when
from ...kernel.engine import make_move
from ...kernel.interface import legal
from ...kernel.jit import kernel
from ...kernel.recursion import recurse
from ...kernel.scratch import scratch_record
from ...kernel.state import Row, record
from ...kernel.verbs import implements
from ...search.sampling import scratch_states
from .counting import above, cards_out
from .trick_counts import cashable, sure_worth, worth_with
from .trick_hooks import (
    best_worth,
    cards_beating,
    deck_of,
    equal_in_points,
    is_worth_counting,
    shown_by,
    worst_worth,
)
from .tricks import TrickState, TrickView

scratch_search = scratch_record(record({"seat": 1, "need": 1, "surely": 1, "effort": 1}))
SHORT_HAND = 2  # with so few cards, a rollout searches; with more, it only counts
SHORT_EFFORT = 40
LONG_HAND, LONG_EFFORT = 7, 2000  # with so many cards, a proof is either short or out of reach


@kernel
def may_hold(view: TrickView, seat: int, out: int) -> int:
    shown_elsewhere = 0
    for step in range(1, 4):
        shown_elsewhere |= shown_by(view, (seat + step) & 3)
    return out & ~(view.lacks[seat & 3] | shown_elsewhere)


@kernel
def _can_be_shared(view: TrickView, seat: int, out: int) -> bool:
    """Return whether each group of the other seats may hold enough cards for its hands (Hall's theorem)."""
    a, b, c = (seat + 1) & 3, (seat + 2) & 3, (seat + 3) & 3
    dealt = count(deck_of(view)) // 4
    may = may_hold(view, a, out), may_hold(view, b, out), may_hold(view, c, out)
    needs = (
        dealt - count(view.played_by[a]),
        dealt - count(view.played_by[b]),
        dealt - count(view.played_by[c]),
    )
    fits = may[0] | may[1] | may[2] == out
    for one in range(3):
        other = (one + 1) % 3
        fits &= (count(may[one]) >= needs[one]) & (count(may[one] | may[other]) >= needs[one] + needs[other])
    return fits


@kernel
def run_ends(view: TrickView, seat: int, cards: int, out: int, is_own: bool) -> int:
    """Return the highest card of each run of equal cards.

    For another seat, return the lowest too, since a third seat may have to beat it.
    """
    live, linked, under_another = deck_of(view) & ~view.played | view.trick, 0, 0
    may = may_hold(view, seat + 1, out), may_hold(view, seat + 2, out), may_hold(view, seat + 3, out)
    rest = cards & at_or_below(cards >> 4)
    while rest:
        card = lowest(rest)
        rest ^= card
        higher = lowest(live & suit_of(card) & -(card << 1)) & cards & equal_in_points(view, card)
        for holder in may:
            higher = only((card & holder != 0) == (higher & holder != 0), higher)
        under_another, linked = under_another | only(higher, card), linked | higher
    return cards & ~under_another | only(not is_own and view.place < 3, cards & ~linked & view.beaters)


@kernel
def _search(state: TrickState, search: Row) -> int:
    view, seat = state.seen, search.seat & 3
    hand = state.hands[seat]
    if view.place == 0 or view.winner == seat:
        if best_worth(view, seat, hand) < search.need:
            return 0
        if sure_worth(view, seat, hand) >= search.need:
            return 1
    search.effort -= 1
    if search.effort <= 0:
        return 1 - search.surely

    out, is_own = deck_of(view) & ~(hand | view.played), view.seat == seat
    wanted = 1 if is_own else 1 - search.surely  # the answer that the seat to move looks for
    tries_to_win = ((view.seat ^ seat) & 1) != wanted
    first = when(view.place, when(tries_to_win, view.beaters, ~view.beaters), view.trumps)
    cards = run_ends(view, seat, legal(state) if is_own else may_hold(view, view.seat, out), out, is_own)
    states = scratch_states(view, 1)
    while cards:
        card = highest(prefer(cards, first))
        cards ^= card
        states[0] = state
        make_move(states[0], card)
        if (is_own or _can_be_shared(states[0].seen, seat, out ^ card)) and recurse(
            states[0], search
        ) == wanted:
            return wanted
    return 1 - wanted


@implements(interface.reaches)
def reaches(view: TrickView, move: int, need: int, surely: bool, effort: int) -> bool:
    states, search = scratch_states(view, 1), scratch_search()
    search.seat, search.need, search.surely = view.seat, need, surely
    search.effort = min(effort, LONG_EFFORT) if count(view.hand) >= LONG_HAND else effort
    states[0].seen, states[0].hands[view.seat] = view, view.hand
    states[0].seen.skips_history = True
    make_move(states[0], move)
    return _search(states[0], search) == 1


@implements(interface.best_possible)
def best_possible(view: TrickView) -> int:
    return best_worth(view, view.seat, view.hand)


@implements(interface.claim_effort)
def claim_effort(view: TrickView, moves: int) -> int:
    hand, out = view.hand, cards_out(view, deck_of(view))
    hopes = hand & (suits_of(hand & above(out)) | view.trumps)  # no other card can be cashed
    if not (only(moves & moves - 1, moves & hand) and is_worth_counting(view, moves, hopes, out)):
        return 0
    return when(count(hand) <= SHORT_HAND, SHORT_EFFORT, 1)


@implements(interface.has_hope)
def has_hope(view: TrickView, moves: int, need: int) -> bool:
    seat, hand = view.seat & 3, view.hand
    if worst_worth(view, seat, hand, view.won[seat & 1], 0, False) >= need:
        return False  # it is settled already
    if count(hand) <= SHORT_HAND:
        return True
    winners = cashable(view, hand, cards_out(view, deck_of(view)), 0)
    winners |= only(view.place, highest(moves & view.beaters & ~winners))  # at best, a loser takes this trick
    return worth_with(view, seat, hand, winners, view.place > 0) >= need


@implements(interface.priority_in_line)
def priority_in_line(view: TrickView, move: int) -> int:
    """Rank trumps first, from the top down."""
    return (
        only(move & view.trumps, 64) + 64 - count(cards_beating(view, move) & suit_of(move) & deck_of(view))
    )
