"""What a notebook does with the rows of `simulate`, `forks` and `differences`."""

import pytest

import sim
from analysis import cards, compare, differences, forks, gains, held, of_seat, simulate


@pytest.mark.parametrize(("game", "rules"), [*((game, {}) for game in sim.GAMES), ("kakeya", {"players": 6})])
def test_hands_are_those_of_the_records_and_change_nothing_else(game, rules):
    deals = simulate(game, matches=6, rules=rules, hands=True)
    plain = simulate(game, matches=6, rules=rules)
    assert deals[plain.columns].equals(plain)
    rounds = [deal for record in sim.records(game, matches=6, rules=rules) for deal in record["rounds"]]
    for seat in range(len(rounds[0]["hands"])):
        assert cards(game, deals[f"dealt_{seat}"]).tolist() == [
            str(cards(game, deal["hands"][seat])) for deal in rounds
        ]


@pytest.mark.parametrize(
    ("game", "decision"), [("mpourloto", "card"), ("tycoon", "lead"), ("kakeya", "card")]
)
def test_a_hand_is_what_the_seat_began_to_play_with(game, decision):
    leads = forks(game, decision, matches=10).drop_duplicates(["number", "deal"]).query("trick == 0")
    both = leads.merge(simulate(game, matches=10, hands=True), on=["number", "nth_deal"])
    assert len(both) >= 30
    assert (both["hand"] == of_seat(both, "hand", "seat")).all()


def test_the_takers_trumps_and_jack_are_counted_row_by_row():
    deals = simulate("mpourloto", deals=300, hands=True)
    hands = of_seat(deals, "hand", "taker")
    trumps, jack = (
        held("mpourloto", hands, deals["trumps"]),
        held("mpourloto", hands, "J", of=deals["trumps"]),
    )
    for place, deal in deals.iterrows():
        names = cards("mpourloto", deal[f"hand_{deal['taker']}"]) if deal["taker"] >= 0 else ()
        assert trumps[place] == sum(name[-1] == deal["trumps"] for name in names)
        assert jack[place] == (f"J{deal['trumps']}" in names)
    assert hands.isna().equals(deals["thrown_in"])
    assert cards("mpourloto", hands).isna().equals(deals["thrown_in"])


def test_of_seat_says_what_is_missing():
    deals = simulate("mpourloto", deals=50)
    with pytest.raises(sim.InputError, match="hands=True"):
        of_seat(deals, "hand", "taker")
    with pytest.raises(sim.InputError, match="no score_3"):
        of_seat(deals, "score", "taker")


def test_a_discard_has_its_month_kind_and_points():
    options = forks("kanpai", "discard", deals=20)
    names = options["move"].astype(str).str.split().str[1]
    assert (options["move_month"].astype(str) + options["move_kind"].astype(str) == names).all()
    assert options["move_points"].equals(names.str[-1].map({"K": 0, "R": 5, "T": 10, "H": 20}))
    assert (held("kanpai", options["hand"], options["move"]) >= 1).all()
    assert (
        held("kanpai", options["hand"], options["move_month"])
        >= held("kanpai", options["hand"], options["move"])
    ).all()


@pytest.mark.parametrize("game", ["kakeya", "mpourloto"])
def test_a_card_has_its_rank_and_suit(game):
    options = forks(game, "card", deals=5)
    assert (
        options["move_rank"].astype(str) + options["move_suit"].astype(str) == options["move"].astype(str)
    ).all()


def test_a_bid_has_its_suit():
    bids = forks("mpourloto", "bid", deals=50).query("move != 'pass'")
    assert held("mpourloto", bids["hand"], bids["move_suit"]).equals(bids["trumps_held"].rename("hand"))
    assert held("mpourloto", bids["hand"], bids["move"]).equals(bids["trumps_held"].rename("hand"))


def test_a_tycoon_play_has_its_rank_size_and_jokers():
    for _, row in forks("tycoon", "follow", deals=5).iterrows():
        names = [] if row["move"] == "pass" else row["move"].split()
        assert (row["move_size"], row["move_jokers"]) == (len(names), names.count("JK"))
        assert not names or names[0].startswith(row["move_rank"])


def test_gains_over_a_column_by_its_name():
    options = forks("kanpai", "discard", deals=20)
    assert gains(options, over="chosen").equals(gains(options, over=options["chosen"]))


def test_differences_merge_with_deals_on_the_column_that_they_share():
    parted = differences(compare("kanpai", "heuristic", "heuristic:upgrade_at=5", matches=300), 30)
    both = parted.merge(simulate("kanpai", matches=300), on=["number", "nth_deal"])
    assert len(both) == 30
    assert (both["deal_x"] == both["deal_y"] + 1).all()
