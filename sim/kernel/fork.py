"""The fork loop: at each decision of one kind, force every option in a copy and play each copy out.

With the kind `EVERY_MOVE` it makes no copies, and writes a row for each move that is made.
"""

from typing import Any

from .batch import DONE, FULL, ILLEGAL, PAUSED, end_deal, fill_tables
from .bits import highest, only
from .calls import ask
from .engine import NOT_DEALT, deal_next, deal_on, decide, make_move
from .interface import (
    allows,
    canonical_move,
    in_step,
    is_decision,
    legal,
    list_choices,
    may_come,
    settle,
    singled_out,
)
from .jit import kernel
from .lanes.passes import ONLY_IN_OPENING, play_ahead
from .preferences import RANKING, place_in, rank_choices
from .rng import subkey
from .rollouts import ALL_PLAYED, finish_rollouts, start_rollouts
from .scratch import copy_record
from .state import MAX_CHOICES, MAX_SEATS, CommonState, Row, record, side_of
from .turns import fill_result, fill_tricks, fill_turn

# A kind of decision. It needs a single state and no lanes, so that a deal's rows are together.
EVERY_MOVE = -3
TO_BE_DEALT = -1  # the `watched` of a table between two deals
FORKING, FORKED, RANKED = range(3)  # the stages that the waiting copies go through before they are played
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
        "ranks": 1,  # whether to ask for the player's order of preference
        "enough": 1,  # how many copies must wait before they are played
        "pauses": 1,  # a bit for each stage at which to return to the caller
        "stage": 1,  # the loop fills this field and those below
        "table": 1,  # the tables below this one are still to have their turn
        "ends_early": 1,  # whether the deal has an opening, after which no such decision comes
        "waiting": 1,  # copies that are yet to be played: one for each of the last rows
        "rows": 1,
        "deal_row": 1,  # under EVERY_MOVE, the first row of the deal in play
        "trick_row": 1,  # and of the trick in play
        "moves": 1,  # made in the copies
        "choices": MAX_CHOICES,
        "ranking": RANKING,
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
    yes = 0 if plan.kind == EVERY_MOVE else singled_out(view, moves, plan.kind)
    if not yes:
        return list_choices(view, moves, plan.choices)
    # No means the player's own best among the other moves. The highest bit of yes tells the two apart.
    others = moves & ~highest(yes)
    yes, no = (chosen, decide(view, others, lineup)) if chosen & highest(yes) else (yes, chosen)
    plan.choices[0], plan.choices[1] = yes, no
    return 2 if allows(view, others, no) else -1


@kernel
def _watch_deal(state: CommonState, is_dealt: bool, plan: Row) -> None:
    if not is_dealt:
        deal_next(state, state.key)
    state.watched = only(plan.in_opening, ONLY_IN_OPENING)
    for seat in range(MAX_SEATS):
        state.watched |= (plan.side < 0 or plan.side == side_of(state.seen, seat)) << seat
    # A game that does not say where its rounds begin is always in step.
    plan.ends_early = plan.in_opening and not in_step(state.seen)


@kernel
def _has_no_more(state: CommonState, plan: Row) -> bool:
    """Say whether a lone deal has had all its watched decisions, so that nothing needs the rest of it."""
    if plan.whole_match or plan.kind == EVERY_MOVE:
        return False
    is_past = (plan.ends_early and in_step(state.seen)) or not may_come(state, plan.kind)
    return is_past or not state.watched & ~ONLY_IN_OPENING


@kernel
def _play_to_decision(state: CommonState, lineup: Any, plan: Row) -> int:
    """Return the moves at the next watched decision; 0 once the deal has no more; -1 at an illegal move."""
    view = state.seen
    while not (state.settled or _has_no_more(state, plan)):
        moves = legal(state)
        if not moves:
            settle(state)
            break
        if plan.kind == EVERY_MOVE or (
            state.watched >> view.seat & 1 and is_decision(view, moves, plan.kind)
        ):
            return moves
        move = decide(view, moves, lineup)
        if not allows(view, moves, move):
            return -1
        make_move(state, move)
    state.settled = 0
    return 0


@kernel
def _fork(state: CommonState, moves: int, lineup: Any, copies: Any, plan: Row, rows: Any) -> bool:
    """Add a row and a copy for each option, and make the player's own move. Return False if illegal."""
    view, is_log = state.seen, plan.kind == EVERY_MOVE
    own = decide(view, moves, lineup)
    if not allows(view, moves, own):
        return False
    chosen = canonical_move(view, own)
    options = _list_options(state, moves, chosen, lineup, plan)
    if options < 0:
        return False
    for option in range(1 if is_log else only(options > 1, options)):
        row, move = rows[plan.rows], own if is_log else plan.choices[option]
        row.option, row.played, row.preference, row.forced = option, chosen, move != chosen, options == 1
        fill_turn(state, moves, move, row)
        plan.rows += 1
        if not is_log:
            copy_record(copies[plan.waiting], state)
            plan.waiting += 1
    state.watched &= ~(plan.first_only << view.seat)
    make_move(state, own)
    if is_log:
        plan.trick_row = fill_tricks(view, rows, plan.trick_row, plan.rows)
    return True


