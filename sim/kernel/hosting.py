"""The compiled side of players that run as plain Python: calls out to them, and their calls back in."""

from typing import Any

from .bits import highest, unless
from .calls import address_of_record, ask, call_python
from .engine import deal_next, decide, make_move
from .interface import (
    allows,
    forced,
    is_decision,
    legal,
    list_choices,
    random_move,
    run_on,
    singled_out,
    start_running,
)
from .jit import kernel
from .lanes.passes import DEAL_FIRST
from .state import MAX_CHOICES, CommonState, CommonView, Row, Settings, record

ASK, ALLOWS, RANDOM_MOVE, LIST_CHOICES = range(4)
CHOICES = record({"moves": MAX_CHOICES})
# A state's turn of a player that takes batches.
WAITING = record(
    {
        "seat": 1,
        "moves": 1,  # or 0, if the state waits for nobody
        "answer": 1,
        "at_fork": 1,  # the moves, if it has stopped where the caller will fork
        "without_yes": 1,  # and those that the caller will ask about too, if the answer is not among them
    }
)


def ask_python(view: CommonView, moves: int, settings: Settings) -> int:
    """Ask a Python player for its move. Some loops skip forced moves, so it is never asked for those."""
    return forced(view, moves) or call_python(settings.host, settings.stops, (address_of_record(view), moves))


def passes_in_python(lanes: Row, first: int, stride: int, size: int, kind: int) -> int:
    """Stand in for the lanes' `play_passes`, and let a `DecisionBatcher` play the states."""
    return call_python(lanes.settings[0], lanes.settings[1], (first, size, kind))


def consult(view: CommonView, action: int, moves: int, given: int, choices: Row) -> int:
    """Do one action for a Python player. They share a function because each costs a compile."""
    if action == ASK:
        return ask(given, view, moves)
    if action == ALLOWS:
        return allows(view, moves, given)
    if action == RANDOM_MOVE:
        return random_move(view, moves)
    return list_choices(view, moves, choices.moves)


def consult_each(views: Any, action: int, moves: Any, given: Any) -> None:
    """Do ASK or ALLOWS for many views, and write the results over `given`."""
    for place in range(len(views)):
        view, own = views[place], given[place]
        given[place] = ask(own, view, moves[place]) if action == ASK else allows(view, moves[place], own)


@kernel
def play_to_turn(state: CommonState, lineup: Any, seats: int, kind: int, starting: bool, turn: Row) -> None:
    """Play a state on, from the answer to its last turn, until one of these seats has a choice.

    Its turn gets no moves if it has none left for `play_ahead` to make. The caller meets any illegal move.
    """
    view, moves, move = state.seen, turn.moves, turn.answer
    turn.moves = 0
    if starting and kind == DEAL_FIRST:
        deal_next(state, state.key)
    while starting or (moves and allows(view, moves, move)):
        if kind < 0:
            moves = run_on(state, move) if moves else start_running(state)
        else:  # a fork may be due at any step
            if moves:
                make_move(state, move)
            moves = legal(state)
        if not moves:
            break
        turn.seat = view.seats[view.seat]
        if kind >= 0 and state.watched >> view.seat & 1 and is_decision(view, moves, kind):
            others = moves & ~highest(singled_out(view, moves, kind))
            turn.at_fork = unless(forced(view, moves), moves)
            turn.without_yes = unless(others == moves or forced(view, others), others)
            break
        move = forced(view, moves) if seats >> turn.seat & 1 else decide(view, moves, lineup)
        if not allows(view, moves, move):
            turn.moves = moves * (seats >> turn.seat & 1)
            break


def play_to_batch(states: Any, lineup: Any, seats: int, kind: int, starting: bool, turns: Any) -> None:
    for table in range(len(states)):
        play_to_turn(states[table], lineup, seats, kind, starting, turns[table])
