"""Loading a user's player from a live function, or from a file as it is on disk now."""

import inspect
import linecache
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any

from ..core.game import Game
from ..core.player import Lineup, Player
from ..errors import PlayerError, unknown
from ..games.common.words import InBatches
from ..kernel.cache import read_cached, write_cached
from ..kernel.hosting import ask_python
from ..mistakes.places import code_of, place_in
from ..mistakes.players import NotCompilable, load_error
from ..text.files import MAX_CODE, read_text
from ..text.shell import readable
from .capture import capture
from .compiler import CompiledStrategy, UserStrategy, build
from .fingerprint import fingerprint
from .plain import PlainStrategy
from .signature import CLASS_USAGE, USAGE, fits, further_defaults, remembers, settings_for
from .starter import vocabulary_of

MODULE = "__player__"  # the name that a player's file runs under


def _compiled(game: Game, function: Any, name: str, about: str, file: str, is_tip: bool) -> CompiledStrategy:
    strategy = build(game, capture(function, vocabulary_of(game)), name, about, file, is_tip)
    refusal = f"plain_{strategy.salt}"  # cached, because even a failed compile takes a second
    if why := read_cached(game.name, refusal):
        raise NotCompilable(why.decode())
    try:
        Lineup([Player.of(game, strategy)])
    except NotCompilable as error:
        write_cached(game.name, refusal, str(error).encode())
        raise
    return strategy


def _name_of(function: Any) -> str:
    inner = getattr(function, "func", function)
    return getattr(inner, "__name__", type(inner).__name__)


def from_function(game: Game, function: Any, is_tip: bool, name: str = "", file: str = "") -> UserStrategy:
    """Return a function's strategy: compiled if it can be, and otherwise in plain Python."""
    takes_batches, why = isinstance(function, InBatches), ""
    function = function.player if takes_batches else function
    name, about = name or _name_of(function), " ".join((inspect.getdoc(function) or "").split())
    code = code_of(function) if callable(function) else None
    where = place_in(code, code.co_firstlineno) if code else name
    if not fits(function):
        raise PlayerError(f"{where}: {CLASS_USAGE if inspect.isclass(function) else USAGE}")
    if takes_batches and remembers(function):
        raise PlayerError(
            f"{where}: a batch holds positions of many deals, so its player can have no memory."
        )
    if remembers(function):
        why = f"{where}: compiled code has no memory."
    elif not takes_batches:
        try:
            return _compiled(game, function, name, about, file, is_tip)
        except NotCompilable as error:
            why = str(error)
    return PlainStrategy(
        name,
        about,
        ask_python,
        settings_for(further_defaults(function)),
        salt=fingerprint((function, is_tip, takes_batches)),
        game=game,
        file=file,
        is_tip=is_tip,
        function=function,
        why=why,
    )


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
    text, names = read_text(path, MAX_CODE), vars(module := ModuleType(MODULE))
    names["__file__"], sys.modules[MODULE] = str(path), module  # a dataclass looks its module up
    shown = readable(path)
    linecache.cache[shown] = (len(text), None, text.splitlines(keepends=True), shown)
    try:
        # What the file prints must not get into a command's JSON.
        with _importing_from(path.resolve().parent), redirect_stdout(sys.stderr):
            exec(compile(text, shown, "exec", dont_inherit=True), names)
    except (Exception, SystemExit) as error:
        raise load_error(error, shown) from None
    finally:
        sys.modules.pop(MODULE, None)
    return names


def from_file(game: Game, path: Path, function: str, is_tip: bool) -> UserStrategy:
    names = _run_file(path)
    if function not in names:
        homes = {name: getattr(value, "player", value) for name, value in names.items() if callable(value)}
        own = [name for name, value in homes.items() if getattr(value, "__module__", "") == MODULE]
        raise unknown("function", function, own, f"in {path}")
    return from_function(game, names[function], is_tip, function, str(path.resolve()))
