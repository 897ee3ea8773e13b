"""Record types that are declared as annotated classes, so that mypy knows their fields.

Such a class is never instantiated. The values are numpy records, and their dtype is derived from the class.
"""

from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

import numpy.typing as npt

from ..text.values import Setting, Value

Ints: TypeAlias = npt.NDArray[Any]
Fields: TypeAlias = dict[str, tuple[Any, str]]  # by name: a count of int64s or a dtype, and the meaning


class _Field(NamedTuple):
    kind: Any
    about: str


def field(about: str, kind: Any = 1) -> Any:
    """Declare a field with this meaning. Its `kind` is a count of int64s, or a dtype."""
    return _Field(kind, about)


def option(default: Value, about: str, low: int = 0, high: int = 0, choices: tuple[Any, ...] = ()) -> Any:
    """Declare a rule option, with the arguments of a `Setting`. Compiled code sees a word as its index."""
    return Setting("", default, about, low, high, choices)


def _declared(record_class: type, kind: type) -> dict[str, Any]:
    members = (pair for base in reversed(record_class.__mro__) for pair in vars(base).items())
    return {name: value for name, value in members if isinstance(value, kind)}


def fields_of(record_class: type) -> Fields:
    """Return the fields that a class declares, after those of its bases."""
    return _declared(record_class, _Field)


def options_of(record_class: type) -> tuple[Setting, ...]:
    """Return the rule options that a class declares."""
    return tuple(replace(setting, name=name) for name, setting in _declared(record_class, Setting).items())
