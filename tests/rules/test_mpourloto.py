"""Mpourloto, sentence by sentence. Unless a test says otherwise, seat 3 deals, so seat 0 bids and leads."""

from collections import Counter
from itertools import pairwise
from math import sqrt

import pytest

import sim
from analysis import simulate
from tests.reference.mpourloto import DECK, FRENCH

from .tables import (
    Table,
    cards,
    moves,
    mpourloto_melds,
    mpourloto_table,
    mpourloto_trick,
    take,
    thrown_in,
    trick_points,
    whole_suits,
)

FOUR_PASSES = "pass, pass, pass, pass"
BEST = {"melds": "best"}
RANKED = {"fours": "ranked"}
# No clubs, and two of the hearts that are trumps wherever this hand is used.
VOID_IN_CLUBS = "8H 9H 7S 8S AS 7D 8D AD"


def test_the_dealer_is_random_then_the_next_seat():
    first_dealers = set()
    for record in sim.records("mpourloto", players="random", matches=30, seed=1):
        dealers = [deal["dealer"] for deal in record["rounds"]]
        assert all(after == (before + 1) % 4 for before, after in pairwise(dealers))
        first_dealers.add(dealers[0])
    assert first_dealers == {0, 1, 2, 3}


def test_no_other_seat_may_deal():
    assert mpourloto_table(dealer=1, after=whole_suits(0)).refused


@pytest.mark.parametrize(("low", "high"), list(pairwise(["7H", "8H", "QH", "KH", "10H", "AH", "9H", "JH"])))
def test_trumps_rank_j_9_a_10_k_q_8_7(low, high):
    assert mpourloto_trick("H", f"7C {low} 8C {high}").seat == 3
    assert mpourloto_trick("H", f"7C {high} 8C {low}").seat == 1


@pytest.mark.parametrize(("low", "high"), list(pairwise(["7C", "8C", "9C", "JC", "QC", "KC", "10C", "AC"])))
def test_other_suits_rank_a_10_k_q_j_9_8_7(low, high):
    assert mpourloto_trick("H", f"{low} {high} AD AS").seat == 1
    assert mpourloto_trick("H", f"{high} {low} AD AS", rules={"beat_plain": False}).seat == 0


@pytest.mark.parametrize(
    ("card", "points"),
    [("JH", 20), ("9H", 14), ("AH", 11), ("10H", 10), ("KH", 3), ("QH", 4), ("8H", 0), ("7H", 0)],
)
def test_the_points_of_trumps(card, points):
    assert trick_points("H", f"7C 8C {card} 9C") == points


@pytest.mark.parametrize(("card", "points"), [("AC", 11), ("10C", 10), ("KC", 4), ("QC", 3), ("JC", 2)])
def test_the_points_of_other_suits(card, points):
    assert trick_points("H", f"7C 8C 7H {card}") == points


@pytest.mark.parametrize(("card", "points"), [("KH", 4), ("QH", 3)])
def test_with_trump_king_4_the_queen_has_the_rest_of_seven(card, points):
    assert trick_points("H", f"7C 8C {card} 9C", {"trump_king": 4}) == points


def test_bidding_starts_after_the_dealer():
    assert mpourloto_table(dealer=1).play(FOUR_PASSES).seats == [2, 3, 0, 1]


def test_each_seat_passes_or_takes_the_turned_suit():
    table = mpourloto_table(turned="9H").play("pass, pass, pass")
    assert table.legal == moves("pass, take H")
    assert table.refuses("take S")


def test_after_four_passes_each_may_take_any_suit_the_turned_one_included():
    table = mpourloto_table(turned="9H").play(FOUR_PASSES)
    assert (table.seat, table.legal) == (0, moves("pass, take S, take H, take D, take C"))


def test_after_eight_passes_the_deal_is_thrown_in_and_the_next_seat_deals():
    table = thrown_in(Table("mpourloto"))
    assert (table.score, table.winners) == ([0, 0], None)
    assert mpourloto_table(dealer=0, after=table).seat == 1


def test_a_seat_with_the_seven_of_trumps_says_swap_or_keep():
    table = mpourloto_table({2: "7H"}, "JH").play("take H")
    assert (table.seat, table.legal) == (2, moves("swap, keep"))


