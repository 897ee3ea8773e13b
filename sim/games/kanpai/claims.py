"""Certain results in Kanpai: what stopping the deal in this turn brings, and what any play can bring."""

from ...kernel import interface
from ...kernel.bits import count, deposit, either, highest, is_single, lowest, only, when
from ...kernel.calls import ask, call_at
from ...kernel.interface import allows
from ...kernel.jit import kernel
from ...kernel.scratch import scratch_array
from ...kernel.state import Settings
from ...kernel.verbs import implements
from ...search.proofs import MAY_REACH, SECURES, securing_move
from ..common.rounds import forget_match as forget_match
from .cards import DECK, face_value, joined, odd_months, paired, points, tidied, with_card, without_card
from .ending import ending_move
from .evaluation import points_behind, unseen_cards
from .rules import (
    COUNT_ALL,
    DRAW,
    END,
    GOING,
    SCORE_ANYWAY,
    STOCK_SIZE,
    TAKE,
    close_deal,
    discard_ending,
    is_drawing,
    is_last_deal,
)
from .state import State, View

POINT_STEP, MAX_SWING = 5, 260  # the best five pairs, twice
BEST_CARDS = 150  # the points of the best ten cards
NO_HAND = -1000
MAX_IDLE_TAKES = 4  # once so many taken cards have been thrown again, the seats are passing them round


@kernel
def _their_points(view: View, sign: int, counts_all: bool) -> int:
    """Return the most that the other seat's cards can count, or with a `sign` of -1 the least."""
    known, unseen = view.known[1 - view.seat], unseen_cards(view)
    needed, best, gains = 10 - count(known), scratch_array(11), scratch_array(5)
    for size in range(11):  # the best with so many unseen cards from the months so far
        best[size] = only(size, NO_HAND)
    for month in range(12):
        loose, theirs = unseen & 15 << 4 * month, known & 15 << 4 * month
        for taken in range(count(loose) + 1):
            some = deposit((1 << taken) - 1 << only(sign > 0, count(loose) - taken), loose)
            cards = joined(theirs, tidied(some))
            gains[taken] = sign * face_value(when(counts_all, cards, paired(cards)))
        for size in range(needed, -1, -1):
            most = NO_HAND
            for taken in range(min(count(loose), size) + 1):
                most = max(most, best[size - taken] + gains[taken])
            best[size] = most
    return sign * best[needed]


