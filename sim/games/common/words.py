"""Wrappers that make a word of the vocabulary give the same result in plain Python as in compiled code."""

from collections.abc import Callable
from functools import update_wrapper, wraps
from typing import Any, TypeVar

import numpy as np
from numba.extending import overload

from ...core.player import engine_behind
from ...kernel.bits import signed
from ...kernel.jit import PART_OPTIONS

F = TypeVar("F", bound=Callable[..., Any])


def _compiled_as(word: F, in_python: Callable[..., Any]) -> F:
    both: Any = wraps(word)(in_python)
    overload(both, strict=False, jit_options=PART_OPTIONS)(lambda *_args, **_named: word)
    return both


def wrapping(word: F) -> F:
    """Wrap a kernel function whose result can reach the 64th bit, which compiled code takes for the sign."""

    def in_python(*given: Any, **named: Any) -> Any:
        result = word(*[int(one) if isinstance(one, np.integer) else one for one in given], **named)
        return signed(result) if type(result) is int else result

    return _compiled_as(word, in_python)


def by_engine(word: F) -> F:
    """Wrap a kernel function that only compiled code can run, so that Python asks the view's `Engine`."""

    def in_python(view: Any, *given: Any, **named: Any) -> Any:
        return getattr(engine_behind(view, word.__name__), word.__name__)(view, *given, **named)

    return _compiled_as(word, in_python)


class InBatches:
    """A player that is marked with `in_batches`."""

    def __init__(self, player: Callable[..., Any]) -> None:
        update_wrapper(self, player, updated=())
        self.player = player

    def __call__(self, *given: Any, **named: Any) -> Any:
        return self.player(*given, **named)
