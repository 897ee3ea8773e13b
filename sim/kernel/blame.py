"""Finding the user's own line on the way to an error, in a player or in an outside game."""

import dis
import linecache
import os
import sysconfig
from collections.abc import Callable
from traceback import walk_tb
from types import CodeType, FrameType

from .cache import PACKAGE


def is_users(file: str) -> bool:
    """Whether a file of code is neither this package's nor an installed library's."""
    homes = (sysconfig.get_path("stdlib"), f"{PACKAGE}{os.sep}", "<frozen")
    return not (file.startswith(homes) or "site-packages" in file or "dist-packages" in file)


def place_in(code: CodeType, line: int, text: str = "") -> str:
    """Such as "my.py, line 3 (`return 0`)"."""
    in_cell = "ipykernel" in code.co_filename or code.co_filename.startswith("<")
    text = text or linecache.getline(code.co_filename, line).strip()
    return f"{f'{code.co_name}()' if in_cell else code.co_filename}, line {line}" + (
        f" (`{text}`)" if text else ""
    )


def line_of_name(code: CodeType, name: str) -> int | None:
    """The first line that uses it."""
    steps = (step for step in dis.get_instructions(code) if step.argval == name)
    return next((step.positions.lineno for step in steps if step.positions), None)


def last_frame(error: BaseException, is_own: Callable[[str], bool]) -> tuple[FrameType, int] | None:
    """With its line: the last that ran in one of these files."""
    frames = [at for at in walk_tb(error.__traceback__) if is_own(at[0].f_code.co_filename)]
    return frames[-1] if frames else None
