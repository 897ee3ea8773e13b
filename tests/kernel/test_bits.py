"""The compiled bit tricks and random numbers, against slow and obvious versions."""

from collections import Counter
from itertools import combinations
from math import sqrt
from random import Random

import numba as nb
import numpy as np
import pytest

from sim.games.kanpai import cards as hanafuda
from sim.games.kanpai.notation import DECK as HANAFUDA
from sim.kernel import bits, rng


def listed(mask):
    return [1 << bit for bit in range(64) if mask >> bit & 1]


@nb.njit
def tricks(cards, places):
    chosen = bits.deposit(places, cards)
    return bits.count(cards), bits.lowest(cards), bits.highest(cards), chosen, bits.nibble_counts(cards)


@nb.njit
def as_key(chosen, cards):
    return bits.as_key(chosen, cards)


def test_the_least_byte_may_lie_in_either_word():
    random, compiled = Random(1), nb.njit(lambda some, others: bits.least_byte(some, others))
    for data in (random.randbytes(16) for _ in range(200)):
        words = [int.from_bytes(half, "little", signed=True) for half in (data[:8], data[8:])]
        assert compiled(*words) == bits.least_byte(*words) == min(data)


def test_bit_tricks_agree_with_lists():
    random = Random(1)
    for cards in [0, 1, 1 << 62, *(random.getrandbits(63) & random.getrandbits(63) for _ in range(500))]:
        singles = listed(cards)
        places = random.getrandbits(len(singles))
        chosen = sum(card for place, card in enumerate(singles) if places >> place & 1)
        counts = sum(len(listed(cards >> shift & 15)) << shift for shift in range(0, 64, 4))
        expected = len(singles), min(singles, default=0), max(singles, default=0), chosen, counts
        assert tricks(cards, places) == tricks.py_func(cards, places) == expected
        with_others = chosen | random.getrandbits(63) & ~cards
        assert bits.as_key(with_others, cards) == chosen
        assert as_key(with_others, cards) == (places if bits.has_pdep() else chosen)


@nb.njit
def chosen_sets(among, size, samples):
    sets = np.zeros(samples, np.int64)
    for number in range(samples):
        sets[number] = rng.choose(rng.subkey(0, number), 0, among, size)
    return sets


@pytest.mark.parametrize(("among", "size"), [(6, 3), (10, 7), (13, 11)])
def test_every_set_is_chosen_equally_often(among, size):
    sets = [sum(cards) for cards in combinations(listed((1 << among) - 1), size)]
    seen = Counter(chosen_sets(among, size, 1000 * len(sets)).tolist())
    assert set(seen) == set(sets)
    chi_squared, freedom = sum((times - 1000) ** 2 / 1000 for times in seen.values()), len(sets) - 1
    assert abs(chi_squared - freedom) < 4 * sqrt(2 * freedom)


def test_keys_are_the_published_splitmix64_sequence():
    first_three = nb.njit(lambda: [rng.subkey(0, number) for number in range(3)])()
    assert [key & bits.WORD for key in first_three] == [
        0xE220A8397B1DCDAF,
        0x6E789E6AA1B965F4,
        0x06C45D188009454F,
    ]


def test_equal_kasu_are_kept_as_counts():
    random = Random(2)
    for _ in range(500):
        dealt = random.sample(range(48), 30)
        some, others = ([hanafuda.NAMES[bit] for bit in part] for part in (dealt[:15], dealt[15:]))
        mask, card = HANAFUDA.read(some), HANAFUDA.card(others[0])
        assert hanafuda.tidied(sum(1 << bit for bit in dealt[:15])) == mask
        assert hanafuda.joined(mask, HANAFUDA.read(others)) == HANAFUDA.read(some + others)
        assert hanafuda.with_card(mask, card) == HANAFUDA.read([*some, others[0]])
        assert hanafuda.without_card(mask, HANAFUDA.card(some[0])) == HANAFUDA.read(some[1:])
