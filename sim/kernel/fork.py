"""The fork loop: at each decision of one kind, force every option in a copy and play each copy out."""

from typing import Any

from .batch import DONE, FULL, ILLEGAL, fill_tables, free_table
from .bits import highest, only
from .calls import ask
from .engine import NOT_DEALT, deal_next, deal_on, decide, goes_on, make_move
from .interface import (
    allows,
    canonical_move,
    is_decision,
    legal,
    list_choices,
    observe,
    settle,
    singled_out,
    worth,
)
from .jit import kernel
from .lanes.passes import ONLY_IN_OPENING, play_ahead
from .rollouts import ALL_PLAYED, finish_rollouts, start_rollouts
from .scratch import copy_record
from .state import MAX_CHOICES, MAX_SEATS, CommonState, CommonView, Row, record, side_of, win_share

PLAN = record(
    {
        "seed": 1,
        "kind": 1,
        "whole_match": 1,
        "to_match_end": 1,  # whether the copies play the rest of the match, or only of the deal
        "first_only": 1,  # whether to fork only each seat's first such decision in a deal
        "in_opening": 1,  # whether such decisions all come before the first round
        "side": 1,  # the only side to fork for, or -1
        "rival": 1,  # a player's handle, to fork only its move and the seat's own where they differ; or 0
        "units": 1,  # the loop fills this field and those below
        "playing": 1,
        "waiting": 1,  # copies that are yet to be played
        "rows": 1,
        "moves": 1,
        "choices": MAX_CHOICES,
    }
)


@kernel
def _list_options(state: CommonState, moves: int, chosen: int, lineup: Any, plan: Row) -> int:
    """Write the options to `plan.choices` and return how many; -1 if the player would not name one."""
    view = state.seen
    if plan.rival:
        other = ask(plan.rival, view, moves)
        plan.choices[0], plan.choices[1] = chosen, canonical_move(view, other)
        return 1 + (plan.choices[1] != chosen) if allows(view, moves, other) else -1
    yes = singled_out(view, moves, plan.kind)
    if not yes:
        return list_choices(view, moves, plan.choices)
    # No means the player's own best among the other moves. The highest bit of yes tells the two apart.
    others = moves & ~highest(yes)
    yes, no = (chosen, decide(view, others, lineup)) if chosen & highest(yes) else (yes, chosen)
    plan.choices[0], plan.choices[1] = yes, no
    return 2 if allows(view, others, no) else -1


@kernel
def _begin_deal(state: CommonState, plan: Row) -> None:
    deal_next(state, state.key)
    state.watched = only(plan.in_opening, ONLY_IN_OPENING)
    for seat in range(MAX_SEATS):
        state.watched |= (plan.side < 0 or plan.side == side_of(state.seen, seat)) << seat


@kernel
def _play_to_decision(state: CommonState, lineup: Any, kind: int) -> int:
    """Return the moves at the next watched decision; 0 once the deal is settled; -1 at an illegal move."""
    view = state.seen
    while not state.settled:
        moves = legal(state)
        if not moves:
            settle(state)
            break
        if state.watched >> view.seat & 1 and is_decision(view, moves, kind):
            return moves
        move = decide(view, moves, lineup)
        if not allows(view, moves, move):
            return -1
        make_move(state, move)
    state.settled = 0
    return 0


@kernel
def _fill_decision(state: CommonState, row: Row) -> None:
    view = state.seen
    row.number, row.deal, row.step, row.dealer = state.number, view.deal, view.step, view.dealer
    row.seat, row.side, row.hand = view.seats[view.seat], side_of(view, view.seat), view.hand
    row.dealt, row.nth_deal = state.hands[view.seat], view.deal + 1
    for side in range(MAX_SEATS):
        row.total[side] = view.total[side]


@kernel
def _fork(state: CommonState, moves: int, lineup: Any, copies: Any, plan: Row, rows: Any) -> bool:
    """Add a row and a copy for each option, and make the player's own move. Return False if illegal."""
    view = state.seen
    own = decide(view, moves, lineup)
    if not allows(view, moves, own):
        return False
    chosen, first_row = canonical_move(view, own), plan.rows
    options = _list_options(state, moves, chosen, lineup, plan)
    if options < 0:
        return False
    _fill_decision(state, rows[first_row])
    forked = plan.choices[: only(options > 1, options)]
    start_rollouts(state, forked, copies[plan.waiting :])
    for option in range(len(forked)):
        rows[plan.rows] = rows[first_row]
        row = rows[plan.rows]
        row.option, row.move, row.played = option, forked[option], chosen
        observe(view, moves, row)  # a feature may depend on `row.move`
        copies[plan.waiting].number = plan.rows  # a copy is numbered by its row
        plan.rows += 1
        plan.waiting += 1
    state.watched &= ~(plan.first_only << view.seat)
    make_move(state, own)
    return True


@kernel
def _fill_result(end: CommonView, plan: Row, row: Row) -> None:
    plan.moves += end.step - only(end.deal == row.deal, row.step)
    scores = end.total if plan.to_match_end else end.score
    row.score = scores[row.side]
    row.value = scores[row.side] if plan.to_match_end else worth(end, row.side)
    row.won = win_share(scores, end.sides, row.side) if end.over or not plan.to_match_end else 0


@kernel
def _play_copies(copies: Any, lineup: Any, lanes: int, plan: Row, rows: Any) -> int:
    """Play out the waiting copies, and fill in their rows. Return as `finish_rollouts` does."""
    while plan.waiting:
        faulty = finish_rollouts(copies[: plan.waiting], lineup, lanes)
        if faulty != ALL_PLAYED:
            copies[faulty].number = rows[copies[faulty].number].number
            return faulty
        for place in range(plan.waiting - 1, -1, -1):
            copy = copies[place]
            if not deal_on(copy, copy.key, plan.to_match_end):
                _fill_result(copy.seen, plan, rows[copy.number])
                plan.waiting -= 1
                if place < plan.waiting:
                    copy_record(copies[place], copies[plan.waiting])
    return ALL_PLAYED


def fork_batch(
    states: Any, copies: Any, lineup: Any, lanes: int, first: int, units: int, plans: Any, rows: Any
) -> int:
    """Fork units `first` onwards into `rows`, where those of different units come mixed.

    When the rows are FULL, a call with more room goes on. An ILLEGAL move is met in `states[0]`.
    """
    plan = plans[0]
    while plan.units < units:
        fill_tables(states, plan.seed, first, units, plan)
        for table in range(plan.playing):
            if states[table].seen.step == NOT_DEALT:
                _begin_deal(states[table], plan)
        play_ahead(states, plan.playing, lanes, plan.kind)
        for table in range(plan.playing - 1, -1, -1):
            state = states[table]
            if plan.rows + MAX_CHOICES > len(rows):
                return FULL
            moves = _play_to_decision(state, lineup, plan.kind)
            if moves < 0 or (moves and not _fork(state, moves, lineup, copies, plan, rows)):
                copy_record(states[0], state)
                return ILLEGAL
            if not moves:
                plan.moves += state.seen.step
                if plan.whole_match and goes_on(state.seen):
                    _begin_deal(state, plan)
                else:
                    free_table(states, table, plan)
            if plan.waiting >= len(states) or plan.units == units:
                faulty = _play_copies(copies, lineup, lanes, plan, rows)
                if faulty != ALL_PLAYED:
                    copy_record(states[0], copies[faulty])
                    return ILLEGAL
    return DONE
