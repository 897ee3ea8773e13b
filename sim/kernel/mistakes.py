"""Mistakes in an outside game, each told by the line of its own that is at fault."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from numba.core.errors import NumbaError

from ..errors import InputError
from ..text.shell import readable
from .blame import last_frame, line_of_name, place_in
from .cache import OUTSIDE, Source
from .complaints import line_of_complaint, missing_field, translated

# numba buries a part's error under its callers', and does not try the part again. So the first is kept.
_FIRST: dict[Source, str] = {}


def missing_file(error: Exception, package: str) -> str:
    """The package's own file that an import did not find, if that is what went wrong."""
    pattern = rf"No module named '{package}\.(\w+)'|cannot import name '(\w+)' from '{package}'"
    wanted = isinstance(error, ImportError) and re.match(pattern, str(error))
    return f"{wanted[1] or wanted[2]}.py" if wanted else ""


def _own_place(error: Exception, folder: Path) -> str:
    if isinstance(error, SyntaxError) and error.text:
        return f"{error.filename}, line {error.lineno} (`{error.text.strip()}`)"
    found = last_frame(error, lambda file: Path(file).is_relative_to(folder))
    return place_in(found[0].f_code, found[1]) if found else ""


def in_own_words(error: Exception, folder: Path) -> InputError:
    """An exception of Python's, at the last line in the folder that ran."""
    cause = str(error.msg if isinstance(error, SyntaxError | ImportError) else error).rstrip(".")
    place = _own_place(error, folder) or f"The game in {folder}"
    return InputError(readable(f"{place}: {type(error).__name__}: {cause}."))


def as_mistake(error: Exception) -> InputError | None:
    """The same, for an exception that came through any outside game's code."""
    folders = (source.folder for source in OUTSIDE.values())
    return next((in_own_words(error, folder) for folder in folders if _own_place(error, folder)), None)


def _nearest(name: str, known: Iterable[str]) -> str:
    return "".join(f" Did you mean '{word}'?" for word in get_close_matches(name, list(known), n=1))


def _problem(error: Exception, function: Any, game: str) -> tuple[str, str]:
    """The name that is at fault, if one is; and what is wrong."""
    if name := missing_field(error):
        state = sys.modules[f"sim.games.{game}.rules"].STATE
        fields = (*state.names, *state["seen"].names, *state["seen"]["rules"].names)
        return name, f"there is no field '{name}' here.{_nearest(name, set(fields) - {name})}"
    if found := re.search(r"name '(\w+)' is not defined", str(error)):
        known = (*function.__globals__, *function.__code__.co_varnames)
        return found[1], f"'{found[1]}' is not defined.{_nearest(found[1], known)}"
    if found := re.search(r"Untyped global name '(\w+)'", str(error)):
        return found[1], f"compiled code cannot use '{found[1]}'. Mark a helper with @kernel."
    return "", translated(error)


@contextmanager
def noting(function: Any) -> Iterator[None]:
    """Round the compiling of one function, which may be an outside game's."""
    try:
        yield
    except Exception as error:
        game = str(function.__module__).removeprefix("sim.games.").partition(".")[0]
        if game in OUTSIDE and OUTSIDE[game] not in _FIRST:
            code, (name, problem) = function.__code__, _problem(error, function, game)
            line = (name and line_of_name(code, name)) or line_of_complaint(error, code)
            _FIRST[OUTSIDE[game]] = f"{place_in(code, line or code.co_firstlineno)}: {problem}"
        raise


@contextmanager
def blaming(function: Any, game: str) -> Iterator[None]:
    """Round the compiling of a whole, with all the parts that it calls."""
    try:
        with noting(function):
            yield
    except Exception as error:
        if game not in OUTSIDE or isinstance(error, InputError):
            raise
        if OUTSIDE[game] in _FIRST:
            raise InputError(readable(_FIRST[OUTSIDE[game]])) from error
        if not isinstance(error, NumbaError | NotImplementedError):
            raise
        raise InputError(
            f"The game in {readable(OUTSIDE[game].folder)} does not fit the engine. See that each function "
            "takes and returns what sim/kernel/interface.py says, on every path through it."
        ) from error
