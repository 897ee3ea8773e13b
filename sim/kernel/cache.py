"""Compiled code on disk, under a hash of every source file that it could have come from.

numba's own cache looks only at a function's own file, so after an edit to a callee it returns old results.
"""

import hashlib
import os
import pickle
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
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
SOURCE_SUFFIXES = (".py", ".toml")
NEVER_COMPILED = (".weights", "learned.toml")  # code reads a network by its address
OUTPUTS = (*NEVER_COMPILED, ".jsonl", ".parquet", ".html", ".png", ".svg", ".ipynb", ".md", "manifest.json")
VERSIONS_KEPT = 10  # of an outside game, each of whose edits is compiled afresh


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _may_hold_code(parent: str, name: str) -> bool:
    is_other = name.startswith(".") or os.path.exists(os.path.join(parent, name, "pyvenv.cfg"))
    return not (name == "__pycache__" or is_other)


def file_hashes(folder: Path, skipped: tuple[str, ...] = NEVER_COMPILED) -> dict[str, str]:
    """The hash of every file that code may come from, by its path. The same on every system."""
    hashes = {}
    for parent, folders, names in os.walk(folder):  # pathlib would slow every start
        folders[:] = [name for name in folders if _may_hold_code(parent, name)]
        kept = (name for name in names if not (name.endswith(skipped) or name.startswith(".")))
        for path in (os.path.join(parent, name) for name in kept):
            with suppress(OSError), open(path, "rb", buffering=0) as file:  # an upgrade may have removed it
                data = file.read().replace(b"\r\n", b"\n") if path.endswith(SOURCE_SUFFIXES) else file.read()
                hashes[path.removeprefix(f"{folder}{os.sep}").replace(os.sep, "/")] = digest(data)
    return dict(sorted(hashes.items()))


# Compiling comes later, and by then the files may be another version's.
AT_IMPORT = file_hashes(PACKAGE)
_OUTDATED: set[str] = set()  # games whose files have been seen to differ from those


@dataclass(frozen=True)
class Source:
    """The folder of a game outside the package, and a hash of the files that its code may come from."""

    folder: Path
    version: str

    @classmethod
    def read(cls, folder: Path) -> "Source":
        return cls(folder, digest(repr(file_hashes(folder, OUTPUTS)).encode()))


OUTSIDE: dict[str, Source] = {}  # by name, as each was imported


def adopt(game: str, source: Source) -> None:
    """From now on, this name stands for these files."""
    OUTSIDE[game] = source
    _OUTDATED.discard(game)
    source_hash.cache_clear()


def version_of(game: str) -> str:
    """Nothing for a built-in game."""
    return OUTSIDE[game].version if game in OUTSIDE else ""


def _hash_for(game: str, files: dict[str, str]) -> str:
    if game in OUTSIDE:  # it may build on any of the others
        return digest(repr((files, version_of(game))).encode())
    rules = (name for name in files if name.startswith("games/") and name.endswith("/rules.py"))
    others = tuple(name.removesuffix("rules.py") for name in rules if name != f"games/{game}/rules.py")
    return digest(repr([entry for entry in files.items() if not entry[0].startswith(others)]).encode())


@cache
def source_hash(game: str) -> str:
    """The hash of the package as it was imported, but for the other games' folders."""
    return _hash_for(game, AT_IMPORT)


def cache_is_trusted(game: str) -> bool:
    """Whether `source_hash` stands for the code that is running.

    Modules are imported as they are needed, so once the files have changed, a process may hold a mixture.
    """
    if game not in _OUTDATED:
        is_edited = game in OUTSIDE and Source.read(OUTSIDE[game].folder) != OUTSIDE[game]
        if is_edited or _hash_for(game, file_hashes(PACKAGE)) != source_hash(game):
            _OUTDATED.add(game)
    return game not in _OUTDATED


@cache
def processor() -> tuple[str, str, str]:
    """The triple, name and features that code is compiled for. NUMBA_CPU_NAME can change them."""
    return cpu_target.target_context.codegen().magic_tuple()


def cache_folder() -> Path:
    return Path(os.environ.get("TEFUDA_CACHE") or platformdirs.user_cache_dir("tefuda"))


def _path(game: str, name: str) -> Path:
    return cache_folder() / f"{game}-{source_hash(game)}" / name


def read_cached(game: str, name: str) -> bytes | None:
    """What was worked out from a game's code. A file that cannot be read or written only costs the work."""
    with suppress(OSError):
        check, _, data = _path(game, name).read_bytes().partition(b"\n")
        if check == digest(data).encode() and cache_is_trusted(game):
            return data
    return None


def write_cached(game: str, name: str, data: bytes) -> None:
    if not cache_is_trusted(game):
        return
    with suppress(OSError):
        if game in OUTSIDE and not _path(game, name).parent.exists():
            versions = sorted(cache_folder().glob(f"{game}-{'[0-9a-f]' * 24}"), key=os.path.getmtime)
            for old in versions[:-VERSIONS_KEPT]:
                shutil.rmtree(old, ignore_errors=True)
        _path(game, name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(_path(game, name), digest(data).encode() + b"\n" + data)


class CachedCode(NullCache):
    """One compiled function in one file."""

    def __init__(self, function: Any, game: str, types: tuple[Any, ...], salt: str = "") -> None:
        settings = (nb.config.BOUNDSCHECK, repr(nb.config.OPT), nb.__version__, sys.version)
        identity = (function.__module__, function.__qualname__, [str(kind) for kind in types], salt)
        key = digest(repr((source_hash(game), game, identity, processor(), settings)).encode())
        self.game = game
        self.name = f"{function.__name__.strip('<>')}_{key}"

    def load_overload(self, _signature: Any, context: Any) -> CompileResult | None:
        if code := read_cached(self.game, self.name):
            return CompileResult._rebuild(context, *pickle.loads(code))
        watcher().compiling(self.game)
        return None

    def save_overload(self, _signature: Any, result: CompileResult) -> None:
        if not result.library.has_dynamic_globals:  # which are addresses of this process
            write_cached(self.game, self.name, dumps(result._reduce()))
