"""Messages for mistakes in a user's game, each at the line of its own that is at fault."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from numba.core.errors import NumbaError
from numba.core.types import Record

from ..errors import InputError
from ..text.shell import readable
from .compiler import line_of_complaint, missing_field, translated
from .names import did_you_mean, undefined
from .places import PACKAGE, last_frame, place_in


class GameFiles(Protocol):
    """One version of a user's game."""

    @property
    def folder(self) -> Path: ...


# numba buries a function's error under its callers', and does not try it again. So the first error is kept.
_FIRST_ERRORS: dict[GameFiles, str] = {}


def missing_file(error: Exception, package: str) -> str:
    """Return the package's own file that an import did not find, if that is what went wrong."""
    pattern = rf"No module named '{package}\.(\w+)'|cannot import name '(\w+)' from '{package}'"
    wanted = isinstance(error, ImportError) and re.match(pattern, str(error))
    return f"{wanted[1] or wanted[2]}.py" if wanted else ""


def _is_within(file: str, folder: Path) -> bool:
    return Path(file).is_relative_to(folder) and not file.startswith(PACKAGE)


def _own_place(error: Exception, folder: Path) -> str:
    if isinstance(error, SyntaxError) and error.text:
        return f"{error.filename}, line {error.lineno} (`{error.text.strip()}`)"
    found = last_frame(error, lambda file: _is_within(file, folder))
    return place_in(found[0].f_code, found[1]) if found else ""


def in_own_words(error: Exception, folder: Path) -> InputError:
    """Word a Python exception, at the last line in the game's folder that ran."""
    cause = str(error.msg if isinstance(error, SyntaxError | ImportError) else error).rstrip(".")
    place = _own_place(error, folder) or f"The game in {folder}"
    return InputError(readable(f"{place}: {type(error).__name__}: {cause}."))


def in_any_game(error: Exception, games: Iterable[GameFiles]) -> InputError | None:
    """Word a Python exception, if it came through the code of one of these games."""
    return next((in_own_words(error, one.folder) for one in games if _own_place(error, one.folder)), None)


def _fields_of(types: Iterable[Any]) -> Iterator[str]:
    """Yield the fields of the records among these numba types, and of the records within those."""
    for record in (kind for kind in types if isinstance(kind, Record)):
        yield from record.fields
        yield from _fields_of(kind for _, kind in record.members)


def _problem(error: Exception, function: Any, types: Iterable[Any]) -> tuple[str, str]:
    """Return the name that is at fault, if one is, and what is wrong."""
    if name := missing_field(error):
        return name, f"there is no field '{name}' here.{did_you_mean(name, _fields_of(types))}"
    if found := re.search(r"name '(\w+)' is not defined", str(error)):
        return found[1], undefined(found[1], (*function.__globals__, *function.__code__.co_varnames))
    if found := re.search(r"Untyped global name '(\w+)'", str(error)):
        return found[1], f"compiled code cannot use '{found[1]}'. Mark a helper with @kernel."
    return "", translated(error)


@contextmanager
def recording_errors(function: Any, types: Iterable[Any], games: Iterable[GameFiles]) -> Iterator[None]:
    """Keep the error from compiling a function for these types, if the function is of one of the games."""
    try:
        yield
    except Exception as error:
        code = function.__code__
        for game in games:
            if game not in _FIRST_ERRORS and _is_within(code.co_filename, game.folder):
                name, problem = _problem(error, function, types)
                _FIRST_ERRORS[game] = f"{place_in(code, line_of_complaint(error, code, name))}: {problem}"
        raise


@contextmanager
def reporting_errors(function: Any, types: Iterable[Any], game: GameFiles | None) -> Iterator[None]:
    """If a function fails to compile for a user's game, raise the first error in that game's own code."""
    try:
        with recording_errors(function, types, [game] if game else []):
            yield
    except Exception as error:
        if not game or isinstance(error, InputError):
            raise
        if game in _FIRST_ERRORS:
            raise InputError(readable(_FIRST_ERRORS[game])) from error
        if not isinstance(error, NumbaError | NotImplementedError):
            raise
        raise InputError(
            f"The game in {readable(game.folder)} does not fit the engine. See that each function "
            "takes and returns what sim/kernel/interface.py says, on every path through it."
        ) from error
