"""Verdicts on intervals, against the smallest effect worth having."""

from collections.abc import Sequence

from .intervals import ALPHA, Estimate, critical_value

MIN_UNITS = 30  # the fewest that a verdict may rest on


def verdict(low: float, high: float, smallest: float) -> str:
    """Judge an interval against the smallest effect worth having.

    A verdict is given only if it is true of every value in the interval, so more play does not overturn it.
    """
    if low > 0 and low >= smallest:
        return "helps"
    if high < 0 and high <= -smallest:
        return "hurts"
    return "negligible" if -smallest < low and high < smallest else "unclear"


def verdict_on(effect: Estimate, smallest: float) -> str:
    """Return the verdict on an estimate's own interval, if it has enough units for one."""
    return verdict(effect.low, effect.high, smallest) if effect.n >= MIN_UNITS else "unclear"


def holm_verdicts(effects: Sequence[Estimate], smallest: float) -> list[str]:
    """Return verdicts on many effects at once, with a 5% chance that any is false."""
    return [verdict_on(one, smallest) for one in holm_intervals(effects, smallest)]


def overall_verdict(trials: Sequence[Estimate], smallest: float) -> str:
    """Return one verdict on a thing that was tried in several ways.

    With more play only "unclear" may change. So it "helps" only once no trial can still turn out to hurt,
    and the other way round.
    """
    words = {verdict_on(one, smallest) for one in trials}
    if words >= {"helps", "hurts"}:
        return "depends"
    if "helps" in words and all(one.low > -smallest for one in trials):
        return "helps"
    if "hurts" in words and all(one.high < smallest for one in trials):
        return "hurts"
    return "negligible" if words == {"negligible"} else "unclear"


def holm_intervals(effects: Sequence[Estimate], smallest: float) -> list[Estimate]:
    """Return the effects with intervals wide enough to judge them all at once.

    The effects that are still open share the 5%. One is closed only when its interval lies wholly beyond the
    smallest: until then it could be wrongly called negligible, however clear of zero it is.
    """
    still_open = len(effects)
    while True:
        alpha = ALPHA / max(still_open, 1)
        wide = [one.widened(critical_value(one.n, alpha) / critical_value(one.n)) for one in effects]
        before, still_open = still_open, sum(one.low <= smallest and one.high >= -smallest for one in wide)
        if still_open >= before:
            return wide
