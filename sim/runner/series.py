"""Many tasks on the same units, run as one, so that small ones keep the workers as busy as a large one."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np

from .pool import T_co, Task, Workers
from .workers import run


@dataclass(frozen=True)
class Series:
    """The task of doing `each` units from `start` in several tasks. Its own units are steps through them."""

    tasks: tuple[Task[Any], ...]
    start: int
    each: int
    strides: tuple[int, ...]  # for each task, the units in a step
    starts: tuple[int, ...]  # each task's first step, and then the end of the last

    def __call__(self, first: int, count: int) -> list[tuple[int, Any]]:
        if not count:
            return [(place, task(0, 0)) for place, task in enumerate(self.tasks)]
        return [(place, self.tasks[place](*units)) for place, units in self._cut(first, first + count)]

    def _cut(self, step: int, end: int) -> Iterator[tuple[int, tuple[int, int]]]:
        while step < end:
            place = bisect_right(self.starts, step) - 1
            stop = min(end, self.starts[place + 1])
            low, high = (
                min((at - self.starts[place]) * self.strides[place], self.each) for at in (step, stop)
            )
            yield place, (self.start + low, high - low)
            step = stop


def run_series(
    tasks: Sequence[Task[T_co]],
    count: int,
    workers: Workers = None,
    *,
    first: int = 0,
    label: str = "",
    strides: Sequence[int] = (),
) -> Iterator[tuple[int, T_co]]:
    """Yield a task's index and its result for each chunk, in order, until each task has done `count` units.

    Tasks of unlike speeds need `strides`: for each, a number of units that all take about as long.
    """
    strides = tuple(strides) or (1,) * len(tasks)
    starts = tuple(accumulate((-(-count // stride) for stride in strides), initial=0))
    for chunk in run(Series(tuple(tasks), first, count, strides, starts), starts[-1], workers, label=label):
        yield from chunk


def arrays_of(
    tasks: Sequence[Task[np.ndarray]], count: int, workers: Workers = None, *, first: int = 0, label: str = ""
) -> np.ndarray:
    """Run tasks that return an array with an item for each unit, and return all items as [task, unit]."""
    pieces = [piece for _, piece in run_series(tasks, count, workers, first=first, label=label)]
    return np.concatenate(pieces).reshape(len(tasks), count, *pieces[0].shape[1:])
