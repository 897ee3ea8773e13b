"""What a game is made of, as the rest of the package sees it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from ..cards.deck import Deck
from ..errors import InputError
from ..kernel.state import State, View
from ..text.shell import readable
from ..text.values import Setting, Value
from .columns import DEAL_COLUMNS, FORK_COLUMNS, NTH_DEAL, Column, row_type
from .events import BY_NUMBER, Event, SeatNames
from .match_equity import MatchModel
from .tuples import TupleReader

# The optional parts of a game that something cannot do without, and what each opens.
OPENS = {
    "players": "built-in players besides random",
    "sampling": "search, review, and advise on a record",
    "positions": "advise on a typed position",
    "chances": "advice for the match",
    "encoder": "the environments, and train",
    "learned": "learned and master",
    "starter": "players --new",
}
NEEDED_BY = {
    "search": ("sampling",),
    "solver": ("sampling", "double_dummy"),
    "master": ("sampling", "encoder"),
}


@dataclass(frozen=True)
class Decision:
    """A kind of decision that can be forked. A yes-or-no kind names its two `answers`."""

    name: str
    about: str
    answers: tuple[str, str] | None = None
    in_first_deal: bool = True  # if not, lone deals never have it
    in_opening: bool = False  # whether it only comes before the first card is played


@dataclass(frozen=True)
class Effect:
    """Something that a move may bring about, for the reasons in advice: an event, or with "{}" an amount."""

    name: str
    words: str  # with the move as their subject, such as "makes the contract"
    is_good: bool = True  # for the side that moves
    is_soon: bool = False  # whether it is known within a trick or turn, and not only at the deal's end


@dataclass(frozen=True)
class Chart:
    """A small table that a tip refers to, as it is printed. The first cell of each row is its label."""

    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Tip:
    """A piece of advice, which a player follows while the setting `switch` is on.

    A game's own tip acts through kernel functions: see `by_checklists` in sim/games/common/tips.py.
    """

    switch: str
    about: str  # in a few words
    sentence: str = ""  # the whole rule, as it is printed
    number: int = 0  # if it is one of a numbered list
    chart: Chart | None = None
    choose: Callable[..., int] | None = None  # returns the move, or 0 for no opinion
    narrow: Callable[..., int] | None = None  # returns the moves that the other tips and the base may use

    @property
    def title(self) -> str:
        return f"{self.number} {self.about}" if self.number else self.about

    @property
    def short(self) -> str:
        return str(self.number or self.about)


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
    encoding: Any = None  # of its network, if it has one
    tips: tuple[Tip, ...] = ()
    tuned_under: dict[str, Value] | None = None  # if it was tuned: the rules that were not at their default

    @property
    def has_network(self) -> bool:
        return self.encoding is not None

    @property
    def runs_in_lanes(self) -> bool:
        return not (self.slow or self.has_network or self.salt)

    @property
    def weights(self) -> Any:
        """The `Weights` of its network."""
        raise NotImplementedError

    @property
    def weights_hash(self) -> str:
        return self.weights.sha256 if self.has_network else ""

    def links(self, game: "Game", lineup: Any) -> dict[str, int]:
        """More fields of the settings: the addresses of code and data, which the `Lineup` keeps alive."""
        return {}

    def compose(self, settings: dict[str, Value], lineup: Any) -> int:
        """The handle, if the strategy is put together from other players; else 0."""
        return 0

    def parts(self, settings: dict[str, Value]) -> Sequence[Any]:
        """If it is put together from other players: those, in the order in which they are asked."""
        return ()

    def made_under(self, game: "Game") -> tuple[str, dict[str, Value]]:
        """The command that fitted the strategy to some rules, and those rules. Most are fitted to none."""
        if self.tuned_under is None:
            return "", {}
        return "tune", {option.name: option.default for option in game.options} | self.tuned_under

    def spec_from(self, folder: Path) -> str:
        """How a player file in this folder names the strategy."""
        return self.name

    def explain(self, view: View, moves: int, settings: dict[str, Value]) -> tuple[str, str]:
        """For a user's code that gave no legal move here: the last line that ran, and what went wrong."""
        return "", ""


