"""The network's arithmetic, on whole rows at once.

These are LLVM's own vectors, which it fits to AVX-512, AVX2, NEON or plain registers with the same results.
"""

from collections.abc import Callable
from typing import Any

import numba as nb
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from ..kernel.bits import I64
from .layout import BYTE_STEP, CEILING, MAX_CONTEXT, MIXER_BITS

I16, I32 = ir.IntType(16), ir.IntType(32)
LOW_BIAS = 128  # keeps the low byte of a pair from borrowing from the high one


class _Vectors:
    """Writes vector code for rows of one length. An array is the pointer to its first element."""

    def __init__(self, builder: Any, length: int) -> None:
        self.builder, self.width = builder, length // 2
        self.row, self.half_row = ir.VectorType(I16, length), ir.VectorType(I16, self.width)

    def load(self, array: Any, kind: Any, number: Any = None) -> Any:
        if number is not None:
            # LLVM would round a vector's size up to a power of two, so the steps are counted in numbers.
            step = ir.ArrayType(kind.element, kind.count) if isinstance(kind, ir.VectorType) else kind
            array = self.builder.gep(
                self.builder.bitcast(array, step.as_pointer()), [number], source_etype=step
            )
        return self.builder.load(self.builder.bitcast(array, kind.as_pointer()), align=2, typ=kind)

    def store(self, array: Any, value: Any) -> None:
        self.builder.store(value, self.builder.bitcast(array, value.type.as_pointer()), align=2)

    def add(self, running: Any, row: Any) -> None:
        self.store(running, self.builder.add(self.load(running, self.row), row))

    def lanes(self, vector: Any, chosen: Any) -> Any:
        return self.builder.shuffle_vector(vector, vector, ir.VectorType(I32, len(chosen))(list(chosen)))

    def repeated(self, value: Any, times: int) -> Any:
        alone = self.builder.insert_element(ir.VectorType(value.type, 1)(None), value, I32(0))
        return self.lanes(alone, [0] * times)

    def clip(self, vector: Any, *limits: int) -> Any:
        for limit, outside in zip(limits, "<>", strict=True):
            edge = vector.type([limit] * vector.type.count)
            vector = self.builder.select(self.builder.icmp_signed(outside, vector, edge), edge, vector)
        return vector

    def paired_products(self, one: Any, other: Any) -> Any:
        """Multiply two vectors, and add each two neighbouring products. x86 has one instruction for it."""
        size = one.type.count
        products = self.builder.mul(
            *(self.builder.sext(side, ir.VectorType(I32, size)) for side in (one, other))
        )
        return self.builder.add(
            self.lanes(products, range(0, size, 2)), self.lanes(products, range(1, size, 2))
        )

    def total_over_bits(self, kind: Any, bits: Any, term: Callable[[Any], Any]) -> Any:
        """Add up `term(place)` for the place of each bit that is set. It must be 0 for the others.

        Two sums take turns, so that an addition need not wait for the last.
        """
        builder = self.builder
        is_odd = builder.and_(builder.ctpop(bits), I64(1))
        bits = builder.or_(bits, builder.add(bits, is_odd))  # sets one more bit
        *totals, left = (
            cgutils.alloca_once_value(builder, value) for value in (kind(None), kind(None), bits)
        )
        body, done = builder.append_basic_block(), builder.append_basic_block()
        builder.cbranch(cgutils.is_true(builder, bits), body, done)
        builder.position_at_end(body)
        bits = builder.load(left)
        for total in totals:
            builder.store(builder.add(builder.load(total), term(builder.cttz(bits, cgutils.true_bit))), total)
            bits = builder.and_(bits, builder.sub(bits, I64(1)))
        builder.store(bits, left)
        builder.cbranch(cgutils.is_true(builder, bits), body, done)
        builder.position_at_end(done)
        return builder.add(*map(builder.load, totals))


