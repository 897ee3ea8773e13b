"""How long work tells whoever is watching that it goes on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Watcher:
    """Hears of progress. This one ignores it; the command line's draws bars."""

    def compiling(self, game: str) -> None:
        """Code for this game is about to be compiled, which takes seconds."""

    @contextmanager
    def task(self, label: str, total: int) -> Iterator[Callable[[int], None]]:
        """A piece of work has begun. Yields the function to call with each amount that gets done."""
        yield lambda _done: None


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