@dataclass(frozen=True)
class Solvable:
    """What the double-dummy solver takes on in a game."""

    tricks: int  # how many of a deal's last
    kinds: tuple[str, ...]  # of choice, such as "follow suit"
    kind_of: Callable[[View, int], int]  # a card's place among them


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

    def events(self, before: State, move: int, after: State) -> list[Event]:
        """Return what a move brought about, such as a trick won. Secret cards name their `witnesses`."""

    def witnesses(self, before: State, move: int, after: State) -> tuple[int, ...] | None:
        """Return the seats at the table that see the cards of the move itself, or None if all do."""

    def tell_events(self, events: Sequence[Event], seat: int | None, names: SeatNames) -> str:
        """Return the words for one move's `events` as a seat saw them. For a record, the seat is None."""

    def situation(self, view: View, names: SeatNames = BY_NUMBER) -> str:
        """Return what the seat to move should keep in mind, besides its hand.

        Only the strategy book passes `names`, so a game that has none may leave that parameter out.
        """

    def standing(self, view: View) -> str:
        """How the deal stands so far for the seat to move."""

    def arrange(self, view: View, cards: int) -> list[list[int]]:
        """Some cards in groups, as a player would hold them in this deal."""

    def gone(self, view: View) -> int:
        """The cards that have been seen to leave the hands or the stock, and lie on the table."""

    def piles(self, state: State) -> list[int]:
        """Masks that hold every card once between them. By default, `hands` and what is `gone`."""

    def are_equal(self, view: View, move: int, other: int) -> bool:
        """Whether two legal moves come to the same, by symmetry."""

    def outcome(self, columns: dict[str, Any]) -> str:
        """How a deal ended, in a sentence."""


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """`make_game` puts one together from a folder."""

    name: str
    folder: Path
    title: str
    about: str
    unit: str  # what scores count
    value: str  # what `worth` measures
    state: np.dtype
    view_fields: dict[str, str]  # the meaning of each
    options: tuple[Setting, ...]
    presets: dict[str, dict[str, Value]]
    seats: Callable[[dict[str, Value]], int]  # how many there are under some rules
    sides: Callable[[dict[str, Value]], int]
    dealers: Callable[[dict[str, Value]], int]  # how many seats, from 0, can be named as dealer
    hand_sizes: tuple[int, ...]  # as dealt
    match: type[MatchModel]
    notation: Notation
    position_reader: type[Any]  # the game's kind of `PositionReader`
    strategies: tuple[Strategy, ...]
    columns: tuple[Column, ...]
    decisions: tuple[Decision, ...]
    features: tuple[Column, ...]
    lone_deals_lack: str = "play for the match score"  # what only whole matches have
    stock_size: int = 0
    turned_pile: int | None = None  # the pile that is one card dealt face up
    pays_from_total: bool = False  # whether a deal's score can depend on the match's
    first_seat: str = "dealer"  # the column with the seat that the others are counted from
    rollout_fault: float = 0.2  # by how much of the results' spread `tuned` may misjudge a gap in advice
    solvable: Solvable | None = None
    actions: tuple[int, ...] = ()  # every move that an agent can name, unless each is one bit
    version: str = ""  # outside the package: a hash of its files
    like: str = ""  # the built-in game that it is a copy of, whose questions and files it may use
    missing: dict[str, str] = field(default_factory=dict)  # for each part that it lacks, the file wanted
    effects: tuple[Effect, ...] = ()  # the most telling first
    snapshot_reader: type[Any] | None = None  # for positions from memory, if they need a reader of their own
    name_suits: Callable[[View, str], str] | None = None  # in a move's text, where they may be left out

    def needs(self, part: str, what: str) -> None:
        """Refuse something that takes a part which the game lacks."""
        if part in self.missing:
            raise InputError(f"{what} needs {self.missing[part]}, which is not in {readable(self.folder)}.")

    def lacking(self) -> dict[str, str]:
        """What each missing file would open."""
        files: dict[str, list[str]] = {}
        for part in filter(self.missing.__contains__, OPENS):
            files.setdefault(self.missing[part], []).append(OPENS[part])
        return {file: "; ".join(opened) for file, opened in files.items()}

    def answers_to(self, name: object) -> bool:
        """Whether a file that names this game is for it."""
        return Path(str(name).strip().lower()).name in (
            self.name,
            self.like or self.name,
            self.folder.name.lower(),
        )

    @property
    def encoding(self) -> Any:
        """Of its network."""
        self.needs("encoder", "A network")
        return next(one.encoding for one in self.strategies if one.has_network)

    @property
    def deck(self) -> Deck:
        return self.notation.DECK

    @property
    def fast_players(self) -> list[str]:
        """Those that play a million deals in a few seconds."""
        return [one.name for one in self.strategies if not (one.slow or one.has_network)]

    @property
    def deal_columns(self) -> tuple[Column, ...]:
        return (*DEAL_COLUMNS, *self.columns, NTH_DEAL)

    @property
    def fork_columns(self) -> tuple[Column, ...]:
        return (*FORK_COLUMNS, *self.features, NTH_DEAL)

    @cached_property
    def plain_states(self) -> TupleReader:
        return TupleReader(self.state)

    @cached_property
    def plain_views(self) -> TupleReader:
        return TupleReader(self.state["seen"])

    @cached_property
    def deal_row(self) -> np.dtype:
        return row_type(self.deal_columns)

    @cached_property
    def effect_row(self) -> np.dtype:
        return np.dtype([(name, "i2") for name in [effect.name for effect in self.effects] or ["_none"]])

    @cached_property
    def fork_row(self) -> np.dtype:
        return row_type(self.fork_columns)

    def __repr__(self) -> str:
        return f"<game {self.name}>"
