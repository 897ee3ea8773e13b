"""Where a 95% interval ends. Each function takes numbers or arrays.

scipy is imported at the first call, so that a command without intervals does not wait for it.
"""

from typing import Any, TypeAlias

import numpy as np

Numbers: TypeAlias = Any

ALPHA = 0.05
FAR_OUT = 3.5  # standard deviations: where a small sample's unseen units may lie


def critical_value(n: Numbers, alpha: float = ALPHA) -> Numbers:
    """How many standard errors wide half an interval is: Student's t."""
    from scipy.special import stdtrit

    value = stdtrit(np.maximum(n - 1.0, 1), 1 - alpha / 2)
    return value if value.ndim else float(value)


def unseen_share(n: Numbers) -> Numbers:
    """How common something may be that none of `n` units showed: about 3.7 in `n`."""
    return 1 - (ALPHA / 2) ** (1 / n)


def mean_ends(mean: Numbers, error: Numbers, n: Numbers, lean: Numbers, reach: Numbers) -> Numbers:
    """Student's interval, stretched on the side of the long tail.

    `lean` is the units' third central moment over their second. Were the true mean further along the tail,
    the variance would be larger by that much for each step, as in Wilson's interval for a share.
    Both sides also allow for units unlike any that were seen. Where all came out alike, only `reach` can say
    how far off those could lie.
    """
    t = critical_value(n)
    margin, shift = t * error, t * t * lean / (2 * n)
    stretched = np.abs(shift) + np.hypot(shift, margin)
    # A few units can hide a tail, and a few rare results can hide their opposites.
    far = np.where(error > 0, np.maximum(FAR_OUT * error * np.sqrt(n), np.abs(lean)), reach)
    below, above = (
        np.maximum(np.where(tail, stretched, margin), far * unseen_share(n))
        for tail in (shift < 0, shift > 0)
    )
    return mean - below, mean + above


def share_ends(share: Numbers, error: Numbers, n: Numbers) -> Numbers:
    """Clopper and Pearson's interval, extended to units anywhere from 0 to 1, such as split wins."""
    share = np.clip(share, 0, 1)
    variance, most = np.where(n > 1, error, 0) ** 2 * (n - 1), share * (1 - share)
    # Units of unequal weight can vary more than coins do. Then they count as fewer coins.
    n = n * np.divide(most, variance, out=np.ones_like(variance), where=(variance > most) & (most > 0))
    variance = np.minimum(variance, most)
    return _least_share(share, variance, n), 1 - _least_share(1 - share, variance, n)


def _least_share(share: Numbers, variance: Numbers, n: Numbers) -> Numbers:
    """Gaffke's bound, which adds one unit at 0, by the beta distribution with its mean and variance."""
    from scipy.special import betaincinv

    some = np.where(share > 0, share, 1)
    mean = some * n / (n + 1)
    spread = (n * variance + mean * some) / ((n + 1) * (n + 2))
    weight = mean * (1 - mean) / spread - 1
    bound = betaincinv(mean * weight, (1 - mean) * weight, ALPHA / 2)
    return np.minimum(bound, share * (1 - unseen_share(n)))
