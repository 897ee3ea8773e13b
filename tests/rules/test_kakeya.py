"""Kakeya, sentence by sentence. Unless a test says otherwise, team 1 deals and seat 0 leads."""

import pytest

import sim

from .tables import cards, kakeya_result, kakeya_table, kakeya_trick, moves

SIX = {"players": 6}


def next_deal(table, dealer):
    return table.add(kakeya_table(dealer=dealer, rules=table.record["rules"]).record["rounds"][0])


def test_each_team_starts_with_five_stones():
    assert kakeya_table().total == [5, 5]
    assert kakeya_table(rules=SIX).total == [5, 5, 5]


def test_the_stones_option_sets_each_teams_start():
    assert kakeya_table(rules={"stones": 12}).total == [12, 12]


@pytest.mark.parametrize(("players", "dealers"), [(4, {0, 1}), (6, {0, 1, 2})])
def test_the_dealing_team_is_random_at_first(players, dealers):
    records = sim.records("kakeya", players="random", deals=60, rules={"players": players}, seed=1)
    assert {record["rounds"][0]["dealer"] for record in records} == dealers


def test_the_last_losers_deal():
    assert not next_deal(kakeya_result(9, "AD", team=1), dealer=0).refused
    assert next_deal(kakeya_result(9, "AD", team=1), dealer=1).refused


def test_with_six_the_dealers_sit_the_deal_out():
    assert set(kakeya_table(dealer=1, rules=SIX).finish().seats) == {0, 2, 3, 5}


def test_with_six_the_dealers_may_not_hold_cards():
    table = kakeya_table(dealer=1, rules=SIX)
    table.record["rounds"][0]["dealer"] = 0
    assert table.refused


def test_with_six_the_dealers_neither_pay_nor_are_paid():
    assert kakeya_result(9, "AD", team=2, loser=0, rules=SIX).score == [-1, 0, 1]


def test_the_four_who_play_get_thirteen_cards_each():
    table = kakeya_table()
    hands = table.record["rounds"][0]["hands"]
    card, hands[0] = hands[0].split(maxsplit=1)
    hands[1] += " " + card
    assert table.refused


@pytest.mark.parametrize(("dealer", "leader"), [(0, 1), (1, 0)])
def test_the_team_after_the_dealer_leads_the_first_deal(dealer, leader):
    assert kakeya_table(dealer=dealer).play("trump S, lead").seat == leader


@pytest.mark.parametrize(("dealer", "chooser", "leader"), [(0, 2, 1), (1, 0, 2), (2, 1, 0)])
def test_with_six_the_team_after_the_dealer_leads_the_first_deal(dealer, chooser, leader):
    table = kakeya_table(dealer=dealer, rules=SIX).play("trump S, lead")
    assert (table.seats, table.seat) == ([chooser, leader], leader)


def test_the_last_winners_lead():
    assert next_deal(kakeya_result(9, "AD", team=1), dealer=0).play("trump S, lead").seat == 1


def test_with_six_the_last_winners_lead_against_the_team_that_sat_out():
    table = next_deal(kakeya_result(9, "AD", team=2, loser=0, rules=SIX), dealer=0).play("trump S, lead")
    assert (table.seats, table.seat) == ([1, 2], 2)


def test_the_lower_seat_of_the_team_that_does_not_lead_names_trumps():
    table = kakeya_table()
    assert (table.seat, table.legal) == (1, moves("trump S, trump H, trump D, trump C"))


def test_the_leading_teams_lower_seat_says_lead_or_partner():
    table = kakeya_table().play("trump H")
    assert (table.seat, table.legal) == (0, moves("lead, partner"))


def test_partner_passes_the_lead_across_the_table():
    assert kakeya_table().play("trump H, partner").seat == 2
    assert kakeya_table(dealer=0, rules=SIX).play("trump H, partner").seat == 4


def test_with_six_play_goes_round_the_four_who_play():
    assert kakeya_table(dealer=0, rules=SIX).play("trump H, partner").finish().seats[2:6] == [4, 5, 1, 2]


def test_the_rensho_is_the_ace_of_spades_when_spades_are_trumps():
    assert kakeya_trick("S", "KC 2S AC AS").seat == 3
    assert kakeya_trick("S", "KC 2S AC 3C").seat == 1


@pytest.mark.parametrize("trumps", ["H", "D"])
def test_the_rensho_is_the_ace_of_clubs_otherwise(trumps):
    assert kakeya_trick(trumps, f"KC 2{trumps} AC 3C").seat == 2
    assert kakeya_trick(trumps, f"KS 2{trumps} AS 3S").seat == 1


def test_the_rensho_beats_the_trump_ace():
    assert kakeya_trick("H", "KC 2H AC AH").seat == 2


def test_the_rensho_wins_even_as_a_discard():
    assert kakeya_trick("H", "AH AC 2H 3H").seat == 1


def test_the_rensho_follows_suit_as_a_card_of_its_printed_suit():
    table = kakeya_table({0: "2C 2H", 1: "AC 3H"}, void={1: "CH"}).play("trump H, lead")
    assert table.copy().play("2C").legal == cards("AC")
    assert table.copy().play("2H").legal == cards("3H")


def test_a_led_rensho_calls_for_its_printed_suit():
    table = kakeya_table({0: "AC", 1: "2C 3H"}, void={1: "C"})
    assert table.play("trump H, lead, AC").legal == cards("2C")


