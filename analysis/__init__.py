"""Asks questions of the four games, and answers with tables, intervals and plots.

Only the names in `__all__` are public. Start with `simulate`, `ask`, `compare` or `advise`.
"""

import os
from importlib.util import find_spec

import lazy_loader


def _refuse_another_sim() -> None:
    """Name a user's own `sim.py`, which Python finds first. Its own error would only name an import."""
    found, ours = find_spec("sim"), os.path.join(os.path.dirname(os.path.dirname(__file__)), "sim")
    if found and found.origin and not os.path.samefile(os.path.dirname(found.origin), ours):
        own = os.path.dirname(found.origin) if found.submodule_search_locations else found.origin
        raise ImportError(f"{own} hides tefuda's own package `sim`. Give it another name.", name="sim")


_refuse_another_sim()

# The names are in __init__.pyi. Each is imported when first used, so a command pays only for what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
