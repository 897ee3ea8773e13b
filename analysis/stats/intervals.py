"""Means with their 95% intervals, and verdicts on them. Plain Python, so that every command can afford it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import erfc, inf, isfinite, log, sqrt
from statistics import NormalDist
from typing import Any

ALPHA = 0.05
MIN_UNITS = 30  # for any verdict
MIXTURE_UNITS = 2000


def critical_value(n: float, alpha: float = ALPHA) -> float:
    """How many standard errors wide half an interval is: Student's t, by Fisher's expansion."""
    z, freedom = NormalDist().inv_cdf(1 - alpha / 2), max(n - 1, 1)
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def anytime_value(n: int, alpha: float = ALPHA) -> float:
    """Like `critical_value`, for intervals that all hold at once however often one looks.

    This is Robbins's normal mixture boundary. It is tightest at about 8 times `MIXTURE_UNITS`.
    """
    return sqrt((1 + MIXTURE_UNITS / n) * log((1 + n / MIXTURE_UNITS) / alpha**2))


@dataclass(frozen=True)
class Estimate:
    """A mean over `n` independent units, with its standard error."""

    mean: float
    error: float
    n: int

    @classmethod
    def from_sums(cls, n: int, total: float, squares: float, scale: float = 1) -> "Estimate":
        """From the sum of the values and of their squares, each value being `scale` times too large."""
        error = sqrt(max(n * squares - total * total, 0) / (n - 1)) / n if n > 1 else inf
        return cls(total / n / scale, error / scale, n)

    @property
    def margin(self) -> float:
        return critical_value(self.n) * self.error

    @property
    def low(self) -> float:
        return self.mean - self.margin

    @property
    def high(self) -> float:
        return self.mean + self.margin

    @property
    def p_value(self) -> float:
        """Against a true mean of zero."""
        return erfc(abs(self.mean) / self.error / sqrt(2)) if self.error else float(self.mean == 0)

    def text(self, sign: bool = False) -> str:
        """Such as "12.3 ± 0.4", with as many digits as the interval supports."""
        return with_margin(self.mean, self.margin, sign, "")

    def percent(self, sign: bool = False) -> str:
        return with_margin(100 * self.mean, 100 * self.margin, sign, "%")


def with_margin(mean: float, margin: float, sign: bool, unit: str) -> str:
    digits = next((digits for digits in range(4) if margin * 10**digits >= 2), 4) if margin else 1
    value = f"{round(mean, digits) + 0:{'+' if sign else ''},.{digits}f}{unit}"
    return f"{value} ± {margin:,.{digits}f}{unit}" if isfinite(margin) else value


def verdict(low: float, high: float, smallest: float) -> str:
    """Judge an interval against the smallest effect worth having."""
    if -smallest < low and high < smallest:
        return "negligible"
    middle = (low + high) / 2
    if low > 0 and middle >= smallest:
        return "helps"
    return "hurts" if high < 0 and middle <= -smallest else "unclear"


def holm_verdicts(estimates: Sequence[Estimate], smallest: float) -> list[str]:
    """Verdicts on many questions at once, with a 5% chance that any "helps" or "hurts" has no effect."""
    verdicts, alpha, rejecting = [""] * len(estimates), ALPHA, True
    for rank, place in enumerate(sorted(range(len(estimates)), key=lambda place: estimates[place].p_value)):
        estimate = estimates[place]
        if rejecting:  # after the first that stands, Holm's method relaxes no further
            alpha = ALPHA / (len(estimates) - rank)
        margin = critical_value(estimate.n, alpha) * estimate.error
        rejecting &= abs(estimate.mean) > margin
        verdicts[place] = verdict(estimate.mean - margin, estimate.mean + margin, smallest)
    return verdicts


def size_columns(units: int) -> dict[str, Any]:
    """The columns that say how much a row rests on, as in a table of `summarise`."""
    return {"n": units, "units": units, "thin": units < MIN_UNITS}


def with_interval(name: str, value: Estimate, least: float = -inf, most: float = inf) -> dict[str, float]:
    return {name: value.mean, f"{name}_low": max(value.low, least), f"{name}_high": min(value.high, most)}
