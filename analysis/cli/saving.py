"""How commands write files. The rule for what they may replace is in `analysis.outputs`."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import NoReturn, TypeVar

from sim import InputError

from ..outputs import Kind, Output
from .options import AT_END

T = TypeVar("T")


def output_for(path: Path, kind: Kind, force: bool, as_json: bool = False) -> Output:
    """If the file is standard output, it gets that to itself: the command's words go to standard error."""
    output = Output(path, kind, force)
    if output.takes_stdout:
        if as_json:
            raise InputError(f"--json needs standard output to itself. Name a file instead of {path}.")
        AT_END.enter_context(redirect_stdout(sys.stderr))
    return output


def _fail(error: Exception) -> NoReturn:
    raise error


def try_saving(save: Callable[[], T]) -> T | None:
    """If saving fails, the command goes on to print its result, and fails at the end."""
    try:
        return save()
    except BrokenPipeError:
        raise
    except (OSError, InputError) as error:
        AT_END.callback(_fail, error)
        return None
