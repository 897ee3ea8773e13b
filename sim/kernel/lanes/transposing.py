"""Between ordinary states and a state in lanes, where each word of theirs is one lane of a vector."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils

from ..bits import I64
from .memory import Stored
from .vectors import I32, POINTER, word_at

SQUARE = 8  # words each way, that are transposed at once


def _transpose(builder: ir.IRBuilder, sources: list[Any], targets: list[Any]) -> None:
    """Copy a square of words, whose rows begin at these pointers, so that rows become columns."""
    size = len(sources)
    rows = [builder.load(source, typ=ir.VectorType(I64, size), align=8) for source in sources]
    for stride in (1 << power for power in range(size.bit_length() - 1)):
        low = [place + (size - stride) * bool(place & stride) for place in range(size)]
        picks = [ir.VectorType(I32, size)([place + more for place in low]) for more in (0, stride)]
        rows = [
            builder.shuffle_vector(rows[row & ~stride], rows[row | stride], picks[bool(row & stride)])
            for row in range(size)
        ]
    for row, target in zip(rows, targets, strict=True):
        builder.store(row, target, align=8)


def exchange(lanes: Stored, addresses: Any, inwards: bool) -> None:
    """Copy between the ordinary records at these addresses and a record in lanes."""
    builder, width, words = lanes.vectors.builder, lanes.vectors.width, len(lanes.words)
    size = min(SQUARE, width)
    last = I64(words - size)  # the last square overlaps the one before
    with cgutils.for_range_slice(builder, I64(0), I64(width), I64(size)) as (lane, _):
        group = word_at(builder, addresses, lane)
        records = [builder.load(word_at(builder, group, row), typ=POINTER) for row in range(size)]
        with cgutils.for_range_slice(builder, I64(0), I64(words), I64(size)) as (step, _):
            word = builder.select(builder.icmp_signed("<", step, last), step, last)
            corner = word_at(builder, lanes.pointer, builder.add(builder.mul(word, I64(width)), lane))
            rows = [word_at(builder, record, word) for record in records]
            columns = [word_at(builder, corner, row * width) for row in range(size)]
            _transpose(builder, *((rows, columns) if inwards else (columns, rows)))
