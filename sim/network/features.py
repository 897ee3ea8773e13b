"""The features that a game's encoder writes: the inputs of a view, and then those of each option.

`add` gives each input the next free rows, so an encoder is a list of facts in a fixed order. New inputs
may take rows after the last one, where older weights read as zero. Any other change to the list needs a new
version of the game's `Encoding`, and new weights.
"""

from dataclasses import dataclass
from typing import Any, TypeAlias

from ..kernel.bits import only, top_index, when
from ..kernel.jit import kernel
from ..kernel.state import MAX_CHOICES, record
from .layout import NARROW, STAGES, WIDE

Features: TypeAlias = Any

VIEW_ROWS, OPTION_ROWS, WORLD_ROWS = 0, 1400, 4800  # where the rows of each kind start
WORLD_STAGE = STAGES - 1
FEATURES = record(
    {
        "wide": ("i2", WIDE),
        "summed": ("i2", WIDE),  # the rows of the option that was scored last
        "context": ("i2", NARROW),
        "stage": 1,  # which mixer serves
        "next_row": 1,
        "size": 1,  # of `inputs`
        "options": 1,
        "usual": 1,  # the option that the guide would choose
        "inputs": ("u2", 16 * (MAX_CHOICES + 4)),
        "starts": MAX_CHOICES + 1,  # of each option's inputs
        "moves": MAX_CHOICES,
        "scores": MAX_CHOICES,
    }
)


@dataclass(frozen=True)
class Encoding:
    name: str  # with its version
    spread: int  # about how far a deal's worth lies from its mean


@kernel
def clear(features: Features) -> None:
    features.stage = features.size = features.options = features.usual = 0
    features.next_row = VIEW_ROWS


@kernel
def add(features: Features, *facts: tuple[int, int]) -> None:
    """Add one input, with a row for each combination of some facts from `category` or `flag`."""
    row, rows = 0, 1
    for value, cases in facts:
        row, rows = row * cases + value, rows * cases
    features.inputs[features.size] = features.next_row + row
    features.size += 1
    features.next_row += rows


@kernel
def category(value: int, cases: int) -> tuple[int, int]:
    """Make a fact with a value from 0 to `cases` - 1. Values beyond count as the nearest."""
    return max(min(only(True, value), cases - 1), 0), only(True, cases)


@kernel
def flag(condition: int) -> tuple[int, int]:
    """Make a fact that is true or false."""
    return only(condition, 1), only(True, 2)


@kernel
def roughly(amount: int) -> int:
    """Put an amount on a log scale: 0 to 3 stay, and each doubling adds 2. Below 0 it gives 0."""
    power = top_index(amount)
    return when(amount < 4, max(amount, 0), 2 * power + (amount >> (power - 1 & 63) & 1))


@kernel
def signed(amount: int, steps: int) -> tuple[int, int]:
    """Make a fact of `roughly` how far an amount is from 0, with so many steps either way."""
    return category(steps + when(amount < 0, -roughly(-amount), roughly(amount)), 2 * steps + 1)


@kernel
def offer(features: Features, move: int, usual: int, first_row: int) -> None:
    """Begin an option. The inputs that are added from now on describe it."""
    features.usual = when(move == usual, features.options, features.usual)
    features.starts[features.options], features.moves[features.options] = features.size, move
    features.options += 1
    features.next_row = first_row
