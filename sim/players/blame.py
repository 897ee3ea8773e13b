"""Finding the user's own line in plain Python, and saying what went wrong there."""

import inspect
import sys
from collections.abc import Callable
from contextlib import suppress
from textwrap import shorten
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any

from ..core.game import Game
from ..errors import InputError
from ..kernel.blame import is_users, last_frame, place_in
from ..kernel.complaints import MAX_WORDS
from .diagnostics import undefined, unknown_field
from .starter import vocabulary_of
from .views import Views, engine_of


def _problem(error: BaseException, frame: FrameType, game: Game) -> str:
    if isinstance(error, InputError):
        return str(error)
    if type(error) is NameError and error.name:
        return undefined(error.name, [*frame.f_locals, *frame.f_globals], vocabulary_of(game))
    if isinstance(error, AttributeError):
        view, kind = game.state["seen"], engine_of(game).View
        rules = type(kind([0] * view.itemsize).rules)
        if isinstance(error.obj, kind | Views | rules) and error.name not in game.view_fields:
            return unknown_field(str(error.name), view, isinstance(error.obj, rules))
        if "'View' object" in str(error):
            return "a player can only read the view."
    return ""


def blame(error: BaseException, game: Game) -> tuple[str, str]:
    """The user's last line on the way to an error, and what the player did."""
    # A line of a compiled library, such as numpy's, comes with a relative path and no source.
    own = last_frame(error, lambda file: is_users(file) and not file.endswith(".pyx"))
    frame, line = own or list(walk_tb(error.__traceback__))[-1]
    place = place_in(frame.f_code, line) if own else ""
    if problem := _problem(error, frame, game):
        return "", f"stopped{place and f' at {place}'}: {problem.removesuffix('.')}"
    words = shorten(str(error), MAX_WORDS, placeholder=" …")
    return place, f"raised {type(error).__name__}{words and f' ({words})'}"


def code_of(player: Any) -> CodeType | None:
    """The code that a function, a partial, an object or a class's object runs when it is called."""
    player = inspect.unwrap(getattr(player, "func", player))
    return getattr(player if inspect.isroutine(player) else player.__call__, "__code__", None)


def line_of_return(ask: Callable[[], Any], answer: Any, player: Any) -> str:
    """Ask again, and see where that answer comes from."""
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
