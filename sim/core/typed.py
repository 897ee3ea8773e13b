"""The values of a typed position: lists, moves, and what is said of each seat."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..errors import InputError, quoted
from ..text.letters import as_ascii

SEAT_MARK = re.compile(r"(\d{1,3})\s*:\s*(.*)", re.DOTALL | re.ASCII)
BRACKETED_SEAT = re.compile(r"\[\s{0,3}(\d{1,3})\s{0,3}\](?=\s*[^\s,;\]])", re.ASCII)
GROUP = re.compile(r"[\[(]([^\[\]()]*)[\])]")
BETWEEN_MOVES = re.compile(r"[,;\n|]|\s(?=\d{1,3}\s{0,3}:)")
SEAT_IS = re.compile(r"(?:seat\s?)?(?<!\d)(\d{1,3})\s{0,3}[=:]", re.IGNORECASE)


@dataclass(frozen=True)
class TypedMove:
    """A move in words, and its seat if that was written too."""

    text: str
    seat: int | None = None


def texts_of(given: Any, name: str) -> list[str]:
    items = given if isinstance(given, list | tuple) else [given]
    if not all(isinstance(item, str | int) for item in items):
        raise InputError(f"'{name}' must be a text or a list of texts, not {quoted(given)}.")
    return list(map(str, items))


def split_items(given: Any, name: str) -> list[str]:
    """The words or numbers of a list, or of a text with something between them."""
    text = as_ascii(" ".join(texts_of(given, name)))
    return [item for item in re.split(r"""[\s,;:/\[\]()'"]+|(?<=\d)-(?=\d)""", text) if item]


def _without_brackets(text: str, is_whole: bool) -> str:
    """Brackets may go round all the moves, round the cards of one, or round a seat."""
    text = re.sub("['\"‘’“”]", "", BRACKETED_SEAT.sub(r" \1:", as_ascii(text))).strip()
    bare = GROUP.sub("", text[1:-1])
    if is_whole and GROUP.fullmatch(f"{text[:1]}{bare}{text[1:][-1:]}"):
        text = text[1:-1]
    return GROUP.sub(lambda group: group[1].replace(",", " ") + ",", text)


def typed_moves(given: Any, own_move: re.Pattern[str]) -> Iterator[TypedMove]:
    """Moves have commas between them, but those that match `own_move`, which has one group, need none."""
    for text in texts_of(given, "moves"):
        for item in BETWEEN_MOVES.split(_without_brackets(text, isinstance(given, str))):
            marked = SEAT_MARK.fullmatch(item.strip())
            parts = (part.strip(" ./") for part in own_move.split(marked[2] if marked else item))
            for place, part in enumerate(filter(None, map(str.strip, parts))):
                yield TypedMove(part, int(marked[1]) if marked and not place else None)


def by_seat(given: Any, name: str, example: str) -> Iterator[tuple[Any, str]]:
    """Each seat and its text, from a mapping or from texts such as "1=D; 3=S"."""
    if isinstance(given, Mapping):
        yield from ((seat, " ".join(texts_of(value, name))) for seat, value in given.items())
        return
    for text in texts_of(given, name):
        before, *pairs = SEAT_IS.split(as_ascii(text))
        if re.search(r"[^\s\[{('\"]", before):
            raise InputError(f"Write '{name}' with its seat, as in {example}, not {quoted(text)}.")
        yield from zip(pairs[::2], pairs[1::2], strict=True)