def _on_vectors(write: Callable[..., Any]) -> Any:
    """Let compiled code call what `write` writes. It takes arrays and numbers, and gives an int64.

    The first argument is a record's field, and its last dimension is the length of a row.
    """

    def emit(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
        kinds = signature.args[0]
        values = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, nb.types.Array)
            else value
            for kind, value in zip(kinds, cgutils.unpack_tuple(builder, packed[0]), strict=True)
        ]
        return write(_Vectors(builder, kinds[0].shape[-1]), *values) or I64(0)

    def typed(_typing: Any, *arguments: Any) -> Any:
        return nb.int64(nb.types.StarArgTuple.from_types(arguments)), emit

    return intrinsic(typed)


@_on_vectors
def add_row(code: _Vectors, running: Any, network: Any, number: Any) -> None:
    """Add one of the rows of the network at an address."""
    rows = code.builder.inttoptr(network, code.row.as_pointer())
    code.add(running, code.load(rows, code.row, number))


@_on_vectors
def add_pairs(code: _Vectors, running: Any, pairs: Any, inputs: Any, size: Any, step: Any) -> None:
    """Add the rows of so many inputs, which lie a `step` apart, from their pairs of bytes.

    The pairs are summed whole, and the high bytes alone. The low bytes' sum follows from those two.
    """
    builder, half = code.builder, code.half_row
    wholes, highs = (cgutils.alloca_once_value(builder, half(None)) for _ in range(2))
    with cgutils.for_range(builder, size) as loop:
        row = code.load(inputs, I16, builder.mul(loop.index, step))
        both = code.load(pairs, half, builder.zext(row, I64))
        builder.store(builder.add(builder.load(wholes), both), wholes)
        builder.store(builder.add(builder.load(highs), builder.ashr(both, half([8] * code.width))), highs)
    high, bias = (
        builder.load(highs),
        code.repeated(builder.trunc(builder.mul(size, I64(LOW_BIAS)), I16), code.width),
    )
    low = builder.sub(builder.sub(builder.load(wholes), builder.shl(high, half([8] * code.width))), bias)
    steps = builder.shuffle_vector(low, high, ir.VectorType(I32, code.row.count)([*range(code.row.count)]))
    code.add(running, builder.mul(steps, code.row([BYTE_STEP] * code.row.count)))


@_on_vectors
def clear_row(code: _Vectors, row: Any) -> None:
    code.store(row, code.row(None))


@_on_vectors
def copy_row(code: _Vectors, row: Any, into: Any) -> None:
    code.store(into, code.load(row, code.row))


@_on_vectors
def mix(code: _Vectors, _rows: Any, wide: Any, mixer: Any, context: Any) -> None:
    """Clip `wide` where it lies, and multiply it by the mixer. Most units clip to 0, and are skipped."""
    builder, kind = code.builder, ir.VectorType(I32, code.width)

    def term(pair: Any) -> Any:
        levels = builder.bitcast(code.repeated(code.load(wide, I32, pair), code.width), code.row)
        return code.paired_products(levels, code.load(mixer, code.row, pair))

    code.store(wide, clipped := code.clip(code.load(wide, code.row), 0, CEILING))
    active = builder.icmp_signed(">", builder.bitcast(clipped, kind), kind(None))
    sums = code.total_over_bits(
        kind, builder.zext(builder.bitcast(active, ir.IntType(code.width)), I64), term
    )
    sums = code.clip(builder.ashr(sums, kind([MIXER_BITS] * code.width)), -MAX_CONTEXT, MAX_CONTEXT)
    code.store(context, builder.trunc(sums, code.half_row))


@_on_vectors
def gate(code: _Vectors, _rows: Any, context: Any, summed: Any) -> Any:
    """Return an option's score, from the sum of its rows."""
    shift, gain = (code.load(summed, code.half_row, I64(half)) for half in range(2))
    levels = code.clip(code.builder.add(code.load(context, code.half_row), shift), 0, CEILING)
    sums = code.paired_products(levels, gain)
    name, kind = f"llvm.vector.reduce.add.v{sums.type.count}i32", ir.FunctionType(I32, [sums.type])
    total = code.builder.call(cgutils.get_or_insert_function(code.builder.module, kind, name), [sums])
    return code.builder.sext(total, I64)
