"""States and views as tuples of Python ints with named fields. They read far faster than numpy's records."""

from collections.abc import Iterator
from functools import cache
from math import prod
from operator import itemgetter
from struct import Struct
from typing import Any

import numpy as np

CODES = {"i8": "q", "u4": "I", "i4": "i", "i2": "h", "i1": "b"}


def _inner(kind: type, part: slice) -> property:
    return property(lambda words: kind(words[part]))


class _View:
    """A state's `seen`. It is made at its first use and then kept, since a replay reads it several times."""

    def __init__(self, kind: type, part: slice) -> None:
        self.kind, self.part = kind, part

    def __get__(self, state: Any, _owner: type) -> Any:
        state.seen = view = self.kind(state[self.part])
        return view


@cache
def _layout(record: Any) -> tuple[type, str, int]:
    """Return a record type's tuple class, its `struct` format, and how many numbers it holds."""
    fields: dict[str, Any] = {} if "seen" in record.names else {"__slots__": ()}
    codes, size, end = "", 0, 0
    for name in record.names:
        kind, offset = record.fields[name]
        if kind.names:
            inner, code, count = _layout(kind)
            fields[name] = (_View if name == "seen" else _inner)(inner, slice(size, size + count))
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
