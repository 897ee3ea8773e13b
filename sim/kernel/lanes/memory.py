"""Records and arrays in lanes. A record is laid out as its dtype says, with a vector for each word."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np
from llvmlite import ir

from ..bits import I64
from ..state import MAX_SEATS
from .limits import ANY, Limits, is_narrow
from .vectors import I32, POINTER, Mask, Value, Vectors, varies, word_at

Change: TypeAlias = Callable[[Value], Value]  # from the old value to the new

WORD = np.dtype(np.int64)


@dataclass(frozen=True)
class Stored:
    """A record, an array or a number, that starts so many words after the pointer."""

    vectors: Vectors
    pointer: Any
    dtype: np.dtype
    start: int = 0
    limits: dict[int, Limits] = field(default_factory=dict)  # by word. A narrow one is kept in 32 bits
    used: set[int] = field(default_factory=set)  # the words that code has read
    written: dict[int, Value] = field(default_factory=dict)  # and those that it has written

    @classmethod
    def on_stack(cls, vectors: Vectors, dtype: np.dtype = WORD, limits: Any = ()) -> Self:
        with vectors.builder.goto_entry_block():
            room = vectors.builder.alloca(vectors.numbers, dtype.itemsize // 8)
        room.type = POINTER
        return cls(vectors, room, dtype, limits=dict(limits))

    @staticmethod
    def offset(dtype: Any, name: str) -> int:
        return dtype.fields[name][1] // 8

    def field(self, name: str) -> Self:
        return replace(self, dtype=self.dtype[name], start=self.start + self.offset(self.dtype, name))

    @property
    def seats(self) -> int:
        """Return the number of seats that the state's arrays are turned among: two, or else four."""
        return 2 if self.limits.get(0) == (0, 1) else MAX_SEATS  # the first word is `seat`

    @cached_property
    def words(self) -> list[Self]:
        places = range(self.start, self.start + self.dtype.itemsize // 8)
        return [replace(self, dtype=WORD, start=place) for place in places]

    def leaves(self) -> Iterator[Self]:
        """Yield a record's numbers and arrays in order. The spare field is part of the word of `seat`."""
        if not self.dtype.names:
            yield self
        for name in self.dtype.names or ():
            if self.dtype.fields[name][1] % 8 == 0:  # type: ignore[index]
                yield from self.field(name).leaves()

    def address(self) -> Any:
        return word_at(self.vectors.builder, self.pointer, self.start * self.vectors.width)

    def store(self, value: Value) -> None:
        """Write the value in every lane."""
        # An empty fence keeps LLVM from making a masked store, which is slow to make or to read back.
        self.vectors.builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
        self.put(value)
        self.written[self.start] = None

    def read(self) -> Any:
        """Return a number's value. A record or an array stands for itself."""
        if self.dtype.names or self.dtype.shape:
            return self
        least, most = self.limits.get(self.start, ANY)
        if least == most:
            return least
        self.used.add(self.start)
        value = self.get()
        # The one short field is `seat`. Its range spares the choice among the piles that are no hands.
        return value if self.dtype == WORD else self.vectors.apply(operator.and_, value, MAX_SEATS - 1)

    @property
    def kind(self) -> ir.VectorType:
        return self.vectors.halves if is_narrow(self.limits.get(self.start, ANY)) else self.vectors.numbers

    def put(self, value: Value) -> None:
        """Write a word that is only being moved."""
        convert = self.vectors.low if self.kind is self.vectors.halves else self.vectors.number
        self.vectors.builder.store(convert(value), self.address(), align=8)

    def get(self) -> Value:
        """Read a word that is only being moved."""
        value = self.vectors.builder.load(self.address(), typ=self.kind, align=8)
        if self.kind is self.vectors.halves:
            return self.vectors.extended(value, self.limits[self.start])
        return self.vectors.known(value, self.limits.get(self.start, ANY))

    def write(self, mask: Mask, change: Change) -> None:
        if self.vectors.is_in_loop:
            raise SyntaxError("In lanes, a loop of unknown length cannot write to a record.")
        old = self.read()
        self.store(self.vectors.select(mask, change(old), old))

    def word_for(self, place: Value) -> Value:
        """Return where an array of words keeps this index."""
        return place

    def read_at(self, place: Value) -> Value:
        apply, words = self.vectors.apply, self.words
        if self.dtype.base == WORD:
            place = self.word_for(place)
            return (
                self.vectors.choose(place, [w.read() for w in words])
                if varies(place)
                else words[place].read()
            )
        word = self.vectors.choose(apply(operator.rshift, place, 3), [word.read() for word in words])
        shift = apply(operator.mul, apply(operator.and_, place, 7), 8)
        return apply(operator.and_, apply(operator.rshift, word, shift), 255)  # bytes, none of them negative

    def word_at(self, place: Value) -> Value:
        """Return a whole word of a number or an array. A place outside it gives some other word."""
        if not self.dtype.shape:
            return self.read()
        place = place if varies(place) else place % len(self.words)
        if self.dtype.base == WORD:
            return self.read_at(place)
        return self.vectors.choose(place, [word.read() for word in self.words])

    def write_at(self, place: Value, mask: Mask, change: Change) -> None:
        """Change an element of an array. In an array of bytes, the place must be a constant."""
        apply = self.vectors.apply
        if self.dtype.base != WORD:
            shift = place % 8 * 8
            byte, others = apply(operator.lshift, change(self.read_at(place)), shift), ~(255 << shift)
            self.words[place // 8].write(
                mask, lambda old: apply(operator.or_, apply(operator.and_, old, others), byte)
            )
            return
        place = self.word_for(place)
        for number, word in enumerate(self.words):
            if (lanes := self.vectors.within(mask, apply(operator.eq, place, number))) is not False:
                word.write(lanes, change)


@dataclass(frozen=True)
class Shared:
    """The settings of some players. Each lane reads those of the one whose turn it is there."""

    vectors: Vectors
    names: tuple[str, ...]
    pointers: list[Any]
    turns: list[Mask]
    limits: Limits | None = None
    place: int = 0

    def field(self, name: str) -> "Shared":
        return replace(self, place=self.names.index(name))

    def read(self) -> Value:
        builder, value = self.vectors.builder, None
        for pointer, turn in zip(self.pointers, self.turns, strict=True):
            own = builder.load(word_at(builder, pointer, self.place), typ=I64)
            if self.limits:
                own = self.vectors.extended(self.vectors.splat(builder.trunc(own, I32)), self.limits)
            else:
                own = self.vectors.splat(own)
            value = own if value is None else self.vectors.select(turn, own, value)
        return value
