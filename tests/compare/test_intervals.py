"""The intervals that users get hold the truth at least 93 times in 100, even where that is hard."""

import numpy as np
import pandas as pd
import pytest

import analysis
from analysis import Estimate, compare, summarise
from analysis.data.summary import batch_summary
from analysis.stats.intervals import critical_value
from sim.runner.batches import Play
from sim.runner.spec import make_spec

from .samples import comparisons, slow

LEAST = 0.93
TRIALS = 4000  # so that a true 95% is over five standard errors above LEAST
PLAYED_TRIALS = 1500  # and here, over three


def covered(truth, lows, highs):
    return np.mean((np.asarray(lows) <= truth) & (truth <= np.asarray(highs)))


def summarised(values, name, rows_each=1):
    """Each line of the values as a sample of its own."""
    trial = np.arange(len(values)).repeat(values.shape[1])
    rows = pd.DataFrame({"number": np.arange(values.size) // rows_each, "trial": trial, name: values.ravel()})
    table = summarise(rows, "trial", name)
    return table[f"{name}_low"], table[f"{name}_high"]


@pytest.mark.parametrize("n", [2, 10, 100, 400])
@pytest.mark.parametrize(
    ("name", "values", "chances"),
    [
        ("made", [False, True], [0.99, 0.01]),
        ("made", [False, True], [0.03, 0.97]),
        ("won", [0, 0.5, 1], [0.96, 0.03, 0.01]),
        ("won", [0, 0.5, 1], [0.002, 0.968, 0.03]),
        ("won", [0, 0.25, 1], [0.4, 0.3, 0.3]),
        ("gain", [0, 100], [0.98, 0.02]),
        ("gain", [-40, 0, 20], [0.01, 0.985, 0.005]),
    ],
)
def test_summarise_covers_rare_shares_split_wins_and_rare_gains(name, values, chances, n):
    samples = np.random.default_rng(n).choice(values, (TRIALS, n), p=chances)
    assert covered(np.dot(values, chances), *summarised(samples, name)) >= LEAST


@pytest.mark.parametrize("n", [5, 15, 60])
@pytest.mark.parametrize("rows_each", [1, 3])
def test_summarise_covers_a_long_tail(n, rows_each):
    samples = np.random.default_rng(n).exponential(size=(TRIALS, n)).repeat(rows_each, axis=1)
    assert covered(1, *summarised(samples, "gain", rows_each)) >= LEAST


@pytest.mark.parametrize("n", [10, 30, 100])
def test_summarise_covers_the_gains_of_real_decisions(n):
    gains = analysis.gains(analysis.forks("kanpai", "end", deals=5000), "play on")["gain"].to_numpy()
    samples = np.random.default_rng(n).choice(gains, (TRIALS, n))
    assert covered(gains.mean(), *summarised(samples, "gain")) >= LEAST


@pytest.mark.parametrize(
    ("game", "players", "whole_match", "n"),
    [
        slow("kakeya", "heuristic,random", True, 30),
        slow("kanpai", "greedy,random", False, 60),
        ("kanpai", "heuristic", False, 5),
        slow("tycoon", "random,heuristic,heuristic,heuristic", True, 20),
    ],
)
def test_the_summary_of_simulate_covers_scores_and_wins(game, players, whole_match, n):
    spec = make_spec(game, players, whole_match=whole_match)
    batches = [Play(spec)(trial * n, n).totals for trial in range(PLAYED_TRIALS)]
    truth = batch_summary(spec, sum(batches[1:], batches[0]), 0)["sides"][0]
    found = pd.DataFrame(batch_summary(spec, totals, 0)["sides"][0] for totals in batches)
    assert covered(truth["mean_score"], found["score_low"], found["score_high"]) >= LEAST
    assert covered(truth["win_rate"], found["win_low"], found["win_high"]) >= LEAST


@pytest.mark.parametrize(
    ("game", "a", "b", "unit", "n"),
    [
        slow("mpourloto", "heuristic:take_at=51", "heuristic", "deals", 40),  # they seldom differ
        slow("kakeya", "heuristic", "random", "matches", 15),  # one seldom wins
        ("kanpai", "heuristic", "greedy", "deals", 5),
    ],
)
def test_compare_covers_the_difference_and_the_wins(game, a, b, unit, n):
    truth = compare(game, a, b, seed=10**6, **{unit: 2 * n * PLAYED_TRIALS})
    results = comparisons(game, a, b, PLAYED_TRIALS, **{unit: n})
    found = pd.DataFrame(result.row() for result in results)
    assert covered(truth.difference, found["difference_low"], found["difference_high"]) >= LEAST
    assert covered(truth.win_rate, found["win_rate_low"], found["win_rate_high"]) >= LEAST


def test_students_quantile_is_exact_for_two_units():
    assert critical_value(2) == pytest.approx(12.706, abs=1e-3)


@pytest.mark.parametrize(
    ("won", "low", "high"), [(0, 0, 0.0362), (1, 0.0003, 0.0545), (50, 0.3983, 0.6017), (100, 0.9638, 1)]
)
def test_whole_wins_get_clopper_and_pearsons_interval(won, low, high):
    share = Estimate.share_from_sums(100, won, won)
    assert (share.low, share.high) == pytest.approx((low, high), abs=1e-4)


def test_a_lopsided_interval_is_written_as_a_range(tefuda):
    assert Estimate.share_from_sums(100, 100, 100).percent() == "100.0% (96.4% to 100.0%)"
    assert Estimate.share_from_sums(100, 50, 50).percent() == "50% ± 10%"
    printed = tefuda("simulate", "kakeya", "--players", "tuned,random", "--matches", 100).out
    assert "100.0% (96.4% to 100.0%)" in printed
    assert "± 0.0" not in printed


def test_only_an_exact_value_has_no_width():
    assert Estimate.exact(3).margin == 0
    assert Estimate.from_sums(50, 150, 450).margin > 0
    assert Estimate.share_from_sums(50, 25, 12.5).margin > 0
    table = summarise(pd.DataFrame({"number": range(50), "gain": 0.1}), [], "gain")
    assert table["gain_high"][0] == np.inf
