"""Pickling users' players for another process, which cannot import them by name."""

import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

import cloudpickle

from ..errors import InputError

CACHED: Any = type(cache(abs))


class PlayerPickler(cloudpickle.Pickler):
    """A pickler that stores users' functions and classes by their code."""

    def reducer_override(self, value: Any) -> Any:
        # A player's helper under functools.cache would go by its name, which means nothing elsewhere.
        if isinstance(value, CACHED) and value.__module__ not in sys.modules.keys() - {"__main__"}:
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


@contextmanager
def explaining_failure(purpose: str) -> Iterator[None]:
    """Turn a failure to pickle into a message, in which `purpose` completes "cannot be ..."."""
    try:
        yield
    except (TypeError, pickle.PicklingError) as error:
        raise InputError(
            f"A player holds what cannot be {purpose}: {error}. Make it in the function."
        ) from None
