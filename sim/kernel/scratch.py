"""Working memory on the stack, for code that must not allocate. It lasts until the caller returns."""

from typing import Any

import numba as nb
from numba.core import cgutils
from numba.extending import intrinsic

from .bits import I64


@intrinsic(prefer_literal=True)
def scratch_array(_typing: Any, size: Any) -> Any:
    """An int64 array of a constant size. Its contents are undefined."""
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
