"""Compiled code on disk, under a hash of every source file that it could have come from.

numba's own cache looks only at a function's own file, so after an edit to a callee it returns old results.
"""

import ast
import gc
import hashlib
import json
import os
import pickle
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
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
VERSIONS_KEPT = 10  # each edit of an outside game is compiled afresh, so its old versions are deleted


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]


def _may_hold_code(parent: str, name: str) -> bool:
    is_other = name.startswith(".") or os.path.exists(os.path.join(parent, name, "pyvenv.cfg"))
    return not (name == "__pycache__" or is_other)


def _read_source(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read().replace(b"\r\n", b"\n") if path.endswith(SOURCE_SUFFIXES) else file.read()


def _code_files(folder: Path, skipped: tuple[str, ...]) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):  # pathlib would slow every start
        folders[:] = [name for name in folders if _may_hold_code(parent, name)]
        kept = (name for name in names if not (name.endswith(skipped) or name.startswith(".")))
        yield from (f"{parent}{os.sep}{name}" for name in kept)


def file_hashes(folder: Path, skipped: tuple[str, ...] = NEVER_COMPILED) -> dict[str, str]:
    """Hash every file that code may come from, by its path. The hashes are the same on every system."""
    hashes, prefix = {}, f"{folder}{os.sep}"
    for path in _code_files(folder, skipped):
        with suppress(OSError):  # an upgrade may have removed it
            hashes[path.removeprefix(prefix).replace(os.sep, "/")] = digest(_read_source(path))
    return dict(sorted(hashes.items()))


def _stamps() -> dict[str, tuple[int, ...]]:
    """Return what the system notes of the package's files. It shows a change sooner than hashing does."""
    stamps: dict[str, tuple[int, ...]] = {}
    for path in _code_files(PACKAGE, NEVER_COMPILED):
        with suppress(OSError):
            noted = os.stat(path)
            stamps[path] = noted.st_ino, noted.st_size, noted.st_mtime_ns, noted.st_ctime_ns
    return stamps


# Compiling comes later, and by then the files may be another version's.
_STAMPS_AT_IMPORT, AT_IMPORT = _stamps(), file_hashes(PACKAGE)
_OUTDATED: set[str] = set()  # games whose files have been seen to differ from those


@dataclass(frozen=True)
class Source:
    """The folder of a game outside the package, and a hash of all that its code may come from."""

    folder: Path
    version: str
    imports: tuple[Path, ...]  # the files beside the folder that the game imports
    constants: str  # a hash of the values in its modules, or "" until it has been imported
    imported_as: str = field(default="", compare=False)  # its version before those two were known

    @classmethod
    def read(cls, folder: Path, imports: tuple[Path, ...] = (), constants: str = "") -> "Source":
        beside = [file.is_file() and digest(_read_source(str(file))) for file in imports]
        version = digest(repr((file_hashes(folder, OUTPUTS), beside, constants)).encode())
        return cls(folder, version, imports, constants)

    def is_edited(self) -> bool:
        return self != self.read(self.folder, self.imports, self.constants)


OUTSIDE: dict[str, Source] = {}  # by name, as each was imported


def adopt(game: str, source: Source) -> None:
    """Make an outside game's name stand for these files from now on."""
    OUTSIDE[game] = source
    _OUTDATED.discard(game)
    source_hash.cache_clear()


def version_of(game: str) -> str:
    """Return the hash of an outside game's files, or "" for a built-in game."""
    return OUTSIDE[game].version if game in OUTSIDE else ""


def version_in_types(game: str) -> str:
    """Return the version that marks an outside game's record types, which are made while it is imported."""
    return (OUTSIDE[game].imported_as or OUTSIDE[game].version) if game in OUTSIDE else ""


def _files_for(game: str, files: dict[str, str]) -> dict[str, str]:
    """Leave out the other games' folders. An outside game may build on any of them."""
    rules = (name for name in files if name.startswith("games/") and name.endswith("/rules.py"))
    others = tuple(name.removesuffix("rules.py") for name in rules if name != f"games/{game}/rules.py")
    return {name: code for name, code in files.items() if game in OUTSIDE or not name.startswith(others)}


def _hash_for(game: str, files: dict[str, str]) -> str:
    return digest(repr((_files_for(game, files), version_of(game))).encode())


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Collect garbage seldom: looking for cycles among numba's objects takes a seventh of its time."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def syntax_tree(source: bytes) -> ast.Module:
    """Parse Python source, and drop its docstrings."""
    statements: list[Any] = [tree := ast.parse(source)]
    for node in statements:
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
        statements += (inner for name in ("body", "orelse") for inner in getattr(node, name, ()))
    return tree