def test_off_trump_rensho_is_the_ace_of_clubs_when_spades_are_trumps():
    assert kakeya_trick("S", "KC 2S AC AS", {"rensho": "off-trump"}).seat == 2


@pytest.mark.parametrize("trumps", ["H", "D", "C"])
def test_off_trump_rensho_is_the_ace_of_spades_otherwise(trumps):
    assert kakeya_trick(trumps, f"KS 2{trumps} AS A{trumps}", {"rensho": "off-trump"}).seat == 2


def test_without_a_rensho_the_top_trump_wins():
    assert kakeya_trick("H", "KC 2H AC AS", {"rensho": "none"}).seat == 1


def test_follow_suit_if_you_can():
    table = kakeya_table({0: "9D", 1: "2D KD 5H"}, void={1: "D"}).play("trump H, lead, 9D")
    assert table.legal == cards("2D KD")
    assert table.refuses("5H")


def test_else_play_anything():
    hand = "2S 3S 4S 5S 2H 3H 4H 5H 2C 3C 4C 5C AC"
    assert kakeya_table({0: "9D", 1: hand}).play("trump H, lead, 9D").legal == cards(hand)


def test_the_top_trump_wins_and_leads():
    assert kakeya_trick("H", "AD 2H KD 10H").seat == 3


def test_else_the_top_card_of_the_suit_led_wins_and_the_ace_is_high():
    assert kakeya_trick("H", "KD 10D AD AS").seat == 2
    assert kakeya_trick("H", "3D AS 2D KC").seat == 0


def test_all_thirteen_tricks_are_played():
    table = kakeya_result(16, "AS AH AD AC")
    assert len(table.seats) == 2 + 52
    table.record["rounds"][0]["moves"].pop()
    assert table.score is None


def test_nine_face_cards_win():
    assert kakeya_result(9, "AS AD").score == [1, -1]
    assert kakeya_result(7, "AH AC").score == [-1, 1]


def test_at_eight_all_the_team_that_was_not_dealt_the_rensho_wins():
    assert kakeya_result(8, "AH AS").score == [2, -2]
    assert kakeya_result(8, "AH AC").score == [-1, 1]


def test_without_a_rensho_eight_all_goes_to_the_team_without_the_trump_ace():
    assert kakeya_result(8, "AC AS", rules={"rensho": "none"}).score == [1, -1]
    assert kakeya_result(8, "AH", rules={"rensho": "none"}).score == [-1, 1]


@pytest.mark.parametrize(
    ("aces", "top_aces", "underdog"),
    [("", 4, 4), ("AH", 2, 1), ("AC", 2, 1), ("AH AC", 2, 1), ("AS", 1, 2), ("AS AD", 1, 2)],
)
def test_payment_by_the_winners_dealt_cards(aces, top_aces, underdog):
    assert kakeya_result(9, aces).score == [top_aces, -top_aces]
    assert kakeya_result(9, aces, rules={"payout": "underdog"}).score == [underdog, -underdog]


def test_without_a_rensho_the_ace_of_clubs_earns_no_more_than_another():
    assert kakeya_result(9, "AC", rules={"rensho": "none"}).score == [1, -1]


@pytest.mark.parametrize(("faces", "paid"), [(11, 1), (12, 2), (15, 2), (16, 4)])
def test_payment_by_face_cards_taken(faces, paid):
    assert kakeya_result(faces, "AS AH AD AC", rules={"payout": "underdog"}).score == [paid, -paid]


def test_payment_is_the_larger_amount_and_not_the_sum():
    assert kakeya_result(12, "AH AC").score == [2, -2]
    assert kakeya_result(16, "AS AH AD AC").score == [4, -4]


def test_payment_is_at_most_what_the_losers_have():
    assert kakeya_result(9, "", rules={"stones": 3}).score == [3, -3]


def test_the_match_ends_when_a_team_has_no_stones():
    table = kakeya_result(9, "")
    assert (table.total, table.winners) == ([9, 1], None)
    kakeya_result(9, "AD", after=table)
    assert (table.total, table.winners) == ([10, 0], [0])
    assert next_deal(table, dealer=1).refused


def test_with_six_the_most_stones_win():
    table = kakeya_result(9, "AH", team=0, loser=1, rules={"players": 6, "stones": 3})
    kakeya_result(9, "AD", team=2, loser=0, after=table)
    kakeya_result(9, "AD", team=2, loser=1, after=table)
    assert (table.total, table.winners) == ([4, 0, 5], [2])


def test_a_tied_match_is_a_shared_win():
    table = kakeya_result(9, "AH", team=0, loser=1, rules={"players": 6, "stones": 4})
    kakeya_result(9, "AD", team=0, loser=2, after=table)
    kakeya_result(9, "AD", team=1, loser=0, after=table)
    kakeya_result(9, "", team=2, loser=1, after=table)
    assert (table.total, table.winners) == ([6, 0, 6], [0, 2])


def test_traditional_has_the_off_trump_rensho_and_the_underdog_payout():
    (record,) = sim.records("kakeya", players="random", deals=1, rules="traditional", seed=1)
    assert (record["rules"]["rensho"], record["rules"]["payout"]) == ("off-trump", "underdog")
