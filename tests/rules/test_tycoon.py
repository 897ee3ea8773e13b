"""Tycoon, sentence by sentence. Legal plays are compared without their suits, but for 3S."""

import json
from collections import Counter
from itertools import chain, pairwise
from math import comb, sqrt

import pytest

import analysis
import sim
from tests import reference
from tests.reference.tycoon import NATURALS

from .tables import call_builtin, moves, tycoon_ending, tycoon_places, tycoon_table

ALL_PASS = "pass, pass, pass"
FOUR = "6S 6H 6D 6C"
# Eleven cards each: a test adds the two highest.
BEGGAR = "3D 4S 4H 4D 5S 5H 5D 5C 6S 6H 6D"
POOR = "7S 7H 7D 7C 9S 9H 9D 9C 10S 10H 10D"


def facing(lead, hand, rules=None):
    """Seat 0 has led, and seat 1 holds exactly `hand`."""
    return tycoon_ending([f"{lead} 7C", hand, "7D", "7H"], rules=rules).play(lead)


def facing_in_revolution(lead, hand, rules=None):
    table = tycoon_ending([f"{FOUR} {lead} 7C", hand, "7D", "7H"], rules=rules)
    return table.play(f"{FOUR}, {ALL_PASS}, {lead}")


def second_deal(hands=None, rules=None):
    """Seat 0 is tycoon, 1 rich, 2 poor and 3 beggar."""
    return tycoon_table(hands, after=tycoon_places(0, 1, 2, 3, rules=rules))


def test_all_54_cards_are_dealt_and_two_random_seats_hold_fourteen():
    ranks = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
    deck = sorted([rank + suit for rank in ranks for suit in "SHDC"] + ["JK", "JK"])
    sizes = set()
    for record in sim.records("tycoon", players="random", deals=100, seed=1):
        hands = record["rounds"][0]["hands"]
        assert sorted(" ".join(hands).split()) == deck
        sizes.add(tuple(len(hand.split()) for hand in hands))
    assert len(sizes) == 6
    assert all(sorted(size) == [13, 13, 14, 14] for size in sizes)


@pytest.mark.parametrize(
    ("low", "high"),
    list(pairwise(["3H", "4H", "5H", "6H", "7H", "8H", "9H", "10H", "JH", "QH", "KH", "AH", "2H", "JK"])),
)
def test_the_order_runs_from_three_up_to_two_and_the_joker(low, high):
    rules = {"eight_stop": False}
    assert not tycoon_table({0: low, 1: high}, rules).play(low).refuses(high)
    assert tycoon_table({0: high, 1: low}, rules).play(high).refuses(low)


@pytest.mark.parametrize("holder", range(4))
def test_the_holder_of_the_three_of_clubs_leads_the_first_deal_with_any_cards(holder):
    assert tycoon_table({holder: "3C KH KD"}).play("KH KD").seats == [holder]


def test_the_beggar_leads_later_deals():
    assert call_builtin(second_deal({1: "3C"})).seat == 3


def test_later_lead_three_clubs_gives_the_lead_to_its_holder():
    assert call_builtin(second_deal({1: "3C"}, {"later_lead": "three-clubs"})).seat == 1


def test_later_lead_three_clubs_goes_with_the_card_in_the_exchange():
    table = second_deal({1: "3C 3H", 2: f"{POOR} JS AH", 3: f"{BEGGAR} KS 2S"}, {"later_lead": "three-clubs"})
    table.play("give KS 2S, give AH, give KS 2S")
    assert table.legal >= moves("give 3C, give 3")
    assert table.copy().play("give 3C").seat == 2
    assert table.copy().play("give 3H").seat == 1


def test_a_play_is_one_to_four_cards_of_one_rank():
    table = tycoon_ending(["5S 5H 5D 5C 9H", "7S", "7D", "7H"])
    assert table.legal == moves("5, 5 5, 5 5 5, 5 5 5 5, 9")
    assert table.refuses("5S 9H")


def test_five_cards_are_too_many():
    assert tycoon_table({0: f"{FOUR} JK"}).refuses(f"{FOUR} JK")


