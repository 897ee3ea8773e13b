"""Many small comparisons of two players, without the cost of setting each one up."""

from dataclasses import replace

import pytest

from analysis import compare


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def comparisons(game, a, b, trials, **size):
    """Yield what `compare` gives for separate runs of cards, all of one size."""
    first = compare(game, a, b, **size)
    units = first.tally.units
    return (replace(first, tally=first.duel(trial * units, units)) for trial in range(trials))
