"""Tasks, and the pools that run their chunks. Threads are the pool of this machine."""

import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol, TypeAlias, TypeVar

from ..errors import InputError
from ..kernel.lanes.native import play_clock
from ..kernel.lanes.players import within_job
from ..text.values import whole_number

T_co = TypeVar("T_co", covariant=True)

Workers: TypeAlias = Any  # a number of threads, None for one on each core, or a Dask client

CHUNK_SECONDS = 0.1

MAX_THREADS = 1024


class Task(Protocol[T_co]):
    """Work on a range of deals or matches. What it finds must not depend on how the range is cut.

    A result that grows with the range says how large it is in `nbytes`, so that its chunks are kept small.
    """

    def __call__(self, first: int, count: int) -> T_co:
        """Do units `first` to `first + count - 1`. With a count of 0, only compile."""


class Pool(Protocol):
    """An executor for the chunks of one task."""

    slots: int  # how many chunks run at once

    @property
    def chunk_seconds(self) -> float:
        """How long a chunk must run to hide the cost of submitting it."""

    def submit(self, first: int, count: int, seconds_left: float) -> Any:
        """Start a chunk of a job that is forecast to go on for `seconds_left`, and return its future."""

    def collect(self, future: Any) -> tuple[Any, float]:
        """Wait for a chunk's result, and the seconds that it took."""

    def close(self) -> None: ...


def is_client(workers: Workers) -> bool:
    # Whoever has a client has imported Dask, and nobody else should pay for that.
    return "distributed" in sys.modules and isinstance(workers, sys.modules["distributed"].Client)


def thread_count(workers: Workers) -> int:
    """Return how many chunks these workers run at once."""
    if is_client(workers):
        return max(sum(workers.nthreads().values()), 1)
    if workers is None:
        from loky import cpu_count  # which heeds affinity and a container's quota

        return cpu_count()
    return whole_number(workers, "The number of threads", 1, MAX_THREADS)


def timed(task: Task[T_co], first: int, count: int, seconds_left: float) -> tuple[T_co, float]:
    start = play_clock()
    with within_job(seconds_left):
        return task(first, count), play_clock() - start


class Threads:
    chunk_seconds = CHUNK_SECONDS

    def __init__(self, task: Task[Any], slots: int) -> None:
        self.task, self.slots, self._executor = task, slots, ThreadPoolExecutor(slots)

    def submit(self, first: int, count: int, seconds_left: float) -> Any:
        try:
            return self._executor.submit(timed, self.task, first, count, seconds_left)
        except RuntimeError as error:
            raise InputError(
                f"The system would not start a thread ({self.slots:,} wanted). Ask for fewer with --threads, "
                "or raise its limits on processes and memory."
            ) from error

    def collect(self, future: Any) -> tuple[Any, float]:
        return future.result()

    def close(self) -> None:
        self._executor.shutdown(wait=False, cancel_futures=True)


class ThisThread:
    """The pool for plain Python players. More threads would only contend for the GIL, and miss Ctrl-C."""

    chunk_seconds, slots = CHUNK_SECONDS, 1

    def __init__(self, task: Task[Any]) -> None:
        self.task = task

    def submit(self, first: int, count: int, seconds_left: float) -> Any:
        return first, count, seconds_left

    def collect(self, future: Any) -> tuple[Any, float]:
        return timed(self.task, *future)

    def close(self) -> None:
        pass
