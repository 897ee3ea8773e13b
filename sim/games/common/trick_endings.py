"""The last tricks, played exactly in every dealing that is left, to find a card that dominates another.

It plays by the real rules. Setting a position up for the double-dummy solver takes longer than so short an
ending does.
"""

from ...kernel import interface
from ...kernel.bits import count, deposit, is_single, lowest, next_subset, only, when
from ...kernel.interface import legal
from ...kernel.jit import kernel
from ...kernel.recursion import recurse
from ...kernel.scratch import copy_record
from ...kernel.verbs import implements
from ...search.sampling import scratch_states
from .trick_claims import SHORT_HAND, may_hold, run_ends
from .trick_hooks import best_worth, cards_beating, deck_of, final_worth, hand_fits, worst_worth
from .tricks import TrickState, TrickView, play_card

BEYOND = 1 << 14  # more than any worth


@kernel
def _last_five(state: TrickState, pair: int, fourth: int) -> int:
    """Return the deal's worth to a pair, when the `fourth` card ends the last trick but one."""
    view, hands = state.seen, state.hands
    leader = winner = when(fourth & view.beaters, view.seat, view.winner) & 3
    won = view.won[pair] | only(leader & 1 == pair, view.trick | fourth)
    beaters = cards_beating(view, hands[leader] & ~fourth)
    for step in range(1, 4):
        card = hands[(leader + step) & 3] & ~fourth
        winner = when(card & beaters, leader + step, winner)
        beaters = when(card & beaters, cards_beating(view, card), beaters)
    is_ours, trick = winner & 1 == pair, (hands[0] | hands[1] | hands[2] | hands[3]) ^ fourth
    dealt = view.played_by[pair] | view.played_by[pair + 2] | hands[pair] | hands[pair + 2]
    return final_worth(view, pair, won | only(is_ours, trick), dealt, is_ours)


@kernel
def _minimax(state: TrickState, pair: int, cards: int, low: int, high: int) -> int:
    """Return the worth to a pair, held between `low` and `high`, if the mover plays the best of the cards."""
    view = state.seen
    mover, place, trick, led = view.seat & 3, view.place, view.trick, view.led
    beaters, winner, even, odd = view.beaters, view.winner, view.won[0], view.won[1]
    is_ours, is_last = mover & 1 == pair, place == 3 and count(state.hands[mover]) == 2
    while cards and low < high:
        card = lowest(cards)
        cards ^= card
        if is_last:
            worth = _last_five(state, pair & 1, card)
        else:
            play_card(state, card, cards_beating(view, card))
            worth = recurse(state, pair, legal(state), low, high)
            state.hands[mover] ^= card
            view.played_by[mover] ^= card
            view.played ^= card
            view.seat, view.place, view.trick, view.led = mover, place, trick, led
            view.beaters, view.winner, view.won[0], view.won[1] = beaters, winner, even, odd
        worth = min(max(worth, low), high)
        low, high = when(is_ours, worth, low), when(is_ours, high, worth)
    return when(is_ours, low, high)


@kernel
def _dominating(view: TrickView, cards: int, usual: int) -> int:
    """Return those of the cards that dominate the usual one."""
    state, seat, out = scratch_states(view, 1)[0], view.seat & 3, deck_of(view) & ~(view.hand | view.played)
    a, b, c = (seat + 1) & 3, (seat + 2) & 3, (seat + 3) & 3
    may_a, may_b, may_c = may_hold(view, a, out), may_hold(view, b, out), may_hold(view, c, out)
    size_a, size_b = count(view.hand) - (view.place > 2), count(view.hand) - (view.place > 1)
    copy_record(state.seen, view)
    state.seen.skips_history = True
    state.hands[seat], gaining, firsts = view.hand, 0, (1 << size_a) - 1
    while not firsts >> count(may_a):
        state.hands[a] = deposit(firsts, may_a)
        firsts, left = next_subset(firsts), out ^ state.hands[a]
        bound, free = left & ~may_c, left & may_b & may_c
        if count(bound) > size_b or bound & ~may_b or not hand_fits(view, a, state.hands[a]):
            continue
        seconds = (1 << size_b - count(bound)) - 1
        while not seconds >> count(free):
            state.hands[b] = bound | deposit(seconds, free)
            seconds, state.hands[c] = next_subset(seconds), left ^ state.hands[b]
            worth, rest = _minimax(state, seat & 1, usual, -BEYOND, BEYOND), cards
            while rest:
                card = lowest(rest)
                rest ^= card
                gain = _minimax(state, seat & 1, card, worth - 1, worth + 1) - worth
                if gain and hand_fits(view, b, state.hands[b]) and hand_fits(view, c, state.hands[c]):
                    cards, gaining = cards ^ only(gain < 0, card), gaining | card
            if not cards:
                return 0
    return cards & gaining


@implements(interface.is_short_ending)
def is_short_ending(view: TrickView, moves: int, thorough: bool) -> bool:
    return (count(view.hand) <= SHORT_HAND + thorough) & (count(moves & view.hand) > 1)


@implements(interface.better_move)
def better_move(view: TrickView, moves: int, usual: int, memo: int) -> int:
    seat, hand = view.seat & 3, view.hand
    if worst_worth(view, seat, hand, view.won[seat & 1], 0, False) >= best_worth(view, seat, hand):
        return usual
    if is_single(run_ends(view, seat, moves, deck_of(view) & ~(hand | view.played), True)):
        return usual
    cards = moves ^ usual
    while cards:
        cards = _dominating(view, cards, usual)
        usual = lowest(cards) if cards else usual
        cards &= cards - 1
    return usual
