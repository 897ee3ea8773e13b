"""Chances by score agree with matches played out, and are exact where arithmetic decides."""

from math import sqrt

import numpy as np
import pytest

import analysis
import sim
from analysis import match_chances
from sim.runner import equity, equity_of, make_spec

from ..marks import slow

TABLE_ERROR = 0.01  # the most that a chance may be off, besides the test's own noise


def before_each_deal(game, rules, matches):
    """The rows of fresh matches, with the first side's share of the win; and the score's columns."""
    deals = analysis.simulate(game, "tuned", matches=matches, rules=rules, seed=99)
    totals = deals.filter(regex="^total_").to_numpy()
    finals = totals[np.append(deals["deal"].to_numpy()[1:] == 0, True)]
    best = finals == finals.max(axis=1, keepdims=True)
    before = totals - deals.filter(regex="^score_").to_numpy()
    scores = {f"before_{side}": score for side, score in enumerate(before.T)}
    return deals.assign(**scores, won=(best[:, 0] / best.sum(axis=1))[deals["number"]]), list(scores)


@pytest.mark.parametrize(
    ("game", "rules", "by"),
    [
        ("kakeya", {}, ["dealer"]),
        slow("kakeya", {"players": 6, "stones": 3, "payout": "underdog"}, ["dealer", "leader"]),
        ("kanpai", {}, ["deal"]),
        ("tycoon", {}, ["deal"]),
        slow("tycoon", {"bankruptcy": False, "rounds": 2}, ["deal"]),
        slow("mpourloto", {"target": 200}, ["dealer"]),
    ],
)
def test_the_commonest_scores_win_as_often_as_foretold(game, rules, by):
    deals, columns = before_each_deal(game, rules, 60_000)
    if game == "kakeya":
        deals["leader"] = deals["leaders"]
    groups = deals.groupby([*columns, *by])["won"].agg(["mean", "std", "size"]).nlargest(25, "size")
    for case, row in groups.iterrows():
        score, given = case[: len(columns)], dict(zip(by, case[len(columns) :], strict=True))
        if "deal" in given:
            given = {"deals_left": rules.get("rounds", 3) - 1 - given["deal"]}
        chance = match_chances(game, score, rules=rules, **given)[0]
        assert abs(chance - row["mean"]) <= TABLE_ERROR + 3.5 * row["std"] / sqrt(row["size"]), (score, given)
    assert groups["mean"].max() - groups["mean"].min() > 0.3


@pytest.mark.parametrize(
    ("game", "rules", "deals"),
    [
        ("kakeya", {"stones": 12}, 300_000),
        slow("kanpai", {"rounds": 6, "count": "all"}, 600_000),
        slow("mpourloto", {}, 600_000),
        slow("mpourloto", {"target": 4000}, 1_200_000),  # beyond the table
    ],
)
def test_each_band_of_chances_wins_as_often_as_foretold(game, rules, deals):
    check = analysis.ask(game, "match-chances", "tuned", rules=rules, deals=deals).tables["check"]
    errors = (check["gap_high"] - check["gap_low"]) / 4
    assert len(check) == 10
    assert (check["gap"].abs() <= 100 * TABLE_ERROR + 3.5 * errors).all()


@pytest.mark.slow
@pytest.mark.parametrize("score", [(60, 40, 20, 0), (0, 60, 30, 30)])
def test_a_long_tycoon_match_is_coarsened_within_a_point(score):
    """Its first two deals are set aside, and the score is put in their place."""
    rules, places = {"rounds": 42}, ["tycoon", "rich", "poor", "beggar"]
    deals = analysis.simulate("tycoon", "greedy", matches=10_000, rules=rules, seed=99)
    third, last = (deals[deals["deal"] == deal] for deal in (2, 41))
    to_come = last.filter(regex="^total_").to_numpy() - (
        third.filter(regex="^total_").to_numpy() - third.filter(regex="^score_").to_numpy()
    )
    best = score + to_come == (score + to_come).max(axis=1, keepdims=True)
    orders = third.filter(regex="^last_place_").value_counts(normalize=True)
    chances = equity_of(make_spec("tycoon", "greedy", rules=rules), score)
    by_order = {order: chances.at(score, 40, {"places": order}) for order, share in orders.items() if share}
    foretold = sum(orders[order] * np.array(found) for order, found in by_order.items())
    order = orders.index[0]
    assert match_chances("tycoon", score, player="greedy", rules=rules, places=order) == by_order[order]
    assert set(next(iter(orders.index))) == set(places)
    assert abs(
        foretold - (best / best.sum(axis=1, keepdims=True)).mean(axis=0)
    ).max() < TABLE_ERROR + 3.5 * sqrt(0.25 / 10_000)


@pytest.mark.parametrize(
    ("game", "score", "more", "chances"),
    [
        ("kanpai", [265, 0], {"deals_left": 0}, [1, 0]),
        ("kanpai", "−300 : 225", {"deals_left": 1}, [0, 1]),
        ("kanpai", [0, 0], {}, [0.5, 0.5]),
        ("tycoon", [60, 20, 20, 20], {}, [1, 0, 0, 0]),
        ("tycoon", [60, 60, 30, 30], {}, [0.5, 0.5, 0, 0]),
        ("kakeya", [10, 0], {}, [1, 0]),
        ("mpourloto", "990-1010", {}, [0, 1]),
        ("mpourloto", [1005, 1005], {}, [0.5, 0.5]),
    ],
)
def test_arithmetic_gives_exact_chances(game, score, more, chances):
    assert match_chances(game, score, **more) == chances


def test_a_lead_that_can_still_be_lost_is_not_certain():
    assert 0.999 < match_chances("kanpai", [255, 0], deals_left=0)[0] < 1


@pytest.mark.parametrize("game", sim.GAMES)
def test_a_match_starts_even_and_its_tables_are_worked_out_once(game, monkeypatch):
    start = {"kakeya": [5, 5], "tycoon": [0] * 4}.get(game, [0, 0])
    first = match_chances(game, start)
    assert first == pytest.approx([1 / len(start)] * len(start))
    monkeypatch.setattr(equity, "_solve", None)
    assert match_chances(game, start) == first


def test_chances_do_not_depend_on_threads(monkeypatch):
    monkeypatch.setattr(equity, "read_cached", lambda *_: None)
    one, three = (match_chances("kanpai", [40, 0], deals=5000, workers=n) for n in (1, 3))
    assert one == three


@pytest.mark.parametrize(
    ("game", "score", "more", "words"),
    [
        ("kanpai", [1, 2, 3], {}, "2 numbers"),
        ("kanpai", "ten,5", {}, "'ten'"),
        ("kanpai", [0, 0], {"deals_left": 3}, "rounds=3"),
        ("kanpai", [0, 0], {"dealer": 2}, "from 0 to 1"),
        ("kanpai", [0, 0], {"player": "tuned,greedy"}, "equal players"),
        ("mpourloto", [0, 0], {"deals_left": 1}, "no fixed number"),
        ("mpourloto", [-10, 0], {}, "from 0"),
        ("tycoon", [35, 0, 0, 0], {}, "tens"),
        ("tycoon", [0] * 4, {"dealer": 1}, "places"),
        ("kakeya", [4, 6], {"dealer": 0, "leader": 2}, "do not lead"),
    ],
)
def test_a_score_that_cannot_be_is_refused_by_name(game, score, more, words):
    with pytest.raises(sim.InputError, match=words):
        match_chances(game, score, **more)
