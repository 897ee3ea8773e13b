"""What a move that stops a Kanpai deal is sure to bring, whatever the other seat holds."""

from ...kernel import interface
from ...kernel.bits import count, deposit, lowest, only
from ...kernel.calls import ask, call_at
from ...kernel.interface import allows
from ...kernel.jit import kernel
from ...kernel.scratch import scratch_array
from ...kernel.state import Settings
from ...kernel.verbs import implements
from ...search.proofs import MAY_REACH, SECURES
from .cards import DECK, face_value, joined, points, tidied, without_card
from .ending import ending_move
from .evaluation import points_behind, unseen_cards
from .rules import COUNT_ALL, END, GOING, SCORE_ANYWAY, close_deal, discard_ending, is_last_deal
from .state import State, View

POINT_STEP, MAX_SWING = 5, 260  # the best five pairs, twice
NO_HAND = -1000


@kernel
def _their_points(view: View, sign: int, counts_all: bool) -> int:
    """Return the most that the other seat's cards can count, or with a `sign` of -1 the least."""
    known, unseen, best = view.known[1 - view.seat], unseen_cards(view), scratch_array(11)
    needed = 10 - count(known)
    for size in range(11):  # the best with so many unseen cards from the months so far
        best[size] = only(size, NO_HAND)
    for month in range(12):
        loose, theirs = unseen & 15 << 4 * month, known & 15 << 4 * month
        for size in range(needed, -1, -1):
            most = NO_HAND
            for taken in range(min(count(loose), size) + 1):
                some = deposit((1 << taken) - 1 << only(sign > 0, count(loose) - taken), loose)
                cards = joined(theirs, tidied(some))
                counted = face_value(cards) if counts_all else points(cards)
                most = max(most, best[size - taken] + sign * counted)
            best[size] = most
    return sign * best[needed]


@implements(interface.reaches)
def reaches(view: View, move: int, need: int, surely: bool, effort: int) -> bool:
    ends = move & END != 0
    if not (ends or (move & DECK and discard_ending(view) != GOING)):
        return not surely
    if not ends and view.rules.no_ending != SCORE_ANYWAY:
        return need <= 0
    ours = points(without_card(view.hand, move & DECK))
    theirs = _their_points(view, 1 if surely else -1, ends and view.rules.count == COUNT_ALL)
    return ours - theirs + only(ends, ours) >= need


@implements(interface.claim_match)
def claim_match(view: View, moves: int, usual: int, settings: Settings) -> int:
    """In a match's last deal, end or play on if that is sure to win, and never end into a certain loss."""
    if not (settings.for_match and moves & END and is_last_deal(view)):
        return usual
    behind, ending = points_behind(view), ending_move(view)
    if call_at(settings.proof, view, (ending, behind + 1, SECURES, 1)):
        return ending
    if not usual & END:
        return usual
    other = ask(settings.policy, view, moves & ~END)
    other = other if allows(view, moves & ~END, other) else lowest(moves)
    is_lost = not call_at(settings.proof, view, (ending, behind, MAY_REACH, 1))
    # It takes a chance to be better than a lost ending, and a certain win to be better than any other.
    question = (other, behind, MAY_REACH, 1) if is_lost else (other, behind + 1, SECURES, 1)
    return other if call_at(settings.proof, view, question) else usual


@implements(interface.end_as)
def end_as(state: State, number: int) -> bool:
    """Give seat 0 the whole swing, since only the difference between the two scores matters."""
    view = state.seen
    view.score[0] = POINT_STEP * number - MAX_SWING
    close_deal(view)
    return view.score[0] <= MAX_SWING