def test_swap_gives_that_seat_the_turned_card_and_the_dealer_the_seven():
    table = mpourloto_table({0: "7H 8S 9S 10S 7D 8D 9D 10D", 1: "8H", 2: "9H"}, "JH", void={3: "H"})
    table.play("take H, swap")
    assert table.legal == cards("JH 8S 9S 10S 7D 8D 9D 10D")
    assert table.play("JH, 8H, 9H").legal == cards("7H")


def test_keep_leaves_the_seven_where_it_is():
    hand = "7H 8S 9S 10S 7D 8D 9D 10D"
    assert mpourloto_table({0: hand}, "JH").play("take H, keep").legal == cards(hand)


def test_the_dealer_may_not_swap():
    assert mpourloto_table({3: "7H"}, "JH").play("take H").refuses("swap")


def test_a_seven_among_the_last_three_cards_may_not_be_swapped():
    assert mpourloto_table({1: "8S 9S 10S 7D 8D 7H"}, "JH").play("take H").refuses("swap")


def test_it_is_the_seven_of_trumps_even_when_another_suit_was_turned():
    table = mpourloto_table({1: "7H", 2: "7S"}, "JH").play(f"{FOUR_PASSES}, take S")
    assert (table.seat, table.legal) == (2, moves("swap, keep"))


def test_seven_turned_makes_it_the_seven_of_the_turned_suit():
    table = mpourloto_table({1: "7H", 2: "7S"}, "JH", rules={"seven": "turned"})
    table.play(f"{FOUR_PASSES}, take S")
    assert (table.seat, table.legal) == (1, moves("swap, keep"))


def test_the_turned_card_goes_to_the_dealer_and_not_to_the_taker():
    table = mpourloto_table({0: "9H AH KC 8D 7S 8S 9S 9D", 1: "8H", 2: "10H", 3: "7H"}, "JH").play("take H")
    assert table.legal == cards("9H AH KC 8D 7S 8S 9S 9D")
    assert table.play("9H, 8H, 10H").legal == cards("JH")


@pytest.mark.parametrize(
    ("hand", "points"),
    [
        ("7D 8D", 0),
        ("7D 8D 9D", 20),
        ("7D 8D 9D 10D", 50),
        ("7D 8D 9D 10D JD", 100),
        ("7D 8D 9D 10D JD QD", 100),
        ("7D 8D 9D 10D JD QD KD", 100),
        ("7D 8D 9D 10D JD QD KD AD", 120),
    ],
)
def test_the_points_of_runs(hand, points):
    assert mpourloto_melds({0: hand}) == [points, 0]


def test_runs_go_a_k_q_j_10_9_8_7_in_trumps_too():
    assert mpourloto_melds({0: "9S 10S JS"}) == [20, 0]
    assert mpourloto_melds({0: "JS 9S AS 10D KD AD"}) == [0, 0]


def test_a_run_does_not_go_round_the_corner_or_into_another_suit():
    assert mpourloto_melds({0: "KH AH 7H 7D 8D AD 7C 8C"}) == [0, 0]


@pytest.mark.parametrize(
    ("rank", "ranked"),
    [("J", 200), ("9", 150), ("A", 100), ("10", 100), ("K", 100), ("Q", 100), ("8", 0), ("7", 0)],
)
def test_four_of_any_rank_are_100_unless_fours_are_ranked(rank, ranked):
    hands = {1: " ".join(rank + suit for suit in "SHDC")}
    assert mpourloto_melds(hands) == [0, 100]
    assert mpourloto_melds(hands, rules=RANKED) == [0, ranked]


def test_both_teams_score_their_melds():
    assert mpourloto_melds({0: "7D 8D 9D", 1: "7C 8C 9C 10C", 2: "QH KH AH"}) == [40, 50]


@pytest.mark.parametrize(
    ("hand", "points"),
    [
        ("9S 9H 9C 9D 10D JD", 100),
        ("9S 9H 9C 9D 10D JD QD", 120),
        ("9S 9H 9C 9D 10D JD QD KD", 150),
        ("9S 9H 9C 7D 8D 9D 10D JD", 100),
        ("9S 9H 9C 9D AS AH AC AD", 200),
    ],
)
def test_a_card_serves_in_one_run_or_four_and_the_best_split_counts(hand, points):
    assert mpourloto_melds({0: hand}) == [points, 0]