def test_any_suits_are_accepted_in_any_order():
    table = tycoon_table({0: FOUR})
    assert not any(table.refuses(move) for move in ["6S 6H", "6C 6D", "6D 6S", "6H 6C"])


def test_a_play_uses_up_the_very_cards_that_it_names():
    table = tycoon_table({0: FOUR}).play(f"6D, {ALL_PASS}")
    assert [table.refuses(card) for card in FOUR.split()] == [False, False, True, False]


def test_jokers_are_wild_beside_natural_cards():
    table = tycoon_ending(["5S 5H JK JK", "7S", "7D", "7H"])
    assert table.legal == moves("5, 5 5, 5 JK, 5 5 JK, 5 JK JK, 5 5 JK JK, JK, JK JK")


def test_a_joker_beside_a_natural_card_has_that_cards_rank():
    assert facing("5S JK", "4S 4H 9S 9H").legal == moves("pass, 9 9")


def test_jokers_alone_or_as_a_pair_are_the_top_rank():
    assert facing("2S", "JK AS").legal == moves("pass, JK")
    assert facing("2S 2H", "JK JK AS").legal == moves("pass, JK JK")


def test_jokers_are_the_top_rank_in_a_revolution_too():
    assert facing_in_revolution("3H", "JK 2S").legal == moves("pass, JK")
    assert facing_in_revolution("JK JK", "3H 3D 2S 2H").legal == moves("pass")


def test_a_joker_does_not_beat_a_joker():
    assert facing("JK", "JK 2S").legal == moves("pass")


def test_to_follow_play_as_many_cards_of_a_strictly_better_rank():
    assert facing("9S 9H", "5S 5H 9D 9C 10S KS KH KD").legal == moves("pass, K K")


def test_pass_is_allowed_except_on_lead():
    table = tycoon_table({0: "4H", 1: "2S"})
    assert table.refuses("pass")
    assert not table.play("4H").refuses("pass")


def test_a_seat_that_passed_may_play_later_in_the_same_trick():
    table = tycoon_table({0: "4H", 1: "KH", 2: "5H"}).play("4H, pass, 5H, pass, pass, KH")
    assert table.seats == [0, 1, 2, 3, 0, 1]


def test_pass_locks_skips_a_seat_that_passed_until_the_trick_ends():
    table = tycoon_table({0: "4H 6H 9H", 2: "5H"}, {"pass_locks": True})
    assert table.play("4H, pass, 5H, pass, 6H, pass, 9H, pass").seats == [0, 1, 2, 3, 0, 2, 0, 1]


def test_pass_locks_ends_the_trick_when_the_last_seat_that_has_not_passed_plays():
    table = tycoon_ending(["4H 9H", "7S", "7D 7H", "7C 5H"], rules={"pass_locks": True})
    table.play("4H, pass, pass, 5H, pass")
    assert (table.seat, table.legal) == (3, moves("7"))
    table = tycoon_ending(["4H 9H 5S", "7S", "7D", "5H"], rules={"pass_locks": True})
    table.play("4H, pass, pass, 5H, 9H")
    assert (table.seat, table.legal) == (0, moves("5"))


def test_a_trick_ends_when_every_other_seat_has_passed_and_the_last_play_leads():
    table = facing("9S", "KS 4H").play(f"KS, {ALL_PASS}")
    assert (table.seat, table.legal) == (1, moves("4"))


def test_if_that_seat_is_out_the_next_seat_still_in_leads():
    table = facing("9S", "KS").play("KS, pass, pass")
    assert (table.seat, table.legal) == (0, moves("pass"))
    table.play("pass")
    assert (table.seat, table.legal) == (2, moves("7"))


@pytest.mark.parametrize(("lead", "eights"), [("5S", "8S"), ("5S 5H", "8S 8H"), ("5S 5H", "8S JK")])
def test_eights_end_the_trick_at_once(lead, eights):
    table = facing(lead, f"{eights} 4H").play(eights)
    assert (table.seat, table.legal) == (1, moves("4"))


