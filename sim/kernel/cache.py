"""Compiled code on disk, under a hash of every source file that it could have come from.

numba's own cache looks only at a function's own file, so after an edit to a callee it returns old results.
"""

import hashlib
import os
import pickle
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba as nb
import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.serialize import dumps

from ..progress import watcher
from ..text.atomic import write_atomically

PACKAGE = Path(__file__).parent.parent


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def sources(game: str) -> list[Path]:
    """Every file of the package at any depth, but for the other games' folders."""
    others = {path.parent for path in PACKAGE.glob("games/*/rules.py") if path.parent.name != game}
    found = (path for path in PACKAGE.rglob("*") if "__pycache__" not in path.parts and path.is_file())
    return sorted(path for path in found if others.isdisjoint(path.parents))


@cache
def source_hash(game: str) -> str:
    return digest(b"\0".join(path.read_bytes() for path in sources(game)))


def cache_folder() -> Path:
    return Path(os.environ.get("TEFUDA_CACHE") or platformdirs.user_cache_dir("tefuda"))


class CachedCode(NullCache):
    """One compiled function in one file. A file that cannot be read or written only costs a compile."""

    def __init__(self, function: Any, game: str, types: tuple[Any, ...], salt: str = "") -> None:
        machine = cpu_target.target_context.codegen().magic_tuple()
        settings = (nb.config.BOUNDSCHECK, repr(nb.config.OPT), nb.__version__, sys.version)
        identity = (function.__module__, function.__qualname__, [str(kind) for kind in types], salt)
        key = digest(repr((source_hash(game), game, identity, machine, settings)).encode())
        self.game = game
        self.name = f"{function.__name__.strip('<>')}_{key}"
        self.path = cache_folder() / f"{game}-{source_hash(game)}" / self.name

    def load_overload(self, _signature: Any, context: Any) -> CompileResult | None:
        with suppress(OSError):
            check, _, code = self.path.read_bytes().partition(b"\n")
            if check == digest(code).encode():
                return CompileResult._rebuild(context, *pickle.loads(code))
        watcher().compiling(self.game)
        return None

    def save_overload(self, _signature: Any, result: CompileResult) -> None:
        if result.library.has_dynamic_globals:  # holds addresses of this process
            return
        code = dumps(result._reduce())
        with suppress(OSError):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, digest(code).encode() + b"\n" + code)