def test_a_ranked_four_that_is_worth_nothing_leaves_its_cards_to_a_run():
    assert mpourloto_melds({0: "8S 8H 8C 7D 8D 9D"}, rules=RANKED) == [20, 0]


def test_the_king_and_queen_of_trumps_in_one_hand_are_20():
    assert mpourloto_melds({1: "KS QS"}) == [0, 20]
    assert mpourloto_melds({1: "KS KH QH", 3: "QS"}) == [0, 0]


def test_they_are_20_whatever_else_they_serve_in():
    assert mpourloto_melds({1: "AS KS QS"}) == [0, 40]
    assert mpourloto_melds({1: "KS KH KD KC QS"}) == [0, 120]


def test_melds_best_scores_all_the_melds_of_the_team_with_the_best_one():
    assert mpourloto_melds({0: "7D 8D 9D 10D", 1: "QC KC AC", 2: "7H 8H 9H"}, rules=BEST) == [70, 0]


@pytest.mark.parametrize(
    ("better", "worse", "points"),
    [
        pytest.param("7D 8D 9D 10D", "QC KC AC QH KH AH", 50, id="points"),
        pytest.param("7S 7H 7D 7C", "10D JD QD KD AD", 100, id="then four over run"),
        pytest.param("9D 10D JD", "8S 9S 10S", 20, id="then top card"),
        pytest.param("JS JH JD JC", "10S 10H 10D 10C", 100, id="in run order"),
        pytest.param("8S 9S 10S", "8D 9D 10D", 20, id="then trumps over plain"),
        pytest.param("8D 9D 10D JD QD KD", "8C 9C 10C JC QC", 100, id="six show their top five"),
        pytest.param("8C 9C 10C JC QC", "7D 8D 9D 10D JD QD", 0, id="and are no better for the sixth"),
    ],
)
def test_melds_best_compares(better, worse, points):
    assert mpourloto_melds({0: better, 1: worse}, rules=BEST) == [points, 0]
    assert mpourloto_melds({2: worse, 3: better}, rules=BEST) == [0, points]


def test_melds_best_a_tie_cancels_both():
    assert mpourloto_melds({0: "QH KH AH 7C 8C 9C", 1: "QD KD AD"}, rules=BEST) == [0, 0]


def test_melds_best_equal_melds_of_partners_are_no_tie():
    assert mpourloto_melds({0: "QH KH AH", 2: "QD KD AD"}, rules=BEST) == [40, 0]


def test_melds_best_of_equal_splits_a_hand_takes_the_one_with_the_best_meld():
    assert mpourloto_melds({0: "9S 9H 9C 7D 8D 9D 10D JD", 1: "10C JC QC KC AC"}, rules=BEST) == [100, 0]


def test_melds_best_the_king_and_queen_always_score():
    assert mpourloto_melds({0: "7D 8D 9D 10D", 1: "QS KS AS"}, rules=BEST) == [50, 20]


def test_the_seat_after_the_dealer_leads_whoever_took():
    assert take(mpourloto_table(dealer=1), "S", taker=0).seat == 2


def test_follow_suit_and_beat_the_winning_card_if_you_can():
    table = mpourloto_trick("H", "KC", then="7C QC 10C AC JH 7S 8S 7D")
    assert table.legal == cards("10C AC")
    assert table.refuses("7C")


def test_follow_suit_when_you_cannot_beat():
    assert mpourloto_trick("H", "AC", then="7C QC 10C 8S JH 7S 8D 7D").legal == cards("7C QC 10C")


def test_no_card_of_the_suit_led_can_beat_a_trump():
    assert mpourloto_trick("H", "KC 7H", then="7C AC JH 9H 7S 8S 7D 8D").legal == cards("7C AC")


def test_beat_plain_false_lifts_the_duty_to_beat_in_plain_suits_only():
    rules = {"beat_plain": False}
    assert mpourloto_trick("H", "KC", "7C AC 7H JH 7S 8S 7D 8D", rules).legal == cards("7C AC")
    assert mpourloto_trick("H", "KH", "7C AC 7H JH 7S 8S 7D 8D", rules).legal == cards("JH")


def test_if_void_trump():
    assert mpourloto_trick("H", "KC", then=VOID_IN_CLUBS).legal == cards("8H 9H")


def test_and_beat_the_winning_trump_if_you_can():
    assert mpourloto_trick("H", "KC AH", then=VOID_IN_CLUBS).legal == cards("9H")


