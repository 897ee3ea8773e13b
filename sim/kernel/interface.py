"""What a game supplies. A game is a folder, and each class here describes one file that it may have.

Only `rules.py` and `notation.py` are required. A class lists its file's constants and plain functions, and a
file must define those that have no default here.

The functions below each class are the file's *verbs*. They are compiled, and the engine's call of one goes to
the function of that name in the game whose state or view is the first argument. A file must define its
`required` verbs. An `optional` one may be in any file that has verbs; where it is in none, the body that is
written here serves. Mark a game's verb with `@implements(interface.NAME)` to have mypy check its signature.

A move is a non-zero int64, and `moves` is a mask that sums up the legal ones.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType, ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np

from ..text.values import Setting, Value
from .bits import is_single, lowest, only
from .game_files import GameFile
from .jit import kernel
from .rng import decision_bits, pick
from .state import MAX_SEATS, CommonState, CommonView, Row, Settings

if TYPE_CHECKING:
    from ..cards.deck import Deck
    from ..core.columns import Column
    from ..core.events import Event, SeatNames
    from ..core.game import Decision, Effect, Solvable, Strategy
    from ..core.match_equity import MatchModel
    from ..core.reasons import Contrast, Fact, MoveClass
    from ..network.features import Encoding

# A game that declares any of these columns must have a verb that fills them.
FILLED_BY = {"COLUMNS": ["describe"], "FEATURES": ["observe"], "EFFECTS": ["note_soon", "note_result"]}
DEAL_IS_OVER = "The deal is over."


class Rules(GameFile, required=True):
    """`rules.py` holds the rules. The first line of its docstring says what the game is.

    `from_classes` derives `OPTIONS`, `FIELDS` and `STATE` from typed classes, as in each built-in game.
    """

    STATE: np.dtype  # from `state_type`
    FIELDS: Mapping[str, tuple[Any, str]] = MappingProxyType({})  # the view's own, as given to `view_type`
    OPTIONS: tuple[Setting, ...] = ()
    PRESETS: Mapping[str, dict[str, Value]] = MappingProxyType({})  # named sets of options


@Rules.required
def begin_match(view: CommonView, bits: int) -> None:
    """Set the number of sides and anything that lasts a match, and choose the first dealer with `bits`."""


@Rules.required
def shuffle(state: CommonState, key: int) -> None:
    """Deal the hidden piles at random."""


@Rules.required
def begin_deal(state: CommonState) -> None:
    """Clear the table for the piles as they lie, and give the turn to the first seat."""


@Rules.required
def legal(state: CommonState) -> int:
    """Show the seat to move its own cards in the view, and return its moves: 0 when the deal is over."""
    raise NotImplementedError


@Rules.required
def apply(state: CommonState, move: int) -> None:
    """Make a legal move."""


@Rules.required
def settle(state: CommonState) -> None:
    """Score a deal that is over, `bank` it, and say whether the match is `over`."""


@Rules.required
def pass_deal(view: CommonView) -> None:
    """Carry what the next deal needs from a settled one, such as who deals."""


@Rules.optional
def worth(view: CommonView, side: int) -> int:
    """Return what a settled deal was worth to a side: the figure that advice tries to raise."""
    return view.score[side]


class Notation(GameFile, required=True):
    """`notation.py` puts the cards, moves and deals into words. The defaults take a move to be one card."""

    DECK: Deck
    why_illegal: Callable[[CommonView, int], str]  # returns the rule that a move breaks

    def __init__(self, module: ModuleType, seats: Callable[[dict[str, Value]], int]) -> None:
        super().__init__(module)
        self._seats = seats

    def deck_under(self, view: CommonView) -> Deck:
        """Return the deck that the view's rules deal, in a game where an option leaves the last cards out."""
        return self.DECK

    def read_move(self, text: str) -> int:
        """Return the move that a text names, or raise `InputError`."""
        return self.DECK.card(text)

    def write_move(self, move: int) -> str:
        """Return the text that `read_move` reads as this move."""
        return self.DECK.write(move)

    def move_parts(self, move: int) -> tuple[str, str]:
        """Return a move's verb and its cards or suit, such as ("discard", "8H"). Either may be empty."""
        first, _, rest = (text := self.write_move(move)).partition(" ")
        return ("", text) if first in self.DECK.all_names else (first, rest)

    def name_suits(self, view: CommonView, text: str) -> str:
        """Return a typed move with its suits filled in, in a game that lets them be left out."""
        return text

    def seats_in_play(self, rules: dict[str, Value], dealer: int) -> list[int]:
        """Return the seats at the table that hold the first piles, in order."""
        return list(range(self._seats(rules)))

    def lay_out(self, state: CommonState, hands: list[int], stock: list[int]) -> None:
        """Put a recorded deal into the piles. By default any stock is the last pile, and has no order."""
        state.hands[: len(hands)] = hands
        if stock:
            state.hands[-1] = self.DECK.gather(stock)

    def stock_of(self, state: CommonState) -> list[int]:
        """Return the stock as a record lists it, before the first move."""
        return [1 << bit for bit in range(63) if state.hands[-1] >> bit & 1]

    def heading(self, view: CommonView) -> str:
        """Return the part of the deal that the next move belongs to, such as "Trick 3"."""
        return "Play"

    def events(self, before: CommonState, move: int, after: CommonState) -> list[Event]:
        """Return what a move brought about, such as a trick won. Secret cards name their `witnesses`."""
        return []

    def witnesses(self, before: CommonState, move: int, after: CommonState) -> tuple[int, ...] | None:
        """Return the seats at the table that see the cards of the move itself, or None if all do."""
        return None

    def tell_events(self, events: Sequence[Event], seat: int | None, names: SeatNames) -> str:
        """Return the words for one move's `events` as a seat saw them. For a record, the seat is None."""
        return ""

    def situation(self, view: CommonView, names: SeatNames = MappingProxyType({})) -> str:
        """Return what the seat to move should keep in mind, besides its hand.

        Only the strategy book passes `names`, so a game that has none may leave that parameter out.
        """
        return ""

    def reminder(self, view: CommonView, names: SeatNames) -> str:
        """Return the words of `situation` that state a rule. A copy with other rules does without them."""
        return ""

    def voids(self, view: CommonView, names: SeatNames) -> str:
        """Return the suits that the others have shown out of, for a diagram of the strategy book."""
        return ""

    def standing(self, view: CommonView) -> str:
        """Return how the deal stands so far for the seat to move."""
        return ""

    def arrange(self, view: CommonView, cards: int) -> list[list[int]]:
        """Return some cards in groups, as a player would hold them. By default that is by suit."""
        groups: dict[str, list[int]] = {}
        for card in (1 << bit for bit in reversed(range(63)) if cards >> bit & 1):
            groups.setdefault(self.DECK.name(card)[-1], []).append(card)
        return [groups[suit] for suit in sorted(groups, reverse=True)]

    def gone(self, view: CommonView) -> int:
        """Return the cards that have been seen to leave the hands or the stock, and lie on the table."""
        return getattr(view, "played", 0)

    def piles(self, state: CommonState) -> list[int]:
        """Return masks that hold every card once between them."""
        return [*state.hands, self.gone(state.seen)]

    def are_equal(self, view: CommonView, move: int, other: int) -> bool:
        """Return whether two legal moves come to the same, by symmetry."""
        return False

    def outcome(self, columns: dict[str, Any]) -> str:
        """Return a sentence on how a deal ended, given its columns."""
        return DEAL_IS_OVER


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class GameFacts:
    """`__init__.py` may state any of these, as `GAME = make_game(__name__, title=..., ...)`.

    `make_game` also takes the numbers of `seats`, `sides` and `dealers`. Without the file, a game has four
    lone seats that are dealt the whole deck.
    """

    title: str  # by default, the folder's name
    about: str  # by default, the first line of the docstring of rules.py
    unit: str = "points"  # what scores count
    value: str  # what `worth` measures; by default, the unit
    hand_sizes: tuple[int, ...]  # the sizes as dealt; by default, even shares of all but the stock
    stock_size: int = 0
    turned_pile: int | None = None  # the pile that is one card dealt face up
    pays_from_total: bool = False  # whether a deal's score can depend on the match's
    first_seat: str = "dealer"  # the column with the seat that the others are counted from
    lone_deals_lack: str = "play for the match score"  # what only whole matches have
    rollout_fault: float = 0.2  # by how much of the results' spread `tuned` may misjudge a gap in advice
    warm_up: int = 400  # the steps that a Markov chain of advice takes before its first world
    solvable: Solvable | None = None  # how much of a deal the double-dummy solver takes on
    like: str = ""  # the built-in game that this is a copy of, whose questions and files it may use


