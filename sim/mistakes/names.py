"""Messages for a name that does not exist, with the nearest one that does."""

from collections.abc import Iterable
from difflib import get_close_matches
from types import ModuleType

import numpy as np

from ..errors import unknown


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """Return a sentence, after a space, with the nearest known name; or "" if none is near."""
    return "".join(f" Did you mean '{word}'?" for word in get_close_matches(name, set(known) - {name}, n=1))


def undefined(name: str, known: Iterable[str], vocabulary: ModuleType | None = None) -> str:
    """Word an undefined name, which may be a word of the vocabulary that was not imported."""
    words = vocabulary.__all__ if vocabulary else ()
    if vocabulary and name in words:
        return f"'{name}' is not imported. Add: from {vocabulary.__name__} import {name}"
    return f"'{name}' is not defined.{did_you_mean(name, [*known, *words])}"


def unknown_field(name: str, view: np.dtype, is_option: bool) -> str:
    """Word a field that a view does not have, or an option that its rules do not."""
    if is_option:
        return str(unknown("option", name, view["rules"].names or ()))
    return str(unknown("field", name, [known for known in view.names or () if not known.startswith("_")]))
