"""Plays cards: four games on one compiled engine, with their players and records.

Only the names in `__all__` are public. Tables and plots are in the `analysis` package.
"""

from .errors import InputError, PlayerError
from .lazy import lazy_names

_HOMES = {
    "GAMES": "games",
    "records": "recording",
    "replay": "replaying",
    "tell": "telling",
}
__all__ = ["InputError", "PlayerError"]
__all__ += _HOMES
__getattr__ = lazy_names(__name__, _HOMES)