class Choices(GameFile):
    """`choices.py` tells the legal moves apart, in a game whose moves are not one bit each."""


@Choices.optional
def allows(view: CommonView, moves: int, move: int) -> bool:
    """Return whether a move is legal."""
    return is_single(move) & (move & moves != 0)


@Choices.optional
def forced(view: CommonView, moves: int) -> int:
    """Return the only move, or 0 if there may be a choice."""
    return only(is_single(moves), moves)


@Choices.optional
def list_choices(view: CommonView, moves: int, choices: Any) -> int:
    """Write each distinct choice once into the array `choices`, and return how many there are."""
    found = 0
    while moves:
        choices[found] = lowest(moves)
        moves &= moves - 1
        found += 1
    return found


@Choices.optional
def canonical_move(view: CommonView, move: int) -> int:
    """Return a legal move as `list_choices` writes that choice."""
    return move


@Choices.optional
def random_move(view: CommonView, moves: int) -> int:
    """Return one of the distinct choices, each as likely as the next."""
    return pick(decision_bits(view), moves)


class FastPlay(GameFile):
    """`fast_play.py` holds shortcuts that change no result."""

    # The least and the most of the fields that each key names, so that lanes can use shorter code.
    LIMITS: Mapping[str, tuple[int, int]] = MappingProxyType({})


