"""What the engine asks of a game. Each verb is resolved when compiling, by its first argument's record type.

A game's modules give each verb as a function of the same name. `moves` is a mask that sums up the legal
moves; a move is a non-zero int64.
"""

from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar

import numba as nb
import numpy as np
from numba.extending import overload

from .bits import is_single, lowest, only
from .jit import PART_OPTIONS, kernel
from .rng import decision_bits, pick
from .state import Row, State, View

F = TypeVar("F", bound=Callable[..., Any])

_MODULES: dict[Any, tuple[ModuleType, ...]] = {}
VERBS: set[Any] = set()


def register(state: np.dtype, *modules: ModuleType) -> None:
    """Say which modules hold the verbs for a state and for its view. No two games may share either type."""
    kinds = [nb.from_dtype(kind) for kind in (state, state["seen"])]
    for kind in kinds:
        # The same game may come twice: an import that was interrupted is run again.
        if (owner := _MODULES.get(kind, modules)[0].__name__) != modules[0].__name__:
            raise TypeError(
                f"{modules[0].__name__} has the record type of {owner}, and would play by its rules. "
                "Give it its own, with view_type(__name__, ...)."
            )
    _MODULES.update(dict.fromkeys(kinds, modules))


def state_for(view: Any) -> Any:
    """The numba type of the state that has this type of view."""
    return next(kind for kind in _MODULES if "seen" in kind.fields and kind.typeof("seen") == view)


def given_for(default: Any, subject: Any) -> Any:
    """A verb's function in the game that has this numba type of state or view."""
    given = (getattr(module, default.__name__, default) for module in _MODULES[subject])
    return next((function for function in given if function is not default), default)


def verb(default: F) -> F:
    """Declare a verb. Its body serves the games that do not give their own."""
    VERBS.add(default)
    overload(default, strict=False, jit_options=PART_OPTIONS)(
        lambda subject, *_rest: given_for(default, subject)
    )
    return default


@verb
def begin_match(view: View, bits: int) -> None:
    """Set the number of sides and anything that lasts a match, and choose the first dealer with `bits`."""
    raise NotImplementedError


@verb
def shuffle(state: State, key: int) -> None:
    """Deal the hidden piles at random."""
    raise NotImplementedError


@verb
def begin_deal(state: State) -> None:
    """Clear the table for the piles as they lie, and give the turn to the first seat."""
    raise NotImplementedError


@verb
def legal(state: State) -> int:
    """Show the seat to move its own cards in the view, and return its moves: 0 when the deal is over."""
    raise NotImplementedError


@verb
def apply(state: State, move: int) -> None:
    """Make a legal move."""
    raise NotImplementedError


@verb
def start_running(state: State) -> int:
    """`legal`, before the first of some calls of `run_on`."""
    return legal(state)


@verb
def run_on(state: State, move: int) -> int:
    """Make a legal move, count it, and return the next `legal` moves. Nobody watches the steps between, so a
    game may make forced moves on the way."""
    apply(state, move)
    state.seen.step += 1
    return legal(state)


@verb
def in_step(view: View) -> bool:
    """Whether a *round* begins here: some moves that take the same course in every deal, as a trick does."""
    return True


@verb
def begin_round(view: View) -> int:
    """How many moves a round has; a deal can only end with the last. Lanes play in whole rounds.

    It assigns the values that fields are known to have already, so that the compiler can drop branches.
    """
    return 1


@kernel
def in_round() -> bool:
    """True only in the code that lanes run for whole rounds: for a fact that `begin_round` cannot assign."""
    return False


@verb
def settle(state: State) -> None:
    """Score a deal that is over, `bank` it, and say whether the match is `over`."""
    raise NotImplementedError


@verb
def pass_deal(view: View) -> None:
    """Carry what the next deal needs from a settled one, such as who deals."""
    raise NotImplementedError


@verb
def allows(view: View, moves: int, move: int) -> bool:
    """Whether a move is legal. By default each move is one bit of `moves`."""
    return is_single(move) & (move & moves != 0)


@verb
def forced(view: View, moves: int) -> int:
    """The only move, or 0 if there may be a choice."""
    return only(is_single(moves), moves)


@verb
def list_choices(view: View, moves: int, choices: Any) -> int:
    """Write each distinct choice once, and return how many there are."""
    found = 0
    while moves:
        choices[found] = lowest(moves)
        moves &= moves - 1
        found += 1
    return found


@verb
def canonical_move(view: View, move: int) -> int:
    """A legal move as `list_choices` writes that choice."""
    return move


@verb
def as_action(view: View, move: int) -> int:
    """The one of the game's fixed `actions` that stands for a listed choice."""
    return move


@verb
def random_move(view: View, moves: int) -> int:
    """One of the distinct choices, each as likely as the next."""
    return pick(decision_bits(view), moves)


@verb
def worth(view: View, side: int) -> int:
    """What a settled deal was worth to a side: the figure that advice tries to raise."""
    return view.score[side]


@verb
def describe(state: State, row: Row) -> None:
    """Fill the game's own columns for a settled deal."""


@verb
def hand_in_play(state: State, seat: int, dealt: int) -> int:
    """The cards that a seat of a settled deal began to play with."""
    return dealt


@verb
def observe(view: View, moves: int, row: Row) -> None:
    """Fill the game's own features of a decision."""


@verb
def is_decision(view: View, moves: int, kind: int) -> bool:
    """Whether this position is a decision of the kind with that number in the game's list."""
    return True


@verb
def singled_out(view: View, moves: int, kind: int) -> int:
    """For a yes-or-no kind of decision, the move that means yes. For other kinds, 0."""
    return 0
