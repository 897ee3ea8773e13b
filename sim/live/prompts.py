"""What a `LiveMatch` asks a person and what they enter, as data. The words for it are the caller's."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias, TypeVar

T = TypeVar("T")

PERSON = 0  # the seat of the person who follows the game

# The forms of a prompt, which are also the kinds of entry that answer it.
MOVE, CHOICE, CARDS, NUMBERS = "move", "choice", "cards", "numbers"
# An entry may also start one of the prompt's actions, or leave an optional prompt open.
ACTION, UNSURE = "action", "unsure"


@dataclass(frozen=True)
class Entry:
    """One thing that the person entered."""

    kind: str
    word: str = ""  # a choice or an action
    seat: int | None = None
    moves: tuple[str, ...] = ()  # in a record's words: those that are implied, and then the seat's own
    cards: tuple[str, ...] = ()  # as keys of the pad
    numbers: tuple[int, ...] = ()


@dataclass(frozen=True)
class Turn:
    """A seat that may be the next to do something, with the moves that it can still make."""

    seat: int
    implied: tuple[str, ...]  # what must have come first, such as the passes of the seats before it
    moves: dict[int, Entry]


@dataclass(frozen=True)
class Prompt:
    """What must be entered next."""

    form: str
    topic: str  # such as "hand" or "dealer"
    seat: int | None = None  # the seat that it is about
    is_optional: bool = False
    choices: tuple[Entry, ...] = ()
    ticked: tuple[Entry, ...] = ()  # the choices that hold by the earlier entries
    pool: tuple[str, ...] = ()  # the keys that may be picked, once for each copy
    least: int = 0  # how many cards must be picked, or the range of each number
    most: int = 0
    cards: tuple[str, ...] = ()  # those that are picked to begin with
    numbers: tuple[int, ...] = ()  # the likeliest: one alone, or one for each side
    find_turns: Callable[[], list[Turn]] = list

    @cached_property
    def turns(self) -> list[Turn]:
        """The moves on offer. They take some milliseconds to find, which a replay does not spend."""
        return self.find_turns()


Steps: TypeAlias = Generator[Prompt, Entry, T]  # a part of a deal, which asks until it has its result
