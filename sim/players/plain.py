"""A user's player that runs as plain Python, which the engine calls back."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import c_int64, string_at
from dataclasses import dataclass
from operator import index
from threading import RLock
from typing import Any, cast

import numpy as np

from ..core.player import Lineup
from ..errors import PlayerError, quoted
from ..games.common.tips import NO_OPINION
from ..kernel import hosting
from ..progress import watcher
from ..text.values import Value
from .blame import blame, line_of_return
from .compiler import OwnStrategy
from .memory import Memories
from .signature import MEMORY, takes_memory
from .views import Views, engine_of

FAULT = 0  # which is never a move
ONE_AT_A_TIME = RLock()  # users' code need not be thread-safe, nor is the change of sys.stdout


@dataclass(frozen=True, kw_only=True)
class PlainStrategy(OwnStrategy):
    function: Callable[..., Any]
    why: str  # it is not compiled
    takes_batches: bool

    def compose(self, settings: dict[str, Value], lineup: Lineup) -> int:
        key = (id(self), *settings.values())
        if key not in lineup.guests:
            lineup.admit(key, Guest(self, settings, lineup))
        return lineup.guests[key].handle


@contextmanager
def _as_guest() -> Iterator[None]:
    with ONE_AT_A_TIME:
        out, sys.stdout = sys.stdout, sys.stderr  # standard output may be a command's JSON
        try:
            yield
        finally:
            sys.stdout = out


class Guest:
    """A plain player in one lineup: its memories, and the mistakes that it has made."""

    def __init__(self, strategy: PlainStrategy, settings: dict[str, Value], lineup: Lineup) -> None:
        game, state = strategy.game, cast(Any, strategy.game.state)
        self.strategy, self._settings, self.engine = strategy, settings, engine_of(game)
        self._size, self._branch_at = state["seen"].itemsize, state.fields["branch"][1]
        self._stops, self._watcher, self._told = lineup.stops, watcher(), strategy.takes_batches
        # By the view and the moves: the answer, and what explains it. The engine asks again, to tell of it.
        self._mistakes: dict[tuple[bytes, int], tuple[int, Callable[[], tuple[str, str]]]] = {}
        self._is_class = inspect.isclass(strategy.function)
        blank = (lambda: strategy.function(**settings)) if self._is_class else dict
        self.memories = Memories(blank) if self._is_class or takes_memory(strategy.function) else None
        self.handle = lineup.link(game, hosting.ask_python, {"host": id(self), "stops": id(self._stops)})

    def tell_of_pace(self) -> None:
        if not self._told:
            self._told = True
            self._watcher.hint(
                f"{self.strategy.name} runs as plain Python, so slowly and on one thread: "
                f"{self.strategy.why} To make it fast, keep to numbers, tuples, constant arrays and the "
                "vocabulary, which are compiled; or let it take many positions at once, with @in_batches."
            )

    def __call__(self, address: int, moves: int) -> int:
        """What the engine calls, with the address of a state."""
        if self._stops:
            return FAULT
        data = string_at(address, self._size)
        if self._mistakes and (data, moves) in self._mistakes:
            return self._mistakes[data, moves][0]
        if self.strategy.takes_batches:
            return self.answer_all(
                np.frombuffer(data, self.strategy.game.state["seen"]), np.array([moves])
            ).item()
        view, branch = self.engine.view(data), c_int64.from_address(address + self._branch_at).value
        try:
            with _as_guest():
                answer = self._ask(view, moves, address, branch)
        except (Exception, SystemExit) as error:
            return self._mistaken(data, moves, FAULT, _said(*blame(error, self.strategy.game)))
        move = self._as_move(answer)
        if move == NO_OPINION or self.engine.allows(data, moves, move):
            self.tell_of_pace()
            return move

        def explain() -> tuple[str, str]:
            with _as_guest():
                line = line_of_return(
                    lambda: self._ask(view, moves, address, branch), answer, self.strategy.function
                )
            return line, "" if move else _not_a_move(answer)

        return self._mistaken(data, moves, move, explain)

    def _ask(self, view: Any, moves: int, address: int, branch: int) -> Any:
        if not self.memories:
            return self.strategy.function(view, moves, **self._settings)
        memory = self.memories.recall(view, address, branch)
        if self._is_class:
            return memory(view, moves)
        return self.strategy.function(view, moves, **self._settings, **{MEMORY: memory})

    def _as_move(self, answer: Any) -> int:
        try:
            move = 0 if answer is None or answer is np.False_ else index(answer)
        except TypeError:
            return FAULT
        if not move and self.strategy.is_tip:
            return NO_OPINION
        return move if 0 < move < 1 << 63 else FAULT

    def _mistaken(self, data: bytes, moves: int, move: int, explain: Callable[[], tuple[str, str]]) -> int:
        self._mistakes[data, moves] = move, explain
        return move

    def answer_all(self, records: np.ndarray, moves: np.ndarray) -> np.ndarray:
        """The moves of a player that takes batches, for an array of views."""
        strategy = self.strategy
        try:
            with _as_guest():
                answers = strategy.function(Views(self.engine, records), moves.copy(), **self._settings)
                answers = list(answers) if isinstance(answers, Iterator) else answers
        except (Exception, SystemExit) as error:
            line, problem = blame(error, strategy.game)
            raise PlayerError(f"The player {strategy.name} {problem}{line and f', at {line}'}.") from None
        if not hasattr(answers, "__len__") or getattr(answers, "ndim", 1) != 1 or len(answers) != len(moves):
            raise PlayerError(
                f"The player {strategy.name} must return a list or array with one move for each view, but "
                f"for {len(moves):,} it returned {quoted(answers)}."
            )
        answers = answers.tolist() if hasattr(answers, "tolist") else list(answers)
        chosen = np.array([*map(self._as_move, answers)], np.int64)
        allowed = self.engine.each(hosting.ALLOWS, records, moves, chosen)
        for place in np.flatnonzero((allowed == 0) & (chosen != NO_OPINION)).tolist():
            told = "", "" if chosen[place] else _not_a_move(answers[place])
            self._mistaken(records[place].tobytes(), moves.item(place), chosen.item(place), _said(*told))
        return chosen

    def explain(self, data: bytes, moves: int) -> tuple[str, str] | None:
        """If it gave no legal move here: the last line that ran, and what went wrong."""
        return self._mistakes[data, moves][1]() if (data, moves) in self._mistakes else None


def _said(line: str, problem: str) -> Callable[[], tuple[str, str]]:
    return lambda: (line, problem)


def _not_a_move(answer: Any) -> str:
    return (
        "ended without returning a move"
        if answer is None
        else f"returned {quoted(answer)}, which is not a move"
    )