def test_else_play_any_trump():
    assert mpourloto_trick("H", "KC JH", then=VOID_IN_CLUBS).legal == cards("8H 9H")


def test_undertrump_false_frees_only_a_seat_that_cannot_beat_the_trump():
    rules = {"undertrump": False}
    assert mpourloto_trick("H", "KC JH", VOID_IN_CLUBS, rules).legal == cards(VOID_IN_CLUBS)
    assert mpourloto_trick("H", "KC AH", VOID_IN_CLUBS, rules).legal == cards("9H")
    assert mpourloto_trick("H", "KC", VOID_IN_CLUBS, rules).legal == cards("8H 9H")


def test_with_neither_play_anything():
    hand = "7S 8S 9S AS 7D 8D 9D AD"
    assert mpourloto_trick("H", "KC", then=hand).legal == cards(hand)


def test_all_this_holds_when_your_partner_is_winning():
    assert mpourloto_trick("H", "10C 7C", then="8C AC 7H JH 7S 8S 7D 8D").legal == cards("AC")
    assert mpourloto_trick("H", "AC 7C", then=VOID_IN_CLUBS).legal == cards("8H 9H")
    assert mpourloto_trick("H", "7C AH 8C", then=VOID_IN_CLUBS).legal == cards("9H")


def test_partner_exempt_frees_only_a_void_seat_whose_partner_is_winning():
    rules = {"partner_exempt": True}
    assert mpourloto_trick("H", "AC 7C", VOID_IN_CLUBS, rules).legal == cards(VOID_IN_CLUBS)
    assert mpourloto_trick("H", "7C AC", VOID_IN_CLUBS, rules).legal == cards("8H 9H")
    assert mpourloto_trick("H", "10C 7C", "8C AC 7H JH 7S 8S 7D 8D", rules).legal == cards("AC")


def test_the_top_trump_wins_and_leads():
    assert mpourloto_trick("H", "JC 7H AC 10C").seat == 1
    assert trick_points("H", "JC 7H AC 10C") == 23


def test_a_discard_never_wins():
    hands = {0: "JC 9C QC KC 10C AC", 1: "KD", 2: "7C", 3: "8C"}
    assert take(mpourloto_table(hands, void={1: "CS"}), "S").play("JC, KD, 7C, 8C").seat == 0


def test_the_last_trick_is_10_so_a_deal_holds_162():
    hands = ["8S 7H JH AH 8D 9C QC KC", "KS 9H 10H 7D 9D 10D KD JC", "9S 10S QS AS 8H KH 7C 8C"]
    table = mpourloto_table(dict(enumerate([*hands, "7S JS QH JD QD AD 10C AC"])))
    # These hands split the points 81-81, which is not enough for either team as takers.
    assert take(table.copy(), "S", taker=0).finish().score == [0, 162]
    assert take(table.copy(), "S", taker=1).finish().score == [162, 0]


def test_it_is_90_instead_if_that_team_took_all_eight():
    assert whole_suits(0).score == [152 + 90 + 240 + 20, 240]


@pytest.mark.parametrize("sweep", [0, 100, 1000])
def test_the_sweep_option_sets_that_worth(sweep):
    assert whole_suits(1, rules={"sweep": sweep}).score == [240, 152 + sweep + 240 + 20]


def test_takers_with_more_points_leave_each_team_its_own():
    assert whole_suits(1, taker=3).score == [240, 502]


def test_otherwise_the_defenders_score_both():
    assert whole_suits(1, taker=0).score == [0, 742]


def test_the_match_ends_after_a_deal_that_leaves_a_team_on_1000_or_more():
    table = whole_suits(0)
    assert table.winners is None
    whole_suits(0, after=table)
    assert (table.total, table.winners) == ([1004, 480], [0])
    assert thrown_in(table).refused


def test_the_target_option_moves_the_line():
    assert whole_suits(1, rules={"target": 502}).winners == [1]
    assert whole_suits(1, rules={"target": 503}).winners is None


def test_the_higher_total_wins_when_both_teams_get_there():
    assert whole_suits(1, rules={"target": 200}).winners == [1]


