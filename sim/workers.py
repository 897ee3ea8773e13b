"""The one seam between work and machines: a task is cut into chunks, and the results come back in order."""

import os
import sys
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any, Protocol, TypeAlias, TypeVar

from .progress import watcher
from .values import whole_number

T_co = TypeVar("T_co", covariant=True)

Workers: TypeAlias = Any  # a number of threads, None for one on each core, or a Dask client

CHUNK_SECONDS = 0.1
CHUNK_BYTES = 1 << 22
MOST_GROWTH = 64  # from one chunk to the next, in case the units so far were unusually cheap
MOST_THREADS = 1024


class Task(Protocol[T_co]):
    """Work on a range of deals or matches. What it finds must not depend on how the range is cut.

    A result that grows with the range says how large it is in `nbytes`, so that its chunks are kept small.
    """

    def __call__(self, first: int, count: int) -> T_co:
        """Do units `first` to `first + count - 1`. With a count of 0, it only gets compiled."""


class Pool(Protocol):
    """Somewhere that one task's chunks run."""

    slots: int  # how many run at once

    @property
    def chunk_seconds(self) -> float:
        """Long enough to hide the cost of handing one out."""

    def submit(self, first: int, count: int) -> Any: ...

    def collect(self, future: Any) -> tuple[Any, float]:
        """Wait for a chunk's result, and the seconds that it took."""

    def close(self) -> None: ...


def is_client(workers: Workers) -> bool:
    # Whoever has a client has imported Dask, and nobody else should pay for that.
    return "distributed" in sys.modules and isinstance(workers, sys.modules["distributed"].Client)


def thread_count(workers: Workers) -> int:
    """How many chunks these workers run at once."""
    if is_client(workers):
        return max(sum(workers.nthreads().values()), 1)
    if workers is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return whole_number(workers, "The number of threads", 1, MOST_THREADS)


def timed(task: Task[T_co], first: int, count: int) -> tuple[T_co, float]:
    start = time.perf_counter()
    return task(first, count), time.perf_counter() - start


class Threads:
    chunk_seconds = CHUNK_SECONDS

    def __init__(self, task: Task[Any], slots: int) -> None:
        self.task, self.slots, self._executor = task, slots, ThreadPoolExecutor(slots)

    def submit(self, first: int, count: int) -> Any:
        return self._executor.submit(timed, self.task, first, count)

    def collect(self, future: Any) -> tuple[Any, float]:
        return future.result()

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


def _pool_for(task: Task[Any], workers: Workers) -> Pool:
    threads = 0 if is_client(workers) else thread_count(workers)
    task(0, 0)  # here first: a faulty player is reported at once, and workers on this machine find it cached
    if threads:
        return Threads(task, threads)
    from .cluster import Cluster

    return Cluster(task, workers)


def prepare(task: Task[Any], workers: Workers) -> None:
    """Compile a task wherever it will run, so that a clock started afterwards times only the play."""
    _pool_for(task, workers).close()


class _Pace:
    """Sizes chunks by the time and memory that earlier ones took."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.trusted = 1  # no chunk may be larger
        self.ideal = float("inf")

    def note(self, units: int, seconds: float, result: Any) -> None:
        by_time = units * self.pool.chunk_seconds / max(seconds, 1e-6)
        self.ideal = min(by_time, units * CHUNK_BYTES / max(getattr(result, "nbytes", 0), 1))
        self.trusted = max(self.trusted, MOST_GROWTH * units)

    @property
    def growing(self) -> bool:
        return self.trusted < self.ideal

    def size(self, left: int) -> int:
        # Chunks shrink towards the end, so that the threads finish together, but never to crumbs.
        share = max(left / (2 * self.pool.slots), self.ideal / 16)
        return max(1, int(min(share, self.ideal, self.trusted)))


def run(
    task: Task[T_co], count: int, workers: Workers = None, *, first: int = 0, label: str = "", chunk: int = 0
) -> Iterator[T_co]:
    """The task's results for chunks that cover `count` units, in order.

    Chunks grow to about 0.1 s on threads, or have `chunk` units each if that is given.
    """
    flying: deque[tuple[Any, int]] = deque()
    end = first + count
    with closing(_pool_for(task, workers)) as pool, watcher().task(label, count) as advance:
        pace = _Pace(pool)
        while flying or first < end:
            # A queue keeps the workers busy, but is not worth filling with the first tiny chunks.
            while first < end and len(flying) < pool.slots * (1 if pace.growing and not chunk else 2):
                units = min(chunk or pace.size(end - first), end - first)
                flying.append((pool.submit(first, units), units))
                first += units
            future, units = flying.popleft()
            result, seconds = pool.collect(future)
            pace.note(units, seconds, result)
            advance(units)
            yield result
