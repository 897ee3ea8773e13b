"""Proofs: what a move is sure to lead to, whatever the hidden cards are and whatever the other seats do.

A game's `claims` module gives the verbs. A proof uses the view alone. It may be missed, but is never false.
The searches are large, so they are compiled once, as `proof`, and called by its address.
"""

from typing import Any

from ..core.game import Game
from ..kernel.bits import when
from ..kernel.calls import ask, call_at
from ..kernel.interface import (
    allows,
    best_possible,
    better_move,
    carried,
    claim_effort,
    claim_match,
    end_as,
    forget_match,
    has_hope,
    is_match_decided,
    is_refuted,
    is_short_ending,
    list_choices,
    pass_deal,
    priority_in_line,
    reaches,
    worth,
)
from ..kernel.jit import address_of, kernel
from ..kernel.scratch import copy_record, record_at, scratch_array
from ..kernel.state import MAX_CHOICES, MAX_SEATS, CommonState, CommonView, Row, Settings, record, side_of
from .sampling import scratch_states

ENDING = record({"worth": 1, "over": 1, "carry": 1, "total": MAX_SEATS})  # of a deal, for one side
# What `better_move` may keep between calls: results that hold in any deal, and a word about the one in hand.
MEMO_WORDS = 1 << 16
MEMO = record({"results": MEMO_WORDS, "deal_note": 1})
memo_at = record_at(MEMO)
MAX_ENDINGS = 256
MAY_REACH, SECURES, IS_REFUTED, HAS_HOPE, BETTER_MOVE, SECURING_MOVE, IS_DECIDED, LIST_ENDINGS = range(8)
THOROUGH = 100  # a thorough player spends so many times a rollout's effort


def proof(view: CommonView, move: int, need: int, question: int, effort: int, memo: int) -> int:
    """Answer a question. For `HAS_HOPE` the `move` is the legal ones, and for `BETTER_MOVE` the `need` is."""
    if question == BETTER_MOVE:
        return better_move(view, need, move, memo)
    if question == HAS_HOPE:
        return has_hope(view, move, need)
    if question == IS_REFUTED:
        return is_refuted(view, move, need, effort)
    return reaches(view, move, need, question == SECURES, effort)


def proof_address(game: Game) -> int:
    """Return the address of the game's proofs, or 0 if they do not hold under its rules."""
    return game.holds("claims") and address_of(proof, game.name, game.state["seen"], *[int] * 5)


@kernel
def securing_move(view: CommonView, moves: int, need: int, effort: int, address: int, tried: int) -> int:
    """Return a move that is sure to reach `need`, or 0. The move `tried` is known not to."""
    choices, found, highest = scratch_array(MAX_CHOICES), 0, -1
    for place in range(list_choices(view, moves, choices) - 1, -1, -1):
        priority = priority_in_line(view, choices[place])
        is_open = priority > highest and choices[place] != tried
        if is_open and call_at(address, view, (choices[place], need, SECURES, effort, 0)):
            found, highest = choices[place], priority
    return found


@kernel
def view_to_play(view: CommonView, settings: Settings, spare: CommonState) -> CommonView:
    """Return the view to choose a move by. Once the match is decided, it is a copy without the score."""
    if not (settings.proof and is_match_decided(view)):
        return view
    copy_record(spare.seen, view)
    forget_match(spare.seen)
    return spare.seen


@kernel
def claim(view: CommonView, moves: int, usual: int, settings: Settings, thorough: bool, memo: int) -> int:
    """Return the `usual` move, unless it lets a certain result slip, or another dominates it."""
    if not settings.proof:
        return usual
    usual = claim_match(view, moves, usual, settings)
    effort = claim_effort(view, moves) * when(thorough, THOROUGH, 1)
    is_ending = is_short_ending(view, moves, thorough)
    if not ((effort or is_ending) and allows(view, moves, usual)):
        return usual
    need = best_possible(view)
    if effort and call_at(settings.proof, view, (moves, need, HAS_HOPE, effort, memo)):
        if call_at(settings.proof, view, (usual, need, SECURES, effort, memo)):
            return usual
        securing = securing_move(view, moves, need, effort, settings.proof, usual)
        if securing:
            return securing
    return call_at(settings.proof, view, (usual, moves, BETTER_MOVE, effort, memo)) if is_ending else usual


def claiming(view: CommonView, moves: int, settings: Settings) -> int:
    """Play as `policy` does, except where logic decides."""
    seen = view_to_play(view, settings, scratch_states(view, 1)[0])
    return claim(seen, moves, ask(settings.policy, seen, moves), settings, False, 0)


@kernel
def note_ending(view: CommonView, side: int, ending: Row) -> None:
    """Write down how a settled deal ended. That leaves the view at the start of the next."""
    ending.worth, ending.over = worth(view, side), view.over
    for other in range(MAX_SEATS):
        ending.total[other] = view.total[other]
    pass_deal(view)
    ending.carry = carried(view)


def prove(states: Any, action: int, move: int, need: int, effort: int, address: int, endings: Any) -> int:
    """Do one action for the view of `states[0]`. They share a function because each costs a compile."""
    view, found = states[0].seen, 0
    if action == SECURING_MOVE:
        return securing_move(view, move, need, effort, address, 0)
    if action == IS_DECIDED:
        return int(is_match_decided(view))
    if action == BETTER_MOVE and not is_short_ending(view, need, True):
        return move
    if action != LIST_ENDINGS:
        return call_at(address, view, (move, need, action, effort, 0))
    for number in range(MAX_ENDINGS):
        copy_record(states[1], states[0])
        if end_as(states[1], number):
            note_ending(states[1].seen, side_of(view, view.seat), endings[found])
            found += 1
    return found