@FastPlay.optional
def start_running(state: CommonState) -> int:
    """Prepare for a run of calls to `run_on`, and return the `legal` moves."""
    return legal(state)


@FastPlay.optional
def run_on(state: CommonState, move: int) -> int:
    """Make a legal move, count it, and return the next `legal` moves.

    Nobody watches the steps between, so a game may make forced moves on the way.
    """
    apply(state, move)
    state.seen.step += 1
    return legal(state)


@FastPlay.optional
def in_step(view: CommonView) -> bool:
    """Return whether a *round* begins here: moves that take the same course in every deal, as a trick."""
    return True


@FastPlay.optional
def begin_round(view: CommonView) -> int:
    """Return how many moves a round has. Lanes play whole rounds, so a deal can end only with the last.

    It may assign the values that fields are known to have already, so that the compiler can drop branches.
    """
    return 1


@kernel
def in_round() -> bool:
    """Return True only in the lanes' code for whole rounds. It states what `begin_round` cannot assign."""
    return False


class Players(GameFile, opens="built-in players besides random"):
    """`players.py` lists the game's own players. `random`, `search`, `learned` and `master` are added."""

    STRATEGIES: tuple[Strategy, ...] = ()


class Features(GameFile):
    """`features.py` adds the game's own columns to the tables of deals and of forks."""

    COLUMNS: tuple[Column, ...] = ()  # what is recorded of a deal
    FEATURES: tuple[Column, ...] = ()  # what is recorded of a decision
    DECISIONS: tuple[Decision, ...] = ()  # the kinds that can be forked; with none, any move can be

    def contradiction(
        self, columns: dict[str, Any], states: Sequence[CommonState], moves: Sequence[int]
    ) -> str:
        """Return how a played deal belies a column that goes by a rule, and is not just read from the state.

        The `states` are those before each move, and the settled one. This tests a copy with other rules.
        """
        return ""


@Features.optional
def describe(state: CommonState, row: Row) -> None:
    """Fill the `COLUMNS` for a settled deal."""


@Features.optional
def hand_in_play(state: CommonState, seat: int, dealt: int) -> int:
    """Return the cards that a seat of a settled deal began to play with."""
    return dealt


@Features.optional
def observe(view: CommonView, moves: int, row: Row) -> None:
    """Fill the `FEATURES` of a decision."""


@Features.optional
def is_decision(view: CommonView, moves: int, kind: int) -> bool:
    """Return whether this position is a decision of the kind that has this index in `DECISIONS`."""
    return True


@Features.optional
def may_come(state: CommonState, kind: int) -> bool:
    """Return False only if the deal can have no more decisions of this kind. Forks then leave it."""
    return True


@Features.optional
def singled_out(view: CommonView, moves: int, kind: int) -> int:
    """Return the move that means yes in a yes-or-no kind of decision, and 0 in any other kind."""
    return 0


NO_TRICK, TRICK_GOES_ON = -1, -2


@Features.optional
def trick_winner(view: CommonView, row: Row) -> int:
    """Return the seat at the table that won the trick of the move in an observed row, or `NO_TRICK`.

    It is asked after that move, and again after each later one while the answer is `TRICK_GOES_ON`.
    """
    return NO_TRICK


class Sampling(GameFile, opens="search, review, and advise on a record"):
    """`sampling.py` deals the unseen cards, to make a *world* that fits a view."""


@Sampling.required
def gather_constraints(view: CommonView, constraints: Row) -> None:
    """Work out where the unseen cards can be. `view.hand` must be up to date, as it is for a player."""


@Sampling.required
def deal_unseen(view: CommonView, constraints: Row, key: int, state: CommonState) -> None:
    """Fill the hidden part of a state at random. It may use the counters of `key` from 0 up."""


