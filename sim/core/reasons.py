"""The facts that tell a better move from a worse one, as data. A game's `reasons.py` finds them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from string import Formatter
from typing import Generic, NamedTuple, TypeVar

V = TypeVar("V")

LIKELY, VERY_LIKELY = 0.65, 0.9  # the least shares that are told with these words


class Topic(Enum):
    """What a fact is about. A reason tells at most one fact on each topic."""

    DONE = auto()  # what the move does now
    KEPT = auto()  # what it leaves in the hand
    ODDS = auto()  # how often it succeeds
    RESULT = auto()  # how the deal then tends to go, which is told only where the cards explain nothing


class Reason(Enum):
    """The base of a game's kinds of fact. Each has its words for the better move, and for the worse.

    The words follow a move's name, and either may be empty. They may have these fields:

    - `{cards}`, `{kept}`, `{seat}`, `{number}` and `{effect}` are the fact's. After a colon comes one of the
      game's `PHRASES`, as in `{cards:suit}`, or for a number the noun that it counts.
    - `{cards:count}` says how many they are. `{cards:rank}` says "the ace", of a card that the move names.
    - `{often}` and `{likely}` tell the move's share, as "62% of the time" and as "probably".
    """

    def __init__(self, topic: Topic, better: str, worse: str) -> None:
        self.topic, self.better, self.worse = topic, better, worse

    def words(self, is_better: bool) -> str:
        return self.better if is_better else self.worse

    def has_figure(self, is_better: bool) -> bool:
        return any(
            field in ("often", "number") for _, field, _, _ in Formatter().parse(self.words(is_better))
        )


class Change(NamedTuple):
    """The mean of an effect after each of two moves, in the same worlds. Only certainty is 0 or 1."""

    better: float
    worse: float
    gain: float = 0  # the difference, or 0 if chance may explain it

    @classmethod
    def both(cls, share: float) -> "Change":
        """Return one share that is told of either move."""
        return cls(share, share)


CERTAIN = Change(1, 1)


@dataclass(frozen=True)
class Fact:
    """One thing that speaks for a move and against another."""

    reason: Reason
    cards: int = 0
    change: Change = CERTAIN
    kept: int = 0  # other cards, which stay in the hand
    seat: int = -1  # at the table
    number: int = 0
    effect: str = ""  # the words of an `Effect`


@dataclass(frozen=True)
class Contrast(Generic[V]):
    """Two moves of one decision, of which the rollouts found the first better."""

    view: V  # without any played cards that are forgotten
    better: int
    worse: int
    from_memory: bool  # if so, what the view says of the past may be a guess, apart from `played` and `lacks`
    measure: Callable[[str, int], Change]

    def effect(self, name: str, card: int = 0) -> Change:
        """Return how one of the game's `EFFECTS` changes. For an effect that is cards, name one card."""
        return self.measure(name, card)


@dataclass(frozen=True)
class MoveClass:
    """The moves that play one of some cards, where a player has a name for them."""

    cards: int
    name: str = ""  # follows "any other"
    warning: str = ""  # follows "do not"
