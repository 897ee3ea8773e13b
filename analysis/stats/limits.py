"""The limits of 95% confidence intervals. Each function takes numbers or arrays.

The intervals of scipy cover skewed means less well: docs/questions.md has the measured coverage.
scipy is imported at the first call, so that a command without intervals does not wait for it.
"""

from typing import Any, TypeAlias

import numpy as np

Numbers: TypeAlias = Any

ALPHA = 0.05
TAIL_DEVIATIONS = 3.5  # how far from the mean the units that a small sample missed may lie


def critical_value(n: Numbers, alpha: float = ALPHA) -> Numbers:
    """Return Student's t: the half-width of an interval, in standard errors."""
    from scipy.special import stdtrit

    value = stdtrit(np.maximum(n - 1.0, 1), 1 - alpha / 2)
    return value if value.ndim else float(value)


def unseen_share(n: Numbers) -> Numbers:
    """Return the upper limit for the share of something that none of `n` units showed: about 3.7 in `n`."""
    return 1 - (ALPHA / 2) ** (1 / n)


def mean_limits(mean: Numbers, error: Numbers, n: Numbers, skew: Numbers, unseen_gap: Numbers) -> Numbers:
    """Return the limits of Student's interval, stretched on the side of the long tail.

    `skew` is the units' third central moment over their second. Were the true mean further along the tail,
    the variance would be larger by that much for each step, as in Wilson's interval for a share.
    Both sides also allow for units unlike any that were seen. If all units came out alike, such a unit is
    taken to lie `unseen_gap` from the mean.
    """
    t = critical_value(n)
    margin, shift = t * error, t * t * skew / (2 * n)
    stretched = np.abs(shift) + np.hypot(shift, margin)
    # A few units can hide a tail, and a few rare results can hide their opposites.
    far = np.where(error > 0, np.maximum(TAIL_DEVIATIONS * error * np.sqrt(n), np.abs(skew)), unseen_gap)
    below, above = (
        np.maximum(np.where(tail, stretched, margin), far * unseen_share(n))
        for tail in (shift < 0, shift > 0)
    )
    return mean - below, mean + above


def share_limits(share: Numbers, error: Numbers, n: Numbers) -> Numbers:
    """Return Clopper and Pearson's limits, extended to units anywhere from 0 to 1, such as split wins."""
    share = np.clip(share, 0, 1)
    variance, most = np.where(n > 1, error, 0) ** 2 * (n - 1), share * (1 - share)
    # Units of unequal weight can vary more than Bernoulli trials do. Then they count as fewer trials.
    n = n * np.divide(most, variance, out=np.ones_like(variance), where=(variance > most) & (most > 0))
    variance = np.minimum(variance, most)
    return _lower_share_limit(share, variance, n), 1 - _lower_share_limit(1 - share, variance, n)


def _lower_share_limit(share: Numbers, variance: Numbers, n: Numbers) -> Numbers:
    """Return Gaffke's lower bound, approximated by the beta distribution with the same mean and variance."""
    from scipy.special import betaincinv

    some = np.where(share > 0, share, 1)
    mean = some * n / (n + 1)
    spread = (n * variance + mean * some) / ((n + 1) * (n + 2))
    weight = mean * (1 - mean) / spread - 1
    bound = betaincinv(mean * weight, (1 - mean) * weight, ALPHA / 2)
    return np.minimum(bound, share * (1 - unseen_share(n)))
