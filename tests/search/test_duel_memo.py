"""A memo of Tycoon's duels saves time, and changes no answer."""

from itertools import product
from random import Random

import numpy as np

from sim.games import find_game
from sim.notation.positions import typed_position
from sim.search.proofs import BETTER_MOVE, MEMO, proof_address

from ..advice.test_exact import duel
from ..kernel.test_learned_in_lanes import call

SWITCHES = "revolution", "eight_stop", "eleven_back", "spade_reversal"


def random_duel(seed, size, ranks=13, **rules):
    """With few ranks, the hands have more fours, jokers and threes."""
    names, kept = find_game("tycoon").deck.all_names, [0, *Random(seed).sample(range(1, 13), ranks - 1), 13]
    cards = Random(seed).sample([name for place, name in enumerate(names) if place // 4 in kept], 2 * size)
    keys = duel(" ".join(cards[:size]), " ".join(cards[size:]), game="tycoon", rules=rules)
    return typed_position(keys).table


def better_move(table, usual, memo=0):
    view = table.states["seen"].copy()
    return call(proof_address(table.game), view, usual, table.legal(), BETTER_MOVE, 0, memo)


def test_results_under_other_rules_are_kept_apart():
    memo, different = np.zeros(1, MEMO), 0
    for seed, ranks in product(range(20), [4, 7]):
        answers = set()
        for switches in product([False, True], repeat=len(SWITCHES)):
            table = random_duel(seed, 8, ranks, **dict(zip(SWITCHES, switches, strict=True)))
            fresh = tuple(better_move(table, move) for move in table.choices())
            assert tuple(better_move(table, move, memo) for move in table.choices()) == fresh
            answers.add(fresh)
        different += len(answers) > 1
    assert different >= 10


def test_other_ranks_share_a_result_only_if_they_have_the_same_powers():
    """Three ranks give few shapes of hand, so many endings differ only in where 3♠ or an eight lies."""
    memo = np.zeros(1, MEMO)
    for seed in range(800):
        table = random_duel(seed, 6, ranks=3)
        assert all(better_move(table, move, memo) == better_move(table, move) for move in table.choices())


def test_a_search_that_is_too_long_gets_no_further_by_being_repeated():
    """Were the memo's results free, a later search would end, and a move would depend on earlier deals."""
    for seed in range(12):
        table, memo = random_duel(seed, 12, eleven_back=True), np.zeros(1, MEMO)
        usual = table.choices()[-1]
        assert {better_move(table, usual, memo) for _ in range(4)} == {better_move(table, usual)}
