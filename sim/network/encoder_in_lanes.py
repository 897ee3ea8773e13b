"""A game's encoder in lanes, as an LLVM function that fills a `LISTING`."""

import operator
from math import prod
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

from ..kernel.bits import I64
from ..kernel.interface import forget_match
from ..kernel.lanes.forms import FORMS
from ..kernel.lanes.limits import Limits, limits_by_word
from ..kernel.lanes.memory import Change, Stored
from ..kernel.lanes.translator import call
from ..kernel.lanes.transposing import take_in
from ..kernel.lanes.vectors import POINTER, Mask, Value, Vectors
from ..kernel.state import LINE, record
from .features import add, has_rows, offer
from .inference import encode_with_rules
from .layout import MAX_ROWS
from .listing import LISTING
from .vectors import I16

COUNTERS = record({"next_row": 1, "stage": 1})
FIRST = I64(0)


class _Counters(Stored):
    """Words that a loop may write to."""

    def write(self, mask: Mask, change: Change) -> None:
        old = self.read()
        self.put(self.vectors.select(mask, change(old), old))


class _Lister:
    """What the encoder is given as its `features`. It writes the inputs of all the lanes to a listing."""

    def __init__(self, vectors: Vectors, listing: Any, rows: int) -> None:
        self.vectors, self.builder, self.listing, self.rows = vectors, vectors.builder, listing, rows
        self.field = _Counters.on_stack(vectors, COUNTERS, dict.fromkeys(range(2), (0, MAX_ROWS))).field
        self.field("next_row").put(0)
        self.field("stage").put(0)
        self._run, self._size, self._lanes = (
            cgutils.alloca_once_value(self.builder, I64(0)) for _ in range(3)
        )
        self.store("ends", FIRST, I64(0))

    def place(self, name: str, item: Any = FIRST) -> Any:
        """Return a pointer to a field of the listing, or to an item of its first dimension."""
        kind, start = LISTING.fields[name][:2]  # type: ignore[index]
        step = I64(kind.itemsize // (kind.shape or (1,))[0])
        offset = self.builder.add(I64(start), self.builder.mul(item, step))
        return self.builder.gep(self.listing, [offset], source_etype=ir.IntType(8))

    def store(self, name: str, item: Any, value: Any) -> None:
        self.builder.store(value, self.place(name, item), align=2)

    def _note_run(self, mask: Mask, is_option: bool) -> Any:
        """Go on with the last run, or begin another if need be. Return its number."""
        builder, lanes = self.builder, self.vectors.bits(self.vectors.within(self.vectors.cared_for, mask))
        following = builder.add(run := builder.load(self._run), I64(1))
        self.store("is_option", following, I64(int(is_option)))
        is_same = builder.icmp_unsigned("==", lanes, builder.load(self._lanes))
        run = following if is_option else builder.select(is_same, run, following)
        builder.store(run, self._run)
        builder.store(lanes, self._lanes)
        self.store("lanes", run, lanes)
        self.store("ends", run, builder.load(self._size))
        return run

    def add(self, mask: Mask, *facts: tuple[Value, int]) -> None:
        builder, vectors, next_row = self.builder, self.vectors, self.field("next_row")
        row = vectors.low(vectors.apply(operator.add, next_row.read(), vectors.flat_place(facts)))
        size, rows = builder.load(self._size), prod(cases for _, cases in facts)
        self.store("inputs", size, builder.trunc(row, ir.VectorType(I16, vectors.width)))
        builder.store(builder.add(size, I64(1)), self._size)
        self._note_run(mask, is_option=False)
        next_row.write(mask, lambda old: vectors.apply(operator.add, old, rows))

    def offer(self, mask: Mask, move: Value, _usual: Value, first_row: int) -> None:
        self.store("offered", self._note_run(mask, is_option=True), self.vectors.number(move))
        self.field("next_row").write(mask, lambda _old: first_row)

    def end(self) -> None:
        self.store("runs", FIRST, self.builder.load(self._run))
        self.store("stages", FIRST, self.field("stage").read())


FORMS[add] = lambda _vectors, mask, features, *facts: features.add(mask, *facts)
FORMS[offer] = lambda _vectors, mask, features, *arguments: features.offer(mask, *arguments)
FORMS[has_rows] = lambda _vectors, _mask, features, end: features.rows >= end


def _limits(vectors: Vectors, state: np.dtype, default_rules: bool) -> dict[int, Limits]:
    """Return the limits of a `view_to_play`. Forgetting the match may change even a rule."""
    limits = limits_by_word(state, default_rules)
    call(vectors, True, forget_match, forgotten := Stored.on_stack(vectors, state["seen"], limits))
    return {word: own for word, own in limits.items() if word not in forgotten.written}


def listing_module(state: np.dtype, rows: int, width: int, default_rules: bool) -> ir.Module:
    """Write a module whose `entry` takes a listing with its views and moves, and a bit for each lane."""
    function = ir.Function(ir.Module(), ir.FunctionType(I64, [POINTER, I64]), "entry")
    function.attributes.alignstack = LINE
    start, arrival, body = (function.append_basic_block() for _ in range(3))
    ir.IRBuilder(start).branch(arrival)
    builder, (listing, lanes) = ir.IRBuilder(body), function.args
    listing.add_attribute("noalias")
    vectors = Vectors(builder, width)
    limits = _limits(vectors, state, default_rules)
    view, features = Stored.on_stack(vectors, state["seen"], limits), _Lister(vectors, listing, rows)
    moves = builder.load(features.place("moves"), typ=vectors.numbers, align=8)
    with vectors.caring_only_for(vectors.mask_of(lanes)):
        call(vectors, True, encode_with_rules, view, moves, 0, features)
    features.end()
    builder.ret(I64(0))
    builder.position_at_end(arrival)  # only now is it known which words are needed
    take_in(view, features.place("views"))
    builder.branch(body)
    return builder.module
