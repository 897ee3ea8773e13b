"""The vector forms of the primitives. Each takes the vectors, the running lanes, and the arguments."""

import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

from ..bits import bmi2, count, deposit, either, has_pdep, index, only, top_index, unless, when
from ..cache import digest, processor
from ..interface import in_round
from ..rng import HALF
from .limits import ANY, UNSIGNED, Limits, is_narrow, lies_in
from .vectors import I1, I32, POINTER, Mask, Value, Vectors, varies

EXPONENT_BIAS, FLOAT_BIAS = 1023, 127
DIGITS, FLOAT_DIGITS = 52, 23
COUNTS_ZEROS = "+avx512cd" in processor()[2]  # whether the vector unit can count leading zeros


def _bits_of(vectors: Vectors, cards: Value) -> int:
    """Return the size of the lanes in which to work on these cards."""
    is_at_hand = vectors.has_low(cards) or not varies(cards)
    return 32 if is_at_hand and lies_in(vectors.limits(cards), UNSIGNED) else 64


def _on_cards(vectors: Vectors, emit: Callable[..., Value], limits: Limits, *values: Value) -> Value:
    """Write an operation in the size of lanes that suits its last operand."""
    if _bits_of(vectors, values[-1]) == 32:
        return vectors.extended(emit(*map(vectors.low, values)), limits)
    return vectors.known(emit(*map(vectors.number, values)), limits)


def _count(vectors: Vectors, _mask: Mask, cards: Value) -> Value:
    if not varies(cards):
        return count(cards)
    low, high = vectors.limits(cards)
    most = 64 if low < 0 else high.bit_length()
    return _on_cards(vectors, partial(vectors.intrinsic, "ctpop"), (0, most), cards)


def _index(vectors: Vectors, _mask: Mask, cards: Value) -> Value:
    if not varies(cards):
        return index(cards)
    apply, bits = vectors.apply, _bits_of(vectors, cards)
    zeros = _on_cards(vectors, lambda word: vectors.intrinsic("cttz", word, I1(0)), (0, bits), cards)
    return zeros if bits == 64 else apply(operator.add, zeros, apply(operator.and_, zeros, 32))


def _top_by_floats(vectors: Vectors, cards: Any) -> Any:
    """Read the exponent of a float. No two bits are left side by side, so none rounds up into the next."""
    builder, low = vectors.builder, vectors.low
    apart = builder.and_(cards, builder.not_(builder.lshr(cards, low(1))))
    real = builder.sitofp(builder.lshr(apart, low(1)), ir.VectorType(ir.FloatType(), vectors.width))
    exponent = builder.lshr(builder.bitcast(real, vectors.halves), low(FLOAT_DIGITS))
    return vectors.intrinsic("smax", builder.sub(exponent, low(FLOAT_BIAS - 1)), low(0))


def _top_by_doubles(vectors: Vectors, cards: Any) -> Any:
    """Lay the cards into a double's digits, half by half if they do not fit, and read its exponent."""
    builder, number, real = vectors.builder, vectors.number, ir.VectorType(ir.DoubleType(), vectors.width)

    def as_double(bits: Any, power: int) -> Any:
        digits = builder.bitcast(builder.or_(bits, number(EXPONENT_BIAS + power << DIGITS)), real)
        return builder.fsub(digits, real([2.0**power] * vectors.width))

    if lies_in(vectors.limits(cards), (0, (1 << DIGITS) - 1)):
        larger = as_double(cards, DIGITS)
    else:
        high = as_double(builder.lshr(cards, number(32)), DIGITS + 32)
        low = as_double(builder.and_(cards, number(HALF)), DIGITS)
        larger = builder.select(builder.fcmp_ordered(">", high, low), high, low)
    exponent = builder.lshr(builder.bitcast(larger, vectors.numbers), number(DIGITS))
    return builder.sub(exponent, number(EXPONENT_BIAS))


def _top_index(vectors: Vectors, _mask: Mask, cards: Value) -> Value:
    if not varies(cards):
        return top_index(cards)
    last = _bits_of(vectors, cards := vectors.apply(operator.or_, cards, 1)) - 1
    if COUNTS_ZEROS:
        zeros = _on_cards(vectors, lambda word: vectors.intrinsic("ctlz", word, I1(0)), (0, last), cards)
        return vectors.apply(operator.xor, zeros, last)
    by_exponent = _top_by_floats if last < 32 else _top_by_doubles
    return _on_cards(vectors, partial(by_exponent, vectors), (0, last), cards)


def _deposit(vectors: Vectors, _mask: Mask, places: Value, cards: Value) -> Value:
    def emit(*both: Any) -> Any:
        return vectors.each_lane(both[0].type, partial(bmi2, "pdep", vectors.builder), *both)

    low, high = vectors.limits(cards)
    return _on_cards(vectors, emit, ANY if low < 0 else (0, high), places, cards)


def look_up(vectors: Vectors, table: np.ndarray, place: Value) -> Value:
    """Read a table of whole numbers. An idle lane may ask for any place, and then gets the last."""
    flat = vectors.flat_place(zip(place if isinstance(place, tuple) else [place], table.shape, strict=True))
    builder, limits = vectors.builder, (int(table.min()), int(table.max()))
    kind = vectors.halves if is_narrow(limits) else vectors.numbers
    data = table.astype(f"i{kind.element.width // 8}").tobytes()
    if (name := f"table_{digest(data)}") not in builder.module.globals:
        cgutils.global_constant(builder.module, name, cgutils.make_bytearray(data))
    within = vectors.intrinsic("umin", vectors.frozen(vectors.low(flat)), vectors.low(table.size - 1))
    places = builder.gep(builder.module.globals[name], [within], source_etype=kind.element)
    places.type = ir.VectorType(POINTER, vectors.width)
    arguments = places, I32(1), vectors.flag(True), kind(None)
    signature = ir.FunctionType(kind, [argument.type for argument in arguments])
    gather = f"llvm.masked.gather.v{vectors.width}{kind.element}.v{vectors.width}p0"
    found = builder.call(cgutils.get_or_insert_function(builder.module, signature, gather), arguments)
    return vectors.extended(found, limits) if is_narrow(limits) else vectors.known(found, limits)


def _extreme(beats: Any, pick: Any) -> Callable[..., Value]:
    def better(vectors: Vectors, a: Value, b: Value) -> Value:
        found = vectors.select(vectors.apply(beats, a, b), a, b)
        if found is a or found is b:
            return found
        low, high = map(pick, vectors.limits(a), vectors.limits(b))
        return vectors.known(found, (low, high))

    return lambda vectors, _mask, *values: reduce(partial(better, vectors), values)


def _when(vectors: Vectors, _mask: Mask, condition: Value, yes: Value, no: Value) -> Value:
    chosen = vectors.select(condition, yes, no)
    return vectors.number(chosen) if varies(chosen) else int(chosen)


FORMS: dict[Any, Callable[..., Value]] = {
    count: _count,
    index: _index,
    top_index: _top_index,
    when: _when,
    only: lambda vectors, mask, condition, cards: _when(vectors, mask, condition, cards, 0),
    unless: lambda vectors, mask, condition, cards: _when(vectors, mask, condition, 0, cards),
    either: lambda vectors, mask, first, second: _when(vectors, mask, first, first, second),
    in_round: lambda vectors, _mask: vectors.is_in_round,
    min: _extreme(operator.lt, min),
    max: _extreme(operator.gt, max),
}
if has_pdep():  # else its body serves
    FORMS[deposit] = _deposit
