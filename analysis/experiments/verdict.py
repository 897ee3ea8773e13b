"""The verdict on a duel, against the smallest difference worth having."""

from math import hypot, sqrt

from ..stats.intervals import MIN_UNITS, Estimate, verdict
from .measurement import Measurement, lead_of

SMALLEST_SHARE = 0.01  # of the spread of one table's result: about 0.4% more wins

UNSEEN_UNITS = 4

VERDICTS = {"helps": "better", "hurts": "worse"}


def usual_smallest(result: Measurement) -> float:
    spread = result.unpaired_error * sqrt(result.tally.units * len(result.duel.seatings))
    return float(f"{SMALLEST_SHARE * spread:.1g}")


def judge(result: Measurement, smallest: float) -> str:
    lead, n = lead_of(result.duel, result.tally), result.tally.units
    if n < MIN_UNITS:
        return "unclear"
    # Players who seldom differ may not have done so yet. So judge as if a few more units had gone astray.
    error = hypot(lead.error, result.unpaired_error * sqrt(UNSEEN_UNITS / n))
    cautious = result.widened(Estimate(lead.mean, error, n))
    word = verdict(cautious.low, cautious.high, smallest)
    return VERDICTS.get(word, word)
