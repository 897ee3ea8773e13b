"""Proofs: what a move is sure to lead to, whatever the hidden cards are and whatever the other seats do.

A game's `claims` module gives the verbs. A proof uses the view alone. It may be missed, but is never false.
The code of `reaches` is large, so it is compiled once, as `proof`, and called by its address.
"""

from typing import Any

from ..core.game import Game
from ..kernel.bits import either
from ..kernel.calls import ask, call_at
from ..kernel.interface import (
    allows,
    best_possible,
    carried,
    claim_effort,
    claim_match,
    end_as,
    has_hope,
    list_choices,
    pass_deal,
    priority_in_line,
    reaches,
    worth,
)
from ..kernel.jit import address_of, kernel
from ..kernel.scratch import copy_record, scratch_array
from ..kernel.state import MAX_CHOICES, MAX_SEATS, CommonView, Row, Settings, record, side_of

ENDING = record({"worth": 1, "over": 1, "carry": 1, "total": MAX_SEATS})  # of a deal, for one side
MAX_ENDINGS = 256
MAY_REACH, SECURES, HAS_HOPE, SECURING_MOVE, LIST_ENDINGS = range(5)


def proof(view: CommonView, move: int, need: int, question: int, effort: int) -> int:
    if question == HAS_HOPE:
        return has_hope(view, move, need)
    return reaches(view, move, need, question == SECURES, effort)


def no_proof(view: CommonView, move: int, need: int, question: int, effort: int) -> int:
    return question == MAY_REACH


def proof_address(game: Game) -> int:
    """Return the address of the game's proofs, or of a stand-in if they do not hold under its rules."""
    return address_of(
        proof if game.holds("claims") else no_proof, game.name, game.state["seen"], int, int, int, int
    )


@kernel
def securing_move(view: CommonView, moves: int, need: int, effort: int, address: int) -> int:
    """Return a move that is sure to reach `need`, or 0."""
    choices, found, highest = scratch_array(MAX_CHOICES), 0, -1
    for place in range(list_choices(view, moves, choices) - 1, -1, -1):
        priority = priority_in_line(view, choices[place])
        if priority > highest and call_at(address, view, (choices[place], need, SECURES, effort)):
            found, highest = choices[place], priority
    return found


@kernel
def claim(view: CommonView, moves: int, usual: int, settings: Settings) -> int:
    """Return the `usual` move, unless that lets a certain result slip."""
    usual, effort = claim_match(view, moves, usual, settings), claim_effort(view, moves)
    if not (effort and allows(view, moves, usual)):
        return usual
    need = best_possible(view)
    if not call_at(settings.proof, view, (moves, need, HAS_HOPE, effort)):
        return usual
    if call_at(settings.proof, view, (usual, need, SECURES, effort)):
        return usual
    return either(securing_move(view, moves, need, effort, settings.proof), usual)


def claiming(view: CommonView, moves: int, settings: Settings) -> int:
    """Play as `policy` does, but never let a certain result slip. With `for_match`, that of the match."""
    return claim(view, moves, ask(settings.policy, view, moves), settings)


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
        return securing_move(view, move, need, effort, address)
    if action != LIST_ENDINGS:
        return call_at(address, view, (move, need, action, effort))
    for number in range(MAX_ENDINGS):
        copy_record(states[1], states[0])
        if end_as(states[1], number):
            note_ending(states[1].seen, side_of(view, view.seat), endings[found])
            found += 1
    return found
