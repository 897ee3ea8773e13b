"""Group-sequential testing: looking at a growing sample at counts that are fixed in advance."""

from functools import cache
from itertools import pairwise
from math import pi, sqrt

import numpy as np

from .limits import ALPHA

FIRST_LOOK = 1000
GROWTH = 1.25  # of the sample, from one look to the next
NODES, WEIGHTS = np.polynomial.legendre.leggauss(64)  # for integrating from -1 to 1


def plan_looks(most: int) -> tuple[int, ...]:
    """Return the counts at which to look, of which `most` is the last."""
    looks, count = [], FIRST_LOOK
    while count * 1.1 < most:  # a look just before the last would save next to nothing
        looks.append(count)
        count = int(count * GROWTH)
    return (*looks, most)


def _chance_within(bound: float, looks: tuple[int, ...]) -> float:
    """Return the chance that a z-score with no drift is within ±`bound` at every look.

    The density of the paths that are still within the bound is carried from look to look.
    """
    z, weights = bound * NODES, bound * WEIGHTS
    density = np.exp(-z * z / 2) / sqrt(2 * pi)
    for before, after in pairwise(looks):
        correlation, variance = sqrt(before / after), 1 - before / after
        steps = z[:, None] - correlation * z
        density = np.exp(-steps * steps / (2 * variance)) @ (weights * density) / sqrt(2 * pi * variance)
    return float(weights @ density)


@cache
def pocock_bound(looks: tuple[int, ...]) -> float:
    """Return the half-width, in standard errors, of intervals that hold at all the looks 95 times in 100."""
    from scipy.optimize import brentq

    return brentq(lambda bound: _chance_within(bound, looks) - (1 - ALPHA), 1, 4, xtol=1e-4)
