"""A number in each lane, as LLVM values. Constants stay Python's own for as long as they can.

A number is always a vector of int64s. Where its limits allow, it is worked out from the operands' lowest 32
bits, in half as many registers, and then extended. LLVM drops whichever of the two forms goes unused.
"""

import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from typing import Any, TypeAlias

from llvmlite import ir
from numba.core import cgutils

from ..bits import I64, signed
from ..state import MAX_SEATS
from .limits import ANY, SIGNED, Limits, hull, is_narrow, lies_in, limits_of

Value: TypeAlias = Any  # a constant, a vector of int64s or of flags, or a tuple of values
Mask: TypeAlias = Any  # True, False or a vector of flags: the lanes that take part

I1, I32, POINTER = ir.IntType(1), ir.IntType(32), ir.PointerType()
MAX_DIVIDEND = 1 << 28  # either way from 0; and a divisor must be positive
MAX_IN_FLOAT = 1 << 23  # up to which 32 bits of floating point divide exactly
UNROLLED_LANES = 8
ARITHMETIC: dict[Any, str] = {
    operator.add: "add",
    operator.sub: "sub",
    operator.mul: "mul",
    operator.lshift: "shl",
    operator.rshift: "ashr",
}
BITWISE: dict[Any, str] = {operator.and_: "and_", operator.or_: "or_", operator.xor: "xor"}
COMPARISONS: dict[Any, str] = {
    operator.eq: "==",
    operator.ne: "!=",
    operator.lt: "<",
    operator.le: "<=",
    operator.gt: ">",
    operator.ge: ">=",
}


def varies(*values: Value) -> bool:
    return any(isinstance(value, ir.Value) for value in values)


def is_flag(value: Value) -> bool:
    return value.type.element == I1 if varies(value) else isinstance(value, bool)


def word_at(builder: ir.IRBuilder, pointer: Any, place: Any) -> Any:
    return builder.gep(pointer, [place if varies(place) else I64(place)], inbounds=True, source_etype=I64)


def _constant(kind: ir.VectorType, number: int) -> Value:
    """Return a vector of equal numbers. llvmlite would spell out each of them, which slows the compiling."""
    constant = ir.FormattedConstant(I64, f"splat ({kind.element} {number})")
    constant.type = kind
    return constant


