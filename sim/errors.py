"""Errors for bad input, and helpers that word them."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, TypeVar

T = TypeVar("T")

MAX_QUOTE = 60


class InputError(ValueError):
    """Something that the user gave is wrong. The message names the cause and the way out."""

    key: str | None = None  # The key of a file or mapping that is at fault, if there is one.


class PlayerError(InputError):
    """A player would not load, raised an exception, or made an illegal move."""


@contextmanager
def located(where: str) -> Iterator[None]:
    """Prefix a place, such as a file and line, to any `InputError` raised in the block."""
    try:
        yield
    except InputError as error:
        if not where:
            raise
        message = str(error)
        joint = ", " if message.startswith(("deal ", "move ")) else ": "
        error.args = (f"{where}{joint}{message}",)
        raise


@contextmanager
def keyed(key: str) -> Iterator[None]:
    """Set this key on any `InputError` raised in the block that has none yet."""
    try:
        yield
    except InputError as error:
        error.key = error.key or key
        raise


def quoted(value: object) -> str:
    """Return the user's text, escaped and short enough to show in a message."""
    text = repr(value)
    return text if len(text) <= MAX_QUOTE else f"{text[:MAX_QUOTE]}…"


def unknown(kind: str, word: object, known: Iterable[str], where: str = "") -> InputError:
    """Return the error for an unknown word, which suggests the nearest known one."""
    words = {name.lower(): name for name in known}
    nearest = get_close_matches(str(word)[:MAX_QUOTE].lower(), words, n=1, cutoff=0.5)
    hint = f" Did you mean '{words[nearest[0]]}'?" if nearest else ""
    choices = f"Choose from: {', '.join(words.values())}." if words else "There are none."
    return InputError(f"Unknown {kind} {quoted(word)}{where and f' {where}'}.{hint} {choices}")


def look_up(kind: str, word: object, known: Iterable[str], where: str = "") -> str:
    """Return the known word that the user meant, whatever the letter case, and with `-` and `_` alike."""
    names = list(known)
    wanted = str(word).strip().lower().replace("_", "-")
    for name in names:
        if name.lower().replace("_", "-") == wanted:
            return name
    raise unknown(kind, word, names, where)


def each_once(kind: str, pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    """Return the pairs as a dict. A name that is given twice is refused."""
    found: dict[str, T] = {}
    for name, value in pairs:
        if name in found:
            with keyed(name):
                raise InputError(f"The {kind} {quoted(name)} is given twice. Keep one.")
        found[name] = value
    return found


def by_name(
    kind: str, pairs: Iterable[tuple[Any, T]], known: Collection[str], where: str = ""
) -> dict[str, T]:
    """Return the pairs as a dict, keyed by the known names that they mean. A repeated name is refused."""

    def named(word: object) -> str:
        with keyed(str(word)):
            return look_up(kind, word, known, where)

    return each_once(kind, ((named(word), value) for word, value in pairs))
