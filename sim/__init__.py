"""Plays cards: four games on one compiled engine, with their players and records.

Only the names in `__all__` are public. Tables and plots are in the `analysis` package.
"""

import lazy_loader

# The names are in __init__.pyi. Each is imported when first used, so a command pays only for what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
