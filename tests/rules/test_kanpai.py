"""Kanpai, sentence by sentence. In a first deal seat 1 deals, so seat 0 starts."""

import pytest

import sim

from .tables import draw_and_discard, kanpai_table, moves, take_and_discard

# Four pairs worth 20 + 15 + 0 + 10 = 45, and two odd cards. A 5R makes the fifth pair: 50.
WAITING = "1H 1K 2T 2R 3K 3K 4T 4K 5K 6T"
NO_PAIRS = "1K 2K 3R 4K 6K 7K 8H 9K 10K 12H"
ONE_PAIR = "1K 2K 3R 4K 6K 7T 7K 8H 9K 12H"


def ended(second, rules=None, after=None):
    """The seat that starts ends at once, with 50."""
    return kanpai_table(WAITING, second, "12K 5R", rules=rules, after=after).play("draw, end 6T")


def endings(table):
    return {move for move in table.legal if move.startswith("end")}


def test_the_deck_has_four_cards_for_each_month():
    kinds = {1: "HRKK", 3: "HRKK", 8: "HTKK", 11: "HTRK", 12: "HKKK"}
    deck = [f"{month}{kind}" for month in range(1, 13) for kind in kinds.get(month, "TRKK")]
    (record,) = sim.records("kanpai", players="random", deals=1, seed=1)
    deal = record["rounds"][0]
    assert sorted(" ".join([*deal["hands"], deal["stock"]]).split()) == sorted(deck)


def test_ten_cards_each_one_discard_and_twenty_seven_in_stock():
    (record,) = sim.records("kanpai", players="random", deals=1, seed=1)
    deal = record["rounds"][0]
    assert [len(cards.split()) for cards in [*deal["hands"], deal["stock"]]] == [10, 10, 1 + 27]


def test_the_dealer_is_random_then_alternates():
    records = sim.records("kanpai", players="random", matches=30, seed=1)
    assert {tuple(deal["dealer"] for deal in record["rounds"]) for record in records} == {
        (0, 1, 0),
        (1, 0, 1),
    }


def test_a_seat_may_not_deal_twice_running():
    table = kanpai_table(after=ended(NO_PAIRS))
    table.record["rounds"][1]["dealer"] = 1
    assert table.refused


def test_the_seat_that_did_not_deal_starts():
    assert kanpai_table().seat == 0
    assert kanpai_table(after=ended(NO_PAIRS)).seat == 1


def test_a_turn_is_two_moves():
    assert draw_and_discard(kanpai_table(), 3).seats == [0, 0, 1, 1, 0, 0]


def test_a_turn_begins_with_draw_or_take():
    table = kanpai_table(WAITING)
    assert table.legal == moves("draw, take")
    assert table.refuses("discard 6T")


def test_draw_is_from_the_top_of_the_stock_and_any_card_may_then_be_discarded():
    table = kanpai_table(WAITING, stock="12K 9T").play("draw")
    assert table.legal == {f"discard {card}" for card in [*WAITING.split(), "9T"]}


def test_take_is_of_the_top_discard():
    assert endings(kanpai_table(WAITING, stock="5R").play("take")) == {"end 6T"}
    assert endings(kanpai_table("5R", WAITING, "12K").play("draw, discard 5R, take")) == {"end 6T"}


def test_end_needs_five_same_month_pairs():
    table = kanpai_table(WAITING, stock="12K 9T").play("draw")
    assert endings(table) == set()
    assert table.refuses("end 9T")


def test_end_names_the_card_that_is_left_over():
    assert kanpai_table(WAITING, stock="12K 5R").play("draw").refuses("end 5K")


def test_any_of_three_in_a_month_may_be_left_over():
    table = kanpai_table("1H 1K 2T 2R 3K 3K 4T 4K 11H 11T", stock="12K 11K").play("draw")
    assert endings(table) == moves("end 11H, end 11T, end 11K")
    assert table.play("end 11H").score[0] == 55


def test_four_of_a_month_are_two_pairs():
    table = kanpai_table("11H 11T 11R 11K 3K 3K 4T 4K 5K 6T", NO_PAIRS, "12K 5R")
    assert table.play("draw, end 6T").score == [50, -50]


def test_ending_is_optional():
    table = kanpai_table(WAITING, stock="12K 5R").play("draw, discard 6T")
    assert (table.score, table.seat) == (None, 1)


