"""The product's deals are fair: their hands have the known frequencies, within sampling error.

Each figure uses one hand from each deal, a different seat each time, so that the samples are independent.
"""

import math
from collections import Counter
from functools import cache

import pytest

import sim
from tests.reference import common, kanpai, mpourloto, tycoon

from .tables import kanpai_table, mpourloto_table, take

DEALS = 10_000
# At four standard errors, a fair shuffle fails one of these twenty figures for about one seed in 800.
ERRORS = 4


@cache
def deals(game):
    # Only the cards are wanted, and greedy players make short records.
    records = sim.records(game, players="greedy", deals=DEALS, seed=1)
    return [{**record["rounds"][0], "moves": None} for record in records]


@cache
def hands(game):
    dealt = [deal["hands"] for deal in deals(game)]
    return [seats[number % len(seats)].split() for number, seats in enumerate(dealt)]


@cache
def eight_card_hands():
    """Mpourloto's hands as they stand when no seven is swapped."""
    full = []
    for number, deal in enumerate(deals("mpourloto")):
        turned, *stock = deal["stock"].split()
        place = (number - deal["dealer"] - 1) % 4
        full.append(deal["hands"][number % 4].split() + [*stock, turned][3 * place : 3 * place + 3])
    return full


def near(percent, samples):
    share = percent / 100
    return pytest.approx(share, abs=ERRORS * math.sqrt(share * (1 - share) / len(samples)))


def share(samples):
    return sum(samples) / len(samples)


def most_of_a_rank(hand):
    return max(Counter(card[:-1] for card in hand if card != tycoon.JOKER).values())


def longest_run(hand):
    marks = ["".join("x" if r + s in hand else " " for r in mpourloto.RUN_ORDER) for s in common.SUITS]
    return max(map(len, " ".join(marks).split()))


@pytest.mark.parametrize(
    ("pattern", "percent"), [("4432", 21.5512), ("5332", 15.5168), ("5431", 12.9307), ("4333", 10.5361)]
)
def test_suit_patterns_of_13_cards(pattern, percent):
    lengths = sorted(map(int, pattern))
    hits = [sorted(Counter(map(common.suit, hand)).values()) == lengths for hand in hands("kakeya")]
    assert share(hits) == near(percent, hits)


def test_a_kakeya_team_without_an_ace():
    hits = ["A" not in "".join(deal["hands"][number % 2 :: 2]) for number, deal in enumerate(deals("kakeya"))]
    assert share(hits) == near(5.522, hits)


@pytest.mark.parametrize(
    ("pairs", "percent"), list(enumerate([1.0581, 15.8712, 44.9601, 32.5251, 5.4847, 0.1008]))
)
def test_pairs_in_a_kanpai_opening_hand(pairs, percent):
    hits = [
        sum(n // 2 for n in Counter(map(kanpai.month, hand)).values()) == pairs for hand in hands("kanpai")
    ]
    assert share(hits) == near(percent, hits)


def test_the_kanpai_deck_holds_240_points():
    deal = deals("kanpai")[0]
    assert kanpai.points(" ".join([*deal["hands"], deal["stock"]]).split()) == 240


def test_the_best_five_kanpai_pairs_are_130():
    table = kanpai_table("8H 8T 11H 11T 1H 1R 3H 3R 12H 12K", stock="2K 5K")
    assert table.play("draw, end 5K").score[0] == 130


@pytest.mark.parametrize(("size", "natural", "with_jokers"), [(13, 2.929, 22.326), (14, 4.092, 28.147)])
def test_fours_in_a_tycoon_hand(size, natural, with_jokers):
    sized = [hand for hand in hands("tycoon") if len(hand) == size]
    assert share([most_of_a_rank(hand) == 4 for hand in sized]) == near(natural, sized)
    assert share([most_of_a_rank(hand) + hand.count("JK") >= 4 for hand in sized]) == near(with_jokers, sized)


@pytest.mark.parametrize(("length", "percent"), [(3, 22.587), (4, 3.447), (5, 0.408)])
def test_runs_in_8_of_32_cards(length, percent):
    hits = [longest_run(hand) >= length for hand in eight_card_hands()]
    assert share(hits) == near(percent, hits)


def test_fours_in_8_of_32_cards():
    hits = [most_of_a_rank(hand) == 4 for hand in eight_card_hands()]
    assert share(hits) == near(1.557, hits)


@pytest.mark.parametrize("trumps", common.SUITS)
def test_a_mpourloto_deal_holds_162_points_before_melds(trumps):
    no_melds = ["7S 8H 9D 10C JS QH KD AC", "7H 8D 9C 10S JH QD KC AS", "7D 8C 9S 10H JD QC KS AH"]
    table = mpourloto_table(dict(enumerate(no_melds)), rules={"sweep": 10})
    assert sum(take(table, trumps).finish().score) == 162
