"""How often the 95% interval of a mean holds the truth, beside scipy's: `python -m benchmarks.coverage`."""

import warnings

import numpy as np
import pandas as pd
from scipy import stats

from analysis import summarise

TRIALS = 2000
RESAMPLES = 499
SIZES = (10, 30, 100)
DISTRIBUTIONS = {
    "Normal": stats.norm(),
    "Exponential": stats.expon(),
    "Log-normal": stats.lognorm(1),
    "A gain in 2% of deals": stats.bernoulli(0.02),
}


def ours(samples):
    trial = np.arange(len(samples)).repeat(samples.shape[1])
    rows = pd.DataFrame({"number": np.arange(samples.size), "trial": trial, "gain": samples.ravel()})
    table = summarise(rows, "trial", "gain")
    return table["gain_low"], table["gain_high"]


def student(samples):
    return stats.ttest_1samp(samples, 0, axis=1).confidence_interval()


def bootstrap(samples):
    return stats.bootstrap(
        (samples,), np.mean, axis=1, n_resamples=RESAMPLES, batch=20, rng=0
    ).confidence_interval


def coverage(method, distribution, size):
    low, high = method(distribution.rvs((TRIALS, size), random_state=size).astype(float))
    return np.mean((low <= distribution.mean()) & (distribution.mean() <= high))


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # scipy warns of each sample whose values are all the same
    for name, distribution in DISTRIBUTIONS.items():
        cells = (
            ", ".join(f"{100 * coverage(method, distribution, size):.0f}" for size in SIZES)
            for method in (ours, student, bootstrap)
        )
        print(f"| {name} | {' | '.join(cells)} |")
