"""numba's complaints, in a player's words."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from types import ModuleType

import numpy as np

from ..errors import PlayerError, unknown
from ..kernel.complaints import line_of_complaint, missing_field, translated
from .program import Function

NO_GENERATOR_EXPRESSIONS = "compiled code cannot use `... for ... in ...` within a call."


def undefined(name: str, known: Iterable[str], vocabulary: ModuleType) -> str:
    if name in vocabulary.__all__:
        return f"'{name}' is not imported. Add: from {vocabulary.__name__} import {name}"
    nearest = get_close_matches(name, [*known, *vocabulary.__all__], n=1)
    return f"'{name}' is not defined." + (f" Did you mean '{nearest[0]}'?" if nearest else "")


def unknown_field(name: str, view: np.dtype, is_option: bool) -> str:
    fields = [known for known in view.names or () if not known.startswith("_")]
    return str(
        unknown("option", name, view["rules"].names or ()) if is_option else unknown("field", name, fields)
    )


def plain_words(error: Exception, source: Function, view: np.dtype) -> PlayerError:
    """An error of the compiler's, with its line: a mistake, or else what keeps the code from compiling."""
    line = line_of_complaint(error, source.code)
    if name := missing_field(error):
        is_option = "rules." + name in "".join(source.lines.values())
        return source.fault(source.line_of(name) or line, unknown_field(name, view, is_option))
    if missing := re.search(r"module 'module' has no attribute '(\w+)'", str(error)):
        return source.limit(source.line_of(missing[1]) or line, f"compiled code cannot use '{missing[1]}'.")
    return source.limit(line, translated(error))
