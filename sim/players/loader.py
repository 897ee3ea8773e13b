"""Users' players from a live function, or from a file as it is on disk at this moment."""

import inspect
import linecache
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import invalidate_caches
from pathlib import Path
from traceback import walk_tb
from types import FunctionType
from typing import Any

from ..core.game import Game
from ..errors import InputError, PlayerError, unknown
from ..text.files import MAX_CODE, read_text
from ..text.shell import readable
from .capture import capture
from .compiler import UserStrategy, build
from .program import place_in
from .starter import vocabulary_of


def from_function(game: Game, function: Any, is_tip: bool, name: str = "", file: str = "") -> UserStrategy:
    program = capture(function, vocabulary_of(game))
    about = " ".join((inspect.getdoc(function) or "").split())
    return build(game, program, name or function.__name__, about, file, is_tip)


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Let a file import its neighbours, and then forget them, so that edits to them count next time too."""
    known, writing = set(sys.modules), sys.dont_write_bytecode
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True
    invalidate_caches()
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = writing
        for name in set(sys.modules) - known:
            top = name.partition(".")[0]
            if top not in known and ((folder / f"{top}.py").exists() or (folder / top).is_dir()):
                del sys.modules[name]
        linecache.checkcache()


def _run_file(path: Path) -> dict[str, Any]:
    text, names = read_text(path, MAX_CODE), {"__name__": "player", "__file__": str(path)}
    shown = readable(path)
    linecache.cache[shown] = (len(text), None, text.splitlines(keepends=True), shown)
    try:
        # What the file prints must not get into a command's JSON.
        with _importing_from(path.resolve().parent), redirect_stdout(sys.stderr):
            exec(compile(text, shown, "exec", dont_inherit=True), names)
    except SyntaxError as error:
        line = f", line {error.lineno} (`{error.text.strip()}`)" if error.text else ""
        raise PlayerError(f"{error.filename or path}{line}: {error.msg}.") from None
    except (Exception, SystemExit) as error:
        frames = [(frame.f_code, line) for frame, line in walk_tb(error.__traceback__)]
        places = [place_in(code, line) for code, line in frames if code.co_filename == shown]
        problem = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise PlayerError(f"{places[-1] if places else path}: {problem}") from None
    return names


def from_file(game: Game, path: Path, function: str, is_tip: bool) -> UserStrategy:
    names = _run_file(path)
    if function not in names:
        own = [name for name, value in names.items() if isinstance(value, FunctionType)]
        raise unknown(
            "function", function, [name for name in own if names[name].__globals__ is names], f"in {path}"
        )
    return from_function(game, names[function], is_tip, function, str(path.resolve()))
