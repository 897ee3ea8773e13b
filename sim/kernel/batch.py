"""The batch loop: play many deals or matches, sum them up, and fill the caller's arrays."""

from typing import Any

from .bits import unless
from .engine import deal_on, match_key, play_out, start_match
from .jit import kernel
from .rng import subkey
from .state import MAX_SEATS, Row, State, View, record, win_share
from .verbs import describe, hand_in_play

SUMS = record(
    {
        "units": 1,  # lone deals, or matches
        "deals": 1,
        "moves": 1,
        "cut_off": 1,
        "checksum": 1,
        **dict.fromkeys(["score", "score_squared", "wins", "wins_squared"], MAX_SEATS),
        "deals_squared": 1,
    }
)
SCORE, WINS = 0, 1  # the two lines of a unit's outcome
IN_PLAY, DEALT = 0, 1  # and of a deal's hands
DONE, FULL, ILLEGAL = 0, 1, 2  # how a loop ended


@kernel
def _deal_hash(view: View, key: int) -> int:
    # The key stands for the match's number, so a sum of these depends on order but not on chunks.
    result = view.deal * 1009 + view.step
    for side in range(MAX_SEATS):
        result = result * 100_003 + view.score[side]
    return subkey(key, result)


@kernel
def fill_row(state: State, number: int, row: Row) -> None:
    view = state.seen
    row.number, row.deal, row.dealer, row.moves = number, view.deal, view.dealer, view.step
    row.nth_deal = view.deal + 1
    for side in range(MAX_SEATS):
        row.score[side], row.total[side] = view.score[side], view.total[side]
    describe(state, row)


@kernel
def _note_hands(state: State, hands: Any, line: int) -> None:
    for seat in range(min(hands.shape[1], MAX_SEATS)):
        place = state.seen.seats[seat]
        dealt = hands[DEALT, place]
        hands[line, place] = state.hands[seat] if line == DEALT else hand_in_play(state, seat, dealt)


@kernel
def _add_result(view: View, whole_match: bool, sums: Row, outcomes: Any) -> None:
    scores = view.total if whole_match else view.score
    cut_off = whole_match and not view.over
    for side in range(view.sides):
        score, wins = scores[side], unless(cut_off, win_share(scores, view.sides, side))
        sums.score[side] += score
        sums.score_squared[side] += score * score
        sums.wins[side] += wins
        sums.wins_squared[side] += wins * wins
        if len(outcomes):
            outcomes[sums.units, SCORE, side], outcomes[sums.units, WINS, side] = score, wins
    sums.cut_off += cut_off
    sums.units += 1


def play_batch(
    states: Any,
    lineup: Any,
    seed: int,
    first: int,
    units: int,
    whole_match: bool,
    totals: Any,
    outcomes: Any,
    rows: Any,
    hands: Any,
) -> int:
    """Play units `first` onwards into `totals`, and any of `outcomes`, `rows` and `hands` that has room.

    When `rows` is FULL, the match that did not fit is left out of everything.
    """
    state, sums = states[0], totals[0]
    view = state.seen
    for number in range(first, first + units):
        key = match_key(seed, number)
        start_match(state, key)
        moves = checksum = 0
        while deal_on(state, key, whole_match):
            row = sums.deals + view.deal
            if len(rows) and row == len(rows):
                return FULL
            if len(hands):
                _note_hands(state, hands[row], DEALT)
            if not play_out(state, lineup):
                return ILLEGAL
            moves += view.step
            checksum += _deal_hash(view, key)
            if len(rows):
                fill_row(state, number, rows[row])
            if len(hands):
                _note_hands(state, hands[row], IN_PLAY)
        sums.deals += view.deal + 1
        sums.deals_squared += (view.deal + 1) * (view.deal + 1)
        sums.moves += moves
        sums.checksum += checksum
        _add_result(view, whole_match, sums, outcomes)
    return DONE
