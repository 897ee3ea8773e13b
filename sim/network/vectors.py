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
from .layout import CEILING, MAX_CONTEXT, MIXER_BITS, NARROW, WIDE

I16, I32 = ir.IntType(16), ir.IntType(32)
ROW, HALF_ROW, SUMS = ir.VectorType(I16, WIDE), ir.VectorType(I16, NARROW), ir.VectorType(I32, NARROW)
FLOAT_ROW = ir.VectorType(ir.FloatType(), WIDE)


class _Vectors:
    """Writes vector code. An array is the pointer to its first element."""

    def __init__(self, builder: Any) -> None:
        self.builder = builder

    def _place(self, array: Any, kind: Any, number: Any) -> Any:
        start = self.builder.bitcast(array, kind.as_pointer())
        return start if number is None else self.builder.gep(start, [number], source_etype=kind)

    def load(self, array: Any, kind: Any, number: Any = None) -> Any:
        return self.builder.load(self._place(array, kind, number), align=2, typ=kind)

    def store(self, array: Any, value: Any) -> None:
        self.builder.store(value, self._place(array, value.type, None), align=2)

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

    def total(self, kind: Any, first: Any, end: Any, term: Callable[[Any], Any]) -> Any:
        total = cgutils.alloca_once_value(self.builder, kind(None))
        with cgutils.for_range(self.builder, end, first) as loop:
            self.builder.store(self.builder.add(self.builder.load(total), term(loop.index)), total)
        return self.builder.load(total)


def _on_vectors(write: Callable[..., Any]) -> Any:
    """Let compiled code call what `write` writes. It takes arrays and numbers, and gives an int64."""

    def emit(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
        values = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, nb.types.Array)
            else value
            for kind, value in zip(signature.args[0], cgutils.unpack_tuple(builder, packed[0]), strict=True)
        ]
        return write(_Vectors(builder), *values) or I64(0)

    def typed(_typing: Any, *arguments: Any) -> Any:
        return nb.int64(nb.types.StarArgTuple.from_types(arguments)), emit

    return intrinsic(typed)


@_on_vectors
def sum_rows(code: _Vectors, into: Any, rows: Any, inputs: Any, first: Any, end: Any) -> None:
    """Add up the rows that `inputs[first:end]` name."""

    def row(place: Any) -> Any:
        return code.load(rows, ROW, code.builder.zext(code.load(inputs, I16, place), I64))

    code.store(into, code.total(ROW, first, end, row))


@_on_vectors
def mix(code: _Vectors, context: Any, wide: Any, mixer: Any) -> None:
    """Clip `wide` where it lies, and multiply it by the mixer."""

    def term(pair: Any) -> Any:
        levels = code.builder.bitcast(code.repeated(code.load(wide, I32, pair), NARROW), ROW)
        return code.paired_products(levels, code.load(mixer, ROW, pair))

    code.store(wide, code.clip(code.load(wide, ROW), 0, CEILING))
    sums = code.builder.ashr(code.total(SUMS, I64(0), I64(WIDE // 2), term), SUMS([MIXER_BITS] * NARROW))
    code.store(context, code.builder.trunc(code.clip(sums, -MAX_CONTEXT, MAX_CONTEXT), HALF_ROW))


@_on_vectors
def gate(code: _Vectors, context: Any, summed: Any) -> Any:
    """Return an option's score, from the sum of its rows."""
    shift, gain = (code.load(summed, HALF_ROW, I64(half)) for half in range(2))
    sums = code.paired_products(
        code.clip(code.builder.add(code.load(context, HALF_ROW), shift), 0, CEILING), gain
    )
    while (size := sums.type.count) > 1:
        sums = code.builder.add(code.lanes(sums, range(size // 2)), code.lanes(sums, range(size // 2, size)))
    return code.builder.sext(code.builder.extract_element(sums, I32(0)), I64)


@_on_vectors
def add_scaled(code: _Vectors, into: Any, row: Any, factor: Any) -> None:
    """Do `into += row * factor` on rows of float32, for training."""
    scaled = code.builder.fmul(code.load(row, FLOAT_ROW), code.repeated(factor, WIDE))
    code.store(into, code.builder.fadd(code.load(into, FLOAT_ROW), scaled))