@kernel
def _best_five_pairs(cards: int) -> int:
    """Return the most points that five pairs of these cards have."""
    cards, pairs = paired(cards), 0  # for each number of points, four bits count the pairs that have it
    while cards:
        pair = highest(cards) | highest(cards ^ highest(cards))
        pairs += only(face_value(pair), 1 << 4 * (face_value(pair) // POINT_STEP))
        cards ^= pair
    total, wanted = 0, 5
    for steps in range(15, 0, -1):
        taken = min(pairs >> 4 * steps & 15, wanted)
        total, wanted = total + taken * steps * POINT_STEP, wanted - taken
    return total


@kernel
def _widest_swing(view: View) -> int:
    """Return the most that the deal can be worth to either seat. A covered discard never comes back."""
    live = DECK & ~without_card(view.pile, only(is_drawing(view), view.top))
    by_all_cards = only(view.rules.count == COUNT_ALL, min(face_value(live), BEST_CARDS))
    return max(2 * _best_five_pairs(live), by_all_cards)


@kernel
def _is_last_discard(view: View) -> bool:
    return not is_drawing(view) and discard_ending(view) != GOING


@kernel
def _hand_after(view: View, move: int) -> int:
    """Return the cards that the seat can count on after a move."""
    return without_card(with_card(view.hand, only(move == TAKE, view.top)), move & DECK)


@kernel
def _stops(view: View, move: int) -> tuple[bool, bool]:
    """Return whether a move ends the deal or surely lets the seat end it, and the same of a last discard."""
    if not is_drawing(view):
        return move & END != 0, not move & END and _is_last_discard(view)
    # Five pairs stay five pairs whatever is drawn.
    odd = odd_months(_hand_after(view, move))
    return not odd or is_single(odd), move == DRAW and view.stock_left == 1


@implements(interface.best_possible)
def best_possible(view: View) -> int:
    if _is_last_discard(view):
        return max(2 * points(view.hand) - _their_points(view, -1, False), 0)
    return _widest_swing(view)


@implements(interface.reaches)
def reaches(view: View, move: int, need: int, surely: bool, effort: int) -> bool:
    ends, runs_out = _stops(view, move)
    if not (surely or ((ends or runs_out) and not is_drawing(view))):
        return need <= _widest_swing(view)
    ours, sign = points(_hand_after(view, move)), 1 if surely else -1
    if (
        ends
        and 2 * ours >= need
        and 2 * ours - _their_points(view, sign, view.rules.count == COUNT_ALL) >= need
    ):
        return True
    if runs_out and view.rules.no_ending == SCORE_ANYWAY:
        return ours - _their_points(view, sign, False) >= need
    return runs_out and need <= 0


@implements(interface.priority_in_line)
def priority_in_line(view: View, move: int) -> int:
    """Rank by the points that are kept, which count twice for a seat that ends."""
    return points(_hand_after(view, move)) << (move & END != 0)


@kernel
def _later_swing(view: View) -> int:
    """Return the most that the deals after this one can change the lead by."""
    return MAX_SWING * (view.rules.rounds - view.deal - 1)


@implements(interface.is_match_decided)
def is_match_decided(view: View) -> bool:
    behind, later = points_behind(view), _later_swing(view)
    if abs(behind) - later <= only(not _is_last_discard(view), 2 * points(view.hand)):
        return False
    return behind - later > best_possible(view) if behind > 0 else -behind - later > _widest_swing(view)


@kernel
def _goes_round(view: View) -> bool:
    """Return whether the top discard is one that this seat has thrown, after many takes that led nowhere."""
    takes = (view.step >> 1) - (STOCK_SIZE - view.stock_left)
    idle = takes - count(view.known[0]) - count(view.known[1])
    return idle >= MAX_IDLE_TAKES and view.top & view.discarded[view.seat] != 0


@implements(interface.claim_match)
def claim_match(view: View, moves: int, usual: int, settings: Settings) -> int:
    """Stop the deal if that is sure to win the match, and never into a certain loss. Do not go round."""
    if usual == TAKE and _goes_round(view):
        usual = DRAW
    behind = points_behind(view)
    need = behind + _later_swing(view) + 1
    if is_drawing(view):
        can_stop = _stops(view, TAKE)[0] or _stops(view, DRAW)[1]
    else:
        can_stop = moves & END != 0 or _is_last_discard(view)
    if not (can_stop and need <= MAX_SWING and allows(view, moves, usual)):
        return usual
    if call_at(settings.proof, view, (usual, need, SECURES, 1, 0)):
        return usual
    winning = securing_move(view, moves, need, 1, settings.proof, usual)
    if winning or not (moves & END and is_last_deal(view)):
        return either(winning, usual)
    if call_at(settings.proof, view, (usual, behind, MAY_REACH, 1, 0)):
        return usual
    other = ask(settings.policy, view, moves & ~END) if usual & END else ending_move(view)
    other = other if other != usual and allows(view, moves, other) else lowest(moves)
    return other if call_at(settings.proof, view, (other, behind, MAY_REACH, 1, 0)) else usual


@implements(interface.end_as)
def end_as(state: State, number: int) -> bool:
    """Give seat 0 the whole swing, since only the difference between the two scores matters."""
    view = state.seen
    view.score[0] = POINT_STEP * number - MAX_SWING
    close_deal(view)
    return view.score[0] <= MAX_SWING
