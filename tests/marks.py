"""Cases that only `pytest -m slow` runs: long checks of strength, of calibration and of proofs."""

import pytest

import sim


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def games_slow_but(*quick):
    """Return every game as a parameter, with all but these marked as slow."""
    return [game if game in quick else slow(game) for game in sim.GAMES]
