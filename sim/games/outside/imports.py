"""What an outside game takes from beyond its folder, of which its compiled code holds a copy."""

import ast
import sys
from collections.abc import Iterable, Iterator
from importlib.util import resolve_name
from inspect import isfunction
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from ...kernel.cache import Source, digest
from ...mistakes.places import is_users


def file_of(module: ModuleType | None) -> Path:
    return Path(getattr(module, "__dict__", {}).get("__file__") or "")


def is_beside(module: ModuleType | None, folder: Path) -> bool:
    """Return whether a module is the user's own, or comes from the package that holds the game."""
    file = file_of(module)
    if file.suffix != ".py" or getattr(module, "__name__", "").partition(".")[0] in ("__main__", "analysis"):
        return False
    return is_users(str(file)) or (
        file.is_relative_to(folder.parent) and (folder.parent / "__init__.py").exists()
    )


def _imported_names(module: ModuleType) -> Iterator[str]:
    """Yield each dotted name that a module's import statements may have loaded."""
    for node in ast.walk(ast.parse(file_of(module).read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            home = "." * node.level + (node.module or "") if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                name = f"{resolve_name(home, module.__package__)}.{alias.name}" if home else alias.name
                yield from (name.rsplit(".", cut)[0] for cut in range(name.count(".") + 1))


def _numbers(value: Any) -> Any:
    """Return as much of a global's value as compiled code can hold, in a form whose repr is whole."""
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return value.shape, digest(value.tobytes())
    if isinstance(value, tuple):
        return [_numbers(one) for one in value]
    if isfunction(value) and is_users(value.__code__.co_filename):
        return _numbers(value.__code__.co_consts), _numbers(value.__defaults__)
    return str(value) if isinstance(value, int | float | np.number | np.bool_) else None


def with_imports(folder: Path, own: Iterable[ModuleType]) -> Source:
    """Return the `Source` of a game whose modules have been imported.

    It covers the files of the modules beside the folder that they import. It also covers every constant's
    value, which may have come from anywhere: a library, a data file or the environment.
    """
    modules = list(own)
    for module in modules:  # which grows
        names = _imported_names(module) if file_of(module).is_file() else ()
        for found in (sys.modules[name] for name in names if name in sys.modules):
            if found not in modules and (file_of(found).is_relative_to(folder) or is_beside(found, folder)):
                modules.append(found)
    values = [(name, _numbers(value)) for module in modules for name, value in vars(module).items()]
    constants = digest(repr([(name, value) for name, value in values if value is not None]).encode())
    files = (file_of(module) for module in modules)
    return Source.read(folder, tuple(file for file in files if not file.is_relative_to(folder)), constants)
