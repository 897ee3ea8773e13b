"""States and views as tuples of Python ints with named fields. They read far faster than numpy's records."""

from collections.abc import Iterator
from functools import cache
from math import prod
from operator import itemgetter
from struct import Struct
from typing import Any

import numpy as np

CODES = {"i8": "q", "u4": "I", "i4": "i", "i2": "h", "i1": "b"}
VIEW = "seen"  # the first field of every state


def _inner(kind: type, part: slice) -> property:
    return property(lambda words: kind(words[part]))


@cache
def _layout(record: Any) -> tuple[type, str, int]:
    """Return a record type's tuple class, its `struct` format, and how many numbers it holds.

    A state's view is left out, for `StateReader` to set as an attribute.
    """
    fields: dict[str, Any] = {} if VIEW in record.names else {"__slots__": ()}
    codes, size, end = "", 0, 0
    for name in filter(VIEW.__ne__, record.names):
        kind, offset = record.fields[name]
        if kind.names:
            inner, code, count = _layout(kind)
            fields[name] = _inner(inner, slice(size, size + count))
        else:
            count = prod(kind.shape)
            code = f"{count}{CODES[kind.base.str[1:]]}"
            fields[name] = property(itemgetter(slice(size, size + count) if kind.shape else size))
        codes, size, end = f"{codes}{offset - end}x{code}", size + count, offset + kind.itemsize
    return type("Fields", (tuple,), fields), f"{codes}{record.itemsize - end}x", size


class TupleReader:
    """A reader that copies numpy records of one type into immutable tuples with the same field names."""

    def __init__(self, record: np.dtype) -> None:
        self.kind, codes, _ = _layout(record)
        self.struct = Struct(f"={codes}")

    def one(self, data: Any) -> Any:
        """Return the record at the start of an array or other buffer."""
        return self.kind(self.struct.unpack_from(data))

    def each(self, records: np.ndarray) -> Iterator[Any]:
        return map(self.kind, self.struct.iter_unpack(records.tobytes()))


class StateReader:
    """A reader of states. It unpacks each view by itself, which is quicker than cutting it from the state."""

    def __init__(self, state: np.dtype) -> None:
        self._rest, self._views = TupleReader(state), TupleReader(state[VIEW])
        self._padded_view = Struct(f"{self._views.struct.format}{state.itemsize - state[VIEW].itemsize}x")

    def one(self, data: Any) -> Any:
        """Return the state at the start of an array or other buffer."""
        state = self._rest.one(data)
        state.seen = self._views.one(data)
        return state

    def each(self, states: np.ndarray) -> Iterator[Any]:
        views = map(self._views.kind, self._padded_view.iter_unpack(states.tobytes()))
        for state, view in zip(self._rest.each(states), views, strict=True):
            state.seen = view
            yield state
