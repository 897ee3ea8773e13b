"""Messages for mistakes in a user's player, whether it is compiled or runs as plain Python."""

import re
from collections.abc import Mapping
from textwrap import shorten
from traceback import walk_tb
from types import CodeType, FrameType, ModuleType

import numpy as np

from ..errors import InputError, PlayerError, quoted
from .compiler import MAX_CHARACTERS, line_of_complaint, missing_field, translated
from .names import undefined, unknown_field
from .places import is_users, last_frame, place_in


class NotCompilable(PlayerError):
    """A player may be good Python, but compiled code cannot express it."""


def compile_error(error: Exception, code: CodeType, lines: Mapping[int, str], view: np.dtype) -> PlayerError:
    """Turn numba's error into a mistake at one of a function's `lines`, or else into `NotCompilable`."""
    kind: type[PlayerError] = NotCompilable
    if name := missing_field(error):
        kind, problem = PlayerError, unknown_field(name, view, f"rules.{name}" in "".join(lines.values()))
    elif found := re.search(r"module 'module' has no attribute '(\w+)'", str(error)):
        name, problem = found[1], f"compiled code cannot use '{found[1]}'."
    else:
        problem = translated(error)
    line = line_of_complaint(error, code, name)
    return kind(f"{place_in(code, line, lines.get(line, ''))}: {problem}")


def _known_problem(
    error: BaseException,
    frame: FrameType,
    vocabulary: ModuleType,
    view: np.dtype,
    records: Mapping[type, bool],
) -> str:
    if isinstance(error, InputError):
        return str(error)
    if type(error) is NameError and error.name:
        return undefined(error.name, [*frame.f_locals, *frame.f_globals], vocabulary)
    if isinstance(error, AttributeError):
        if type(error.obj) in records and error.name not in (view.names or ()):
            return unknown_field(str(error.name), view, records[type(error.obj)])
        if "'View' object" in str(error):
            return "a player can only read the view."
    return ""


def python_error(
    error: BaseException, vocabulary: ModuleType, view: np.dtype, records: Mapping[type, bool]
) -> tuple[str, str]:
    """Return the user's last line on the way to a plain Python player's error, and what the player did.

    `records` holds the classes whose attributes are the view's fields (False) or its rules' options (True).
    """
    # A line of a compiled library, such as numpy's, comes with a relative path and no source.
    own = last_frame(error, lambda file: is_users(file) and not file.endswith(".pyx"))
    frame, line = own or list(walk_tb(error.__traceback__))[-1]
    place = place_in(frame.f_code, line) if own else ""
    if problem := _known_problem(error, frame, vocabulary, view, records):
        return "", f"stopped{place and f' at {place}'}: {problem.removesuffix('.')}"
    words = shorten(str(error), MAX_CHARACTERS, placeholder=" …")
    return place, f"raised {type(error).__name__}{words and f' ({words})'}"


def load_error(error: BaseException, file: str) -> PlayerError:
    """Word what was raised while a player's file ran, at the last of that file's lines."""
    if isinstance(error, SyntaxError):
        line = f", line {error.lineno} (`{error.text.strip()}`)" if error.text else ""
        return PlayerError(f"{error.filename or file}{line}: {error.msg}.")
    found = last_frame(error, file.__eq__)
    problem = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return PlayerError(f"{place_in(found[0].f_code, found[1]) if found else file}: {problem}")


def not_a_move(answer: object) -> str:
    """Word what a player did whose answer is no move at all."""
    if answer is None:
        return "ended without returning a move"
    return f"returned {quoted(answer)}, which is not a move"
