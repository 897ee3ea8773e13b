"""What the states of all games share. A state is one flat record, so copying it forks a game.

`state.seen` is the view: all that the seat to move may know, and all that a player is given. The rest of
the state is hidden. (numpy and numba keep the name `view` for themselves.)
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from .bits import lowest
from .cache import version_of
from .jit import in_lanes, kernel
from .rng import draw, pick

# Records whose fields differ from game to game.
State: TypeAlias = Any
View: TypeAlias = Any
Row: TypeAlias = Any
Settings: TypeAlias = Any

MAX_SEATS = 4  # in play at once
MAX_CHOICES = 160  # distinct moves in one position
MAX_DEALS = 10_000  # a match still going after this many is cut off
ASIDE = -1  # the `branch` of a state in which a player is asked what it would have done
WHOLE_WIN = 12  # a win is counted in twelfths, so that two, three or four sides can share it exactly
SHARES = np.array([0, *(WHOLE_WIN // winners for winners in range(1, MAX_SEATS + 1))])

Fields: TypeAlias = dict[str, tuple[Any, str]]  # of a view: each one's count of int64s, and its meaning

COMMON_FIELDS: Fields = {
    "seat": ("u4", "the seat to move"),  # unsigned, which spares numba's check for a negative index
    "hand": (1, "the cards of the seat to move"),
    "step": (1, "moves made in this deal"),
    "dice": (1, "the key of the players' random stream"),
    "deal": (1, "deals already played in this match"),
    "dealer": (1, "the dealer's seat, or -1 in a game without one"),
    "sides": (1, "how many sides score"),
    "over": (1, "whether the match has ended"),
    "seats": (MAX_SEATS, "each seat's number at the table, which differs only when some sit out"),
    "score": (MAX_SEATS, "each side's score for the deal, once it is settled"),
    "total": (MAX_SEATS, "each side's score in the match"),
}


def record(fields: dict[str, Any]) -> np.dtype:
    """A record type. Each field is given as a count of int64s, or as a dtype."""
    kinds = {
        name: (("i8", kind) if kind > 1 else "i8") if isinstance(kind, int) else kind
        for name, kind in fields.items()
    }
    return np.dtype(list(kinds.items()), align=True)


def view_type(module: str, options: Iterable[str], fields: Fields) -> np.dtype:
    """A game's view: the common fields, its own, and its rule options under `rules`.

    Verbs are found by type, so a spare field is named after the game's `module`. It fills a gap after `seat`.
    Each edit of an outside game gives it a new type, so that numba remembers nothing of the last.
    """
    kinds = {name: kind for name, (kind, _) in (COMMON_FIELDS | fields).items()}
    version = version_of(module.removeprefix("sim.games.").partition(".")[0])
    head = {"seat": kinds["seat"], f"_{module}{version}": "u4"}
    return record(head | kinds | {"rules": record(dict.fromkeys(options, 1) or {"_none": 1})})


def meanings(fields: Fields) -> dict[str, str]:
    """What each field of a game's view holds, the common ones too."""
    return {name: about for name, (_, about) in (COMMON_FIELDS | fields).items()}


def state_type(view: np.dtype, piles: int, **hidden: Any) -> np.dtype:
    """A game's state. `hands` holds a pile of cards for each seat, and then the game's other piles."""
    pins = {"pinned": 1, "pinned_dealer": 1, "pins": piles}
    for_loops = {
        "number": 1,  # of the lone deal or match
        "key": 1,  # of its cards
        "watched": 1,  # a bit for each seat whose decisions are forked
        "settled": 1,  # whether the lanes have just finished the deal
        "branch": 1,  # 0 in the real game. It tells a deal's copies apart, for a player with a memory
    }
    return record({"seen": view, **pins, **for_loops, **hidden, "hands": piles})


@kernel
def side_of(view: View, seat: int) -> int:
    """The side that a seat plays for."""
    return view.seats[seat] % view.sides


@kernel
def bank(view: View) -> None:
    """Add the deal's scores to the match's."""
    for side in range(MAX_SEATS):
        view.total[side] += view.score[side]


@kernel
def win_share(scores: Any, sides: int, side: int) -> Any:
    """A side's share of the win, in twelfths. In Python, each side's score may be an array of them."""
    best, sharing = True, 0
    for other in range(sides):
        best &= scores[side] >= scores[other]
        sharing += scores[side] == scores[other]
    return best * SHARES[sharing]


@kernel
def has_pins(state: State) -> bool:
    """Whether the user has fixed cards in this deal."""
    return state.pinned != 0 and state.seen.deal == 0


@in_lanes(has_pins)
def _never(state: State) -> bool:
    """Those are dealt one by one."""
    return False


@kernel
def honour_pins(state: State, key: int) -> None:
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