class Vectors:
    def __init__(self, builder: ir.IRBuilder, width: int) -> None:
        self.builder, self.width = builder, width
        self.numbers, self.flags = ir.VectorType(I64, width), ir.VectorType(I1, width)
        self.halves = ir.VectorType(I32, width)
        self._limits: dict[Value, Limits] = {}
        self._lows: dict[Value, Value] = {}  # the lowest 32 bits, where they are had without cutting
        self.cared_for: Mask = True  # the other lanes hold nonsense, and must not cause a jump or a fault
        self.is_in_loop = self.is_in_round = False
        # Values known to be so many places after a round's first seat: with `& 3`, and still without.
        self.seats: dict[Value, int] = {}
        self._sums: dict[Value, int] = {}

    @contextmanager
    def caring_only_for(self, mask: Mask) -> Iterator[None]:
        outer, self.cared_for = self.cared_for, mask
        yield
        self.cared_for = outer

    def splat(self, scalar: Any) -> Value:
        first = self.builder.insert_element(ir.VectorType(scalar.type, self.width)(None), scalar, I32(0))
        return self.builder.shuffle_vector(first, first, self.halves(None))

    def limits(self, value: Value) -> Limits:
        if not varies(value):
            return (signed(operator.index(value)),) * 2
        return (0, 1) if is_flag(value) else self._limits.get(value, ANY)

    def has_low(self, value: Value) -> bool:
        return varies(value) and value in self._lows

    def low(self, value: Value) -> Value:
        """Return the value's lowest 32 bits, as a vector of int32s."""
        if not varies(value):
            return _constant(self.halves, signed(operator.index(value) << 32) >> 32)
        if is_flag(value):
            return self.builder.zext(value, self.halves)
        return self._lows.get(value) or self.builder.trunc(value, self.halves)

    def known(self, number: Value, limits: Limits, low: Value = None) -> Value:
        """Note what is known of a new number, and return it."""
        self._limits[number] = limits
        if low:
            self._lows[number] = low
        return number

    def extended(self, low: Value, limits: Limits) -> Value:
        """Return the number that has these lowest 32 bits, and narrow limits."""
        extend = self.builder.sext if limits[0] < 0 else self.builder.zext
        return self.known(extend(low, self.numbers), limits, low)

    def made(self, emit: Callable[..., Value], limits: Limits, *operands: Value) -> Value:
        """Return the result of an operation whose lowest 32 bits follow from those of its operands."""
        numbers = [value for value in operands if varies(value) and not is_flag(value)]
        if is_narrow(limits) and any(map(self.has_low, numbers)):
            return self.extended(emit(*map(self.low, operands)), limits)
        low = emit(*map(self.low, operands)) if all(map(self.has_low, numbers)) else None
        return self.known(emit(*map(self.number, operands)), limits, low)

    def number(self, value: Value) -> Value:
        """Return the value as a vector of int64s."""
        if not varies(value):
            return _constant(self.numbers, signed(operator.index(value)))
        if is_flag(value):
            return self.known(self.builder.zext(value, self.numbers), (0, 1), self.low(value))
        return value

    def frozen(self, value: Value) -> Value:
        """Return a copy of which nothing is known, with some number in each lane that was undefined."""
        value = value if varies(value) else self.number(value)
        self.builder._insert(copy := ir.Instruction(self.builder.block, value.type, "freeze", [value]))
        return copy

    def flag(self, value: Value) -> Value:
        """Return the value as a vector of flags."""
        return self.truth(value) if varies(value) else _constant(self.flags, int(bool(value)))

    def truth(self, value: Value) -> Mask:
        return value if is_flag(value) else self.apply(operator.ne, value, 0)

    def apply(self, operation: Any, a: Value, b: Value) -> Value:
        """Apply one of Python's binary operators."""
        if not varies(a, b):
            result = operation(a, b)
            return result if isinstance(result, bool) else signed(result)
        result = self._emit(operation, a, b)
        if varies(result) and not varies(b) and (steps := self.seats.get(a, self._sums.get(a))) is not None:
            if operation is operator.add:
                self._sums[result] = steps + b
            elif operation is operator.and_ and b == MAX_SEATS - 1:
                self.seats[result] = steps & b
        return result

    def _emit(self, operation: Any, a: Value, b: Value) -> Value:
        if operation in COMPARISONS:
            return self._compare(operation, a, b)
        if operation in BITWISE and is_flag(a) and is_flag(b):
            return getattr(self.builder, BITWISE[operation])(self.flag(a), self.flag(b))
        first, second = self.limits(a), self.limits(b)
        limits = limits_of(operation, first, second)
        if operation is operator.floordiv:
            return self._floor_divide(a, b, limits)
        emit = getattr(self.builder, (ARITHMETIC | BITWISE)[operation])
        if operation is operator.rshift and first[0] >= 0:
            emit = self.builder.lshr
        needs_high = operation is operator.rshift and not is_narrow(first)
        if needs_high or (operation in (operator.lshift, operator.rshift) and second[1] > 31):
            return self.known(emit(self.number(a), self.number(b)), limits)
        return self.made(emit, limits, a, b)

    def _compare(self, operation: Any, a: Value, b: Value) -> Mask:
        first, second = self.limits(a), self.limits(b)
        if first[1] < second[0] or second[1] < first[0]:
            return operation(first[0], second[0])
        both, sign = hull(first, second), COMPARISONS[operation]
        if not (
            is_narrow(both) and all(self.has_low(one) for one in (a, b) if varies(one) and not is_flag(one))
        ):
            return self.builder.icmp_signed(sign, self.number(a), self.number(b))
        compare = self.builder.icmp_signed if lies_in(both, SIGNED) else self.builder.icmp_unsigned
        return compare(sign, self.low(a), self.low(b))

    def _floor_divide(self, a: Value, b: Value, limits: Limits) -> Value:
        """Divide by a constant's reciprocal, or else as floats. No vector unit divides integers."""
        builder, low = self.builder, self.low
        if varies(b):
            is_small = lies_in(self.limits(a), (-MAX_IN_FLOAT, MAX_IN_FLOAT))
            real = ir.VectorType(ir.FloatType() if is_small else ir.DoubleType(), self.width)
            quotient = builder.fdiv(*(builder.sitofp(low(x), real) for x in (a, b)))
            whole = builder.fptosi(
                self.intrinsic("floor", quotient) if limits[0] < 0 else quotient, self.halves
            )
        else:
            lift = MAX_DIVIDEND // b + 1  # times the divisor, it brings the dividend above 0
            whole = builder.sub(builder.udiv(builder.add(low(a), low(lift * b)), low(b)), low(lift))
        return self.extended(whole, (max(limits[0], -MAX_DIVIDEND), min(limits[1], MAX_DIVIDEND)))

    def select(self, condition: Value, yes: Value, no: Value) -> Value:
        if not varies(condition) or yes is no:
            return yes if condition else no
        if isinstance(yes, tuple):
            return tuple(self.select(condition, *pair) for pair in zip(yes, no, strict=True))
        if not varies(truth := self.truth(condition)):
            return yes if truth else no
        if is_flag(yes) and is_flag(no):
            return self.builder.select(truth, self.flag(yes), self.flag(no))
        limits = hull(self.limits(yes), self.limits(no))
        return self.made(partial(self.builder.select, truth), limits, yes, no)

    def choose(self, place: Value, items: list[Value], bit: int = 1) -> Value:
        """Return `items[place]`, by the bits of the place."""
        if len(items) == 1 or lies_in(self.limits(place), (0, bit - 1)):
            return items[0]
        is_odd = self.apply(operator.and_, place, bit)
        halves = [self.select(is_odd, odd, even) for even, odd in zip(items[::2], items[1::2], strict=False)]
        return self.choose(place, halves + items[2 * len(halves) :], 2 * bit)

    def flat_place(self, places: Iterable[tuple[Value, int]]) -> Value:
        """Return an item's place in a flat table, given its place and the length in each dimension."""
        flat = 0
        for place, length in places:
            flat = self.apply(operator.add, self.apply(operator.mul, flat, length), place)
        return flat

    def within(self, mask: Mask, condition: Value) -> Mask:
        """Return the lanes of the mask in which the condition holds."""
        truth = self.truth(condition)
        # In the other lanes it may be LLVM's poison, which an `and` would let through.
        return self.select(mask, truth, False) if varies(truth) else truth and mask

    def union(self, masks: list[Mask]) -> Mask:
        return reduce(partial(self.apply, operator.or_), masks)

    def negated(self, condition: Value) -> Mask:
        return self.apply(operator.xor, self.truth(condition), True)

    def bits(self, mask: Mask) -> Any:
        """Return one number with a bit for each lane."""
        return self.builder.zext(self.builder.bitcast(self.flag(mask), ir.IntType(self.width)), I64)

    def mask_of(self, bits: Any) -> Mask:
        """Return the lanes that have their bit in one number."""
        return self.builder.bitcast(self.builder.trunc(bits, ir.IntType(self.width)), self.flags)

    def anyone(self, mask: Mask) -> Any:
        return self.builder.icmp_unsigned("!=", self.bits(self.within(self.cared_for, mask)), I64(0))

    def intrinsic(self, name: str, *arguments: Any) -> Value:
        kind = arguments[0].type
        signature = ir.FunctionType(kind, [argument.type for argument in arguments])
        name = f"llvm.{name}.v{self.width}{kind.element.intrinsic_name}"
        function = cgutils.get_or_insert_function(self.builder.module, signature, name)
        return self.builder.call(function, arguments)

    def each_lane(self, kind: ir.VectorType, emit: Callable[..., Any], *values: Value) -> Value:
        """Write scalar code, lane after lane, for an operation that has no vector form.

        The lanes go through memory, which is quicker than taking them out of the registers.
        """
        builder, step = self.builder, min(self.width, UNROLLED_LANES)
        with builder.goto_entry_block():
            *given, results = [builder.alloca(one) for one in (*(value.type for value in values), kind)]
        for value, room in zip(values, given, strict=True):
            builder.store(value, room)

        def item(room: Any, lane: Any) -> Any:
            return builder.gep(builder.bitcast(room, room.allocated_type.element.as_pointer()), [lane])

        with cgutils.for_range_slice(builder, I64(0), I64(self.width), I64(step)) as (first, _):
            for lane in (builder.add(first, I64(more)) for more in range(step)):
                builder.store(emit(*(builder.load(item(room, lane)) for room in given)), item(results, lane))
        return builder.load(results)
