"""How long work tells whoever is watching that it goes on."""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import current_thread, main_thread

_HINTED: set[str] = set()


class Watcher:
    """Hears of progress. This one only warns of notes; the command line's draws bars."""

    def compiling(self, game: str) -> None:
        """Code for this game is about to be compiled, which takes seconds."""

    def note(self, text: str, topic: str = "") -> None:
        """Something that the user should know, but that stops nothing. One note on a topic is enough."""
        if current_thread() is main_thread():  # which has seen all that a worker's thread will
            warnings.warn(text, stacklevel=1)

    def hint(self, text: str) -> None:
        """One line on how to get the same sooner, said once."""
        if text not in _HINTED:
            _HINTED.add(text)
            print(f"Note: {text}", file=sys.stderr)

    def expect(self, text: str) -> None:
        """What is about to be done, and how long it will take."""

    @contextmanager
    def task(self, label: str, total: int) -> Iterator[Callable[[int], None]]:
        """A piece of work has begun. Yields the function to call with each amount that gets done."""
        yield lambda _done: None


class SilentProgress(Watcher):
    """For players and rules that the user did not choose, and need hear nothing of."""

    def note(self, text: str, topic: str = "") -> None:
        pass

    def hint(self, text: str) -> None:
        pass


_SILENT = Watcher()
_WATCHER: ContextVar[Watcher] = ContextVar("watcher", default=_SILENT)


def watcher() -> Watcher:
    return _WATCHER.get()


@contextmanager
def watching(new: Watcher) -> Iterator[None]:
    """Send progress to this watcher within the block."""
    token = _WATCHER.set(new)
    try:
        yield
    finally:
        _WATCHER.reset(token)
