"""Finding the user's own line on the way to an error."""

import dis
import inspect
import linecache
import os
import sys
import sysconfig
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any

PACKAGE = f"{Path(__file__).parent.parent}{os.sep}"


@cache
def _homes() -> tuple[str, ...]:
    return sysconfig.get_path("stdlib"), PACKAGE, "<frozen"


def is_users(file: str) -> bool:
    """Say whether a file of code is neither this package's nor an installed library's."""
    return not (file.startswith(_homes()) or "site-packages" in file or "dist-packages" in file)


def place_in(code: CodeType, line: int, text: str = "") -> str:
    """Name a line of code, as in "my.py, line 3 (`return 0`)"."""
    in_cell = "ipykernel" in code.co_filename or code.co_filename.startswith("<")
    text = text or linecache.getline(code.co_filename, line).strip()
    file = f"{code.co_name}()" if in_cell else code.co_filename
    return f"{file}, line {line}" + (f" (`{text}`)" if text else "")


def line_of_name(code: CodeType, name: str) -> int | None:
    """Return the first line that uses a name."""
    steps = (step for step in dis.get_instructions(code) if step.argval == name)
    return next((step.positions.lineno for step in steps if step.positions), None)


def last_frame(error: BaseException, is_own: Callable[[str], bool]) -> tuple[FrameType, int] | None:
    """Return the last frame of a traceback whose file passes the test, and its line."""
    frames = [at for at in walk_tb(error.__traceback__) if is_own(at[0].f_code.co_filename)]
    return frames[-1] if frames else None


def code_of(player: Any) -> CodeType | None:
    """Return the code that a function, a partial, an object or a class's object runs when it is called."""
    player = inspect.unwrap(getattr(player, "func", player))
    return getattr(player if inspect.isroutine(player) else player.__call__, "__code__", None)


def place_of_return(ask: Callable[[], Any], answer: Any, player: Any) -> str:
    """Ask a player again, and name the line that returns the same answer."""
    code, lines, before = code_of(player), [], sys.getprofile()

    def watch(frame: FrameType, event: str, _value: Any) -> None:
        if event == "return" and frame.f_code is code:
            lines.append(frame.f_lineno)

    sys.setprofile(watch)
    try:
        with suppress(Exception):
            if repr(ask()) == repr(answer) and code:
                return place_in(code, lines[-1])
    finally:
        sys.setprofile(before)
    return ""
