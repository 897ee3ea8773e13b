"""Asks questions of the four games, and answers with tables, intervals and plots.

Only the names in `__all__` are public.
"""

from sim.lazy import lazy_names

_HOMES = {
    "advise": "advising",
    "ask": "asking",
    "cards": "showing",
    "compare": "comparing",
    "differences": "differing",
    "dots": "plots",
    "forks": "forking",
    "gains": "gaining",
    "heat_map": "plots",
    "held": "showing",
    "lines": "plots",
    "load_run": "runs.loading",
    "play": "playing",
    "report": "reporting",
    "review": "reviewing",
    "show": "showing",
    "simulate": "simulating",
    "store_run": "runs.storing",
    "summarise": "grouping",
    "sweep": "sweeping",
    "tournament": "tournaments",
    "tune": "tuning",
}
__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
