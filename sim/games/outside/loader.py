"""Importing an outside game's folder as `sim.games.NAME`, and afresh once it has been edited."""

import linecache
import os
import sys
from dataclasses import replace
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType
from typing import Any

from ...core.game import Game
from ...errors import InputError
from ...kernel.cache import OUTSIDE, PACKAGE, Source, adopt, version_of
from ...kernel.game_files import FILES
from ...mistakes.games import in_own_words, missing_file
from ...text.shell import readable, user_path
from .imports import file_of, is_beside, with_imports
from .places import find_folder, is_game_folder, name_for, remember

HOME = __name__.removesuffix(".outside.loader")
PLAIN_VOCABULARY = PACKAGE / "games" / "kit" / "vocabulary.py"
_VERSION_OF_TYPE: dict[Any, str] = {}  # the version of a game that first had each type of state


class _FromSource(SourceFileLoader):
    """A loader that ignores stored bytecode, which can miss a quick edit, and needs no `__init__.py`."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path) if os.path.exists(self.path) else b"", self.path)


class _Finder:
    def find_spec(self, fullname: str, _path: Any = None, _target: Any = None) -> ModuleSpec | None:
        if not fullname.startswith(f"{HOME}."):
            return None
        name, *inner = fullname.removeprefix(f"{HOME}.").split(".")
        if name not in OUTSIDE:  # a player's file may import its vocabulary before the game is named
            if name_for(name) != name or not (found := find_folder(name)):
                return None
            adopt(name, Source.read(found[1]))
        place = OUTSIDE[name].folder.joinpath(*inner)
        file = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        if not (place.is_dir() or file.exists()):
            if inner != ["vocabulary"]:
                return None
            file = PLAIN_VOCABULARY
        return spec_from_file_location(fullname, file, loader=_FromSource(fullname, str(file)))


sys.meta_path.insert(0, _Finder())


def _import_game(name: str, folder: Path) -> Any:
    known = set(sys.modules)
    try:
        package: Any = import_module(f"{HOME}.{name}")
        if not hasattr(package, "GAME"):
            package.GAME = import_module(f"{HOME}.kit").make_game(package.__name__)
    except Exception as error:
        _forget(name)
        for module in [new for new in set(sys.modules) - known if is_beside(sys.modules[new], folder)]:
            del sys.modules[module]  # the mistake may lie in one of these
        if isinstance(error, InputError):
            raise
        if file := missing_file(error, f"{HOME}.{name}"):
            raise InputError(f"The game in {readable(folder)} needs {file}, which is missing.") from error
        raise in_own_words(error, folder) from error
    return package


def load(name: str, folder: Path) -> Game:
    """Return the game as it was first imported from this folder."""
    if name not in OUTSIDE:
        adopt(name, Source.read(folder))
    package = _import_game(name, folder)
    if not OUTSIDE[name].constants:
        own = (
            sys.modules[f"{HOME}.{name}.{part}"]
            for part, file in FILES.items()
            if file.is_imported and part not in package.GAME.missing
        )
        source = with_imports(folder, [package, *own])
        is_type_taken = _VERSION_OF_TYPE.setdefault(package.GAME.state, source.version) != source.version
        if is_type_taken:  # numba would go on using the code that it has for that type
            _forget(name)
        adopt(name, replace(source, imported_as=version_of(name)))
        package = _import_game(name, folder)
        package.GAME = replace(package.GAME, version=source.version)
    return package.GAME


def _forget(name: str) -> None:
    imports = OUTSIDE.pop(name).imports if name in OUTSIDE else ()
    for module in [module for module in sys.modules if imports and file_of(sys.modules[module]) in imports]:
        del sys.modules[module]
    linecache.checkcache()  # so that a mistake quotes the line as it is now
    vars(sys.modules[HOME]).pop(name, None)
    for module in [module for module in sys.modules if f"{module}.".startswith(f"{HOME}.{name}.")]:
        del sys.modules[module]


def load_folder(given: str) -> Game:
    """Return the game in a folder that the user names, as its files are now."""
    folder = Path(os.path.realpath(user_path(given)))
    if not is_game_folder(folder):
        problem = "has no rules.py, so it is not a game" if os.path.isdir(folder) else "is not a folder"
        raise InputError(f"{readable(given)} {problem}. `tefuda games --new DIR --like GAME` writes a game.")
    name = name_for(folder.name)
    if name in OUTSIDE and (OUTSIDE[name].folder != folder or OUTSIDE[name].is_edited()):
        _forget(name)
    remember(folder)
    return load(name, folder)
