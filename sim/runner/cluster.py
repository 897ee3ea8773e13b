"""Running chunks on Dask workers. A chunk gives the same result anywhere, so a lost one is played again."""

import asyncio
import hashlib
import io
import logging
import pickle
import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from ..core.game import Strategy
from ..errors import InputError, quoted
from ..kernel.cache import AT_IMPORT, SOURCE_SUFFIXES, digest, file_hashes
from ..players.pickling import PlayerPickler, explaining_failure
from ..progress import watcher
from .pool import Task, Workers, thread_count, timed

try:
    import dask
    import distributed
except ImportError:
    raise InputError("A cluster needs Dask. Install it with: pip install 'tefuda[cluster]'") from None

LOOPBACK = "127.0.0.1"
CONNECT_SECONDS = 3
FIRST_WORKER_SECONDS = 10
NO_WORKER_SECONDS = 120  # where workers may be on their way: in mid-run, or from a cluster manager elsewhere
POLL_SECONDS = 2  # between counts of the workers
CHUNK_SECONDS = 0.5
SECONDS_PER_SLOT = 0.05  # on a large cluster chunks grow, so that no more than 20 are handed out a second
LARGE_STRATEGY = 1 << 16  # bytes: a larger one is sent once, and not with each chunk
STRATEGIES_KEPT = 4  # of the large ones, on the cluster
SAME_INSTALL = "Install the same tefuda on the scheduler and on every worker, and restart them."
PACKAGES = Path(__file__).parents[2]

_READY: WeakKeyDictionary[Any, set[bytes]] = WeakKeyDictionary()  # the tasks that a client has compiled
_SENT: WeakKeyDictionary[Any, dict[str, Any]] = WeakKeyDictionary()  # a client's futures of large strategies


@cache
def code_hash(package: str) -> str:
    """Return a hash of a package's source that is the same on every system. sim is hashed as imported."""
    files = AT_IMPORT if package == "sim" else file_hashes(Path(import_module(package).__path__[0]))
    return digest(repr([entry for entry in files.items() if entry[0].endswith(SOURCE_SUFFIXES)]).encode())


def _code_of(task: Task[Any]) -> dict[str, str]:
    """Return the hash of this package, and of the task's own if that was installed beside it."""
    home = type(task).__module__.partition(".")[0]
    beside = list(getattr(sys.modules.get(home), "__path__", ())) == [str(PACKAGES / home)]
    return {package: code_hash(package) for package in (["sim", home] if beside else ["sim"])}


