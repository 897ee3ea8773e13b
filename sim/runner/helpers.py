"""Processes that fill the cache of compiled code. numba compiles in one thread, so threads would not help."""

import json
import os
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from threading import Event, Thread
from typing import TypeAlias

from ..kernel.cache import PACKAGE

Job: TypeAlias = tuple[str, ...]  # the arguments of one call


def serve(work: Callable[..., None]) -> None:
    """In a helper, do each job that comes as a line of input. An empty line of output asks for the next."""
    print(flush=True)
    for line in sys.stdin:
        with redirect_stdout(sys.stderr):
            work(*json.loads(line))
        print(flush=True)


class Helpers:
    """Processes that share some jobs, first to last. A job's fault shows when its code is used."""

    def __init__(self, work: Callable[..., None], count: int) -> None:
        """Start the processes, which import their code while the caller lists the jobs."""
        self._done: dict[Job, Event] = {}
        self._waiting: deque[Job] = deque()
        self._is_listed = Event()
        self._processes: list[subprocess.Popen[str]] = []
        script = f"import {__name__} as h, {work.__module__} as m; h.serve(m.{work.__name__})"
        path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
        with suppress(OSError, RuntimeError):  # the system may allow no more processes or threads
            for _ in range(count):
                process = subprocess.Popen(
                    [sys.executable, "-P", "-c", script],
                    env=os.environ | {"PYTHONPATH": path},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    text=True,
                )
                Thread(target=self._feed, args=[process], daemon=True).start()
                self._processes.append(process)

    def share(self, jobs: Iterable[Job]) -> None:
        """Give the helpers all their jobs."""
        self._done = {job: Event() for job in jobs}
        self._waiting.extend(self._done)
        self._is_listed.set()

    def _feed(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        with suppress(OSError, IndexError), process:
            is_ready = process.stdout.readline()
            self._is_listed.wait()
            while is_ready:
                job = self._waiting.popleft()
                try:
                    print(json.dumps(job), file=process.stdin, flush=True)
                    is_ready = process.stdout.readline()
                finally:
                    self._done[job].set()

    def take_back(self, job: Job) -> bool:
        """Keep a job from the helpers. Return False if one of them has started it."""
        with suppress(ValueError):
            self._waiting.remove(job)
            self._done[job].set()
            return True
        return False

    def is_done(self, job: Job) -> bool:
        """Return whether no helper is doing this job, or will."""
        return job not in self._done or self._done[job].is_set()

    def wait_for(self, job: Job) -> None:
        while not self.is_done(job) and any(process.returncode is None for process in self._processes):
            self._done[job].wait(0.1)

    def close(self) -> None:
        self._is_listed.set()
        for process in self._processes:
            process.kill()
