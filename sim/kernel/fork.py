"""The fork loop: at each decision of one kind, force every option in a copy and play each copy out."""

from typing import Any

from .batch import DONE, FULL, ILLEGAL
from .bits import highest
from .engine import deal_on, decide, make_move, match_key, play_on, start_match
from .jit import kernel
from .state import MAX_CHOICES, MAX_SEATS, Row, State, record, side_of, win_share
from .verbs import allows, is_decision, legal, list_choices, observe, plain_form, settle, singled_out, worth

PLAN = record(
    {
        "seed": 1,
        "kind": 1,
        "whole_match": 1,
        "to_match_end": 1,  # whether the copies play the rest of the match, or only of the deal
        "first_only": 1,  # whether to fork only each seat's first such decision in a deal
        "side": 1,  # the only side to fork for, or -1
        "units": 1,  # this and the rest are filled by the loop
        "rows": 1,
        "moves": 1,
        "choices": MAX_CHOICES,
    }
)
MAIN, COPY = 0, 1


@kernel
def _list_options(state: State, moves: int, chosen: int, lineup: Any, plan: Row) -> int:
    """Write the options to `plan.choices` and return how many; -1 if the player would not name one."""
    view = state.seen
    yes = singled_out(view, moves, plan.kind)
    if not yes:
        return list_choices(view, moves, plan.choices)
    # No means the player's own best among the other moves. The highest bit of yes tells the two apart.
    others = moves & ~highest(yes)
    yes, no = (chosen, decide(view, others, lineup)) if chosen & highest(yes) else (yes, chosen)
    plan.choices[0], plan.choices[1] = yes, no
    return 2 if allows(view, others, no) else -1


@kernel
def _fill_decision(state: State, number: int, row: Row) -> None:
    view = state.seen
    row.number, row.deal, row.step, row.dealer = number, view.deal, view.step, view.dealer
    row.seat, row.side, row.hand = view.seats[view.seat], side_of(view, view.seat), view.hand
    row.dealt, row.nth_deal = state.hands[view.seat], view.deal + 1
    for side in range(MAX_SEATS):
        row.total[side] = view.total[side]


@kernel
def _fork(states: Any, moves: int, chosen: int, lineup: Any, number: int, plan: Row, rows: Any) -> int:
    options = _list_options(states[MAIN], moves, chosen, lineup, plan)
    if options < 0:
        return ILLEGAL
    if options == 1:
        return DONE
    if plan.rows + options > len(rows):
        return FULL
    _fill_decision(states[MAIN], number, rows[plan.rows])
    view, end = states[MAIN].seen, states[COPY].seen
    for option in range(options):
        rows[plan.rows + option] = rows[plan.rows]
        row, move = rows[plan.rows + option], plan.choices[option]
        row.option, row.move, row.played = option, move, chosen
        observe(view, moves, row)  # a feature may depend on `row.move`
        states[COPY] = states[MAIN]
        make_move(states[COPY], move)
        if not play_on(states[COPY], lineup, match_key(plan.seed, number), plan.to_match_end):
            states[MAIN] = states[COPY]
            return ILLEGAL
        plan.moves += end.step - (view.step if end.deal == view.deal else 0)
        scores = end.total if plan.to_match_end else end.score
        row.score = scores[row.side]
        row.value = scores[row.side] if plan.to_match_end else worth(end, row.side)
        row.won = win_share(scores, end.sides, row.side) if end.over or not plan.to_match_end else 0
    plan.rows += options
    return DONE


@kernel
def _fork_deal(states: Any, lineup: Any, number: int, plan: Row, rows: Any) -> int:
    state = states[MAIN]
    view = state.seen
    forked_seats = 0
    while True:
        moves = legal(state)
        if not moves:
            break
        move = decide(view, moves, lineup)
        if not allows(view, moves, move):
            return ILLEGAL
        if is_decision(view, moves, plan.kind) and not forked_seats >> view.seat & 1:
            if plan.side < 0 or plan.side == side_of(view, view.seat):
                status = _fork(states, moves, plain_form(view, move), lineup, number, plan, rows)
                if status != DONE:
                    return status
            forked_seats |= plan.first_only << view.seat
        make_move(state, move)
    settle(state)
    plan.moves += view.step
    return DONE


def fork_batch(states: Any, lineup: Any, first: int, units: int, plans: Any, rows: Any) -> int:
    """Fork units `first` onwards into `rows`. When they are FULL, the unit that did not fit is left out."""
    state, plan = states[MAIN], plans[0]
    for number in range(first, first + units):
        key, rows_before = match_key(plan.seed, number), plan.rows
        start_match(state, key)
        while deal_on(state, key, plan.whole_match):
            status = _fork_deal(states, lineup, number, plan, rows)
            if status != DONE:
                plan.rows = rows_before
                return status
        plan.units += 1
    return DONE
