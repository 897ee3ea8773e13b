"""Notes on standard error; and if that is a terminal, progress bars and a word while compiling."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from sim.progress import Watcher, watching

from ..display.escaping import plain

PATIENCE = 0.3  # seconds of work before a bar is worth drawing


class _Bar:
    def __init__(self, label: str, total: int) -> None:
        self._label, self._total, self._done = label, total, 0
        self._start = time.monotonic()
        self._progress: Any = None

    def advance(self, done: int) -> None:
        self._done += done
        if not self._progress and self._done < self._total and time.monotonic() - self._start > PATIENCE:
            self._draw()
        if self._progress:
            self._progress.update(self._task, completed=self._done)

    def _draw(self) -> None:
        from rich import progress
        from rich.console import Console

        self._progress = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeRemainingColumn(),
            progress.TextColumn("left"),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
            speed_estimate_period=300,
        )
        self._task = self._progress.add_task(plain(self._label), total=self._total, completed=self._done)
        self._progress.start()

    def close(self) -> None:
        if self._progress:
            self._progress.stop()
        self._progress = None


class TerminalWatcher(Watcher):
    def __init__(self) -> None:
        self._told: set[str] = set()
        self._bar: _Bar | None = None

    def compiling(self, game: str) -> None:
        if game not in self._told and sys.stderr.isatty():
            print(f"Compiling {game}. This takes some seconds, and only the first time.", file=sys.stderr)
        self._told.add(game)

    def note(self, text: str, topic: str = "") -> None:
        if (topic or text) not in self._told:
            print(f"Note: {plain(text)}", file=sys.stderr)
        self._told.add(topic or text)

    def hint(self, text: str) -> None:
        self.note(text)

    def expect(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    @contextmanager
    def task(self, label: str, total: int) -> Iterator[Callable[[int], None]]:
        """Only the outermost piece of work gets a bar. Work within it makes the bar appear in good time."""
        if outer := self._bar:
            yield lambda _done: outer.advance(0)
        elif sys.stderr.isatty():
            self._bar = _Bar(label, total)
            try:
                yield self._bar.advance
            finally:
                self.close()
        else:
            yield lambda _done: None

    def close(self) -> None:
        if self._bar:
            self._bar.close()
        self._bar = None


@contextmanager
def terminal_progress() -> Iterator[None]:
    watcher = TerminalWatcher()
    try:
        with watching(watcher):
            yield
    finally:
        watcher.close()  # after an error or Ctrl-C, work may be left half way with its bar still up