@kernel
def _rank_options(copies: Any, lineup: Any, plan: Row, rows: Any) -> None:
    """Fill in the `preference` of each waiting copy's row."""
    first, named = plan.rows - plan.waiting, 0
    for place in range(plan.waiting):
        copy, row, before = copies[place], rows[first + place], rows[first + max(place - 1, 0)]
        if not place or (row.number, row.deal, row.step) != (before.number, before.deal, before.step):
            copy.branch = subkey(0, row.step)  # so that these questions leave no trace in a player's memory
            named = rank_choices(copy, row.played, lineup, plan.ranking)
        row.preference = place_in(plan.ranking.order, named, row.move)


@kernel
def _force_options(copies: Any, plan: Row, rows: Any) -> None:
    """Make each waiting copy's move, and number the copy by its row."""
    first = plan.rows - plan.waiting
    for place in range(plan.waiting):
        plan.choices[0] = rows[first + place].move
        start_rollouts(copies[place], plan.choices[:1], copies[place:])
        copies[place].number = first + place


@kernel
def _play_copies(copies: Any, most: int, lineup: Any, lanes: int, plan: Row, rows: Any) -> int:
    """Play out the waiting copies, `most` at a time, and fill in their rows. Return as `finish_rollouts`."""
    while plan.waiting:
        first = max(plan.waiting - most, 0)
        faulty = finish_rollouts(copies[first : plan.waiting], lineup, lanes)
        if faulty != ALL_PLAYED:
            copies[first + faulty].number = rows[copies[first + faulty].number].number
            return first + faulty
        for place in range(plan.waiting - 1, first - 1, -1):
            copy = copies[place]
            if not deal_on(copy, copy.key, plan.to_match_end):
                end, row = copy.seen, rows[copy.number]
                plan.moves += end.step - only(end.deal == row.deal, row.step)
                fill_result(end, plan.to_match_end, row)
                plan.waiting -= 1
                if place < plan.waiting:
                    copy_record(copy, copies[plan.waiting])
    return ALL_PLAYED


def fork_batch(
    states: Any,
    openings: Any,
    copies: Any,
    lineup: Any,
    lanes: int,
    first: int,
    units: int,
    plans: Any,
    totals: Any,
    outcomes: Any,
    rows: Any,
) -> int:
    """Fork units `first` onwards into `rows`, where those of different units come mixed.

    Call it again when it has PAUSED, and with more room when the rows are FULL. An ILLEGAL move is met in
    `states[0]`. `totals` and `outcomes` are as in `play_batch`, unless the deals end early.
    """
    plan, sums = plans[0], totals[0]
    while sums.units < units or plan.waiting:
        if plan.stage != FORKING or plan.waiting >= plan.enough or sums.units == units:
            if plan.stage == FORKED and plan.ranks:
                _rank_options(copies, lineup, plan, rows)
            if plan.stage != RANKED:
                plan.stage += 1
                if plan.pauses >> plan.stage & 1:
                    return PAUSED
                continue
            plan.stage = FORKING
            _force_options(copies, plan, rows)
            faulty = _play_copies(copies, len(states) + MAX_CHOICES, lineup, lanes, plan, rows)
            if faulty != ALL_PLAYED:
                copy_record(states[0], copies[faulty])
                return ILLEGAL
            continue
        if not plan.table:
            going_on = sums.playing
            fill_tables(states, openings, plan.seed, first, units, sums)
            for table in range(sums.playing):
                state = states[table]
                if table >= going_on or state.watched == TO_BE_DEALT:
                    _watch_deal(state, table >= going_on and state.seen.step != NOT_DEALT, plan)
            play_ahead(states, sums.playing, lanes, plan.kind)
            plan.table = sums.playing
        if plan.rows + MAX_CHOICES > len(rows):
            return FULL
        plan.table -= 1
        state = states[plan.table]
        moves = _play_to_decision(state, lineup, plan)
        if moves < 0 or (moves and not _fork(state, moves, lineup, copies, plan, rows)):
            copy_record(states[0], state)
            return ILLEGAL
        if not moves:
            for row in range(plan.deal_row, only(plan.kind == EVERY_MOVE, plan.rows)):
                fill_result(state.seen, False, rows[row])
            plan.deal_row = plan.trick_row = plan.rows
            sums.deals += 1
            state.watched = TO_BE_DEALT
            end_deal(states, plan.table, first, plan.whole_match != 0, sums, outcomes)
    return DONE
