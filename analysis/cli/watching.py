"""Progress bars and the note while compiling, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from sim.progress import Watcher, watching

from .output import plain


class TerminalWatcher(Watcher):
    def __init__(self) -> None:
        self._told = False
        self._drawing = False

    def compiling(self, game: str) -> None:
        if not self._told and sys.stderr.isatty():
            print("Compiling. This takes some seconds, and only the first time.", file=sys.stderr)
        self._told = True

    @contextmanager
    def task(self, label: str, total: int) -> Iterator[Callable[[int], None]]:
        """Only the outermost piece of work gets a bar."""
        if self._drawing or not sys.stderr.isatty():
            yield lambda _done: None
            return
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        self._drawing = True
        try:
            with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
                bar = progress.add_task(escape(plain(label)), total=total)
                yield lambda done: progress.advance(bar, done)
        finally:
            self._drawing = False


def terminal_progress() -> AbstractContextManager[None]:
    return watching(TerminalWatcher())
