"""What the states of all games share. A state is one flat record, so copying it forks a game.

`state.seen` is the view: all that the seat to move may know, and all that a player is given. The rest of
the state is hidden. (numpy and numba keep the name `view` for themselves.)
"""

from collections.abc import Iterable
from typing import Any, TypeAlias, get_type_hints

import numpy as np

from ..text.values import Setting
from .bits import lowest
from .cache import version_in_types
from .jit import in_lanes, kernel
from .records import Fields, Ints, field, fields_of, options_of
from .rng import draw, pick

# Records of a game that is not known until run time. The engine, which reads only the common fields, uses
# `CommonView` and `CommonState`, and each built-in game has its own subclasses of those.
State: TypeAlias = Any
View: TypeAlias = Any
Row: TypeAlias = Any
Settings: TypeAlias = Any

MAX_SEATS = 4  # in play at once
MAX_CHOICES = 160  # distinct moves in one position
MAX_DEALS = 10_000  # a match still going after this many is cut off
WHOLE_WIN = 12  # a win is counted in twelfths, so that two, three or four sides can share it exactly
LINE = 64  # bytes in a line of the cache. States fill whole ones, so that the lanes load them quickly
SHARES = np.array([0, *(WHOLE_WIN // winners for winners in range(1, MAX_SEATS + 1))])
# Lanes drop any test that cannot hold within the limits, so a counter's leave room for other rules.
COUNTER = 0, 100_000
# What a game's `LIMITS` can start from.
COMMON_LIMITS = {
    "seat": (0, MAX_SEATS - 1),
    "dealer sides seats": (-1, 7),
    "step": (-1, COUNTER[1]),
    "rules": COUNTER,
}


class CommonView:
    """The fields that every game's view has. A game's own view is a subclass."""

    seat: int = field("the seat to move", "u4")  # unsigned, to spare numba's check for a negative index
    hand: int = field("the cards of the seat to move")
    step: int = field("moves made in this deal")
    dice: int = field("the key of the players' random stream")
    deal: int = field("deals already played in this match")
    dealer: int = field("the dealer's seat, or -1 in a game without one")
    sides: int = field("how many sides score")
    over: int = field("whether the match has ended")
    skips_history: int = field("the engine's own: whether no player needs the order of the moves")
    seats: Ints = field("each seat's number at the table, which differs only when some sit out", MAX_SEATS)
    score: Ints = field("each side's score for the deal, once it is settled", MAX_SEATS)
    total: Ints = field("each side's score in the match", MAX_SEATS)
    rules: Any  # a field for each rule option


class CommonState:
    """The fields that every game's state has. A game's own state is a subclass."""

    seen: CommonView
    pinned: int = field("the deal, from 1, in which the user has fixed cards; or 0")
    pinned_dealer: int = field("the dealer that the user has fixed, or -1")
    pins: Ints = field("for each pile, the cards that the user has fixed in it")
    number: int = field("the number of the lone deal or match")
    key: int = field("the key of its cards' random stream")
    watched: int = field("a bit for each seat whose decisions are forked")
    settled: int = field("whether the lanes have just finished the deal")
    branch: int = field("0 in the real game; it tells a deal's copies apart, for a player with a memory")
    hands: Ints  # a pile of cards for each seat, and then the game's other piles


def aligned_zeros(count: int, kind: np.dtype) -> np.ndarray:
    """Return an array of zeros that starts on a line of the cache."""
    room = np.zeros(count * kind.itemsize + LINE, np.uint8)
    return np.ndarray(count, kind, room, -room.ctypes.data % LINE)


def record(fields: dict[str, Any]) -> np.dtype:
    """Return a record type. Each field is given as a count of int64s, or as a dtype."""
    kinds = {
        name: (("i8", kind) if kind > 1 else "i8") if isinstance(kind, int) else kind
        for name, kind in fields.items()
    }
    return np.dtype(list(kinds.items()), align=True)


def _kinds(fields: Fields) -> dict[str, Any]:
    return {name: kind for name, (kind, _) in fields.items()}


def view_type(module: str, options: Iterable[str], fields: Fields) -> np.dtype:
    """Return the type of a game's view: the common fields, its own, and its rule options under `rules`.

    Verbs are found by type, so a spare field is named after the game's `module`. It fills a gap after `seat`.
    Each edit of an outside game gives it a new type, so that numba remembers nothing of the last.
    """
    kinds = _kinds(fields_of(CommonView) | fields)
    version = version_in_types(module.removeprefix("sim.games.").partition(".")[0])
    head = {"seat": kinds["seat"], f"_{module}{version}": "u4"}
    return record(head | kinds | {"rules": record(dict.fromkeys(options, 1) or {"_none": 1})})


def meanings(fields: Fields) -> dict[str, str]:
    """Return what each field of a game's view holds, the common ones too."""
    return {name: about for name, (_, about) in (fields_of(CommonView) | fields).items()}


def state_type(view: np.dtype, piles: int, **hidden: Any) -> np.dtype:
    """Return the type of a game's state, with so many `piles` in `hands`, and any other `hidden` fields."""
    fields = {"seen": view, **_kinds(fields_of(CommonState)), **hidden, "pins": piles, "hands": piles}
    return record(fields | ({"_padding": gap // 8} if (gap := -record(fields).itemsize % LINE) else {}))


def from_classes(
    module: str, state: type[CommonState], piles: int
) -> tuple[tuple[Setting, ...], Fields, np.dtype]:
    """Return a game's `OPTIONS`, `FIELDS` and `STATE`, from the classes of its state, view and options."""
    view = get_type_hints(state)["seen"]
    options, fields = options_of(get_type_hints(view)["rules"]), fields_of(view)
    seen = view_type(module, [option.name for option in options], fields)
    return options, fields, state_type(seen, piles, **_kinds(fields_of(state)))


@kernel
def side_of(view: CommonView, seat: int) -> int:
    """Return the side that a seat plays for."""
    return view.seats[seat] % view.sides


@kernel
def bank(view: CommonView) -> None:
    """Add the deal's scores to the match's."""
    for side in range(MAX_SEATS):
        view.total[side] += view.score[side]


@kernel
def win_share(scores: Any, sides: int, side: int) -> Any:
    """Return a side's share of the win, in twelfths. In Python, each side's score may be an array of them."""
    best, sharing = True, 0
    for other in range(min(sides, MAX_SEATS)):  # which LLVM then unrolls
        best &= scores[side] >= scores[other]
        sharing += scores[side] == scores[other]
    return best * SHARES[sharing]


@kernel
def has_pins(state: CommonState) -> bool:
    """Return whether the user has fixed cards in this deal."""
    return state.pinned == state.seen.deal + 1


@in_lanes(has_pins)
def _never(state: CommonState) -> bool:
    """Return False, since deals with fixed cards are never dealt in lanes."""
    return False


@kernel
def honour_pins(state: CommonState, key: int) -> None:
    """Swap each card that the user fixed into its pile. Its place goes to a random loose card of that pile,
    so by symmetry the loose cards stay fairly dealt."""
    if not has_pins(state):
        return
    counter = 1000  # past those that dealt the cards
    for pile in range(state.pins.size):
        missing = state.pins[pile] & ~state.hands[pile]
        while missing:
            card = lowest(missing)
            both = card | pick(draw(key, counter), state.hands[pile] & ~state.pins[pile])
            for other in range(state.pins.size):
                if state.hands[other] & both:
                    state.hands[other] ^= both
            missing ^= card
            counter += 1
