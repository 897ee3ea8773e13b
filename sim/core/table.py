"""One state of a game, which Python can read and change by the same compiled rules that the batches use.

A table has no history. To play a match, use `sim.runner.Match`, which keeps one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from typing import Any

import numpy as np

from ..cards.deck import Deck
from ..errors import InputError, keyed, quoted
from ..kernel import step as actions
from ..kernel.engine import goes_on
from ..kernel.interface import DEAL_IS_OVER
from ..kernel.jit import compiled
from ..kernel.state import MAX_CHOICES, State, View, aligned_zeros, win_share
from ..text.values import whole_number
from .columns import spread
from .game import Game
from .player import Lineup
from .rules import Rules

BUFFER_SIZE = 2048  # more than the moves of any deal, and than the choices of any position
NUMBERS = np.zeros(1, np.int64)


@cache
def _stepper(game: Game) -> Any:
    states, rows = np.zeros(1, game.state), np.zeros(1, game.deal_row)
    return compiled(actions.step, game.name, states, 0, 0, 0, NUMBERS, rows)


@cache
def _walker(function: Any, game: Game) -> Any:
    """Compile a function that makes many moves. It is apart from `step`, as most commands never need it."""
    return compiled(function, game.name, np.zeros(1, game.state), NUMBERS, NUMBERS)


def _winners(view: View) -> list[int] | None:
    if not view.over:
        return None
    return [side for side in range(view.sides) if win_share(view.total, view.sides, side)]


@dataclass(frozen=True)
class Trace:
    """The states that some moves went through, and the choices that there were at each move."""

    states: np.ndarray  # before each move, and after the last
    choices: np.ndarray  # for each move, the number of choices and then the choices themselves

    def turns(self) -> Iterator[tuple[int, list[int]]]:
        """Yield the seat that made each move, with the choices that it had."""
        views, choices = self.states["seen"][:-1], iter(self.choices.data)
        for seat in views["seats"][np.arange(len(views)), views["seat"]].tolist():
            yield seat, list(islice(choices, next(choices)))


@dataclass(frozen=True)
class DealResult:
    """How a deal ended. The score, the total and the worths are listed by side."""

    game: Game
    score: list[int]
    total: list[int]  # of the match, after this deal
    worths: list[int]
    winners: list[int] | None  # of the match, if this deal decided it
    row: bytes  # a record of the game's `deal_row`

    @property
    def columns(self) -> dict[str, Any]:
        """The deal's row of results, by the names of its columns."""
        columns = spread(np.frombuffer(self.row, self.game.deal_row), self.game.deal_columns, len(self.score))
        return {name: column.value(array.item()) for name, column, array in columns}

    @property
    def outcome(self) -> str:
        """A sentence on how the deal ended."""
        return self.game.notation.outcome(self.columns) if self.game.holds("features") else DEAL_IS_OVER