def test_eights_must_be_a_legal_play():
    assert facing("9S", "8S").legal == moves("pass")


def test_going_out_on_an_eight_gives_the_lead_to_the_next_seat():
    table = facing("5S", "8S").play("8S")
    assert (table.seat, table.legal) == (2, moves("7"))


def test_eight_stop_can_be_switched_off():
    assert facing("5S", "8S 4H", {"eight_stop": False}).play("8S").seat == 2


def test_the_three_of_spades_beats_a_lone_joker_and_ends_the_trick():
    table = facing("JK", "3S 3H 2S")
    assert table.legal == moves("pass, 3S")
    assert table.refuses("3H")
    table.play("3S")
    assert (table.seat, table.legal) == (1, moves("3, 2"))


def test_the_three_of_spades_beats_a_lone_joker_in_a_revolution_too():
    assert facing_in_revolution("JK", "3S 9D").legal == moves("pass, 3S")


def test_nothing_beats_a_pair_of_jokers():
    assert facing("JK JK", "3S 3H 2S 2H").legal == moves("pass")


def test_a_three_of_spades_led_after_a_joker_won_is_an_ordinary_three():
    table = tycoon_table({0: "JK 3S", 1: "4D"}).play(f"JK, {ALL_PASS}, 3S, 4D")
    assert table.seats[-2:] == [0, 1]


def test_a_three_of_spades_that_beats_a_natural_card_in_a_revolution_ends_nothing():
    assert facing_in_revolution("5S", "3S 9D").play("3S").seat == 2


def test_spade_reversal_can_be_switched_off():
    assert facing("JK", "3S 2S", {"spade_reversal": False}).legal == moves("pass")


def test_a_play_of_four_flips_the_order():
    assert facing_in_revolution("9S", "4H 9H KH 2H").legal == moves("pass, 4")


def test_four_with_jokers_flip_it_too():
    table = tycoon_ending(["6S 6H JK JK 9S 7C", "4H KH", "7D", "7H"])
    assert table.play(f"6S 6H JK JK, {ALL_PASS}, 9S").legal == moves("pass, 4")


def test_four_on_four_must_be_better_in_the_flipped_order():
    assert facing(FOUR, "4S 4H 4D 4C KS KH KD KC").legal == moves("pass, 4 4 4 4")


def test_the_next_four_flips_it_back():
    table = tycoon_ending([f"{FOUR} 7C", "4S 4H 4D 4C 9S 7S", "5H KH", "7H"])
    assert table.play(f"{FOUR}, 4S 4H 4D 4C, {ALL_PASS}, 9S").legal == moves("pass, K")


def test_a_revolution_ends_with_the_deal():
    first = tycoon_ending([FOUR, "7S", "7D", "7H"]).play(FOUR).finish()
    assert tycoon_ending(["9S 7C", "4H KH", "7D", "7H"], after=first).play("9S").legal == moves("pass, K")


def test_four_eights_flip_and_stop():
    table = tycoon_ending(["8S 8H 8D 8C 9S 7C", "4H KH", "7D", "7H"])
    assert table.play("8S 8H 8D 8C, 9S").legal == moves("pass, 4")


def test_revolution_can_be_switched_off():
    rules = {"revolution": False}
    assert facing(FOUR, "4S 4H 4D 4C KS KH KD KC", rules).legal == moves("pass, K K K K")
    assert facing_in_revolution("9S", "4H KH", rules).legal == moves("pass, K")


def test_places_score_30_20_10_and_0_in_the_order_of_going_out():
    assert tycoon_places(2, 0, 3, 1).score == [20, 0, 30, 10]


def test_the_deal_ends_when_one_seat_is_left():
    table = tycoon_ending(["4H", "5H", "6H", "7H"]).play("4H, 5H")
    assert table.score is None
    assert table.play("6H").score == [30, 20, 10, 0]
    assert table.refuses("7H")


def test_the_last_tycoon_is_bankrupt_when_another_seat_goes_out_first():
    table = tycoon_ending(["2S", "6H", "7H", "4H"], leader=3, after=tycoon_places(0, 1, 2, 3)).play("4H")
    assert (table.seat, table.score) == (1, None)
    assert table.play("6H").score == [0, 20, 10, 30]


