"""Pickling users' players for another process, which cannot import them by name."""

import io
import pickle
import sys
from functools import cache, lru_cache
from typing import Any

import cloudpickle

from ..errors import InputError

CACHED: Any = type(cache(abs))


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # A player's helper under functools.cache would go by its name, which means nothing elsewhere.
        if isinstance(value, CACHED) and value.__module__ not in sys.modules.keys() - {"__main__"}:
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def dumps(value: object, purpose: str) -> bytes:
    """Pickle a value that holds players. `purpose` completes "cannot be ..." in the error, if that fails."""
    try:
        _Pickler(file := io.BytesIO()).dump(value)
    except (TypeError, pickle.PicklingError) as error:
        raise InputError(
            f"A player holds what cannot be {purpose}: {error}. Make it in the function."
        ) from None
    return file.getvalue()