def test_the_card_just_taken_may_not_be_discarded():
    table = kanpai_table(WAITING, stock="9T").play("take")
    assert table.legal == {f"discard {card}" for card in WAITING.split()}
    assert table.refuses("discard 9T")


def test_nor_may_an_equal_kasu():
    legal = kanpai_table("9K 9T", stock="9K").play("take").legal
    assert "discard 9K" not in legal
    assert "discard 9T" in legal


def test_it_may_be_discarded_in_a_later_turn():
    table = draw_and_discard(kanpai_table(WAITING, stock="9T").play("take, discard 6T"), 1)
    assert "discard 9T" in table.play("draw").legal


def test_it_may_be_discarded_by_end():
    table = kanpai_table("1H 1K 2T 2R 3K 3K 4T 4K 5K 5R", NO_PAIRS, "9T")
    assert table.play("take, end 9T").score == [50, -50]


@pytest.mark.parametrize(("pair", "points"), [("8H 8K", 20), ("7T 7K", 10), ("7R 7K", 5), ("7K 7K", 0)])
def test_hikari_are_20_tane_10_tanzaku_5_and_kasu_nothing(pair, points):
    assert ended(f"{pair} 1K 2K 3R 4K 6K 9K 10K 12H").score == [50, points - 50]


def test_points_are_those_of_paired_cards():
    assert ended(NO_PAIRS).score == [50, -50]


def test_of_three_in_a_month_the_best_two_count():
    assert ended("11T 11R 11K 1K 2K 3R 4K 6K 9K 12H").score == [50, 15 - 50]


def test_the_other_seat_scores_its_points_minus_the_enders():
    assert ended("11H 11T 8H 8T 12H 12K 1K 2K 3R 4K").score == [50, 80 - 50]


def test_count_all_lets_the_seat_that_did_not_end_count_all_ten_cards():
    assert ended(ONE_PAIR, {"count": "all"}).score == [50, 55 - 50]


def test_a_discard_on_an_empty_stock_voids_the_deal():
    table = draw_and_discard(kanpai_table(WAITING, ONE_PAIR), 26)
    assert table.score is None
    assert draw_and_discard(table, 1).score == [0, 0]


def test_the_last_stock_card_may_make_five_pairs():
    table = draw_and_discard(kanpai_table(WAITING, NO_PAIRS, last="5R"), 26).play("draw")
    assert endings(table) == {"end 6T"}
    assert table.play("end 6T").score == [50, -50]


def test_when_both_seats_always_take_the_deal_stops_at_turn_200():
    table = take_and_discard(kanpai_table(), 199)
    assert table.score is None
    assert take_and_discard(table, 1).score == [0, 0]
    assert table.columns["ending"] == "capped"


def test_results_tell_the_endings_apart():
    assert ended(NO_PAIRS).columns["ending"] == "ended"
    assert draw_and_discard(kanpai_table(), 27).columns["ending"] == "stock"


def test_an_empty_stock_on_turn_200_counts_as_out_of_stock():
    assert draw_and_discard(take_and_discard(kanpai_table(), 173), 27).columns["ending"] == "stock"


def test_a_void_deal_counts_as_played():
    assert draw_and_discard(kanpai_table(rules={"rounds": 1}), 27).winners == [0, 1]


@pytest.mark.parametrize("count", ["pairs", "all"])
def test_no_ending_score_gives_each_seat_its_paired_cards(count):
    table = kanpai_table(WAITING, ONE_PAIR, rules={"no_ending": "score", "count": count})
    assert draw_and_discard(table, 27).score == [45, 10]


def test_a_match_is_three_deals_and_the_higher_total_wins():
    table = ended(ONE_PAIR, after=ended(NO_PAIRS))
    assert (table.total, table.winners) == ([10, 0], None)
    ended(NO_PAIRS, after=table)
    assert (table.total, table.winners) == ([60, -50], [0])
    assert kanpai_table(after=table).refused


@pytest.mark.parametrize("rounds", [6, 12])
def test_the_rounds_option_sets_the_length_of_a_match(rounds):
    (record,) = sim.records("kanpai", players="random", matches=1, rules={"rounds": rounds}, seed=1)
    assert len(record["rounds"]) == rounds


def test_a_tied_match_is_a_shared_win():
    table = ended(NO_PAIRS, after=ended(NO_PAIRS, {"rounds": 2}))
    assert (table.total, table.winners) == ([0, 0], [0, 1])