class Table:
    """A wrapper round an array of one state. Its `state` and `view` are live: they change with each move."""

    def __init__(self, game: Game, rules: Rules, state: bytes = b"", key: int = 0, number: int = 0) -> None:
        """Make a table with a copy of a state, as `tobytes` gives it. By default the state is blank."""
        self.game, self.rules, self.key, self.number = game, rules, key, number
        self.states = np.frombuffer(bytearray(state), game.state) if state else new_states(game, rules)
        self._buffer, self._rows = np.empty(BUFFER_SIZE, np.int64), np.zeros(1, game.deal_row)
        self._step = _stepper(game)

    def __reduce__(self) -> tuple[Any, ...]:
        """Leave out the compiled code and the live views of the array, which a copy must make anew."""
        return Table, (self.game, self.rules, self.states.tobytes(), self.key, self.number)

    @cached_property
    def state(self) -> State:
        return self.states.view(np.recarray)[0]

    @cached_property
    def view(self) -> View:
        return self.state.seen

    def look(self) -> View:
        """Return a copy of the view as it is now, which is much quicker to read than `view`."""
        return self.game.plain_views.one(self.states)

    def _do(self, action: int, a: int = 0, b: int = 0) -> int:
        return self._step(self.states, action, int(a), int(b), self._buffer, self._rows)

    def copy(self) -> "Table":
        return Table(self.game, self.rules, self.states.tobytes(), self.key, self.number)

    def restore(self, state: bytes) -> None:
        """Go back to a state from `states.tobytes()`."""
        self.states.view(np.uint8).data[:] = state

    def start_match(self, seed: int = 0, number: int = 0) -> None:
        self.key, self.number = self._do(actions.START_MATCH, seed, number), number

    def shuffle(self) -> None:
        self._do(actions.SHUFFLE, self.key)

    def start_deal(self) -> None:
        """Begin a deal with the piles as they lie, after `shuffle` or the notation's `lay_out`."""
        self._do(actions.START_DEAL, self.key)

    def legal(self) -> int:
        """Return the mask of legal moves, or 0 once the deal is over, and put the seat's hand in `view`."""
        return self._do(actions.LEGAL)

    def choices(self) -> list[int]:
        """Return each distinct legal move."""
        return self._buffer[: self._do(actions.CHOICES, self.legal())].tolist()

    def canonical_move(self, move: int) -> int:
        """Return the member of `choices` that a legal move stands for."""
        self.legal()
        return self._do(actions.CANONICAL_MOVE, move)

    def allows(self, move: int) -> bool:
        return bool(self._do(actions.ALLOWS, self.legal(), move))

    def move(self, move: int) -> None:
        """Make a move that `allows` has passed."""
        self._do(actions.MOVE, move)

    def retrace(self, moves: Sequence[int]) -> Trace:
        """Make these moves in one call of the kernel, and stop before the first that is illegal."""
        states = np.empty(len(moves) + 1, self.game.state)
        raw, choices = states.view(np.uint8), np.empty(len(moves) * (MAX_CHOICES + 1), np.int64)
        raw[: states.itemsize] = self.states.view(np.uint8)  # numpy copies records field by field
        made = _walker(actions.retrace, self.game)(states, np.array(moves, np.int64), choices)
        self.restore(states[made].tobytes())
        return Trace(states[: made + 1], choices)

    def ask(self, lineup: Lineup) -> int:
        """Return the move that the seat's player wants, without checking that it is legal."""
        move = self._do(actions.ASK, lineup.handles[self.seat], self.legal())
        lineup.check()
        return move

    def play(self, lineup: Lineup) -> list[int]:
        """Let the players move until the deal is over or one wants an illegal move. Return the moves."""
        made = _walker(actions.play_logged, self.game)(self.states, lineup.handles, self._buffer)
        lineup.check()
        return self._buffer[:made].tolist()

    def settle(self) -> list[int]:
        """Score a deal that is over, and return each side's score."""
        self._do(actions.SETTLE, self.number)
        view = self.look()
        return list(view.score[: view.sides])

    def result(self) -> DealResult:
        """Return how a settled deal ended."""
        view = self.look()
        score, total = list(view.score[: view.sides]), list(view.total[: view.sides])
        worths = [self.worth(side) for side in range(view.sides)]
        return DealResult(self.game, score, total, worths, _winners(view), self._rows.tobytes())

    def worth(self, side: int) -> int:
        """Return what a settled deal was worth to a side."""
        return self._do(actions.WORTH, side)

    def next_deal(self) -> None:
        self._do(actions.NEXT_DEAL)

    @property
    def seat(self) -> int:
        """The seat at the table that is to move."""
        view = self.look()
        return view.seats[view.seat]

    @property
    def deck(self) -> Deck:
        """The cards that these rules deal."""
        return self.game.notation.deck_under(self.view)

    @property
    def seats_in_play(self) -> tuple[int, ...]:
        """The seat at the table that holds each of the state's first piles."""
        return self.look().seats[: self.game.seats(self.rules)]

    def hand_seen_by(self, seat: int) -> int:
        """Return the cards that the rules would show a seat if it were its turn."""
        if seat not in self.seats_in_play:
            return 0
        turned = self.copy()
        turned.states["seen"]["seat"] = self.seats_in_play.index(seat)
        turned.legal()
        return turned.look().hand

    @property
    def total(self) -> list[int]:
        """Each side's score in the match."""
        view = self.look()
        return list(view.total[: view.sides])

    @property
    def goes_on(self) -> bool:
        """Whether another deal follows this settled one."""
        return goes_on(self.look())

    @property
    def winners(self) -> list[int] | None:
        """The sides that have won the match, or None until it has been won."""
        return _winners(self.look())


def new_states(game: Game, rules: Rules, copies: int = 1) -> np.ndarray:
    """Return blank states under these rules."""
    states = aligned_zeros(copies, game.state)
    states["pinned_dealer"] = -1
    for option in game.options:
        states["seen"]["rules"][option.name] = option.code(rules[option.name])
    return states


@keyed("dealer")
def read_dealer(game: Game, rules: Rules, given: object) -> int:
    if not game.dealers(rules):
        raise InputError(f"{game.title} has no dealer. Leave it out.")
    return whole_number(given, "The dealer", 0, game.dealers(rules) - 1)


def checked_move(table: Table, text: str) -> int:
    """Return the move that the text names. Raise InputError, with the reason, if it is not legal now."""
    if not table.legal():
        raise InputError(f"{quoted(text)} comes after the deal has ended. Remove it.")
    game = table.game
    move = game.notation.read_move(game.notation.name_suits(table.view, text))
    if not table.allows(move):
        reason = game.notation.why_illegal(table.view, move)
        if "why_illegal" in game.unconfirmed:
            reason += f". Legal: {', '.join(map(game.notation.write_move, table.choices()))}"
        raise InputError(f"{quoted(text)} by seat {table.seat} is illegal: {reason}.")
    return move
