"""Forks, fixed deals and grouped means: what every question is built from."""

from math import sqrt

import numpy as np
import pandas as pd
import pytest

import analysis
import sim
from sim.games import find_game

DECISIONS = [(name, decision.name) for name in sim.GAMES for decision in find_game(name).decisions]


@pytest.mark.parametrize(("game", "decision"), DECISIONS)
def test_the_option_that_was_chosen_ends_as_the_deal_did(game, decision):
    forks = analysis.forks(game, decision, matches=40, seed=2)
    deals = analysis.simulate(game, matches=40, seed=2).set_index(["number", "deal"])
    chosen = forks[forks["chosen"]]
    assert len(chosen) == len(forks.groupby(["number", "deal", "step"])) < len(forks)
    ended = deals.to_dict("index")
    scores = [ended[row.number, row.deal][f"score_{row.side}"] for row in chosen.itertuples()]
    assert chosen["score"].tolist() == scores


@pytest.mark.parametrize("first_only", [False, True])
@pytest.mark.parametrize(("game", "decision"), [pair for pair in DECISIONS if pair[1] != "give"])
def test_lone_deals_that_are_left_unfinished_lose_no_decision(game, decision, first_only):
    lone, whole = (
        analysis.forks(game, decision, first_only=first_only, **{units: 40}) for units in ("deals", "matches")
    )
    columns = ["number", "step", "option", "score"]
    assert len(lone) and lone[columns].equals(whole.query("deal == 0")[columns].reset_index(drop=True))


@pytest.mark.parametrize("player", ["notes", "tuned", "random"])
@pytest.mark.parametrize("decision", ["give", "lead", "follow"])
def test_the_choice_is_among_the_options_whatever_its_suits(player, decision):
    forks = analysis.forks("tycoon", decision, player, matches=150 if decision == "give" else 10)
    assert (forks.groupby(["number", "deal", "step"])["chosen"].sum() == 1).all()


def test_a_bid_counts_the_trumps_that_it_would_make():
    bids = analysis.forks("mpourloto", "bid", deals=100)
    suits = bids["move"].astype(str).str[-1].where(bids["move"] != "pass", bids["turned_suit"].astype(str))
    hands = bids["hand"].map(find_game("mpourloto").deck.write)
    assert bids["trumps_held"].tolist() == list(map(str.count, hands, suits))


def test_held_takes_a_series_of_names_row_by_row():
    cards = analysis.forks("mpourloto", "card", deals=3)
    assert (analysis.held("mpourloto", cards["hand"], cards["move"]) == 1).all()
    jacks = analysis.held("mpourloto", cards["hand"], "JC JD")
    assert jacks.equals(analysis.held("mpourloto", cards["hand"], pd.Series(["JC", "JD"])))
    assert analysis.held("mpourloto", pd.Series(["JC JD 7H", "8S"]), "JC JD").tolist() == [2, 0]
    with pytest.raises(sim.InputError, match="other rows"):
        analysis.held("mpourloto", cards["hand"][:5], cards["move"])


def test_forks_that_cannot_come_say_why():
    with pytest.warns(UserWarning, match="play `matches`"):
        assert analysis.forks("tycoon", "give", deals=100).empty
    with pytest.warns(UserWarning, match="No 'give' decision"):
        analysis.forks("tycoon", "give", matches=5, rules={"rounds": 1})


@pytest.mark.parametrize("game", sim.GAMES)
def test_no_column_is_narrow_enough_to_wrap_round(game):
    deals, forks = (
        analysis.simulate(game, deals=20),
        analysis.forks(game, find_game(game).decisions[1].name, deals=50),
    )
    narrow = deals.astype({"dealer": np.int8})
    frames = [deals, forks, analysis.gains(forks), analysis.summarise(narrow, "dealer", "moves")]
    frames.append(analysis.held(game, forks["hand"], find_game(game).deck.all_names[0]).to_frame())
    assert {str(kind) for frame in frames for kind in frame.dtypes} <= {
        "int64",
        "float64",
        "bool",
        "category",
    }


def test_forks_do_not_depend_on_threads():
    one, three = (analysis.forks("mpourloto", "bid", deals=3000, workers=threads) for threads in (1, 3))
    assert one.equals(three)


def test_a_forced_option_ends_as_a_player_that_always_takes_it():
    forks = analysis.forks(
        "kanpai", "end", "heuristic:end_at_24=135,end_at_20=135,end_at_16=135,end_at_0=135", deals=500
    )
    first_ends = forks[forks["move"] == "end"].groupby("number").first()
    at_once = analysis.simulate(
        "kanpai", "heuristic:end_at_24=0,end_at_20=0,end_at_16=0,end_at_0=0", deals=500
    )
    expected = [at_once.at[number, f"score_{side}"] for number, side in first_ends["side"].items()]
    assert first_ends["score"].tolist() == expected


def test_a_blind_choice_shows_no_hand():
    forks = analysis.forks("kakeya", "trump", deals=50)
    assert "dealt" not in forks
    assert not forks[["hand", "trumps_held", "faces_held"]].to_numpy().any()


def test_gains_are_against_the_baseline_of_the_same_decision():
    forks = analysis.forks("mpourloto", "bid", deals=200)
    passes = forks[forks["move"] == "pass"].set_index(["number", "step"])["value"]
    takes = analysis.gains(forks, "pass").set_index(["number", "step"])
    assert (takes["gain"] == takes["value"] - passes.reindex(takes.index)).all()


def test_fixed_cards_are_in_place_and_the_rest_are_dealt_fairly():
    deals, fixed = 3000, {0: "JH 9H", "turned": "10H", "dealer": 3}
    firsts = [record["rounds"][0] for record in sim.records("mpourloto", deals=deals, fixed=fixed)]
    assert all(deal["dealer"] == 3 and deal["stock"].startswith("10H") for deal in firsts)
    for seat, loose in ((0, 3), (2, 5)):
        counts = pd.Series([card for deal in firsts for card in deal["hands"][seat].split()]).value_counts()
        if seat == 0:
            assert counts.pop("JH") == counts.pop("9H") == deals
        chance = loose / 29
        assert len(counts) == 29
        assert (counts - deals * chance).abs().max() < 4 * sqrt(deals * chance * (1 - chance))


def test_rows_of_one_deal_count_once():
    half = np.random.default_rng(0).normal(size=200)
    rows = pd.DataFrame(
        {"number": range(400), "x": [*half, *-half]}
    )  # without skew, the interval is Student's
    once, often = (analysis.summarise(frame, [], "x") for frame in (rows, pd.concat([rows] * 5)))
    assert once["x_high"][0] - rows["x"].mean() == pytest.approx(1.966 * rows["x"].sem(), rel=1e-3)
    assert often["x_high"][0] == pytest.approx(once["x_high"][0])
    assert (often["n"][0], often["units"][0]) == (2000, 400)


def test_groups_match_pandas_and_thin_ones_are_marked():
    deals = analysis.simulate("kanpai", deals=3000)
    table = analysis.summarise([deals[:1000], deals[1000:]], "turns", "score_0")
    assert table["score_0"].tolist() == pytest.approx(deals.groupby("turns")["score_0"].mean().tolist())
    assert table["thin"].tolist() == (deals.groupby("turns").size() < 100).tolist()


def test_what_never_happened_still_has_an_interval():
    table = analysis.summarise(pd.DataFrame({"number": range(100), "won": False}), [], "won")
    assert table["won_high"][0] == pytest.approx(0.0362, abs=1e-4)  # Clopper and Pearson's
