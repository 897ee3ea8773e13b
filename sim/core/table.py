"""A match that Python moves on one step at a time, through the same compiled rules as the batches."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..errors import InputError, keyed, quoted
from ..kernel import step as actions
from ..kernel.engine import goes_on
from ..kernel.jit import compiled
from ..kernel.state import MAX_DEALS as MAX_DEALS
from ..kernel.state import WHOLE_WIN as WHOLE_WIN
from ..kernel.state import State, View
from ..kernel.state import win_share as win_share
from ..text.values import whole_number
from .columns import spread
from .game import Game
from .player import LINEUP_SIZE, Lineup
from .rules import Rules

BUFFER_SIZE = 2048  # more than the moves of any deal, and than the choices of any position
NO_LINEUP = np.zeros(LINEUP_SIZE, np.int64)


class Table:
    """Wraps an array of one state. `state` and `view` are live: they change as moves are made."""

    def __init__(self, game: Game, rules: Rules, states: np.ndarray) -> None:
        self.game, self.rules, self.key, self.number = game, rules, 0, 0
        self.states = states.view(game.state, np.ndarray)
        self.state: State = states.view(np.recarray)[0]
        self.view: View = self.state.seen
        self._buffer, self._rows = np.zeros(BUFFER_SIZE, np.int64), np.zeros(1, game.deal_row)
        self._step = compiled(
            actions.step, game.name, self.states, 0, 0, 0, NO_LINEUP, self._buffer, self._rows
        )

    def _do(self, action: int, a: int = 0, b: int = 0, lineup: np.ndarray = NO_LINEUP) -> int:
        return self._step(self.states, action, int(a), int(b), lineup, self._buffer, self._rows)

    def copy(self) -> "Table":
        table = Table(self.game, self.rules, self.states.copy())
        table.key, table.number = self.key, self.number
        return table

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

    def plain_form(self, move: int) -> int:
        """The one of `choices` that a legal move stands for."""
        self.legal()
        return self._do(actions.PLAIN_FORM, move)

    def allows(self, move: int) -> bool:
        return bool(self._do(actions.ALLOWS, self.legal(), move))

    def move(self, move: int) -> None:
        """Make a move that `allows` has passed."""
        self._do(actions.MOVE, move)

    def ask(self, lineup: Lineup) -> int:
        """The move that the seat's player wants, unchecked."""
        return self._do(actions.ASK, lineup.handles[self.seat], self.legal())

    def play(self, lineup: Lineup) -> list[int]:
        """Let the players move until the deal is over or one wants an illegal move. Return the moves."""
        return self._buffer[: self._do(actions.PLAY_LOGGED, lineup=lineup.handles)].tolist()

    def settle(self) -> list[int]:
        """Score a deal that is over."""
        self._do(actions.SETTLE, self.number)
        return self.view.score[: self.view.sides].tolist()

    def columns(self) -> dict[str, Any]:
        """The row of a settled deal."""
        columns = spread(self._rows, self.game.deal_columns, self.view.sides)
        return {name: column.value(array.item()) for name, column, array in columns}

    def worth(self, side: int) -> int:
        """What a settled deal was worth to a side."""
        return self._do(actions.WORTH, side)

    def next_deal(self) -> None:
        self._do(actions.NEXT_DEAL)

    @property
    def seat(self) -> int:
        """The seat at the table that is to move."""
        return int(self.view.seats[self.view.seat])

    @property
    def total(self) -> list[int]:
        return self.view.total[: self.view.sides].tolist()

    @property
    def goes_on(self) -> bool:
        """Whether another deal follows this settled one."""
        return goes_on(self.view)

    @property
    def winners(self) -> list[int] | None:
        view = self.view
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
    move = table.game.notation.read_move(text)
    if not table.allows(move):
        reason = table.game.notation.why_illegal(table.view, move)
        raise InputError(f"{quoted(text)} by seat {table.seat} is illegal: {reason}.")
    return move