def syntax_hash(source: bytes) -> str:
    """Hash Python source without its comments, docstrings and layout, none of which reach compiled code."""
    return digest(ast.dump(syntax_tree(source)).encode())


def _syntax_path(files: dict[str, str]) -> Path:
    return cache_folder() / f"syntax-{digest(repr((files, sys.version)).encode())}"


@collecting_seldom()
def _syntax_hashes(files: dict[str, str]) -> dict[str, str]:
    """Give each Python file its `syntax_hash` instead. Parsing is slow, so the result is stored."""
    if stored := _read_checked(path := _syntax_path(files)):
        return json.loads(stored)
    hashes = dict(files)
    for name in (name for name in files if name.endswith(".py")):
        with suppress(OSError, SyntaxError):  # a file that has changed since keeps the hash of its bytes
            if digest(source := _read_source(str(PACKAGE / name))) == files[name]:
                hashes[name] = syntax_hash(source)
    _write_checked(path, json.dumps(hashes).encode())
    return hashes


@cache
def source_hash(game: str) -> str:
    """Hash the package's code as it was imported, leaving out the other games' folders."""
    return _hash_for(game, _syntax_hashes(_files_for(game, AT_IMPORT)))


def is_first_use(game: str) -> bool:
    """Say quickly whether this process has hashed no source yet, and the cache has never met the game's."""
    return not (
        source_hash.cache_info().currsize or os.path.exists(_syntax_path(_files_for(game, AT_IMPORT)))
    )


def cache_is_trusted(game: str) -> bool:
    """Say whether `source_hash` stands for the code that is running.

    Modules are imported as they are needed, so once the files have changed, a process may hold a mixture.
    """
    if game not in _OUTDATED:
        is_edited = game in OUTSIDE and OUTSIDE[game].is_edited()
        is_touched = _stamps() != _STAMPS_AT_IMPORT
        if is_edited or (is_touched and _hash_for(game, file_hashes(PACKAGE)) != _hash_for(game, AT_IMPORT)):
            _OUTDATED.add(game)
    return game not in _OUTDATED


@cache
def processor() -> tuple[str, str, str]:
    """Return the triple, name and features that code is compiled for. NUMBA_CPU_NAME can change them."""
    return cpu_target.target_context.codegen().magic_tuple()


def cache_folder() -> Path:
    return Path(os.environ.get("TEFUDA_CACHE") or platformdirs.user_cache_dir("tefuda"))


def _path(game: str, name: str) -> Path:
    return cache_folder() / f"{game}-{source_hash(game)}" / name


def _read_checked(path: Path) -> bytes | None:
    """Return a file's data if it is whole. A file that cannot be read or written only costs the work."""
    with suppress(OSError):
        check, _, data = path.read_bytes().partition(b"\n")
        if check == digest(data).encode():
            return data
    return None


def _write_checked(path: Path, data: bytes) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, digest(data).encode() + b"\n" + data)


def read_cached(game: str, name: str) -> bytes | None:
    """Return what was stored under this name for the game's current code, if anything was."""
    data = _read_checked(_path(game, name))
    return data if data and cache_is_trusted(game) else None


def write_cached(game: str, name: str, data: bytes) -> None:
    if not cache_is_trusted(game):
        return
    if game in OUTSIDE and not _path(game, name).parent.exists():
        with suppress(OSError):
            versions = sorted(cache_folder().glob(f"{game}-{'[0-9a-f]' * 24}"), key=os.path.getmtime)
            for old in versions[:-VERSIONS_KEPT]:
                shutil.rmtree(old, ignore_errors=True)
    _write_checked(_path(game, name), data)


class CachedCode(NullCache):
    """A cache for numba that keeps one compiled function in one file."""

    def __init__(self, function: Any, game: str, types: tuple[Any, ...], salt: str = "") -> None:
        settings = (nb.config.BOUNDSCHECK, repr(nb.config.OPT), nb.__version__, sys.version)
        identity = (function.__module__, function.__qualname__, [str(kind) for kind in types], salt)
        key = digest(repr((source_hash(game), game, identity, processor(), settings)).encode())
        self.game = game
        self.name = f"{function.__name__.strip('<>')}_{key}"

    def exists(self) -> bool:
        return os.path.exists(_path(self.game, self.name))

    def load_overload(self, _signature: Any, context: Any) -> CompileResult | None:
        if code := read_cached(self.game, self.name):
            return CompileResult._rebuild(context, *pickle.loads(code))
        watcher().compiling(self.game)
        return None

    def save_overload(self, _signature: Any, result: CompileResult) -> None:
        if not result.library.has_dynamic_globals:  # those are addresses that hold only in this process
            write_cached(self.game, self.name, dumps(result._reduce()))
