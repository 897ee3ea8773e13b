"""The one seam between work and machines: a task is cut into chunks, and the results come back in order."""

import os
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Protocol, TypeAlias, TypeVar

from .progress import watcher
from .values import whole_number

T_co = TypeVar("T_co", covariant=True)

Workers: TypeAlias = Any  # a number of threads; None for one on each core

CHUNK_SECONDS = 0.1
MOST_THREADS = 1024


class Task(Protocol[T_co]):
    """Work on a range of deals or matches. What it finds must not depend on how the range is cut."""

    def __call__(self, first: int, count: int) -> T_co:
        """Do units `first` to `first + count - 1`. With a count of 0, it only gets compiled."""


def thread_count(workers: Workers) -> int:
    if workers is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return whole_number(workers, "The number of threads", 1, MOST_THREADS)


def _timed(task: Task[T_co], first: int, count: int) -> tuple[T_co, float]:
    start = time.perf_counter()
    return task(first, count), time.perf_counter() - start


def run(
    task: Task[T_co], count: int, workers: Workers = None, *, first: int = 0, label: str = ""
) -> Iterator[T_co]:
    """The task's results for chunks that cover `count` units, in order. Chunks grow to about 0.1 s."""
    threads = thread_count(workers)
    task(first, 0)
    pool = ThreadPoolExecutor(threads)
    flying: deque[tuple[Future[tuple[T_co, float]], int]] = deque()
    size, end = 1, first + count
    try:
        with watcher().task(label, count) as advance:
            while flying or first < end:
                while first < end and len(flying) < 2 * threads:
                    # Chunks shrink towards the end, so that the threads finish together.
                    units = min(size, max((end - first) // (2 * threads), size // 16, 1), end - first)
                    flying.append((pool.submit(_timed, task, first, units), units))
                    first += units
                future, units = flying.popleft()
                result, seconds = future.result()
                size = max(1, min(64 * units, int(units * CHUNK_SECONDS / max(seconds, 1e-6))))
                advance(units)
                yield result
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
