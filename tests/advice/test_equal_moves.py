"""Moves that are shown as equal come to the same, by the reference games."""

from itertools import combinations

import pytest

from analysis import advise
from analysis.advice.options import equal_moves
from sim.notation import Position

from .. import reference
from ..reference.common import suit
from .brute_force import copied, cut
from .tables import decisions


@pytest.mark.parametrize(
    ("rules", "groups"), [(None, ["trump C/S", "trump D/H"]), ("traditional", ["trump C/D/H/S"])]
)
def test_only_the_rensho_tells_kakeya_trumps_apart(rules, groups):
    record = cut(reference.random_record("kakeya", rules, max_deals=1), 0)
    options = advise(record, players="tuned", worlds=50).options
    assert sorted({option.joint_name for option in options}) == groups
    assert len({(option.joint_name, option.value.mean) for option in options}) == len(groups)


def renamings(game, hand, move, other):
    """Return the swaps of cards that may turn one move into another: of the two alone, or of their suits."""
    if game == "tycoon":
        [ours, theirs] = (
            [card for card in hand if card[:-1] == one.split()[0][:-1]] for one in (move, other)
        )
        pairs = [zip(ours, theirs, strict=True) if ours != theirs else zip(ours, ours[::-1], strict=True)]
    else:
        pairs = [
            [(move, other)],
            [(rank + suit(move), rank + suit(other)) for rank in reference.kakeya.RANKS],
        ]
    return [{card: twin for pair in some for card, twin in (pair, pair[::-1])} for some in pairs]


def score_after(deal, moves, renamed):
    deal = copied(deal)
    deal.hands = [[renamed.get(card, card) for card in hand] for hand in deal.hands]
    for move in moves:
        words = sorted(renamed.get(word, word) for word in move.split())
        if not (legal := [one for one in deal.legal() if sorted(one.split()) == words]):
            return None
        deal.play(legal[0])
    return deal.score


@pytest.mark.parametrize(
    ("game", "rules"),
    [("kakeya", None), ("mpourloto", None), ("tycoon", "president"), ("tycoon", {"eleven_back": True})],
)
def test_a_deal_goes_the_same_with_two_equal_moves_swapped(game, rules):
    checked = 0
    for record in (reference.random_record(game, rules, seed, True, 1) for seed in range(12)):
        moves = record["rounds"][0]["moves"]
        for step, table in enumerate(decisions(record)):
            for group in equal_moves(Position(table)):
                names = list(map(table.game.notation.write_move, group))
                if not names[1:] or names[0].startswith(("trump", "take")):
                    continue
                deal = reference.position(cut(record, step))[1]
                score = score_after(deal, moves[step:], {})
                for pair in combinations(names, 2):
                    swaps = renamings(game, deal.hands[deal.seat], *pair)
                    assert score in [score_after(deal, moves[step:], one) for one in swaps], (pair, step)
                    checked += 1
    assert checked >= 10
