"""Sets of cards as int64 masks, and ways to choose between them without a branch.

Card play is close to random for a branch predictor, and one wrong guess costs about as much as a whole
move. So hot code says `when`, `only` and `either` where other code would say `if`.
"""

from functools import partial
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from .cache import processor
from .jit import kernel, primitive

I64 = ir.IntType(64)
WORD = (1 << 64) - 1
NIBBLES = 0x1111111111111111


def signed(word: int) -> int:
    """Return the int64 with the number's lowest 64 bits."""
    return (word + (1 << 63) & WORD) - (1 << 63)


@primitive(lambda _context, builder, cards: builder.ctpop(cards))
def count(cards: int) -> int:
    """Return how many cards there are."""
    return (int(cards) & WORD).bit_count()


@primitive(lambda _context, builder, cards: builder.cttz(cards, ir.IntType(1)(0)))
def index(cards: int) -> int:
    """Return the bit number of the lowest card; 64 if there is none."""
    return (int(cards) & -int(cards)).bit_length() - 1 if cards else 64


@primitive(lambda _context, builder, cards: builder.ctlz(cards, ir.IntType(1)(0)))
def _leading_zeros(cards: int) -> int:
    return 64 - (int(cards) & WORD).bit_length()


def _select(_context: Any, builder: Any, condition: Any, yes: Any, no: Any) -> Any:
    choice = builder.select(builder.icmp_unsigned("!=", condition, I64(0)), yes, no)
    # Without this mark LLVM may turn the choice back into a branch.
    choice.set_metadata("unpredictable", builder.module.add_metadata([]))
    return choice


@primitive(_select)
def when(condition: int, yes: int, no: int) -> int:
    """Return `yes` if the condition holds, else `no`."""
    return yes if condition else no


@primitive(lambda context, builder, condition, cards: _select(context, builder, condition, cards, I64(0)))
def only(condition: int, cards: int) -> int:
    """Return the cards if the condition holds, else none."""
    return cards if condition else 0


@primitive(lambda context, builder, condition, cards: _select(context, builder, condition, I64(0), cards))
def unless(condition: int, cards: int) -> int:
    """Return none if the condition holds, else the cards."""
    return 0 if condition else cards


@primitive(lambda context, builder, first, second: _select(context, builder, first, first, second))
def either(first: int, second: int) -> int:
    """Return the first cards if there are any, else the second."""
    return first or second


@kernel
def prefer(cards: int, wanted: int) -> int:
    """Return the wanted ones among the cards; all the cards if none is wanted."""
    return either(cards & wanted, cards)


@kernel
def lowest(cards: int) -> int:
    """Return the lowest card, or none."""
    return cards & -cards


@kernel
def top_index(cards: int) -> int:
    """Return the bit number of the highest card; 0 if there is none."""
    return 63 - _leading_zeros(cards | 1)


@kernel
def highest(cards: int) -> int:
    """Return the highest card, or none."""
    return cards & 1 << top_index(cards)


@kernel
def is_single(cards: int) -> bool:
    """Say whether this is exactly one card."""
    return count(cards) == 1


def _least_byte(_context: Any, builder: Any, *words: Any) -> Any:
    pair, sixteen = ir.VectorType(I64, 2)(None), ir.VectorType(ir.IntType(8), 16)
    for place, word in enumerate(words):
        pair = builder.insert_element(pair, word, I64(place))
    kind = ir.FunctionType(sixteen.element, [sixteen])
    least = cgutils.get_or_insert_function(builder.module, kind, "llvm.vector.reduce.umin.v16i8")
    return builder.zext(builder.call(least, [builder.bitcast(pair, sixteen)]), I64)


@primitive(_least_byte)
def least_byte(some: int, others: int) -> int:
    """Return the least of the sixteen bytes of two words."""
    return min(int(word) >> shift & 255 for word in (some, others) for shift in range(0, 64, 8))


def has_pdep() -> bool:
    _, name, features = processor()
    # Before Zen 3, AMD's pdep is microcode, and slower than the loop.
    return "+bmi2" in features and name not in ("bdver4", "znver1", "znver2")


def bmi2(name: str, builder: Any, bits: Any, cards: Any) -> Any:
    kind = cards.type
    instruction = builder.module.declare_intrinsic(
        f"llvm.x86.bmi.{name}.{kind.width}", fnty=ir.FunctionType(kind, [kind, kind])
    )
    return builder.call(instruction, [bits, cards])


def _instruction(name: str, function: Any) -> Any:
    """Compile a function as an instruction of BMI2 where that is quick, and elsewhere as it is written."""

    def emit(context: Any, builder: Any, bits: Any, cards: Any) -> Any:
        if has_pdep():
            return bmi2(name, builder, bits, cards)
        word = context.typing_context.resolve_value_type(WORD >> 1)
        return context.compile_internal(builder, function, word(word, word), [bits, cards])

    return primitive(emit)(function)


@partial(_instruction, "pdep")
def deposit(places: int, cards: int) -> int:
    """Return the cards at these places, counted from the lowest: 0b101 gives the first and the third."""
    chosen = 0
    while places:
        chosen |= cards & -cards & -(places & 1)
        cards &= cards - 1
        places >>= 1
    return chosen


@partial(_instruction, "pext")
def as_key(chosen: int, cards: int) -> int:
    """Return the chosen ones of the cards, for a table's key. Only `pext` closes the gaps between the cards.

    Other processors then find fewer equal keys, but a loop would cost them more than it saved.
    """
    return chosen & cards


@kernel
def next_subset(places: int) -> int:
    """Return the next larger mask with as many bits (Gosper's trick). The empty mask has no next."""
    carried = places + lowest(places)
    return when(places, carried | (carried ^ places) >> 2 >> (index(places) & 63), 1 << 62)


@kernel
def nibble_counts(cards: int) -> int:
    """Replace each group of four bits (a rank, or a month) by the number of cards in it."""
    twos = cards - (cards >> 1 & NIBBLES * 5)
    return (twos & NIBBLES * 3) + (twos >> 2 & NIBBLES * 3)


@kernel
def nibbles_with(counts: int, least: int) -> int:
    """Return all four bits of each group whose count in `nibble_counts` is at least `least` (0 to 8)."""
    # The sum carries into a group's top bit just when the count is large enough.
    return ((counts + NIBBLES * (8 - least)) >> 3 & NIBBLES) * 15


@kernel
def nibble_of(card: int) -> int:
    """Return all four bits of the lowest card's group."""
    return 15 << (index(card) & 60)


@kernel
def through_nibble(cards: int) -> int:
    """Return every bit up to the end of the lowest card's group; all bits if there is no card.

    Unlike `nibble_of`, it counts no bits, for which AVX2 has no instruction.
    """
    return ((cards ^ cards - 1) & NIBBLES) * 15
