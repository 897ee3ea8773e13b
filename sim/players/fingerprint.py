"""A hash of a plain Python player, with the code and data that it reaches. It is the same in each process."""

import hashlib
import pickle
import secrets
import sys
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from ..mistakes.places import is_users


def _names(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(_names(one) for one in code.co_consts if isinstance(one, CodeType)))


def _is_installed(module: ModuleType | None) -> bool:
    file = getattr(module, "__file__", None)
    return not is_users(file) if file else module is not None and module.__name__ != "__main__"


class _Hasher(pickle.Pickler):
    """A pickler that hashes a user's functions and classes by content, and sets in a fixed order."""

    def __init__(self) -> None:
        self.hash, self._seen = hashlib.sha256(), dict[Any, int]()
        super().__init__(SimpleNamespace(write=self.hash.update), protocol=4)

    def persistent_id(self, value: Any) -> Any:
        if isinstance(value, set | frozenset):
            return sorted(map(fingerprint, value))
        if isinstance(value, CodeType):
            return [value.co_code, value.co_consts, value.co_names, value.co_varnames]
        if isinstance(value, property):
            return [value.fget]
        if callable(value) and not isinstance(value, FunctionType | type) and hasattr(value, "__wrapped__"):
            return [value.__wrapped__]  # as under functools.cache
        if not isinstance(value, FunctionType | type | ModuleType):
            return None
        if value in self._seen:
            return [self._seen[value]]
        self._seen[value] = len(self._seen)
        return self._parts(value)

    def _parts(self, value: Any) -> list[Any]:
        if isinstance(value, FunctionType):
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            if not is_users(value.__code__.co_filename):
                return [value.__module__, value.__qualname__, getattr(value, "__wrapped__", cells)]
            used = [(name, value.__globals__.get(name)) for name in sorted(_names(value.__code__))]
            return [value.__code__, used, cells, value.__defaults__, value.__kwdefaults__]
        if _is_installed(value if isinstance(value, ModuleType) else sys.modules.get(value.__module__)):
            return [getattr(value, "__module__", ""), value.__name__]
        own = {
            name: item
            for name, item in vars(value).items()
            if name in ("__init__", "__call__") or not name.startswith(("__", "_abc_"))
        }
        return [own, getattr(value, "__bases__", ())]


def fingerprint(value: Any) -> str:
    """Hash a value. If part of it cannot be inspected, such as an open file, return a hash never seen."""
    try:
        (hasher := _Hasher()).dump(value)
    except Exception:
        return secrets.token_hex(12)
    return hasher.hash.hexdigest()[:24]