@Sampling.optional
def has_world(view: CommonView, constraints: Row) -> bool:
    """Return whether any world fits. One always does in a real game, but a typed history can be wrong."""
    return constraints.ways > 0


class Beliefs(GameFile):
    """`beliefs.py` replays the deal in a world, so that worlds are weighed by the others' moves."""


@Beliefs.required
def imagine_past(world: CommonState, constraints: Row, guess: Row, key: int) -> bool:
    """Put into the `GUESS` whatever else was hidden in a new world's past, such as the cards drawn.

    Every past must be as likely as the deal makes it. Return False if there is no past to replay.
    """
    raise NotImplementedError


@Beliefs.required
def vary(world: CommonState, guess: Row, key: int) -> bool:
    """Change a world or its past a little. The change back must be as likely. Return whether it fits."""
    raise NotImplementedError


@Beliefs.required
def replay(past: CommonState, now: CommonView, guess: Row, tally: Row) -> None:
    """Take a copy of a world back to the start, and call `follow_move` for each move that is known."""


@Beliefs.optional
def strictness(view: CommonView) -> int:
    """Return how many times a regret counts in this kind of decision, if players err less in it."""
    return 1


@Beliefs.optional
def offered_as(view: CommonView, offered: int, move: int) -> int:
    """Return the option that stands for a move in the encoder. `offered` is the union of its options."""
    return move


@Beliefs.optional
def make_likely(view: CommonView, constraints: Row, key: int, state: CommonState) -> None:
    """Deal a world's hidden cards again, as sensible play would have kept them."""


class Positions(GameFile, opens="advise on a typed position"):
    """`positions.py` builds a position that a user types, from the moves or from memory."""

    Builder: type[object]  # a subclass of `PositionBuilder`, whose methods say what it must supply


@Positions.optional
def recall(view: CommonView, memory: Row, key: int) -> None:
    """Make the view one that has seen the cards go as the piles of `memory` have it."""


@Positions.optional
def misfits(view: CommonView, memory: Row) -> tuple[int, int]:
    """Return how far the piles are from the remembered points, and from the melds, roughly in bits."""
    return 0, 0


class Chances(GameFile, opens="advice for the match"):
    """`chances.py` works out each side's chance of winning the match from any score."""

    Model: type[MatchModel]


class Claims(GameFile):
    """`claims.py` proves results from the view alone. A proof may be missed, but must never be false."""


@Claims.optional
def reaches(view: CommonView, move: int, need: int, surely: bool, effort: int) -> bool:
    """Return whether the deal is worth `need` or more after a move: `surely`, or else with everyone's help.

    After `effort` steps the answer is the safe one: not surely, but perhaps.
    """
    return not surely


@Claims.optional
def is_refuted(view: CommonView, move: int, need: int, effort: int) -> bool:
    """Return whether every card is known, and the best replies to a move keep the worth below `need`."""
    return False


@Claims.optional
def is_short_ending(view: CommonView, moves: int, thorough: bool) -> bool:
    """Return, quickly, whether `better_move` can search this. A `thorough` player has milliseconds for it."""
    return False


@Claims.optional
def better_move(view: CommonView, moves: int, usual: int, memo: int) -> int:
    """In a short ending, return a move that dominates the `usual` one, or else that one.

    With best play by all, such a move is as good however the unseen cards lie, and sometimes better.
    `memo` is 0, or the address of a `MEMO` that began as zeros. It may change the time, but never the answer.
    """
    return usual


@Claims.optional
def priority_in_line(view: CommonView, move: int) -> int:
    """Rank a move that secures a result, from 0 up. Of several, the highest is shown and played."""
    return 0


@Claims.optional
def best_possible(view: CommonView) -> int:
    """Return a quick upper bound on what the deal can still be worth to the side to move."""
    return 0


@Claims.optional
def claim_effort(view: CommonView, moves: int) -> int:
    """Return the steps that a rollout may spend on proving `best_possible`. An answer of 0 must be quick."""
    return 0


@Claims.optional
def has_hope(view: CommonView, moves: int, need: int) -> bool:
    """Return whether `need` is still open, so that a rollout should try to prove it move by move."""
    return True


@Claims.optional
def claim_match(view: CommonView, moves: int, usual: int, settings: Settings) -> int:
    """Return the `usual` move, unless a proof shows that another is better for the match."""
    return usual


@Claims.optional
def is_match_decided(view: CommonView) -> bool:
    """Return, quickly, whether the side to move wins the match, or loses it, whatever anyone does."""
    return False


@Claims.optional
def forget_match(view: CommonView) -> None:
    """Make a view that of a deal early in a level match, so that a player of it plays for the deal."""
    for side in range(MAX_SEATS):
        view.total[side] = 0