def test_defenders_on_990_win_with_a_run_and_no_trick():
    table = Table("mpourloto")
    # Three hands name a deal: the fourth is what is left.
    earlier_deals = [
        "10S JS KS JH KH QD 7C QC, AS 9H AH AD 9C JC KC AC, 7S QS QH 7D 8D 9D 10D JD",
        "10S 10H JH JD KD 8C JC QC, 7S JS QH KH 7D 9D 10C AC, KS 7H 10D QD AD 7C 9C KC",
        "7S JS AS 8H 9H 9D 8C AC, QS KS 7H JH AH 8D 9C JC, 8S 10S KH 7D 10D AD 7C KC",
        "AS 9H QH AH 7D AD 7C AC, 8S KS JH 8D 10D JD 9C QC, 7H 8H KH 9D QD 8C 10C KC",
        "7S 8D JD 7C 8C 10C JC KC, 8S 9S 10S AS AH 7D KD AD, JH QH KH 10D QD 9C QC AC",
    ]
    for dealer, hands in zip([2, 3, 0, 1, 2], earlier_deals, strict=True):
        named = hands.split(", ")
        rest = " ".join(card for card in DECK if card not in hands.replace(",", "").split())
        take(mpourloto_table(dict(enumerate([*named, rest])), dealer=dealer, after=table), "S").finish()
    assert table.total == [500, 990]

    last = ["JS 9S AS 10S KS QS 8S 7S", "7C 8C 9C 7H 8H 10H 7D 8D", "AH KH JH AD KD JD AC JC"]
    take(mpourloto_table(dict(enumerate(last)), after=table), "S").finish()
    assert (table.total, table.winners) == ([500 + 242 + 140, 1010], [1])


def tied():
    table = whole_suits(1, after=whole_suits(0, rules={"target": 600}))
    assert (table.total, table.winners) == ([742, 742], None)
    return table


def test_on_a_tie_two_more_deals_are_played():
    table = whole_suits(0, after=tied())
    assert table.winners is None
    assert whole_suits(1, taker=0, after=table).winners == [1]


def test_thrown_in_deals_do_not_count_among_the_two():
    table = thrown_in(whole_suits(0, after=thrown_in(tied())))
    assert table.winners is None
    assert whole_suits(0, after=table).winners == [0]


def test_and_two_again_if_still_tied():
    table = whole_suits(0, after=whole_suits(1, after=whole_suits(0, after=tied())))
    assert table.winners is None
    assert whole_suits(0, after=table).winners == [0]


def test_a_tie_below_the_target_adds_no_deals():
    assert whole_suits(0, after=whole_suits(1, after=whole_suits(0))).winners == [0]


def test_traditional_changes_six_options():
    (record,) = sim.records("mpourloto", players="random", deals=1, rules="traditional", seed=1)
    changed = {"trump_king": 4, "seven": "turned", "fours": "ranked", "melds": "best"}
    assert record["rules"].items() >= (changed | {"beat_plain": False, "sweep": 100}).items()


TO_TAKER = {"turned_to": "taker"}
FIRST_FIVE = ["7C 8C 9C 10C JC", "7D 8D 9D 10D JD", "7H 8H 9H 10H JH", "7S 8S 9S 10S JS"]


def with_stock(rules):
    """Each seat holds the low five of a suit, and AH is turned."""
    stock = "AH AC QD KS QH KC AS KD QC KH AD QS"
    return Table("mpourloto", rules).add({"dealer": 3, "hands": FIRST_FIVE, "stock": stock})


def later_cards(table):
    replayed = sim.replay(table.record).table
    hands = [set(replayed.game.deck.names(hand)) for hand in replayed.state.hands[:4]]
    return [hand - cards(first) for hand, first in zip(hands, FIRST_FIVE, strict=True)]


@pytest.mark.parametrize(
    ("passes", "later"),
    [
        ("", "AH AC QD, KS QH KC, AS KD QC, KH AD QS"),
        ("pass, ", "AC QD KS, AH QH KC, AS KD QC, KH AD QS"),
        ("pass, pass, ", "AC QD KS, QH KC AS, AH KD QC, KH AD QS"),
        ("pass, pass, pass, ", "AC QD KS, QH KC AS, KD QC KH, AH AD QS"),
    ],
)
def test_turned_to_taker_gives_the_taker_two_and_the_turned_card_and_the_others_three(passes, later):
    table = with_stock(TO_TAKER | {"seven": "none"}).play(f"{passes}take H")
    assert later_cards(table) == [cards(hand) for hand in later.split(",")]


