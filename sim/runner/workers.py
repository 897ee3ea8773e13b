"""The one seam between work and machines: a task is cut into chunks, and the results come back in order."""

from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing
from typing import Any

from ..core.player import WITH_PYTHON_PLAYERS, Lineup
from ..progress import watcher
from .decision_batcher import BATCH_TABLES
from .pool import Pool, T_co, Task, ThisThread, Threads, Workers, is_client, thread_count

CHUNK_BYTES = 1 << 22
MAX_GROWTH = 64  # from one chunk to the next, in case the units so far were unusually cheap


def _lineups_with_python_players(task: Task[Any]) -> list[Lineup]:
    """Compile it here first: a faulty player is reported at once, and local workers find it cached."""
    token = WITH_PYTHON_PLAYERS.set(found := list[Lineup]())
    try:
        task(0, 0)
    finally:
        WITH_PYTHON_PLAYERS.reset(token)
    return found


def _pool_for(task: Task[Any], workers: Workers) -> tuple[Pool, int]:
    """And the fewest units that are worth a chunk."""
    threads = 0 if is_client(workers) else thread_count(workers)
    hosts = _lineups_with_python_players(task)
    least = BATCH_TABLES if any(lineup.batcher for lineup in hosts) else 1
    if threads:
        return ThisThread(task) if hosts else Threads(task, threads), least
    from .cluster import Cluster

    cluster = Cluster(task, workers)
    for player in (player for lineup in hosts for player in lineup.python_players.values()):
        player.hint()
    return cluster, least


def open_cluster(address: str, processes: Workers = None) -> AbstractContextManager[Workers]:
    """A Dask client of the scheduler at this address, or of new worker processes if it is `local`."""
    from .cluster import open_client

    return open_client(address, processes)


def prepare(task: Task[Any], workers: Workers) -> None:
    """Compile a task wherever it will run, so that a clock started afterwards times only the play."""
    _pool_for(task, workers)[0].close()


class _Pace:
    """Sizes chunks by the time and memory that earlier ones took."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.trusted = 1  # no chunk may be larger
        self.ideal = float("inf")

    def note(self, units: int, seconds: float, result: Any) -> None:
        by_time = units * self.pool.chunk_seconds / max(seconds, 1e-6)
        self.ideal = min(by_time, units * CHUNK_BYTES / max(getattr(result, "nbytes", 0), 1))
        self.trusted = max(self.trusted, MAX_GROWTH * units)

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
    pool, least = _pool_for(task, workers)
    with closing(pool), watcher().task(label, count) as advance:
        pace = _Pace(pool)
        while flying or first < end:
            # A queue keeps the workers busy, but is not worth filling with the first tiny chunks.
            while first < end and len(flying) < pool.slots * (1 if pace.growing and not chunk else 2):
                units = min(chunk or max(pace.size(end - first), least), end - first)
                flying.append((pool.submit(first, units), units))
                first += units
            future, units = flying.popleft()
            result, seconds = pool.collect(future)
            pace.note(units, seconds, result)
            advance(units)
            yield result
