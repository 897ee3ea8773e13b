"""Recursion that can be stored. numba's own calls through an address that lasts only for one process."""

from typing import Any

import numba as nb
from numba.extending import intrinsic


@intrinsic
def recurse(_typing: Any, *arguments: Any) -> Any:
    """Call the kernel function that this stands in. It takes records and int64s, and returns an int64."""
    kinds = [nb.int64 if isinstance(kind, nb.types.Integer) else kind for kind in arguments]

    def emit(context: Any, builder: Any, _signature: Any, packed: Any) -> Any:
        values = [builder.extract_value(packed[0], place) for place in range(len(kinds))]
        return context.call_conv.call_function(builder, builder.function, nb.int64, kinds, values)[1]

    return nb.int64(nb.types.StarArgTuple(kinds)), emit