def test_a_tycoon_who_goes_out_first_again_is_not_bankrupt():
    assert tycoon_places(0, 3, 2, 1, after=tycoon_places(0, 1, 2, 3)).score == [30, 0, 10, 20]


def test_the_lead_skips_a_seat_that_is_out_and_one_that_is_bankrupt():
    table = tycoon_ending(["2S", "4H", "5H", "6H"], after=tycoon_places(1, 0, 2, 3)).play("2S, pass, pass")
    assert table.seats[-3:] == [0, 2, 3]
    assert (table.seat, table.legal) == (2, moves("5"))


def test_a_bankrupt_is_the_beggar_in_the_next_exchange():
    table = tycoon_places(1, 0, 2, 3, after=tycoon_places(0, 1, 2, 3))
    assert call_builtin(tycoon_table(after=table)).seats == [0, 3, 1, 2]


def test_bankruptcy_can_be_switched_off():
    first = tycoon_places(0, 1, 2, 3, rules={"bankruptcy": False})
    assert tycoon_places(1, 0, 2, 3, after=first).score == [20, 30, 10, 0]


def test_the_exchange_is_four_gives_by_beggar_poor_tycoon_and_rich():
    assert call_builtin(tycoon_table(after=tycoon_places(2, 0, 3, 1))).seats == [1, 3, 2, 0]


def test_the_beggar_gives_the_two_highest_cards_and_jokers_are_highest():
    table = second_deal({3: "3H 3D 4S 4H 4D 5S 5H 5D 6S 6H AS 2S JK"})
    assert table.legal == moves("give 2 JK")
    assert table.refuses("give AS 2S")


def test_any_suit_may_be_given_among_equals():
    table = second_deal({3: "3H 3D 4S 4H 4D 5S 5H 5D 6S 6H KS KD 2S"})
    assert not table.refuses("give KS 2S")
    assert not table.refuses("give KD 2S")
    assert table.refuses("give KS KD")


def test_the_poor_gives_the_highest_card():
    table = second_deal({2: f"{POOR} JS AH", 3: f"{BEGGAR} KS 2S"}).play("give KS 2S")
    assert table.legal == moves("give A")


def test_the_tycoon_gives_back_any_two_and_the_rich_any_one():
    table = second_deal({0: "3S 8H", 1: "4C", 2: f"{POOR} JS AH", 3: f"{BEGGAR} KS 2S"})
    table.play("give KS 2S, give AH")
    assert table.legal >= moves("give 3S 8, give 8 2, give K 2")
    assert table.refuses("give 8H")
    table.play("give 3S 8H")
    assert table.legal >= moves("give 4, give A")
    assert table.refuses("give 4C AH")


def test_given_cards_change_hands():
    table = second_deal({0: "3S 8H", 1: "4C", 2: f"{POOR} JS AH", 3: f"{BEGGAR} KS 2S"})
    table.play("give KS 2S, give AH, give 3S 8H, give 4C")
    assert table.refuses("KS")
    assert table.play("3S, KS, AH").seats[-3:] == [3, 0, 1]


def test_the_most_points_after_three_deals_win():
    table = tycoon_places(0, 2, 1, 3, after=tycoon_places(0, 1, 2, 3))
    assert (table.total, table.winners) == ([60, 30, 30, 0], None)
    table = tycoon_places(0, 3, 2, 1, after=table)
    assert (table.total, table.winners) == ([90, 30, 40, 20], [0])
    assert tycoon_table(after=table).refused


def test_the_rounds_option_sets_the_length_of_a_match():
    assert tycoon_places(2, 0, 3, 1, rules={"rounds": 1}).winners == [2]


def test_a_tied_match_is_a_shared_win():
    table = tycoon_places(2, 1, 3, 0, after=tycoon_places(0, 1, 2, 3, rules={"rounds": 2}))
    assert (table.total, table.winners) == ([30, 40, 40, 10], [1, 2])


# The options `jokers`, `eleven_back` and `first_lead`, and the preset `president`.

