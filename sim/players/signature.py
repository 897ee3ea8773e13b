"""What a user's player takes: a view and the moves, and then its settings and any memory."""

import inspect
import math
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..text.values import Setting

MAX_SETTING = 10**9
MEMORY = "memory"
USAGE = (
    "a player takes (view, moves), then `memory` if it wants one, and then any settings, each with a number, "
    "True or False as its default: def play(view, moves, take_at=50)."
)
CLASS_USAGE = (
    "a class that is a player has __call__(self, view, moves), and a default for each argument of __init__. "
    "Or name an object of it."
)


def is_setting(default: Any) -> bool:
    return isinstance(default, Integral | np.bool_) or (isinstance(default, Real) and math.isfinite(default))


def settings_for(defaults: Mapping[str, Any]) -> tuple[Setting, ...]:
    return tuple(
        Setting(name, np.asarray(default).item(), "", -MAX_SETTING, MAX_SETTING)
        for name, default in defaults.items()
        if is_setting(default)
    )


def further_defaults(player: Any) -> dict[str, Any]:
    """Return the defaults of the parameters after the view and the moves, or of a class's `__init__`."""
    given = list(inspect.signature(player).parameters.values())
    further = given if inspect.isclass(player) else given[2:]
    return {
        one.name: one.default for one in further if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY)
    }


def takes_memory(player: Any) -> bool:
    return not is_setting(further_defaults(player).get(MEMORY, 0))


def remembers(player: Any) -> bool:
    """Say whether a player has a memory. A class does, in the object that each seat gets."""
    return inspect.isclass(player) or takes_memory(player)


def fits(player: Any) -> bool:
    """Say whether something can be called with a view and the moves, as a player is."""
    try:
        if inspect.isclass(player):
            inspect.signature(player).bind()
            call = next(vars(kind)["__call__"] for kind in player.__mro__ if "__call__" in vars(kind))
            inspect.signature(call).bind("self", "view", "moves")
        else:
            inspect.signature(player).bind("view", "moves", **{MEMORY: {}} if takes_memory(player) else {})
    except (StopIteration, TypeError, ValueError):
        return False
    return True
