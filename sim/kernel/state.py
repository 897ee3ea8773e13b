"""What the states of all games share. A state is one flat record, so copying it forks a game.

`state.table` is the view: all that the seat to move may know, and all that a player is given. The rest of
the state is hidden.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from .bits import lowest
from .chance import draw, pick
from .jit import kernel

# Records whose fields differ from game to game.
State: TypeAlias = Any
View: TypeAlias = Any
Row: TypeAlias = Any
Settings: TypeAlias = Any

MOST_SEATS = 4  # in play at once
MOST_CHOICES = 160  # distinct moves in one position
MOST_DEALS = 10_000  # a match still going after this many is cut off
WHOLE_WIN = 12  # a win is counted in twelfths, so that two, three or four sides can share it exactly

COMMON_VIEW = {
    "hand": 1,  # the cards of the seat to move
    "step": 1,  # moves made in this deal
    "dice": 1,  # the key for the players' random choices
    "deal": 1,  # deals already played in this match
    "dealer": 1,
    "sides": 1,
    "over": 1,  # whether the match has ended
    "seats": MOST_SEATS,  # the number at the table of each seat in play: they differ only when some sit out
    "score": MOST_SEATS,  # by side, once the deal is settled
    "total": MOST_SEATS,  # by side
}


def record(fields: dict[str, Any]) -> np.dtype:
    """A record type. Each field is given as a count of int64s, or as a dtype."""
    kinds = {
        name: (("i8", kind) if kind > 1 else "i8") if isinstance(kind, int) else kind
        for name, kind in fields.items()
    }
    return np.dtype(list(kinds.items()), align=True)


def view_type(options: Iterable[str], **fields: int) -> np.dtype:
    """A game's view: the common fields, its own, and its rule options under `rules`."""
    # An unsigned seat spares numba's check for a negative index at every use.
    return record({"seat": "u4", **COMMON_VIEW, **fields, "rules": record(dict.fromkeys(options, 1))})


def state_type(view: np.dtype, piles: int, **hidden: Any) -> np.dtype:
    """A game's state. `hands` holds a pile of cards for each seat, and then the game's other piles."""
    return record({"table": view, "pinned": 1, "pinned_dealer": 1, "pins": piles, **hidden, "hands": piles})


@kernel
def side_of(view: View, seat: int) -> int:
    """The side that a seat plays for."""
    return view.seats[seat] % view.sides


@kernel
def bank(view: View) -> None:
    """Add the deal's scores to the match's."""
    for side in range(MOST_SEATS):
        view.total[side] += view.score[side]


@kernel
def win_share(scores: Any, sides: int, side: int) -> int:
    """A side's share of the win, in twelfths."""
    best, sharing = True, 0
    for other in range(sides):
        best &= scores[side] >= scores[other]
        sharing += scores[side] == scores[other]
    return best * (WHOLE_WIN // sharing)


@kernel
def honour_pins(state: State, key: int) -> None:
    """Swap each card that the user fixed into its pile. Its place goes to a random loose card of that pile,
    so by symmetry the loose cards stay fairly dealt."""
    if not state.pinned or state.table.deal:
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
