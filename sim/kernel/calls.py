"""Calling a player by address, so that a new player never recompiles the engine.

A player's *handle* is the address of a block of int64s: its code's address, and then its settings.
"""

from typing import Any

import numba as nb
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from .bits import I64


@intrinsic
def ask(_typing: Any, handle: Any, view: Any, moves: Any) -> Any:
    """The move of the player with this handle."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        pointer = args[1].type
        code = builder.load(builder.inttoptr(args[0], I64.as_pointer()), typ=I64)
        settings = builder.inttoptr(builder.add(args[0], I64(8)), pointer)
        player = builder.inttoptr(code, ir.FunctionType(I64, [pointer, I64, pointer]).as_pointer())
        # A player changes nothing that the engine reads, so the engine need not load its state again.
        return builder.call(player, [args[1], args[2], settings], attrs=("readonly", "nounwind"))

    return nb.int64(nb.int64, view, nb.int64), emit


@intrinsic
def call_at(_typing: Any, address: Any, view: Any, others: Any) -> Any:
    """Call a function from `address_of` with a view, then numbers or records. It is so compiled only once."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        values = [
            value if isinstance(kind, nb.types.Record) else context.cast(builder, value, kind, nb.int64)
            for kind, value in zip(others, cgutils.unpack_tuple(builder, args[2]), strict=True)
        ]
        kind = ir.FunctionType(I64, [value.type for value in (args[1], *values)])
        return builder.call(builder.inttoptr(args[0], kind.as_pointer()), [args[1], *values])

    return nb.int64(nb.int64, view, others), emit