@Claims.optional
def end_as(state: CommonState, number: int) -> bool:
    """Settle the deal in one of the ways that it may end, and return whether a way has this number."""
    return False


@Claims.optional
def carried(view: CommonView) -> int:
    """Return what a deal takes over from the one before, besides the score, as one number."""
    return view.dealer


class Effects(GameFile):
    """`effects.py` notes what a move brings about, for the reasons in advice."""

    EFFECTS: tuple[Effect, ...] = ()  # the most telling first


@Effects.optional
def note_soon(before: CommonView, state: CommonState, effects: Row) -> bool:
    """Note a move's early `EFFECTS`. It is called after each move, until it returns that all are known."""
    return True


@Effects.optional
def note_result(before: CommonView, state: CommonState, effects: Row) -> None:
    """Note the other `EFFECTS`, once the deal is settled."""


class Reasons(GameFile):
    """`reasons.py` says in card words why one move beats another, with the data of `sim/core/reasons.py`."""

    PHRASES: Mapping[str, Callable[[int], str]] = MappingProxyType({})  # for the words of a `Reason`

    def facts(self, contrast: Contrast[Any]) -> Iterable[Fact]:
        """Return what speaks for the better of two moves, with the most telling first."""
        return ()

    def classes(self, view: CommonView) -> Iterable[MoveClass]:
        """Return the classes of move that players have a name for."""
        return ()

    def instruction(self, view: CommonView, move: int) -> str:
        """Return the words that tell a person to make a move, if its name is not clear. `{}` is its cards."""
        return ""

    def tell_worth(self, view: CommonView, worth: int) -> str:
        """Return the words for a move that brings this `worth`."""
        return f"is worth {worth:+}"


class DoubleDummy(GameFile):
    """`double_dummy.py` restates a trick game for the solver that sees all hands, and so gives `solver`."""


@DoubleDummy.required
def set_rules_and_cards(state: CommonState, position: Row) -> None:
    """Fill in the rules of the solver's position, and call `lay_cards`."""


@DoubleDummy.required
def card_points(view: CommonView, cards: int) -> int:
    """Return what these cards count."""
    raise NotImplementedError


@DoubleDummy.required
def outcome_worth(state: CommonState, ours: int, theirs: int) -> int:
    """Return the deal's `worth` to the seat to move, given each pair's points in cards and the last trick."""
    raise NotImplementedError


class Encoder(GameFile, opens="the environments, and train"):
    """`encoder.py` turns a view into a network's inputs."""

    ENCODING: Encoding


@Encoder.required
def encode(view: CommonView, moves: int, usual: int, features: Row) -> None:
    """`add` the view's inputs, and `offer` the options worth scoring. With none, `tuned` chooses."""


@Encoder.optional
def shortlist(view: CommonView, moves: int) -> int:
    """Return the moves without those that are hardly ever better than another, to save scoring them."""
    return moves


@Encoder.optional
def rule_flags(view: CommonView) -> int:
    """Return a bit for each rule option that the network should know to differ from its default."""
    return 0


@Encoder.optional
def is_decided(view: CommonView) -> bool:
    """Return whether no move can change the deal's result any more. The network is then not asked."""
    return False


@Encoder.optional
def lane_rank(state: CommonState, moves: int) -> tuple[int, int]:
    """Return the earliest wave for a decision, and how often `encode` loops. Like decisions share the lanes.

    Tables that play side by side go in up to 128 waves, and each makes at most one decision in a wave.
    """
    return 0, 0


@Encoder.optional
def rarity(state: CommonState) -> int:
    """Return how unusual a new deal's cards are, from 0 up, so that training meets more of the rare ones."""
    return -1


class Actions(GameFile):
    """`actions.py` lists the environments' actions, in a game whose moves are not one bit each."""

    ACTIONS: tuple[int, ...] = ()  # every move that an agent can name


@Actions.optional
def as_action(view: CommonView, move: int) -> int:
    """Return the one of `ACTIONS` that stands for a listed choice."""
    return move


class Learned(GameFile, imported=False, opens="learned and master", suffix=".weights"):
    """`learned.weights` is a network that `tefuda train --out` has written."""


class Starter(GameFile, imported=False, opens="players --new"):
    """`starter.py` is the text of a first player, which `tefuda players --new` writes out."""


class Vocabulary(GameFile, imported=False):
    """`vocabulary.py` holds the words for users' players, in its `__all__`."""


class Questions(GameFile, imported=False):
    """`questions.py` holds an outside game's own questions, each marked with `analysis.question`."""
