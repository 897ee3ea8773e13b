"""The least and the most that a number can be: as a game declares it, and then by interval arithmetic."""

import operator
from collections.abc import Iterator
from itertools import product
from typing import Any, TypeAlias

import numba as nb
import numpy as np

from ..verbs import constant_for

Limits: TypeAlias = tuple[int, int]

ANY: Limits = -(1 << 63), (1 << 63) - 1
SIGNED: Limits = -(1 << 31), (1 << 31) - 1
UNSIGNED: Limits = 0, (1 << 32) - 1


def word_limits(state: np.dtype, default_rules: bool = False) -> dict[int, tuple[str, Limits]]:
    """Return each word of a state that is in its game's `LIMITS`, by its place, with its field's name.

    Under `default_rules`, each option's limits are its one value.
    """
    declared, options = (constant_for(name, nb.from_dtype(state)) or {} for name in ("LIMITS", "OPTIONS"))
    by_name = {name: limits for names, limits in declared.items() for name in names.split()}
    if "rules" in by_name:  # no check tries every value of an option
        codes = [one.code(value) for one in options for value in one.choices or (one.low, one.high)]
        by_name["rules"] = min(*codes, *by_name["rules"]), max(*codes, *by_name["rules"])

    def words(kind: Any, start: int) -> Iterator[tuple[int, tuple[str, Limits]]]:
        for name, (inner, offset) in kind.fields.items():
            if name == "rules" and default_rules:
                for one in options:
                    place, code = start + offset + inner.fields[one.name][1], one.code(one.default)
                    yield place // 8, (name, (code, code))
            elif name in by_name:
                places = range(start + offset, start + offset + inner.itemsize, 8)
                yield from ((place // 8, (name, by_name[name])) for place in places)
            elif name == "seen":
                yield from words(inner, start + offset)

    return dict(words(state, 0))


def limits_by_word(state: np.dtype, default_rules: bool) -> dict[int, Limits]:
    return {place: limits for place, (_, limits) in word_limits(state, default_rules).items()}


def lies_in(inner: Limits, outer: Limits) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def is_narrow(limits: Limits) -> bool:
    """Say whether the lowest 32 bits tell such a number."""
    return lies_in(limits, SIGNED) or lies_in(limits, UNSIGNED)


def hull(a: Limits, b: Limits) -> Limits:
    return min(a[0], b[0]), max(a[1], b[1])


def _bitwise(operation: Any, a: Limits, b: Limits) -> Limits:
    if operation is operator.and_ and (masks := [high for low, high in (a, b) if low >= 0]):
        return 0, min(masks)
    low, high = hull(a, b)
    power = 1 << max(~low, high).bit_length()
    return -power * (low < 0), power - 1


def limits_of(operation: Any, a: Limits, b: Limits) -> Limits:
    """Return the limits of a binary operator's result. One that may wrap round can be anything."""
    if operation in (operator.and_, operator.or_, operator.xor):
        return _bitwise(operation, a, b)
    if operation is operator.floordiv:
        b = max(b[0], 1), max(b[1], 1)
    elif operation in (operator.lshift, operator.rshift):
        b = min(max(b[0], 0), 63), min(max(b[1], 0), 63)
    corners = [operation(*pair) for pair in product(a, b)]
    return found if lies_in(found := (min(corners), max(corners)), ANY) else ANY