BACK = {"eleven_back": True}
JACKS = "JS JH JD JC"


@pytest.mark.parametrize("jokers", [0, 1, 2])
def test_as_many_random_seats_hold_fourteen_cards_as_there_are_jokers(jokers):
    deals, found = 600, Counter()
    for record in sim.records("tycoon", players="greedy", deals=deals, rules={"jokers": jokers}):
        hands = [hand.split() for hand in record["rounds"][0]["hands"]]
        assert sorted(chain(*hands)) == sorted(NATURALS + ["JK"] * jokers)
        assert sorted(map(len, hands)) == [13] * (4 - jokers) + [14] * jokers
        found[tuple(map(len, hands))] += 1
    share = 1 / comb(4, jokers)
    assert len(found) == comb(4, jokers)
    assert max(abs(n - deals * share) for n in found.values()) <= 4 * sqrt(deals * share * (1 - share))


def test_with_one_joker_fixed_cards_make_a_seat_likelier_to_hold_fourteen():
    deals, fixed = 600, {2: "4C 4D 4H 4S 5C 5D 5H 5S 6C 6D 6H JK"}
    records = sim.records("tycoon", players="greedy", deals=deals, rules={"jokers": 1}, fixed=fixed)
    long = sum(len(record["rounds"][0]["hands"][2].split()) == 14 for record in records)
    share = comb(14, 12) / (comb(14, 12) + 3 * comb(13, 12))
    assert abs(long - deals * share) < 4 * sqrt(deals * share * (1 - share))


@pytest.mark.parametrize(("jokers", "words"), [(0, "has no JK"), (1, "has only 1")])
def test_a_joker_that_the_rules_leave_out_is_refused(jokers, words):
    with pytest.raises(sim.InputError, match=words):
        sim.replay(tycoon_table().record | {"rules": {"jokers": jokers}})
    with pytest.raises(sim.InputError, match=words):
        next(sim.records("tycoon", rules={"jokers": jokers}, fixed={0: "JK", 1: "JK"}))


def test_without_jokers_every_seat_is_dealt_thirteen():
    record = tycoon_table(rules="president").record
    hands = record["rounds"][0]["hands"]
    hands[0], moved = hands[0].rsplit(" ", 1)
    hands[1] += f" {moved}"
    with pytest.raises(sim.InputError, match=r"has 12 cards, but is dealt 13\."):
        sim.replay(record)


def test_a_lone_joker_is_wild_and_top_and_loses_to_the_three_of_spades():
    assert facing("9S 9H", "KS JK", {"jokers": 1}).legal == moves("pass, K JK")
    assert facing("JK", "3S 2S", {"jokers": 1}).legal == moves("pass, 3S")


def test_jacks_are_ordinary_by_default():
    assert facing("JS", "4H KH").legal == moves("pass, K")


def test_eleven_back_flips_the_order_at_once():
    assert facing("JS", "4H JH KH 2H", BACK).legal == moves("pass, 4")


def test_jacks_must_beat_the_last_play_in_the_order_before_them():
    assert facing("9S", "JH", BACK).legal == moves("pass, J")
    assert facing("QS", "JH", BACK).legal == moves("pass")


def test_jacks_with_jokers_flip_it_too():
    assert facing("JS JK", "4H 4D KH KD", BACK).legal == moves("pass, 4 4")


def test_a_joker_is_the_top_rank_in_an_eleven_back_and_flips_nothing():
    assert facing("JS", "JK 2S", BACK).legal == moves("pass, JK")
    assert facing("9S JK", "4H 4D KH KD", BACK).legal == moves("pass, K K")


def test_the_eleven_back_lasts_until_the_trick_ends():
    table = tycoon_ending(["JS 7C", "9H 6H", "4H 10H", "5H KH"], rules=BACK).play("JS, 9H")
    assert table.legal == moves("pass, 4")
    assert table.play(f"{ALL_PASS}, 6H").legal == moves("pass, 10")


