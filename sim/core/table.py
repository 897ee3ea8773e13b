"""A match that Python moves on one step at a time, through the same compiled rules as the batches."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np

from ..errors import InputError, keyed, quoted
from ..kernel import step as actions
from ..kernel.engine import goes_on
from ..kernel.jit import compiled
from ..kernel.state import MAX_CHOICES, State, View
from ..kernel.state import MAX_DEALS as MAX_DEALS
from ..kernel.state import WHOLE_WIN as WHOLE_WIN
from ..kernel.state import win_share as win_share
from ..text.values import whole_number
from .columns import spread
from .game import Game
from .player import LINEUP_SIZE, Lineup
from .rules import Rules

BUFFER_SIZE = 2048  # more than the moves of any deal, and than the choices of any position
NO_LINEUP = np.zeros(LINEUP_SIZE, np.int64)


@cache
def _stepper(game: Game) -> Any:
    states, rows = np.zeros(1, game.state), np.zeros(1, game.deal_row)
    return compiled(actions.step, game.name, states, 0, 0, 0, NO_LINEUP, NO_LINEUP, rows)


class Table:
    """Wraps an array of one state. `state` and `view` are live: they change as moves are made."""

    def __init__(self, game: Game, rules: Rules, states: np.ndarray) -> None:
        self.game, self.rules, self.key, self.number = game, rules, 0, 0
        self.states = states.view(game.state, np.ndarray)
        self._buffer, self._rows = np.empty(BUFFER_SIZE, np.int64), np.zeros(1, game.deal_row)
        self._step = _stepper(game)

    @cached_property
    def state(self) -> State:
        return self.states.view(np.recarray)[0]

    @cached_property
    def view(self) -> View:
        return self.state.seen

    def look(self) -> View:
        """A copy of the view as it is now, which is much quicker to read."""
        return self.game.plain_views.one(self.states)

    def _do(self, action: int, a: int = 0, b: int = 0, lineup: np.ndarray = NO_LINEUP) -> int:
        return self._step(self.states, action, int(a), int(b), lineup, self._buffer, self._rows)

    def copy(self) -> "Table":
        table = Table(self.game, self.rules, self.states.copy())
        table.key, table.number = self.key, self.number
        return table

    def restore(self, state: bytes) -> None:
        """Go back to a state from `states.tobytes()`."""
        self.states.view(np.uint8).data[:] = state

    def start_match(self, seed: int = 0, number: int = 0) -> None:
        self.key, self.number = self._do(actions.START_MATCH, seed, number), number

    def deals(self, seed: int, number: int = 0, whole_match: bool = True) -> Iterator[int]:
        """Start a match, and begin each deal in turn. The caller plays and settles it. Counts from 1."""
        self.start_match(seed, number)
        while True:
            self.shuffle()
            self.start_deal()
            yield int(self.view.deal) + 1
            if not (whole_match and self.goes_on):
                return
            self.next_deal()

    def shuffle(self) -> None:
        self._do(actions.SHUFFLE, self.key)

    def start_deal(self) -> None:
        """Begin with the piles as they lie, after `shuffle` or the notation's `lay_out`."""
        self._do(actions.START_DEAL, self.key)

    def legal(self) -> int:
        """The mask of moves, 0 when the deal is over. It also shows the seat its hand in `view`."""
        return self._do(actions.LEGAL)

    def choices(self) -> list[int]:
        """Each distinct legal move."""
        return self._buffer[: self._do(actions.CHOICES, self.legal())].tolist()

    def canonical_move(self, move: int) -> int:
        """The one of `choices` that a legal move stands for."""
        self.legal()
        return self._do(actions.CANONICAL_MOVE, move)

    def allows(self, move: int) -> bool:
        return bool(self._do(actions.ALLOWS, self.legal(), move))

    def move(self, move: int) -> None:
        """Make a move that `allows` has passed."""
        self._do(actions.MOVE, move)

    def retrace(self, moves: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """Make moves while they are legal. Gives the states, the last too; and for each move made,
        its number of choices and then those."""
        states = np.empty(len(moves) + 1, self.game.state)
        raw, choices = states.view(np.uint8), np.empty(len(moves) * (MAX_CHOICES + 1), np.int64)
        raw[: states.itemsize] = self.states.view(np.uint8)  # numpy copies records field by field
        made = self._step(states, actions.RETRACE, 0, 0, np.array(moves, np.int64), choices, self._rows)
        self.restore(states[made].tobytes())
        return states[: made + 1], choices

    def ask(self, lineup: Lineup) -> int:
        """The move that the seat's player wants, unchecked."""
        move = self._do(actions.ASK, lineup.handles[self.seat], self.legal())
        lineup.check()
        return move

    def play(self, lineup: Lineup) -> list[int]:
        """Let the players move until the deal is over or one wants an illegal move. Return the moves."""
        made = self._do(actions.PLAY_LOGGED, lineup=lineup.handles)
        lineup.check()
        return self._buffer[:made].tolist()

    def settle(self) -> list[int]:
        """Score a deal that is over."""
        self._do(actions.SETTLE, self.number)
        view = self.look()
        return list(view.score[: view.sides])

    def columns(self) -> dict[str, Any]:
        """The row of a settled deal."""
        columns = spread(self._rows, self.game.deal_columns, self.look().sides)
        return {name: column.value(array.item()) for name, column, array in columns}

    def worth(self, side: int) -> int:
        """What a settled deal was worth to a side."""
        return self._do(actions.WORTH, side)

    def next_deal(self) -> None:
        self._do(actions.NEXT_DEAL)

    @property
    def seat(self) -> int:
        """The seat at the table that is to move."""
        view = self.look()
        return view.seats[view.seat]

    @property
    def total(self) -> list[int]:
        view = self.look()
        return list(view.total[: view.sides])

    @property
    def goes_on(self) -> bool:
        """Whether another deal follows this settled one."""
        return goes_on(self.look())

    @property
    def winners(self) -> list[int] | None:
        view = self.look()
        return (
            [side for side in range(view.sides) if win_share(view.total, view.sides, side)]
            if view.over
            else None
        )


def new_states(game: Game, rules: Rules, copies: int = 1) -> np.recarray:
    """Blank states under these rules."""
    states = np.zeros(copies, game.state)
    states["pinned_dealer"] = -1
    for option in game.options:
        states["seen"]["rules"][option.name] = option.code(rules[option.name])
    return states.view(np.recarray)


@keyed("dealer")
def read_dealer(game: Game, rules: Rules, given: object) -> int:
    if not game.dealers(rules):
        raise InputError(f"{game.title} has no dealer. Leave it out.")
    return whole_number(given, "The dealer", 0, game.dealers(rules) - 1)


def checked_move(table: Table, text: str) -> int:
    """The move that the text names, if it is legal now."""
    if not table.legal():
        raise InputError(f"{quoted(text)} comes after the deal has ended. Remove it.")
    game = table.game
    move = game.notation.read_move(game.name_suits(table.view, text) if game.name_suits else text)
    if not table.allows(move):
        reason = game.notation.why_illegal(table.view, move)
        raise InputError(f"{quoted(text)} by seat {table.seat} is illegal: {reason}.")
    return move
