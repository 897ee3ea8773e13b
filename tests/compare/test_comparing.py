"""Comparisons are fair, and their intervals mean what they say."""

from itertools import combinations
from math import sqrt

import numpy as np
import pytest

import analysis
import sim
from analysis import compare
from analysis.stats.intervals import Estimate, anytime_value, critical_value, holm_verdicts, verdict

TABLES = [*((game, None) for game in sim.GAMES), ("kakeya", {"players": 6})]


def within_chance(hits, trials, rate):
    return abs(hits - trials * rate) < 3.5 * sqrt(trials * rate * (1 - rate))


@pytest.mark.parametrize(("game", "rules"), TABLES)
@pytest.mark.parametrize("field", [None, "greedy"])
@pytest.mark.parametrize("player", ["heuristic", "random"])
def test_a_player_against_itself_comes_out_at_zero(game, rules, field, player):
    result = compare(game, player, player, field=field, rules=rules, matches=40)
    assert (result.difference, result.low, result.high, result.win_rate) == (0, 0, 0, 0.5)


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_swapping_the_players_only_changes_the_sign(game, rules):
    one, other = (
        compare(game, *pair, rules=rules, deals=300) for pair in (["greedy", "random"], ["random", "greedy"])
    )
    assert (one.difference, one.low) == (-other.difference, -other.high)
    assert one.win_rate + other.win_rate == pytest.approx(1)


def test_the_difference_is_that_of_the_rows():
    first, second = (
        analysis.simulate("mpourloto", players, deals=2000) for players in ("tuned,greedy", "greedy,tuned")
    )
    leads = (first["score_0"] - first["score_1"] + second["score_1"] - second["score_0"]) / 2
    result = compare("mpourloto", "tuned", "greedy", deals=2000)
    assert (result.difference, result.estimate.error) == pytest.approx((leads.mean(), leads.sem()))


@pytest.mark.parametrize("game", ["kanpai", "tycoon"])
def test_the_intervals_cover_the_truth_95_times_in_100(game):
    truth, seeds = compare(game, "heuristic", "greedy", deals=300_000, seed=10**6), 800
    results = [compare(game, "heuristic", "greedy", deals=150, seed=seed, workers=1) for seed in range(seeds)]
    assert within_chance(sum(one.low <= truth.difference <= one.high for one in results), seeds, 0.95)
    shares = [one.win_share for one in results]
    assert within_chance(sum(one.low <= truth.win_rate <= one.high for one in shares), seeds, 0.95)


def test_peeking_fools_a_plain_interval_and_not_the_confidence_sequence():
    looks = np.arange(1, 101) * 1000
    sums = np.random.default_rng(1).normal(0, sqrt(1000), (4000, 100)).cumsum(axis=1)

    def fooled(width):
        return (np.abs(sums) > np.sqrt(looks) * list(map(width, looks))).any(axis=1).mean()

    assert fooled(anytime_value) < 0.05
    assert fooled(critical_value) > 0.3


def test_until_clear_stops_early_with_a_wider_interval():
    early = compare("kanpai", "heuristic", "greedy", until_clear=True)
    plain = compare("kanpai", "heuristic", "greedy", deals=early.tally.units)
    assert (early.verdict, early.difference) == ("better", plain.difference)
    assert early.tally.units < 20_000
    assert early.low < plain.low


@pytest.mark.parametrize(
    ("low", "high", "word"),
    [(1.5, 3, "helps"), (-3, -1.5, "hurts"), (0.1, 0.3, "negligible"), (-0.5, 3, "unclear")],
)
def test_a_verdict_is_judged_against_the_smallest_effect(low, high, word):
    assert verdict(low, high, 1) == word


def test_many_questions_at_once_need_stronger_evidence():
    just_clear, nothing = Estimate(2.2, 1, 10_000), Estimate(0, 1, 10_000)
    assert holm_verdicts([just_clear], 0.1) == ["helps"]
    assert holm_verdicts([just_clear, *[nothing] * 9], 0.1)[0] == "unclear"
    assert holm_verdicts([just_clear, *[Estimate(9, 1, 10_000)] * 9], 0.1)[0] == "helps"


def test_the_command_says_what_was_seated_and_what_the_pairing_saved(tefuda):
    line = ["compare", "tycoon", "tuned", "notes", "--field", "greedy", "--deals", 500]
    result = tefuda(*line, "--json").json
    assert result["low"] < result["difference"] < result["high"]
    assert result["seatings"][:2] == [["tuned", *["greedy"] * 3], ["notes", *["greedy"] * 3]]
    assert result["deals_saved"] > 0
    assert "against greedy" in " ".join(tefuda(*line).out.split())


@pytest.mark.parametrize("game", sim.GAMES)
def test_differences_part_at_the_move_that_they_name(game):
    rows = analysis.differences(compare(game, "heuristic", "greedy", deals=100), 5)
    assert len(rows) == 5
    for row in rows.itertuples():
        a, b = (sim.replay(record).rounds[0] for record in (row.record_a, row.record_b))
        assert a.steps[: row.move - 1] == b.steps[: row.move - 1]
        assert (a.steps[row.move - 1].move, b.steps[row.move - 1].move) == (row.a, row.b)
        side, sides = row.seat % len(a.score), len(a.score)
        gains = np.subtract(a.score, b.score)
        assert row.gain == pytest.approx((sides * gains[side] - gains.sum()) / (sides - 1))


def test_a_tournament_ranks_and_plots(tefuda, tmp_path):
    names = ["heuristic", "greedy", "random"]
    tables = tefuda(
        "tournament", "kakeya", *sorted(names), "--deals", 1000, "--out", tmp_path, "--json"
    ).json["tables"]
    assert [row["player"] for row in tables["ranking"]] == names
    wins = {(row["player"], row["against"]): row["win_rate"] for row in tables["pairs"]}
    assert all(wins[a, b] + wins[b, a] == pytest.approx(1) for a, b in combinations(names, 2))
    assert (tmp_path / "kakeya-tournament.png").stat().st_size > 10_000


@pytest.mark.parametrize("settings", ["take_at=20/52/90", ["upgrade_at=5/10", "end_at_0=5/130"]])
def test_a_sweep_is_level_where_the_player_is_the_field(settings):
    answer = analysis.sweep(
        "mpourloto" if isinstance(settings, str) else "kanpai", "heuristic", settings, deals=3000
    )
    table = answer.tables["results"]
    assert (table["lead"] == 0).sum() == 1
    assert table["lead_high"].min() < 0
    assert answer.figure().axes


def test_tuning_repairs_a_bad_setting_and_writes_a_player(tefuda, tmp_path):
    file, start = tmp_path / "mine.toml", "heuristic:take_at=25"
    line = ["tune", "mpourloto", start, "take_at=20..90", "--deals", 1000, "--generations", 8, "--out", file]
    result = tefuda(*line, "--json").json
    assert 40 < result["settings"]["take_at"] < 62
    assert result["low"] > 0
    assert (
        compare("mpourloto", file, f"heuristic:take_at={result['settings']['take_at']}", deals=500).high == 0
    )
    assert "exists already" in tefuda(*line).refusal