@pytest.mark.parametrize(("cards", "play"), [("8H", "8H"), ("", "pass, pass, pass, 7C")])
def test_an_eleven_back_ends_however_the_trick_does(cards, play):
    table = tycoon_ending(["JS 7C 5C", f"{cards} 9H 6H", "4H 10H", "7H"], rules=BACK).play(f"JS, {play}")
    assert table.play("9H").legal == moves("pass, 10")


def test_an_eleven_back_in_a_revolution_restores_the_order_for_one_trick():
    table = tycoon_ending([f"{FOUR} JS 9S 7C", "4H KH", "7D", "7H"], rules=BACK)
    assert table.play(f"{FOUR}, {ALL_PASS}, JS").legal == moves("pass, K")
    assert table.play(f"{ALL_PASS}, 9S").legal == moves("pass, 4")


def test_four_jacks_flip_twice_for_the_trick_and_once_after_it():
    table = tycoon_ending([f"{JACKS} 9S 7C", "4S 4H 4D 4C KS KH KD KC", "7D", "7H"], rules=BACK)
    assert table.play(JACKS).legal == moves("pass, K K K K")
    assert table.play(f"{ALL_PASS}, 9S").legal == moves("pass, 4")


def test_a_revolution_inside_an_eleven_back_outlasts_it():
    table = tycoon_ending([f"{JACKS} 7C", "KS KH KD KC 9S 7D", "4H AH", "7H"], rules=BACK)
    assert table.play(f"{JACKS}, KS KH KD KC, {ALL_PASS}, 9S").legal == moves("pass, A")


def test_without_revolutions_four_jacks_flip_once_for_the_trick():
    rules = BACK | {"revolution": False}
    table = tycoon_ending([f"{JACKS} 9S 7C", "4S 4H 4D 4C KS KH KD KC", "7D", "7H"], rules=rules)
    assert table.play(JACKS).legal == moves("pass, 4 4 4 4")
    assert table.play(f"{ALL_PASS}, 9S").legal == moves("pass, K")


def test_heeding_the_eleven_back_wins_matches_and_tuned_does_without():
    won = analysis.compare(
        "tycoon", "tuned:heed_jacks=true", "tuned", matches=1500, rules=BACK, workers=1
    ).win_share
    assert won.mean > 0.5 + 3 * won.error


def test_a_record_tells_an_eleven_back_from_a_revolution(tefuda, tmp_path):
    (path := tmp_path / "deal.jsonl").write_text(json.dumps(facing("JS", "4H 9H", BACK).play("4H").record))
    told = tefuda("replay", path).out
    assert "eleven-back" in told
    assert "revolution" not in told


@pytest.mark.parametrize("holder", range(4))
def test_first_lead_three_diamonds_gives_its_holder_the_first_lead(holder):
    hands = {holder: "3D KH KD", (holder + 1) % 4: "3C"}
    assert tycoon_table(hands, {"first_lead": "three-diamonds"}).play("KH KD").seats == [holder]


def test_first_lead_does_not_change_who_leads_later_deals():
    rules, hands = {"first_lead": "three-diamonds"}, {1: "3C", 2: "3D"}
    assert call_builtin(second_deal(hands, rules)).seat == 3
    assert call_builtin(second_deal(hands, rules | {"later_lead": "three-clubs"})).seat == 1


def test_a_record_must_say_who_holds_the_three_that_leads():
    record = tycoon_table({1: "3D", 2: "3H"}, {"first_lead": "three-diamonds"}).record
    hands = record["rounds"][0]["hands"]
    hands[2] = hands[2].replace("3H", "3")
    assert sim.replay(record).table.seat == 1
    hands[1] = hands[1].replace("3D", "3")
    with pytest.raises(sim.InputError, match="treat 3D apart"):
        sim.replay(record)


def test_president_has_no_jokers_eight_stop_spade_reversal_revolution_or_bankruptcy():
    off = dict.fromkeys(["eight_stop", "spade_reversal", "revolution", "bankruptcy"], False)
    record = next(sim.records("tycoon", deals=1, rules="president"))
    assert reference.options("tycoon", record["rules"]) == reference.options("tycoon", off | {"jokers": 0})