def test_turned_to_taker_gives_the_taker_a_swapped_seven():
    later = later_cards(with_stock(TO_TAKER).play("take H, swap"))
    assert (later[0], later[2]) == (cards("7H AC QD"), cards("AH AS KD QC"))


def test_turned_to_taker_the_taker_may_not_swap():
    assert with_stock(TO_TAKER).play("pass, pass, take H").refuses("swap")


def test_turned_to_taker_any_other_seat_may_swap_the_dealer_too():
    table = with_stock(TO_TAKER).play(f"{FOUR_PASSES}, take S")
    assert (table.seat, table.legal) == (3, moves("swap, keep"))


def test_turned_to_taker_the_seat_after_the_dealer_still_leads():
    assert with_stock(TO_TAKER).play("pass, pass, take H").seat == 0


def test_seven_none_lets_nobody_swap():
    table = with_stock({"seven": "none"}).play("take H")
    assert table.seat == 0
    assert table.refuses("swap")


def test_second_round_other_bars_the_turned_suit_in_the_second_round_only():
    table = with_stock({"second_round": "other"}).play("pass, pass, pass")
    assert table.legal == moves("pass, take H")
    assert table.play("pass").legal == moves("pass, take S, take D, take C")
    with pytest.raises(sim.InputError, match=r"second round, the turned suit \(hearts\) may not be taken"):
        sim.replay(table.play("take H").record)


def test_melds_none_counts_no_runs_or_fours_but_the_king_and_queen():
    hands = {0: "7D 8D 9D 10D", 1: "QS KS AS", 2: "JS JH JD JC"}
    assert mpourloto_melds(hands, rules={"melds": "none"}) == [0, 20]


def failed_takers(hands, taker, rules):
    """The score, the takers' first, of a deal in spades in which they fail. Also all the points in it."""
    table = take(mpourloto_table(hands, rules=rules), "S", taker).finish()
    columns, team = table.columns, taker % 2
    assert not columns["made"]
    return table.score[team], table.score[1 - team], columns["points_0"] + columns["points_1"]


@pytest.mark.parametrize("taker", [0, 2])
@pytest.mark.parametrize(
    ("hands", "kept"),
    [
        pytest.param({0: "KS QS 7D 8D 9D"}, 20, id="and not their run"),
        pytest.param({0: "KS KH KD KC", 2: "10S QS", 3: "QH"}, 0, id="in one hand only"),
        pytest.param({3: "KS QS"}, 0, id="not the defenders'"),
    ],
)
def test_keep_belote_leaves_takers_who_fail_their_king_and_queen(hands, kept, taker):
    hands = hands | {1: "JS JH JD JC 9S AS 8S 7S"}
    takers, defenders, points = failed_takers(hands, taker, {"keep_belote": True})
    assert (takers, defenders) == (kept, points - kept)
    assert failed_takers(hands, taker, {}) == (0, points, points)


def test_keep_belote_adds_nothing_for_takers_who_make_it():
    assert whole_suits(1, taker=3, rules={"keep_belote": True}).score == [240, 502]


def test_french_gives_a_level_deal_to_the_defenders():
    deals = simulate("mpourloto", "random", deals=50_000, rules="french")
    level = deals[(deals["points_0"] == deals["points_1"]) & (deals["taker"] % 2 == 0)]
    assert set(level["melds_0"]) == {0, 20}
    assert (level["score_0"] == level["melds_0"]).all()
    assert (level["score_1"] == 2 * level["points_1"] - level["melds_0"]).all()


def test_french_changes_nine_options():
    (record,) = sim.records("mpourloto", players="random", deals=1, rules="french", seed=1)
    assert record["rules"] == FRENCH


def test_turned_to_taker_deals_the_same_cards_with_the_stock_in_any_order():
    usual, ours = (list(sim.records("mpourloto", "random", deals=600, rules=one)) for one in ({}, TO_TAKER))
    places = Counter()
    for before, after in zip(usual, ours, strict=True):
        (before,), (after,) = before["rounds"], after["rounds"]
        assert before["hands"] == after["hands"]
        for start in (1, 4, 7):
            pile, last = before["stock"].split()[start : start + 3], after["stock"].split()[start + 2]
            places[pile.index(last)] += 1
    assert all(abs(places[place] - 600) < 4 * sqrt(1800 * 2 / 9) for place in range(3))
