"""The features that a game's encoder writes: the inputs of a view, and then those of each option.

`add` gives each input the next free rows, so an encoder is a list of facts in a fixed order. Users' weights
and the environments' observations depend on that list. Any change to it needs a new version of the game's
`Encoding`, and new weights. New inputs need no new version if they wait for `has_rows`.
"""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numba as nb
from numba.core import cgutils
from numba.extending import intrinsic

from ..kernel.bits import I64, only, top_index, when
from ..kernel.calls import address_of_record
from ..kernel.jit import kernel
from ..kernel.scratch import record_at, scratch_record, stack_room
from ..kernel.state import MAX_CHOICES, record
from .layout import BYTE_STEP, MAX_WIDTH, ROWS
from .vectors import add_row, clear_row, copy_row

Features: TypeAlias = Any
Decision: TypeAlias = Any

VIEW_ROWS, OPTION_ROWS = 0, 1400  # where the rows of each kind start
OPTION_MASK = 255  # above `MAX_CHOICES`; masking an index spares numba's check for a negative one
FACT = nb.types.UniTuple(nb.int64, 2)
# What an encoder leaves behind: the sums of a network's rows or, with no network, a list of the inputs.
DECISION = record(
    {
        "sums": ("i2", (MAX_CHOICES + 1, 2 * MAX_WIDTH)),  # of the view's rows, and then of each option's
        "context": ("i2", MAX_WIDTH),
        "stage": 1,
        "options": 1,
        "usual": 1,  # the option that the guide would choose
        "moves": MAX_CHOICES,
        "scores": MAX_CHOICES,
        "starts": MAX_CHOICES + 1,  # of each option's inputs
        "inputs": ("u2", 16 * (MAX_CHOICES + 4)),
    }
)
decision_at, scratch_decision = record_at(DECISION), scratch_record(DECISION)


@dataclass(frozen=True)
class Encoding:
    """What a game's encoder is called, and the kind of network that `train` starts for it."""

    name: str  # with its version
    spread: int  # about how far a deal's worth lies from its mean
    width: int = MAX_WIDTH
    is_guided: bool = True  # whether the network is told the guide's move; if not, `usual` is 0
    rows: int = ROWS  # more, if the encoder has inputs in later rows
    in_lanes: bool = False  # whether the encoder can run in lanes, which needs weights that fit bytes

    @property
    def step(self) -> int:
        """Training rounds the rows' weights to multiples of this."""
        return BYTE_STEP if self.in_lanes else 1


@intrinsic
def scratch_features(_typing: Any, network: Any) -> Any:
    """Return an encoder's working state for this type of network.

    It has no array with a moving index, so LLVM keeps it in registers.
    """
    fields = {
        "running": ("i2", network.typeof("rows").shape[-1]),  # the sum so far of a view's or option's rows
        "decision": 1,  # the address of the result
        "network": 1,  # the address of the network, or 0
        "rows": 1,  # how many the network has
        "stage": 1,  # which mixer serves
        "next_row": 1,
        "size": 1,  # of `inputs`
        "options": 1,
        "usual": 1,
    }
    kind = nb.from_dtype(record(fields))
    return kind(network), lambda context, builder, *_: stack_room(
        builder, kind.size, context.get_value_type(kind)
    )


@kernel
def begin(features: Features, decision: Decision, network: int, rows: int) -> None:
    clear_row(features.running)
    features.decision, features.network, features.rows = address_of_record(decision), network, rows
    features.stage = features.size = features.options = features.usual = 0
    features.next_row = VIEW_ROWS


@kernel
def has_rows(features: Features, end: int) -> bool:
    """Return whether there are so many rows. Observations and older networks have only the first `ROWS`."""
    return features.rows >= end


@kernel
def _close(features: Features) -> None:
    """End the view or option that is being described."""
    decision = decision_at(features.decision)
    if features.network:
        copy_row(features.running, decision.sums[features.options & OPTION_MASK])
        clear_row(features.running)
    else:
        decision.starts[features.options] = features.size


@kernel
def end(features: Features, decision: Decision) -> None:
    _close(features)
    decision.stage, decision.options, decision.usual = features.stage, features.options, features.usual


@intrinsic
def _combined(_typing: Any, facts: Any) -> Any:
    """Make one fact of a tuple of them, with a case for each combination. LLVM would not unroll a loop."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        row, rows = I64(0), I64(1)
        for kind, fact in zip(facts, cgutils.unpack_tuple(builder, args[0]), strict=True):
            value, cases = cgutils.unpack_tuple(builder, context.cast(builder, fact, kind, FACT))
            row, rows = builder.add(builder.mul(row, cases), value), builder.mul(rows, cases)
        return context.make_tuple(builder, FACT, (row, rows))

    return FACT(facts), emit


@kernel
def add(features: Features, *facts: tuple[int, int]) -> None:
    """Add one input, with a row for each combination of some facts from `category` or `flag`."""
    row, rows = _combined(facts)
    _add_input(features, row, rows)


@kernel
def _add_input(features: Features, row: int, rows: int) -> None:
    if features.network:
        # Summing at once keeps the vector units busy while the others work out the next input.
        add_row(features.running, features.network, features.next_row + row)
    else:
        decision_at(features.decision).inputs[features.size] = features.next_row + row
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
def steps_of(amount: int, size: int, extra: int) -> int:
    """Return `(amount + extra) // size`, or 0 if that is negative. Known to be small, it divides quickly."""
    return (max(amount + extra, 0) & 0xFFFFFF) // size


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
    _close(features)
    decision_at(features.decision).moves[features.options & OPTION_MASK] = move
    features.usual = when(move == usual, features.options, features.usual)
    features.options += 1
    features.next_row = first_row
