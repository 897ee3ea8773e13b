"""Running a task: it is cut into chunks for threads or a cluster, and the results come back in order."""

from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing
from typing import Any

from ..core.player import WITH_PYTHON_PLAYERS, Lineup
from ..kernel.lanes.players import time_left
from ..progress import watcher
from .decision_batcher import BATCH_TABLES
from .pool import Pool, T_co, Task, ThisThread, Threads, Workers, is_client, thread_count

CHUNK_BYTES = 1 << 22
MAX_GROWTH = 64  # from one chunk to the next, in case the units so far were unusually cheap
OVERHEAD_TIMES = 10  # a chunk takes at least this many times the task's fixed cost
MIN_FORECAST_SECONDS = 0.01  # a shorter chunk shows mostly its own overhead


def _lineups_with_python_players(task: Task[Any]) -> list[Lineup]:
    """Compile the task in this process, and return those of its lineups that have a plain Python player."""
    token = WITH_PYTHON_PLAYERS.set(found := list[Lineup]())
    try:
        task(0, 0)
    finally:
        WITH_PYTHON_PLAYERS.reset(token)
    return found


def _pool_for(task: Task[Any], workers: Workers) -> tuple[Pool, int]:
    """Return the pool that will run the task, and the smallest chunk worth sending to it."""
    threads = 0 if is_client(workers) else thread_count(workers)
    # Compiling here first reports a faulty player at once, and fills the cache for local workers.
    lineups = _lineups_with_python_players(task)
    least = BATCH_TABLES if any(lineup.batcher for lineup in lineups) else 1
    if threads:
        return ThisThread(task) if lineups else Threads(task, threads), least
    from .cluster import Cluster

    cluster = Cluster(task, workers)
    for player in (player for lineup in lineups for player in lineup.python_players.values()):
        player.hint()
    return cluster, least


def open_cluster(address: str, processes: Workers = None) -> AbstractContextManager[Workers]:
    """Open a Dask client of the scheduler at this address, or of new worker processes if it is `local`."""
    from .cluster import open_client

    return open_client(address, processes)


def prepare(task: Task[Any], workers: Workers) -> None:
    """Compile a task wherever it will run, so that a clock started afterwards times only the play."""
    _pool_for(task, workers)[0].close()


class _ChunkSizer:
    """The size of the next chunk, worked out from the time and memory that earlier ones took."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.largest = 1  # no chunk may be larger
        self.ideal = float("inf")
        self._unit_seconds = 0.0
        self._quickest, self._biggest = (0, float("inf")), (0, 0.0)  # the units and seconds of two chunks

    def _to_hide_fixed_cost(self) -> float:
        """Return the units beside which a chunk's fixed cost is small, but at most twice the most so far.

        That cost is where the line through two chunks meets no units. With one size, it may be all the time.
        """
        (few, least), (many, seconds) = self._quickest, self._biggest
        fixed = least - few * (seconds - least) / (many - few) if many > few else least
        return many * min(OVERHEAD_TIMES * fixed / seconds, 2)

    def record(self, units: int, seconds: float, result: Any) -> None:
        seconds = max(seconds, 1e-6)
        if seconds < self._quickest[1]:
            self._quickest = units, seconds
        if units >= self._biggest[0]:
            self._biggest = units, seconds
        by_time = max(units * self.pool.chunk_seconds / seconds, self._to_hide_fixed_cost())
        self.ideal = min(by_time, units * CHUNK_BYTES / max(getattr(result, "nbytes", 0), 1))
        self.largest = max(self.largest, MAX_GROWTH * units)
        if seconds > MIN_FORECAST_SECONDS or not self.growing:
            self._unit_seconds = seconds / units

    def forecast(self, left: int) -> float:
        """Return how many seconds these units will take, or 0 until that can be told."""
        return left * self._unit_seconds / self.pool.slots

    @property
    def growing(self) -> bool:
        return self.largest < self.ideal

    def size(self, left: int) -> int:
        # Chunks shrink towards the end, so that the threads finish together, but not below a sixteenth.
        share = max(left / (2 * self.pool.slots), self.ideal / 16) if self.pool.slots > 1 else left
        return max(1, int(min(share, self.ideal, self.largest)))


def run(
    task: Task[T_co], count: int, workers: Workers = None, *, first: int = 0, label: str = "", chunk: int = 0
) -> Iterator[T_co]:
    """Yield the task's results for chunks that cover `count` units, in order.

    Chunks grow to about 0.1 s on threads, or further if each has a large fixed cost. If `chunk` is given,
    each has that many units. Otherwise they end at multiples of the task's `grain`, if it has one.
    """
    in_flight: deque[tuple[Any, int]] = deque()
    end, grain = first + count, getattr(task, "grain", 1)
    pool, least = _pool_for(task, workers)
    with closing(pool), watcher().task(label, count) as advance:
        sizer = _ChunkSizer(pool)
        while in_flight or first < end:
            # A queue keeps the workers busy, but is not worth filling with the first tiny chunks.
            while first < end and len(in_flight) < pool.slots * (1 if sizer.growing and not chunk else 2):
                wanted = max(sizer.size(end - first), least)
                units = min(chunk or wanted + -(first + wanted) % grain, end - first)
                in_flight.append((pool.submit(first, units, time_left(sizer.forecast(end - first))), units))
                first += units
            future, units = in_flight.popleft()
            result, seconds = pool.collect(future)
            sizer.record(units, seconds, result)
            advance(units)
            yield result
