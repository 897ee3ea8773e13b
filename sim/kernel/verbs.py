"""How a call of a verb finds its game: when compiling, by the record type of its first argument.

The verbs themselves are declared in `interface.py`.
"""

from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar

import numba as nb
import numpy as np
from numba.extending import overload

from .jit import PART_OPTIONS

F = TypeVar("F", bound=Callable[..., Any])

_MODULES: dict[Any, tuple[ModuleType, ...]] = {}
VERBS: dict[Any, bool] = {}  # whether each is required


def register(state: np.dtype, *modules: ModuleType) -> None:
    """Say which modules hold the verbs for a state and for its view. No two games may share either type."""
    kinds = [nb.from_dtype(kind) for kind in (state, state["seen"])]
    for kind in kinds:
        # The same game may come twice: an import that was interrupted is run again.
        if (owner := _MODULES.get(kind, modules)[0].__name__) != modules[0].__name__:
            raise TypeError(
                f"{modules[0].__name__} has the record type of {owner}, and would play by its rules. "
                "Give it its own, with view_type(__name__, ...)."
            )
    _MODULES.update(dict.fromkeys(kinds, modules))


def state_for(view: Any) -> Any:
    """Return the numba type of the state that has this type of view."""
    return next(kind for kind in _MODULES if "seen" in kind.fields and kind.typeof("seen") == view)


def given_for(default: Any, subject: Any) -> Any:
    """Return a verb's function in the game that has this numba type of state or view."""
    given = (getattr(module, default.__name__, default) for module in _MODULES[subject])
    return next((function for function in given if function is not default), default)


def _declare(default: F, is_required: bool) -> F:
    VERBS[default] = is_required
    overload(default, strict=False, jit_options=PART_OPTIONS)(
        lambda subject, *_rest: given_for(default, subject)
    )
    return default


def required(declaration: F) -> F:
    """Declare a verb that its file must define."""
    return _declare(declaration, True)


def optional(default: F) -> F:
    """Declare a verb whose body serves the games that do not give their own."""
    return _declare(default, False)
