"""Positions from real play, and what a seat sees of them."""

import sim
from sim.runner.views import Sampler, seen_by_mover


def decisions(record):
    """A copy of the table before each move of a record."""
    tables = []
    sim.replay(record, lambda table, _move: tables.append(table.copy()))
    return tables


def view_of(table):
    """All that the seat to move sees, in a form that can be compared."""
    view = seen_by_mover(table)
    return {name: view[name].tolist() for name in view.dtype.names if name != "dice"}


def sampler_of(table):
    return Sampler(table.game, seen_by_mover(table))
