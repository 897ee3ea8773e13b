"""Asks questions of the four games, and answers with tables, intervals and plots.

Only the names in `__all__` are public. Start with `simulate`, `ask`, `compare` or `advise`.
"""

import lazy_loader

# The names are in __init__.pyi. Each is imported when first used, so a command pays only for what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
