"""A match that Python moves on one step at a time, through the same compiled rules as the batches."""

from typing import Any

import numpy as np

from .columns import spread
from .game import DEAL_COLUMNS, Game
from .kernel import step as actions
from .kernel.jit import compiled
from .kernel.state import MOST_DEALS, State, View
from .players import LINEUP_SIZE, Lineup
from .rulesets import Rules

BUFFER_SIZE = 2048  # more than the moves of any deal, and than the choices of any position
NO_LINEUP = np.zeros(LINEUP_SIZE, np.int64)


class Table:
    """Wraps an array of one state. `state` and `view` are live: they change as moves are made."""

    def __init__(self, game: Game, rules: Rules, states: np.ndarray) -> None:
        self.game, self.rules, self.key, self.number = game, rules, 0, 0
        self.states = states.view(game.state, np.ndarray)
        self.state: State = states.view(np.recarray)[0]
        self.view: View = self.state.table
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
        columns = spread(self._rows, DEAL_COLUMNS + self.game.columns, self.view.sides)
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
        return not self.view.over and self.view.deal + 1 < MOST_DEALS

    @property
    def winners(self) -> list[int] | None:
        total = self.total
        return [side for side, score in enumerate(total) if score == max(total)] if self.view.over else None
