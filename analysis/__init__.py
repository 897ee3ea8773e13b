"""Asks questions of the four games, and answers with tables, intervals and plots.

Only the names in `__all__` are public.
"""

from sim.lazy import lazy_names

_HOMES = {
    "ask": "asking",
    "compare": "comparing",
    "forks": "forking",
    "gains": "gaining",
    "load_run": "runs.loading",
    "store_run": "runs.storing",
    "simulate": "simulating",
    "summarise": "grouping",
    "tune": "tuning",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
