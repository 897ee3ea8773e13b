"""Errors in the user's words."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

LONGEST_QUOTE = 60


class InputError(ValueError):
    """Something that the user gave is wrong. The message names the cause and the way out."""


class PlayerError(InputError):
    """A player would not compile, raised an exception, or made an illegal move."""


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put a place in front of any error about input in the block."""
    try:
        yield
    except InputError as error:
        if not where:
            raise
        message = str(error)
        joint = ", " if message.startswith(("deal ", "move ")) else ": "
        raise type(error)(f"{where}{joint}{message}") from None


def quoted(value: object) -> str:
    """The user's text, safe and short enough to show in a message."""
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"


def unknown(kind: str, word: object, known: Iterable[str], where: str = "") -> InputError:
    """The error for a word that is not among the known ones, with the nearest that is."""
    words = {name.lower(): name for name in known}
    nearest = get_close_matches(str(word)[:LONGEST_QUOTE].lower(), words, n=1, cutoff=0.5)
    hint = f" Did you mean '{words[nearest[0]]}'?" if nearest else ""
    choices = f"Choose from: {', '.join(words.values())}." if words else "There are none."
    return InputError(f"Unknown {kind} {quoted(word)}{where and f' {where}'}.{hint} {choices}")


def look_up(kind: str, word: object, known: Iterable[str], where: str = "") -> str:
    """The known word that the user meant, whatever the letter case, and with `-` and `_` alike."""
    names = list(known)
    wanted = str(word).strip().lower().replace("_", "-")
    for name in names:
        if name.lower().replace("_", "-") == wanted:
            return name
    raise unknown(kind, word, names, where)
