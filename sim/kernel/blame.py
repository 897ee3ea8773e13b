"""Errors in an outside game, cut down to the line of its own that is at fault."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import extract_tb

from numba.core.errors import NumbaError, UnsupportedBytecodeError

from ..errors import InputError
from ..text.shell import readable
from .cache import OUTSIDE

PLACE = re.compile(r'File "(.+?)", line (\d+)')
START = re.compile(r"Failed in \w+ mode pipeline.*\n")
COLOUR = re.compile(r"\x1b\[\d*m")
HINT = "Compiled code has only numbers, tuples, arrays and the functions that are marked @kernel."


def missing_file(error: Exception, package: str) -> str:
    """The package's own file that an import did not find, if that is what went wrong."""
    pattern = rf"No module named '{package}\.(\w+)'|cannot import name '(\w+)' from '{package}'"
    wanted = isinstance(error, ImportError) and re.match(pattern, str(error))
    return f"{wanted[1] or wanted[2]}.py" if wanted else ""


def in_own_words(error: Exception, folder: Path) -> InputError:
    """An exception of Python's, at the last line in the folder that ran."""
    places = [(frame.filename, frame.lineno) for frame in extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    own = [f"{readable(file)}, line {line}: " for file, line in places if Path(file).is_relative_to(folder)]
    cause = str(error.msg if isinstance(error, SyntaxError | ImportError) else error).rstrip(".")
    return InputError(f"{''.join(own[-1:])}{type(error).__name__}: {cause}.")


@contextmanager
def blaming(game: str) -> Iterator[None]:
    """For what numba cannot compile."""
    try:
        yield
    except (NumbaError, UnsupportedBytecodeError) as error:
        if game not in OUTSIDE:
            raise
        text, folder = COLOUR.sub("", str(error)), OUTSIDE[game].folder
        own = (place for place in PLACE.finditer(text) if Path(place[1]).resolve().is_relative_to(folder))
        place = next(own, None)
        cause = START.split(text[: place.start()] if place else text)[-1].strip().partition("\n")[0]
        where = f"{place[1]}, line {place[2]}" if place else f"The game in {folder}"
        raise InputError(f"{where} cannot be compiled: {cause.rstrip('.:')}. {HINT}") from error