class _TaskPickler(PlayerPickler):
    """A pickler that sets large strategies aside, such as a Python player with a model."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.set_aside: list[bytes] = []
        self._places: dict[int, int | None] = {}  # by the strategies' ids

    def persistent_id(self, value: Any) -> int | None:
        if isinstance(value, Strategy) and id(value) not in self._places:
            PlayerPickler(file := io.BytesIO()).dump(value)
            self._places[id(value)] = len(self.set_aside) if file.tell() > LARGE_STRATEGY else None
            if file.tell() > LARGE_STRATEGY:
                self.set_aside.append(file.getvalue())
        return self._places.get(id(value))


def _pack(task: Task[Any]) -> tuple[bytes, list[bytes]]:
    """Return the task as a pickle, and the pickles of its large strategies."""
    with explaining_failure("sent to the cluster"):
        (pickler := _TaskPickler(file := io.BytesIO())).dump(task)
    return file.getvalue(), pickler.set_aside


class _TaskUnpickler(pickle.Unpickler):
    def __init__(self, packed: bytes, strategies: tuple[bytes, ...]) -> None:
        super().__init__(io.BytesIO(packed))
        self._strategies = strategies

    def persistent_load(self, place: int) -> Any:
        return _unpack(self._strategies[place])


@lru_cache(maxsize=16)
def _unpack(packed: bytes, *strategies: bytes) -> Any:
    try:
        return _TaskUnpickler(packed, strategies).load()
    except ModuleNotFoundError as error:
        raise InputError(
            f"A worker lacks the module {quoted(error.name)}. Install it on every one."
        ) from None


def play_chunk(
    code: dict[str, str], packed: bytes, strategies: list[bytes], chunk: list[Any]
) -> tuple[Any, float]:
    """Run a chunk on a worker. The task stays pickled until the code is known to be the same.

    This takes four arguments in every release, so that a worker of another release can say that it is one.
    """
    if any(code_hash(package) != expected for package, expected in code.items()):
        address = distributed.get_worker().address
        raise InputError(f"The worker at {address} has other playing code than this machine. {SAME_INSTALL}")
    return timed(_unpack(packed, *strategies), *chunk)


class Cluster:
    """The pool of a Dask client's workers."""

    def __init__(self, task: Task[Any], client: Any) -> None:
        self.client, self.slots = client, 1
        self._code, (self._packed, strategies) = _code_of(task), _pack(task)
        self._futures: set[Any] = set()
        self._had_workers_at, self._patience = time.monotonic(), FIRST_WORKER_SECONDS
        with self._as_input_errors():
            self._strategies = [self._send(strategy) for strategy in strategies]
            if not (addresses := self._poll_workers()):
                addresses = self._wait_for_a_worker()
            self._compile_on(addresses)

    @property
    def chunk_seconds(self) -> float:
        return max(CHUNK_SECONDS, self.slots * SECONDS_PER_SLOT)

    def _send(self, strategy: bytes) -> Any:
        """Return a future of the bytes. Unlike scattered data, it survives the death of its worker."""
        sent, key = _SENT.setdefault(self.client, {}), f"strategy-{digest(strategy)}"
        if (future := sent.pop(key, None)) is None or future.cancelled():
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                future = self.client.submit(bytes, strategy, key=key)
        sent[key] = future
        if len(sent) > STRATEGIES_KEPT:
            del sent[next(iter(sent))]
        return future

    def _wait_for_a_worker(self) -> list[str]:
        """Submit a task and wait for it, because an adaptive cluster starts no worker until it has work."""
        if not self.client.cluster and self.client.get_metadata("cluster-manager-info", None):
            self._patience = NO_WORKER_SECONDS
        watcher().expect("Waiting for the cluster's first worker.")
        self.collect(self.submit(0, 0))
        return self._poll_workers()

    def _compile_on(self, addresses: list[str]) -> None:
        ready, strategies = _READY.setdefault(self.client, set()), [one.key for one in self._strategies]
        key = hashlib.sha256(self._packed + repr((strategies, sorted(addresses))).encode()).digest()
        if key not in ready:
            for future in [self.submit(0, 0, workers=[one], allow_other_workers=True) for one in addresses]:
                self.collect(future)
            ready.add(key)

    def _poll_workers(self) -> list[str]:
        """Return the workers' addresses and update `slots`. Give up if none has come, or is coming."""
        if self.client.status != "running":
            raise ConnectionError
        threads, self._polled_at = self.client.nthreads(), time.monotonic()
        if threads:
            self.slots, self._patience = sum(threads.values()), NO_WORKER_SECONDS
        if threads or (self.client.cluster and self.client.cluster.requested):  # a job queue may take hours
            self._had_workers_at = self._polled_at
        elif self._polled_at - self._had_workers_at > self._patience:
            raise InputError(
                f"The scheduler has had no workers for {self._patience} seconds. "
                f"Start some with `dask worker {self.client.scheduler.address}`."
            )
        return list(threads)

    @contextmanager
    def _as_input_errors(self) -> Iterator[None]:
        try:
            yield
        except distributed.KilledWorker:
            raise InputError("Several workers died on the same deals. See the workers' logs.") from None
        except (CancelledError, OSError, distributed.client.ClosedClientError):
            raise InputError("The connection to the Dask scheduler was lost. Is it still running?") from None
        except (ImportError, RuntimeError) as error:
            if isinstance(error, RuntimeError) and "deserializ" not in str(error):
                raise
            raise InputError(f"The cluster cannot load tefuda's code. {SAME_INSTALL}") from error

    def submit(self, first: int, count: int, seconds_left: float = 0, **placing: Any) -> Any:
        with self._as_input_errors():
            chunk = (self._code, self._packed, self._strategies, [first, count, seconds_left])
            future = self.client.submit(play_chunk, *chunk, pure=False, **placing)
        self._futures.add(future)
        return future

    def collect(self, future: Any) -> tuple[Any, float]:
        with self._as_input_errors(), self.client.as_current():
            while True:
                with suppress(TimeoutError):
                    distributed.wait(future, POLL_SECONDS)
                if time.monotonic() - self._polled_at > POLL_SECONDS:
                    self._poll_workers()
                if future.done():
                    self._futures.discard(future)
                    return future.result()

    def close(self) -> None:
        self._futures.clear()  # Dask cancels what nobody holds


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Make processes started in the block ignore Ctrl-C, so that this one can close them in good order."""
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            restore.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def _start_local(processes: int) -> Any:
    with _ignoring_ctrl_c():
        return distributed.LocalCluster(
            n_workers=processes,
            threads_per_worker=1,
            host=LOOPBACK,
            # Dask serves HTTP even without a dashboard, so that is kept to the loopback interface too.
            scheduler_kwargs={"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"},
            memory_limit=0,
            silence_logs=logging.CRITICAL,
        )


async def _ping(address: str) -> None:
    security = distributed.Security().get_connection_args("client")
    async with distributed.rpc(address, timeout=CONNECT_SECONDS, connection_args=security) as scheduler:
        if (await scheduler.identity())["type"] != "Scheduler":
            raise ConnectionError


def _reachable(address: str) -> str:
    # Asked first without a client, because one that fails to start holds up the exit and prints a traceback.
    try:
        asyncio.run(asyncio.wait_for(_ping(address), CONNECT_SECONDS))
    except Exception:  # whatever is at the address may answer anything
        raise InputError(
            f"No Dask scheduler answers at {quoted(address)}. Give the address that `dask scheduler` prints, "
            "such as tcp://HOST:8786, or use `local`."
        ) from None
    return address


@contextmanager
def open_client(address: str, processes: Workers = None) -> Iterator[Any]:
    """Open a client of the scheduler at this address, or of new worker processes if it is `local`."""
    address = address.strip()
    with ExitStack() as stack:
        # The profiler would interrupt every worker 100 times a second.
        stack.enter_context(dask.config.set({"distributed.worker.profile.enabled": False}))
        stack.enter_context(distributed.utils.silence_logging_cmgr(logging.CRITICAL))
        local = address.lower() == "local"
        target = stack.enter_context(_start_local(thread_count(processes))) if local else _reachable(address)
        client = distributed.Client(target, timeout=2 * CONNECT_SECONDS, set_as_default=False)
        try:
            yield client
        finally:
            with suppress(OSError):
                client.close(timeout=CONNECT_SECONDS)
