"""Asks questions of the four games, and answers with tables, intervals and plots.

Only the names in `__all__` are public.
"""

from sim.lazy import lazy_names

_HOMES = {
    "ask": "asking",
    "cards": "showing",
    "compare": "comparing",
    "dots": "plots",
    "forks": "forking",
    "gains": "gaining",
    "heat_map": "plots",
    "held": "showing",
    "lines": "plots",
    "load_run": "runs.loading",
    "report": "reporting",
    "show": "showing",
    "simulate": "simulating",
    "store_run": "runs.storing",
    "summarise": "grouping",
    "tune": "tuning",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
