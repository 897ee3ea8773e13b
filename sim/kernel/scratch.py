"""Working memory on the stack, for code that must not allocate. It lasts until the caller returns."""

from typing import Any

import numba as nb
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from .bits import I64
from .state import LINE


@intrinsic(prefer_literal=True)
def scratch_array(_typing: Any, size: Any) -> Any:
    """Return an int64 array of a constant size. Its contents are undefined."""
    if not isinstance(size, nb.types.IntegerLiteral):
        return None
    kind = nb.int64[::1]

    def emit(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        with builder.goto_entry_block():
            data = builder.alloca(I64, size.literal_value)
        array = context.make_array(kind)(context, builder)
        shape, strides = (cgutils.pack_array(builder, [I64(n)]) for n in (size.literal_value, 8))
        context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=I64(8), meminfo=None)
        return array._getvalue()

    return kind(size), emit


@intrinsic
def copy_record(_typing: Any, target: Any, source: Any) -> Any:
    """Copy one record over another of its type. Unlike numba's assignment, it needs no array around them."""
    if target != source:
        return None

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        cgutils.raw_memmove(builder, args[0], args[1], I64(1), source.size, align=8)
        return context.get_dummy_value()

    return nb.void(target, source), emit


@intrinsic
def record_after(_typing: Any, first: Any, _places: Any) -> Any:
    """Return the record that lies so many places after the first in their array."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.gep(args[0], [args[1]])

    return first(first, nb.int64), emit


@intrinsic
def prefetch(_typing: Any, record: Any) -> Any:
    """Start to bring a record into the processor's nearest cache."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first, word = builder.bitcast(args[0], cgutils.voidptr_t), cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [first.type, word, word, word])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for offset in range(0, record.size, LINE):
            builder.call(function, [builder.gep(first, [I64(offset)]), word(0), word(3), word(1)])
        return context.get_dummy_value()

    return nb.void(record), emit


def stack_room(builder: Any, size: int, pointer: Any) -> Any:
    with builder.goto_entry_block():
        room = builder.alloca(I64, size // 8)
        room.align = 64 if size > 4096 else 8  # large records hold vectors, which are slow across cache lines
        return builder.bitcast(room, pointer)


def scratch_record(dtype: np.dtype) -> Any:
    """Make a function that gives compiled code a record of this type, with undefined contents."""
    kind = nb.from_dtype(dtype)

    def emit(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        return stack_room(builder, kind.size, context.get_value_type(kind))

    return intrinsic(lambda _typing: (kind(), emit))


def record_at(dtype: np.dtype) -> Any:
    """Make a function that gives compiled code the record of this type at an address."""
    kind = nb.from_dtype(dtype)

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], context.get_value_type(kind))

    return intrinsic(lambda _typing, _address: (kind(nb.int64), emit))
