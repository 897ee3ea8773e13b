"""Advice that was once wrong, with the right values; and how advice is put into words."""

import re

import pytest

from analysis import advise, ask
from analysis.display.phrases import each_sentence, effect, rounded, spans
from analysis.questions.kanpai.thresholds import ENDING_TIPS
from analysis.questions.mpourloto.seven_swap import BREAKS, JACK, LONE_TRUMP
from analysis.stats.intervals import Estimate
from sim.core import Lineup, built_in, read_rules, under
from sim.games import find_game, the_book
from sim.notation import typed_position
from sim.players import difference_tip, with_tips
from sim.runner import Play, make_spec


def by_the_book(game, **position):
    table = typed_position({"game": game, **position}).table
    return table.game.notation.write_move(table.ask(Lineup([built_in(table.game, "book")])))


def sheet_says(game, switches):
    tips = [tip for one in the_book(find_game(game)).checklists for tip in one.tips if tip.switch in switches]
    assert len(tips) == len(switches)
    return " ".join(under(read_rules(find_game(game)), tip.sentence) for tip in tips)


def test_the_seven_is_kept_where_swapping_it_costs():
    answer = ask("mpourloto", "seven-swap", deals=200_000)
    own, strong = (answer.tables[name].set_index("swap") for name in ("cases", "among_strong_players"))
    assert own.loc[LONE_TRUMP, "gain"] == pytest.approx(-16, abs=5)  # 3.5 standard errors
    assert own.loc[BREAKS, "gain_high"] < -35
    assert strong.loc[BREAKS, "gain_high"] < 0 < 100 < strong.loc[JACK, "gain_low"]
    assert answer.advice == sheet_says("mpourloto", ["seven", "give_seven", "keep_seven"])
    assert "always" not in answer.advice.lower()


@pytest.mark.parametrize(
    ("hand", "cost", "worlds"), [("7H 8H 9H AS 8C", 15, 2500), ("7H KD 9C AS 8C", 5, 25_000)]
)
def test_the_book_keeps_the_seven_where_advice_does(hand, cost, worlds):
    position = {"hand": hand, "turned": "QH", "seat": 1, "dealer": 3, "moves": "pass, take H"}
    best, other = advise("mpourloto", worlds=worlds, **position).options
    assert by_the_book("mpourloto", **position) == best.move == "keep"
    assert other.gap.low > cost


def test_the_bidding_card_knows_seats_rounds_and_melds():
    answer = ask("mpourloto", "trump-choice", deals=600)
    card = (answer.tables["bidding_card"].to_csv() + answer.tables["count"].to_csv()).lower()
    assert all(word in card for word in ("first", "dealer", "second", "run"))
    assert answer.advice == sheet_says("mpourloto", ["bidding_card"])
    assert "turned card" in card


def test_a_good_hand_in_the_first_seat_waits_for_the_second_round():
    hand = {"hand": "JH 8H 7S KH 8C", "turned": "10H", "seat": 0, "dealer": 3}
    for moves, right in (("", "pass"), ("pass, pass, pass, pass", "take H")):
        assert by_the_book("mpourloto", moves=moves, **hand) == right
        assert advise("mpourloto", moves=moves, worlds=1500, **hand).best == right


def test_no_threshold_of_the_last_deal_ends_into_a_certain_loss():
    answer = ask("kanpai", "early-ending", deals=30_000)
    last = answer.tables["last_deal"]
    behind = last["standing"].astype(str).str.extract(r"to (\d+) behind")[0].astype(float)
    assert behind.max() > 121
    assert not (2 * last["threshold"] < behind).any()
    chart = dict(answer.tables["ending_the_last_deal"].to_numpy())
    shown = {f"{far:.0f} behind": str(points) for far, points in zip(behind, last["threshold"], strict=True)}
    assert [shown[standing] for standing in ("40 behind", "80 behind")] == [
        chart["40 behind"],
        chart["80 behind"],
    ]
    assert (last["won_gain_high"] - last["won_gain_low"]).max() < 0.5
    assert answer.advice == sheet_says("kanpai", ENDING_TIPS)


@pytest.mark.parametrize(("behind", "ends"), [(125, False), (0, True)])
def test_sixty_points_do_not_end_the_last_deal_from_over_120_behind(behind, ends):
    position = {"hand": "1K 1H 2K 2T 3K 3H 4K 4R 5K 5R 9K", "score": [0, behind], "deals_left": 0}
    assert by_the_book("kanpai", **position).startswith("end") == ends


def test_a_difference_tip_moves_only_where_two_players_differ():
    game = find_game("kanpai")
    book, heuristic, greedy = (built_in(game, name) for name in ("book", "heuristic", "greedy"))

    def checksum(player):
        return Play(make_spec(game, player, whole_match=True))(0, 200).totals.checksum

    assert checksum(with_tips([difference_tip(book, book)], greedy)) == checksum(greedy)
    restored = with_tips([difference_tip(book, heuristic)], heuristic)
    assert checksum(restored) == checksum(book) != checksum(heuristic)


def test_advice_is_that_of_the_strong_players_and_gains_on_fresh_cards():
    answer = ask("kakeya", "rensho", "random", deals=20_000)
    assert "for no face card" in answer.advice.partition("do not spend")[2]
    assert answer.tables["advice_on_fresh_cards"]["gain_low"][0] > 0
    assert "by learned, forked at “rensho”, on fresh cards" in answer.source.account


@pytest.mark.parametrize("question", ["kakeya payouts", "tycoon beggar", "mpourloto melds", "kanpai balance"])
def test_a_sentence_has_one_interval_at_most(question):
    for sentence in each_sentence(ask(*question.split(), deals=2000).sentence):
        assert len(re.findall(r"±|\(\S+ to \S+\)", sentence)) <= 1, sentence


def test_figures_and_ranges_read_as_they_are_spoken():
    assert [spans([5, 6, 7], 7), spans([0, 1]), spans([0, 2, 3, 4])] == ["5 or more", "0 or 1", "0 or 2 to 4"]
    assert rounded(Estimate(0.6559, 0.0004, 10**6), share=True) == "66%"
    assert rounded(Estimate(0.9995, 0.0001, 10**6), share=True) != "100%"
    assert effect(Estimate(-15.2, 3, 1000), "points") == "costs 15 ± 6 points"
    assert effect(Estimate(1, 3, 1000), "points") == "makes no clear difference"


def test_a_better_player_in_a_fixed_seat_is_not_taken_for_the_seats_edge():
    answer = ask("kanpai", "balance", "heuristic,random", deals=3000, fixed={"dealer": 0})
    assert answer.tables["seats"]["win_rate_low"][0] > 0.6
    assert "is an advantage" not in answer.sentence


def test_no_gift_is_spared_for_a_rule_that_is_off():
    answer = ask("tycoon", "exchange", matches=100, rules={"eight_stop": False, "spade_reversal": False})
    assert not answer.tables["gifts"]["give"].astype(str).str.contains("eight|3♠").any()
