"""What a plain Python player remembers: for each seat, within one deal, along one line of play."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from ..kernel.state import ASIDE


class _Line:
    """A deal, or one copy of it. `seats` holds each seat's memory, with the step of its last decision."""

    def __init__(self, dice: int | None = None, branch: int = 0) -> None:
        self.dice, self.branch = dice, branch
        self.seats: dict[int, tuple[Any, int]] = {}


class Memories:
    """Those of one player in one lineup.

    The loops play a deal's copies one by one, as soon as they are made, so only the latest need be kept.
    """

    def __init__(self, blank: Callable[[], Any]) -> None:
        self._blank, self._real, self._copy = blank, _Line(), _Line()
        self.tables: dict[int, _Line] = {}  # each one's real deal, by the address of its state

    def _line(self, table: int, dice: int, branch: int) -> _Line:
        if not branch:
            if table not in self.tables or self.tables[table].dice != dice:
                self.tables[table] = _Line(dice)
            self._real = self.tables[table]
            return self._real
        if (self._copy.dice, self._copy.branch) != (dice, branch):
            self._copy = _Line(dice, branch)
        return self._copy

    def recall(self, view: Any, table: int, branch: int) -> Any:
        """The memory for this decision, in the state at this address, which has this `branch`."""
        if branch == ASIDE:
            return self._blank()
        line = self._line(table, view.dice, branch)
        if view.seat in line.seats:
            memory, step = line.seats[view.seat]
            if view.step <= step:  # a second question, such as "and if not that move?", leaves no trace
                return deepcopy(memory)
        elif self._real.dice == view.dice and view.seat in self._real.seats:
            memory = deepcopy(self._real.seats[view.seat][0])
        else:
            memory = self._blank()
        line.seats[view.seat] = memory, view.step
        return memory
