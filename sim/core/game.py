"""A `Game`, and the kinds of thing that it lists: decisions, effects, tips and strategies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numpy as np

from ..cards.deck import Deck
from ..errors import InputError
from ..kernel.game_files import FILES
from ..kernel.interface import Features, GameFacts, Notation, Reasons
from ..kernel.state import View
from ..progress import watcher
from ..text.shell import readable
from ..text.values import Setting, Value
from .columns import (
    DEAL_COLUMNS,
    DEAL_RESULTS,
    FORK_COLUMNS,
    MOVE_COLUMNS,
    NTH_DEAL,
    PREFERENCE,
    TRICK_RESULTS,
    Column,
    row_type,
)
from .match_equity import MatchModel
from .tuples import StateReader, TupleReader

T = TypeVar("T")
ByRules: TypeAlias = T | Callable[[dict[str, Value]], T]  # a value, or how it follows from the rule options

# The files that these players cannot do without.
NEEDED_BY = {
    "search": ("sampling",),
    "solver": ("sampling", "double_dummy"),
    "master": ("sampling", "encoder"),
}


def under(rules: dict[str, Value], given: ByRules[T]) -> T:
    return given(rules) if callable(given) else given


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
    """Something that happens in a rollout, or does not. The reasons in advice go by how often it does."""

    name: str
    words: str = ""  # for a result that may be told as it is, with the move as the subject: "wins the deal"
    is_good: bool = True  # for the side that moves
    is_cards: bool = False  # whether it is a mask, which says for each card whether it happens


@dataclass(frozen=True)
class Chart:
    """A small table that a tip refers to, as it is printed. The first cell of each row is its label."""

    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    formula: Callable[[int], int] | None = None  # the rule that the rows are examples of, if there is one
    note: str = ""  # printed under the table
    hand: str = ""  # the cards that the note works through, if it does, in the game's notation


@dataclass(frozen=True)
class Tip:
    """A piece of advice, which a player follows while the setting `switch` is on.

    A game's own tip acts through kernel functions: see `book_of` in sim/games/common/books.py.
    """

    switch: str
    about: str  # the advice in a few words
    sentence: ByRules[str] = ""  # the whole rule
    number: int = 0  # its place in a numbered list, or 0
    charts: ByRules[tuple[Chart, ...]] = ()
    is_fitted: bool = False  # whether its chart's numbers are for the built-in rules alone
    choose: Callable[..., int] | None = None  # returns the move, or 0 for no opinion
    narrow: Callable[..., int] | None = None  # returns the moves that the other tips and the base may use
    why: str = ""  # a line on why it works
    learn_first: bool = False
    closes: bool = False  # whether it ends a checklist, always has an opinion, and so cannot be switched off
    only_if: Callable[[Any], int] | None = None  # tests `view.rules` for the options under which it is a rule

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
    encoding: Any = None  # the `Encoding` of its network, if it has one
    tips: tuple[Tip, ...] = ()
    tuned_under: dict[str, Value] | None = None  # if it was tuned: the rules that were not at their default

    @property
    def has_network(self) -> bool:
        return self.encoding is not None

    @property
    def runs_in_lanes(self) -> bool:
        return not (self.slow or self.has_network or self.salt)

    @property
    def encodes_in_lanes(self) -> bool:
        """Whether it has a network whose encoder alone runs in lanes, for which it then gives `lanes`."""
        return False

    @property
    def play_in_lanes(self) -> Any:
        """What the lanes compile: the kernel function, or a user's `UserCode`."""
        return self.play

    @property
    def weights(self) -> Any:
        """Return the `Weights` of the strategy's network."""
        raise NotImplementedError

    @property
    def weights_hash(self) -> str:
        return self.weights.sha256 if self.has_network else ""

    def links(self, game: "Game", lineup: Any) -> dict[str, int]:
        """Return more fields of the settings: addresses of code and data, which the `Lineup` keeps alive."""
        return {}

    def ranker(self, game: "Game", lineup: Any) -> tuple[int, int]:
        """Return the addresses of code that ranks the options for `rank_choices`, and of its settings."""
        return 0, 0

    def compose(self, settings: dict[str, Value], lineup: Any) -> int:
        """Return the player's handle if the strategy is put together from other players, and else 0."""
        return 0

    def parts(self, settings: dict[str, Value]) -> Sequence[Any]:
        """Return the players that the strategy is put together from, in the order in which they are asked."""
        return [part for part, is_on in self.switched_parts(settings) if is_on]

    def switched_parts(self, settings: dict[str, Value]) -> Sequence[tuple[Any, bool]]:
        """Return the `parts` and those that are switched off, each with whether it is on."""
        return ()

    def made_under(self, game: "Game", rules: dict[str, Value]) -> tuple[str, dict[str, Value]]:
        """Return the command that fitted the strategy to some rules, and the nearest of those to `rules`."""
        if self.tuned_under is None:
            return "", {}
        return "tune", {option.name: option.default for option in game.options} | self.tuned_under

    def spec_from(self, folder: Path) -> str:
        """Return how a player file in this folder names the strategy."""
        return self.name

    def explain(self, view: View, moves: int, settings: dict[str, Value]) -> tuple[str, str]:
        """Return the last line that ran and what went wrong, when a user's code gave no legal move here."""
        return "", ""


