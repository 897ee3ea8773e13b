"""What a game is made of, as the rest of the package sees it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Protocol

import numpy as np

from .deck import Deck
from .kernel.state import MOST_SEATS, State, View
from .kernel.state import WHOLE_WIN as WHOLE_WIN
from .values import Setting, Value


@dataclass(frozen=True)
class Column:
    """A column of results, or a feature of a decision. With `per`, there is one for each seat or side."""

    name: str
    about: str
    kind: str = "i1"  # a numpy type; "?" is true or false
    labels: tuple[str, ...] = ()  # the words for the values 0, 1, ...; -1 is missing
    per: Literal["seat", "side", None] = None

    def value(self, code: int) -> int | str | None:
        """A stored number as the user sees it."""
        return code if not self.labels else self.labels[code] if code >= 0 else None


def row_type(columns: tuple[Column, ...]) -> np.dtype:
    return np.dtype(
        [(c.name, c.kind, MOST_SEATS) if c.per else (c.name, c.kind) for c in columns], align=True
    )


DEAL_COLUMNS = (
    Column("number", "the lone deal or match, from 0", "i8"),
    Column("deal", "the deal within its match, from 0", "i2"),
    Column("dealer", "the dealer's seat, or -1 in a game without one"),
    Column("moves", "moves made, forced ones too", "i2"),
    Column("score", "the deal's score", "i2", per="side"),
    Column("total", "the match's score after the deal", "i4", per="side"),
)
FORK_COLUMNS = (
    *DEAL_COLUMNS[:3],
    Column("step", "moves made in the deal before the decision", "i2"),
    Column("seat", "the seat that decides"),
    Column("side", "its side"),
    Column("hand", "the cards that it sees, as a mask", "i8"),
    Column("dealt", "the cards that it holds, even if it has not looked yet (only with `peek`)", "i8"),
    Column("total", "the match's score before the deal", "i4", per="side"),
    Column("option", "the option's place among this decision's, from 0", "i2"),
    Column("move", "the option", "i8"),
    Column("played", "the move that the player chose", "i8"),
    Column("score", "the side's score after the option", "i4"),
    Column("value", "what the option was worth to the side", "i4"),
    Column("won", "the side's share of the win after the option"),
)


@dataclass(frozen=True)
class Decision:
    """A kind of decision that can be forked. A yes-or-no kind names its two `answers`."""

    name: str
    about: str
    answers: tuple[str, str] | None = None


@dataclass(frozen=True)
class Strategy:
    """A way to play: a kernel function `play(view, moves, settings)` and the settings that it takes.

    Each entry of `helpers` adds a field to the settings with the handle of that player, to `ask` for a move.
    """

    name: str
    about: str
    play: Callable[..., int]
    settings: tuple[Setting, ...] = ()
    helpers: tuple[tuple[str, str], ...] = ()
    slow: bool = False  # it thinks for so long that it plays only when it is asked for by name
    salt: str = ""  # for code from outside the package: a hash of all that it depends on

    def spec_from(self, folder: Path) -> str:
        """How a player file in this folder names the strategy."""
        return self.name

    def explain(self, view: View, moves: int, settings: dict[str, Value]) -> tuple[str, str]:
        """For a user's code that gave no legal move here: the last line that ran, and what went wrong."""
        return "", ""


class Notation(Protocol):
    """A game's `notation` module: its cards, moves and deals in words."""

    DECK: Deck

    def read_move(self, text: str) -> int: ...

    def write_move(self, move: int) -> str: ...

    def why_illegal(self, view: View, move: int) -> str:
        """The rule that a move breaks."""

    def seats_in_play(self, rules: dict[str, Value], dealer: int) -> list[int]:
        """The seats at the table that hold the first piles, in order."""

    def lay_out(self, state: State, hands: list[int], stock: list[int]) -> None:
        """Put a recorded deal into the piles: the hands of the seats in play, and the stock's cards."""

    def stock_of(self, state: State) -> list[int]:
        """The stock as a record lists it, before the first move."""

    def heading(self, view: View) -> str:
        """The part of the deal that the next move belongs to, such as "Trick 3"."""

    def remark(self, before: State, move: int, after: State) -> str:
        """What a move brought about, if that is worth telling."""

    def witness(self, before: State, move: int, after: State, seat: int) -> str:
        """A move and what it brought about, as a seat at the table sees it."""

    def situation(self, view: View) -> str:
        """What the seat to move should keep in mind, besides its hand."""

    def outcome(self, columns: dict[str, Any]) -> str:
        """How a deal ended, in a sentence."""


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    name: str
    title: str
    about: str
    unit: str  # what scores count
    value: str  # what `worth` measures
    state: np.dtype
    options: tuple[Setting, ...]
    presets: dict[str, dict[str, Value]]
    table: Callable[[dict[str, Value]], tuple[int, int]]  # the numbers of seats and of sides under some rules
    dealers: Callable[[dict[str, Value]], int]  # how many seats, from 0, can be named as dealer
    hand_sizes: tuple[int, ...]  # as dealt
    notation: Notation
    strategies: tuple[Strategy, ...]
    columns: tuple[Column, ...]
    decisions: tuple[Decision, ...]
    features: tuple[Column, ...]
    stock_size: int = 0
    turned_pile: int | None = None  # the pile that is one card dealt face up
    pays_from_total: bool = False  # whether a deal's score can depend on the match's
    solvable_tricks: int = 0  # how many of the last tricks the open-hand solver takes on

    @property
    def deck(self) -> Deck:
        return self.notation.DECK

    @property
    def fast_players(self) -> list[str]:
        return [strategy.name for strategy in self.strategies if not strategy.slow]

    @cached_property
    def deal_row(self) -> np.dtype:
        return row_type(DEAL_COLUMNS + self.columns)

    @cached_property
    def fork_row(self) -> np.dtype:
        return row_type(FORK_COLUMNS + self.features)

    def __repr__(self) -> str:
        return f"<game {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        from .games import find_game

        return find_game, (self.name,)
