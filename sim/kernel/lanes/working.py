"""The copy of the states that rounds are played on. Its address goes nowhere, so it stays in registers."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from ..state import MAX_SEATS
from .limits import ANY, SIGNED
from .memory import WORD, Stored
from .vectors import Mask, Value, varies


@dataclass(frozen=True)
class WorkingCopy(Stored):
    """In `written`, each word has any constant or known seat that it now holds."""

    lows: Stored | None = None  # a second copy, in 32 bits, of the words whose limits are ANY
    turn: "WorkingCopy | None" = None  # if the table turns: the seat that comes first in each array

    @classmethod
    def of(cls, original: Stored, turns: bool = False) -> Self:
        vectors, limits = original.vectors, original.limits
        wide = {place: SIGNED for place in limits if limits[place] == ANY}
        lows = Stored.on_stack(vectors, original.dtype, wide)
        copy = replace(cls.on_stack(vectors, original.dtype, limits), used=original.used, lows=lows)
        for word, source in zip(copy.words, original.words, strict=True):
            word.put(source.get())
        if not turns:
            return copy
        (turn := cls.on_stack(vectors, limits={0: (0, copy.seats - 1)})).put(0)
        return replace(copy, turn=turn)

    def put(self, value: Value) -> None:
        super().put(value)
        if self.lows and self.start in self.lows.limits:
            self.lows.words[self.start].put(value)

    def get(self) -> Value:
        value = super().get()
        if self.lows and self.start in self.lows.limits:
            self.vectors.known(value, ANY, self.vectors.low(self.lows.words[self.start].get()))
        return value

    def store(self, value: Value) -> None:
        self.put(value)
        known = value if value in self.vectors.seats else None
        self.written[self.start] = known if varies(value) else int(value)

    def read(self) -> Any:
        known = None if self.dtype.names or self.dtype.shape else self.written.get(self.start)
        return super().read() if known is None else known

    def word_for(self, place: Value) -> Value:
        apply, seats = self.vectors.apply, self.seats
        if not self.turn or len(self.words) < seats:
            return place
        if place in self.vectors.seats:
            return self.vectors.seats[place]
        # Of two seats, LLVM works out which is meant, but only from an `xor`.
        after = apply(operator.sub if seats == MAX_SEATS else operator.xor, place, self.turn.read())
        return self.vectors.select(
            apply(operator.lt, place, seats), apply(operator.and_, after, seats - 1), place
        )

    def _arrays(self) -> Iterator[Self]:
        return (leaf for leaf in self.leaves() if leaf.dtype.base == WORD and len(leaf.words) >= self.seats)

    def _rotate(self, by: Value) -> None:
        steps = [(step, self.vectors.apply(operator.and_, by, step)) for step in (1, 2) if step < self.seats]
        for array in self._arrays():
            values = tuple(word.get() for word in array.words[: self.seats])
            for step, is_taken in steps:
                values = self.vectors.select(is_taken, values[step:] + values[:step], values)
            for word, value in zip(array.words, values, strict=False):
                word.put(value)

    def turn_to(self, seat_field: Stored) -> None:
        """Put the seat in this field first. Seats counted from it are then the same words in all lanes."""
        if self.turn:
            seat = self.vectors.apply(operator.and_, seat_field.read(), self.seats - 1)
            self._rotate(self.vectors.apply(operator.sub, seat, self.turn.read()))
            self.turn.put(seat)
            if self.seats == MAX_SEATS:
                self.vectors.seats[seat] = 0
            seat_field.store(seat)

    def save_to(self, original: Stored, mask: Mask) -> None:
        """Save what has been written since the copy was made, in the lanes of the mask."""
        copy, places = self.of(self), set(self.written)
        if self.turn:
            copy._rotate(self.vectors.apply(operator.sub, 0, self.turn.read()))
            seats = (range(array.start, array.start + self.seats) for array in self._arrays())
            places.update(*(words for words in seats if not self.written.keys().isdisjoint(words)))
        for place in sorted(places):
            original.words[place].write(mask, lambda _old, word=copy.words[place]: word.get())  # type: ignore[misc]