@dataclass(frozen=True)
class Solvable:
    """What the double-dummy solver takes on in a game."""

    tricks: int  # how many of a deal's last tricks it solves
    kinds: tuple[str, ...]  # the kinds of choice, such as "follow suit"
    kind_of: Callable[[View, int], int]  # returns the index of a card's kind


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Game(GameFacts):
    """A game, as `make_game` puts it together from the files that `sim/kernel/interface.py` describes."""

    name: str
    folder: Path
    version: str  # a hash of an outside game's files, or "" for a built-in game
    missing: dict[str, str]  # for each part that the game lacks, the file that is wanted
    has_other_rules: bool  # whether it is a copy whose rules differ from those that it was copied with
    unconfirmed: frozenset[str]  # what such a copy has inherited that no test can confirm
    seats: Callable[[dict[str, Value]], int]  # returns how many there are under some rules
    sides: Callable[[dict[str, Value]], int]
    dealers: Callable[[dict[str, Value]], int]  # returns how many seats, from 0, can be named as dealer
    state: np.dtype
    view_fields: dict[str, str]  # the meaning of each field of the view
    options: tuple[Setting, ...]
    presets: dict[str, dict[str, Value]]
    notation: Notation
    strategies: tuple[Strategy, ...]
    own_features: Features
    decisions: tuple[Decision, ...]
    tells_tricks: bool  # whether it has the verb `trick_winner`
    own_effects: tuple[Effect, ...]
    own_reasons: Reasons
    actions: tuple[int, ...]
    own_match: type[MatchModel]
    position_builder: type[Any]

    def _fault_in(self, part: str) -> str:
        """Return what is wrong with a file that a copy has inherited, testing it if that is still to do."""
        if not self.has_other_rules or part in self.missing:
            return ""
        if part in self.unconfirmed:
            return (
                f'was written for the rules of {self.like}. If it is still right, add confirmed=["{part}"] '
                f"to make_game in {readable(self.folder / '__init__.py')}."
            )
        # The tests play the game, so they lie in a higher layer, which only such a copy loads.
        from ..conformance.inherited import fault_in

        fault = fault_in(self, part)
        return fault and f"does not hold under the rules in {readable(self.folder)}. {fault}"

    def holds(self, part: str) -> bool:
        """Return whether nothing speaks against using a part. If something does, tell the user what."""
        if fault := self._fault_in(part):
            watcher().note(f"{part}.py is not used, as it {fault}", part)
        return not fault

    def has(self, part: str) -> bool:
        return part not in self.missing and self.holds(part)

    def needs(self, part: str, what: str) -> None:
        """Refuse `what` if the game lacks the part that it needs, or if its rules make that part false."""
        if part in self.missing:
            raise InputError(f"{what} needs {self.missing[part]}, which is not in {readable(self.folder)}.")
        if fault := self._fault_in(part):
            raise InputError(f"{what} needs {part}.py, which {fault}")

    def lacking(self) -> dict[str, str]:
        """Return what each missing file would open."""
        files: dict[str, list[str]] = {}
        for part, file in FILES.items():
            if file.opens and part in self.missing:
                files.setdefault(self.missing[part], []).append(file.opens)
        return {file: "; ".join(opened) for file, opened in files.items()}

    def answers_to(self, name: object) -> bool:
        """Return whether a file that names this game is meant for it."""
        return Path(str(name).strip().lower()).name in (
            self.name,
            self.like or self.name,
            self.folder.name.lower(),
        )

    def is_move(self, move: int) -> bool:
        """Return whether a number is a move that the notation can write and read back, legal or not."""
        try:
            return move > 0 and self.notation.read_move(self.notation.write_move(move)) == move
        except InputError:
            return False

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.own_features.COLUMNS if self.holds("features") else ()

    @property
    def features(self) -> tuple[Column, ...]:
        return self.own_features.FEATURES if self.holds("features") else ()

    @property
    def effects(self) -> tuple[Effect, ...]:
        return self.own_effects if self.holds("effects") else ()

    @property
    def reasons(self) -> Reasons:
        """Return the game's `reasons.py`, or the plain base if the rules may make it or its effects false."""
        return self.own_reasons if self.holds("effects") and self.holds("reasons") else Reasons(None)

    @property
    def match(self) -> type[MatchModel]:
        """Return the model of a match, or the plain base if the rules make the game's own false."""
        return self.own_match if self.holds("chances") else MatchModel

    @property
    def encoding(self) -> Any:
        """Return the `Encoding` of the game's network."""
        self.needs("encoder", "A network")
        return next(one.encoding for one in self.strategies if one.has_network)

    @property
    def deck(self) -> Deck:
        return self.notation.DECK

    @property
    def fast_players(self) -> list[str]:
        """Return the names of the players that play a million deals in a few seconds."""
        return [one.name for one in self.strategies if not (one.slow or one.has_network)]

    @property
    def deal_columns(self) -> tuple[Column, ...]:
        return (*DEAL_COLUMNS, *self.columns, NTH_DEAL)

    @property
    def fork_columns(self) -> tuple[Column, ...]:
        return (*FORK_COLUMNS, *self.features, NTH_DEAL, PREFERENCE)

    @property
    def move_columns(self) -> tuple[Column, ...]:
        return (*MOVE_COLUMNS, *self.features, *TRICK_RESULTS * self.tells_tricks, *DEAL_RESULTS, NTH_DEAL)

    @cached_property
    def plain_states(self) -> StateReader:
        return StateReader(self.state)

    @cached_property
    def plain_views(self) -> TupleReader:
        return TupleReader(self.state["seen"])

    @cached_property
    def deal_row(self) -> np.dtype:
        return row_type((*DEAL_COLUMNS, *self.own_features.COLUMNS, NTH_DEAL))

    @cached_property
    def effect_row(self) -> np.dtype:
        fields = [(effect.name, "i8" if effect.is_cards else "i1") for effect in self.own_effects]
        return np.dtype(fields or [("_none", "i1")])

    @cached_property
    def fork_row(self) -> np.dtype:
        """The type of the rows of both forks and moves, which one compiled loop writes."""
        own = (*FORK_COLUMNS, *self.own_features.FEATURES, NTH_DEAL, PREFERENCE)
        columns = own + MOVE_COLUMNS + TRICK_RESULTS + DEAL_RESULTS
        return row_type(tuple({one.name: one for one in columns}.values()))

    def __repr__(self) -> str:
        return f"<game {self.name}>"
