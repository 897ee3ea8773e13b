"""Worlds are dealt as often as they explain what the others did, and intervals allow for the chains."""

from collections import Counter
from math import comb, exp, log, prod, sqrt

import numpy as np
import pytest

import analysis
import sim
from analysis.advice.card_locations import locate_cards
from analysis.stats.intervals import Estimate
from benchmarks import calibration
from sim.conformance.rules import cards_everywhere
from sim.core import Lineup, Table
from sim.games.tycoon.beliefs import RANK_COST
from sim.games.tycoon.cards import NATURALS, THREE_OF_SPADES
from sim.games.tycoon.evaluation import rank_count
from sim.games.tycoon.rules import BEGGAR, TYCOON
from sim.kernel.bits import nibble_of
from sim.notation import typed_position
from sim.runner import Match, Moments, make_spec
from sim.search.beliefs import CHAIN
from sim.search.likelihood import NAT, SLIP

from ..kernel.test_conformance import every_variant
from .tables import decisions, every_dealing, sampler_of, view_of

HAND = {"game": "mpourloto", "hand": "9D AD 10S KS JS 10H QH 10C", "turned": "8D"}


def lineup_of(game, player):
    return Lineup(make_spec(game, player).players)


def chance(keys, seat, cards, players="learned"):
    position = typed_position(keys)
    found = locate_cards(position, make_spec(keys["game"], players), 10 * CHAIN)
    return found.chance(f"seat {seat}", position.table.deck.read(cards))


def slips(opening, moves, table, hands, lineup):
    """How many of the others' moves the lineup would not have made with these hands, by the real rules."""
    again, found = opening.copy(), 0
    again.state.hands[:4] = [
        hand | played for hand, played in zip(hands, table.look().played_by, strict=True)
    ]
    for move in moves:
        if not again.allows(move):
            return np.inf
        if again.seat != table.seat:
            found += again.canonical_move(again.ask(lineup)) != again.canonical_move(move)
        again.move(move)
    return found


def ways_to_play(hand, played):
    """In how many ways a Tycoon hand could have chosen the suits of what it played. 3S stands alone."""
    ranks = [(15 << 4 * rank) & ~THREE_OF_SPADES for rank in range(13)]
    return prod(comb(((hand | played) & rank).bit_count(), (played & rank).bit_count()) for rank in ranks)


def cost(table, hands, slipped):
    if table.game.name == "tycoon":
        suits = NAT * log(prod(map(ways_to_play, hands, table.look().played_by)))
        return 3 * SLIP * slipped + suits + RANK_COST * sum(rank_count(hand & NATURALS) for hand in hands)
    return SLIP * slipped


def endings(game):
    """Tables at which the others hold a few cards, none of them a joker or a card that must lead."""
    for record in sim.records(game, "heuristic", deals=12):
        steps = []
        sim.replay(record, lambda table, move, steps=steps: steps.append((table.copy(), move)))
        for place, (table, _) in enumerate(steps):
            unseen = int(np.bitwise_or.reduce(np.delete(table.state.hands, table.view.seat)))
            if 5 <= unseen.bit_count() <= 6 and not unseen >> 52 and not unseen & 1:
                yield steps[0][0], [move for _, move in steps[:place]], table
                break


@pytest.mark.parametrize("game", ["kakeya", "tycoon"])
def test_an_ending_is_dealt_as_often_as_it_explains_the_moves(game):
    lineup, draws, narrowed = lineup_of(game, "heuristic"), 200, 0
    for opening, moves, table in list(endings(game))[:3]:
        counts = {hands: slips(opening, moves, table, hands, lineup) for hands in every_dealing(table)}
        weights = {hands: exp(-cost(table, hands, found) / NAT) for hands, found in counts.items()}
        drawn = Counter(map(tuple, sampler_of(table).draw(0, 0, draws, lineup, chain=1)["hands"].tolist()))
        for hands, weight in weights.items():
            expected = draws * weight / sum(weights.values())
            assert abs(drawn[hands] - expected) <= (4 * sqrt(expected) + 2) * bool(weight)
        narrowed += any(0 < found < np.inf for found in counts.values())
    assert narrowed


@every_variant
def test_any_legal_play_leaves_worlds_that_fit_the_view(game, rules):
    record, lineup = next(sim.records(game, "random", matches=1, rules=rules)), lineup_of(game, "heuristic")
    for table in decisions({**record, "rounds": record["rounds"][:2], "total": None})[5::17]:
        world = Table(table.game, table.rules, sampler_of(table).draw(0, 0, 1, lineup).tobytes())
        assert view_of(world) == view_of(table)
        assert cards_everywhere(world) == cards_everywhere(table)


def test_a_partner_who_took_without_the_nine_and_ace_holds_the_jack():
    keys = HAND | {"moves": "pass,pass,take D"}
    assert chance(keys, 3, "JD") > 0.97
    assert chance(HAND | {"taker": 3}, 3, "JD") > 0.95
    assert chance(keys, 3, "JD", "heuristic") > 0.6 > 0.45 > chance(keys, 3, "JD", "random")
    assert analysis.advise(keys, worlds=10 * CHAIN, workers=1).options[0].value.high > 70


def test_a_seat_that_took_a_discard_holds_its_pair():
    keys = {"game": "kanpai", "hand": "2K 2R 3K 3R 4K 5K 6K 7K 8K 9K", "turned": "1K", "seat": 0, "dealer": 0}
    assert chance(keys | {"moves": "take, discard 10K"}, 1, "1R 1H") > 0.5
    assert chance(keys | {"moves": "draw, discard 10K"}, 1, "1R 1H") < 0.35


def test_the_beggar_gave_its_jokers_away_and_the_rich_seat_can_tell():
    keys = {"game": "tycoon", "hand": "3 4 5 5 6 7 8 9 10 J Q K A", "top": "4", "by": 3, "seat": 0}
    keys |= {"places": "rich,tycoon,poor,beggar", "held": "13,14,14,12"}
    assert chance(keys, 3, "JK") < 0.05
    assert chance(keys, 1, "JK") > 0.7


@pytest.mark.parametrize("gives_left", [2, 0])
def test_the_beggar_is_dealt_as_many_cards_of_the_rank_that_it_gave_as_it_really_keeps(gives_left):
    spec, errors = make_spec("tycoon", "heuristic"), []
    lineup = Lineup(spec.players)
    for number in range(600):
        match = Match.start(spec.new_table(), 0, number)
        while match.deal_on(2):
            match.play_deal(lineup)
        for table, _ in match.deals[1].positions():
            view = table.look()
            if view.gives_left == gives_left and view.last_places[view.seat] == TYCOON:
                rank, beggar = nibble_of(view.got), list(view.last_places).index(BEGGAR)
                dealt = sampler_of(table).draw(number, 0, 1, lineup)["hands"][0]
                errors.append(
                    np.subtract(
                        *((int(hands[beggar]) & rank).bit_count() for hands in (dealt, table.state.hands))
                    )
                )
                break
    assert abs(np.mean(errors)) < 3 * np.std(errors) / sqrt(len(errors))


def test_a_seat_that_passed_on_a_low_pair_seldom_holds_a_higher_one():
    keys = {"game": "tycoon", "hand": "5 9 9 K 2", "top": "4 4", "held": "5,3,2,2", "seat": 0}
    pairs = {}
    for by in (1, 3):  # seat 2 would have gone out on the first, and has yet to answer the second
        position = typed_position(keys | {"by": by})
        hands = locate_cards(position, make_spec("tycoon", "learned"), 10 * CHAIN).piles["seat 2"].tolist()
        ranks = [{name[:-1] for name in position.table.deck.names(hand)} for hand in hands]
        pairs[by] = sum(len(held) == 1 and not held & {"3", "4"} for held in ranks)
    assert pairs[1] < pairs[3] / 2


def test_a_world_depends_only_on_the_seed_and_its_number():
    table = decisions(next(sim.records("mpourloto", "heuristic", seed=1)))[-12]
    sampler, lineup = sampler_of(table), lineup_of("mpourloto", "learned")
    pieces = [sampler.draw(3, first, count, lineup) for first, count in ((0, 5), (5, CHAIN), (5 + CHAIN, 20))]
    whole = sampler.draw(3, 0, CHAIN + 25, lineup)
    assert b"".join(piece["hands"].tobytes() for piece in pieces) == whole["hands"].tobytes()


@pytest.mark.parametrize("chains", [2, 5, 100])
def test_intervals_hold_when_the_worlds_of_a_chain_are_alike(chains):
    random, trials, misses = np.random.default_rng(0), 300, 0
    for _ in range(trials):
        figures = np.repeat(random.normal(0, 100, chains), CHAIN) + random.normal(0, 100, chains * CHAIN)
        figures = figures.round().astype(np.int64)[:, None]
        found = Estimate.from_sums(*(Moments.of(figures[:70]) + Moments.of(figures[70:], 70)).value(0))
        misses += not found.low <= 0 <= found.high
    assert 0 < misses < 0.05 * trials + 3 * sqrt(0.05 * trials)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "allowed"), [("mpourloto", 3), ("tycoon", 0.3), ("kakeya", 0.05), ("kanpai", 2)]
)
def test_advised_values_come_true_among_learned_players(game, allowed):
    errors = calibration.value_errors(game, 5000)
    standard_errors = (errors["error_high"] - errors["error_low"]) / 4
    assert (errors["error"].abs() < allowed + 3 * standard_errors).all()


@pytest.mark.slow
@pytest.mark.parametrize("game", ["mpourloto", "tycoon", "kakeya"])
def test_the_replay_helps_at_a_table_that_plays_otherwise(game):
    _, gain = calibration.card_figures(game, "heuristic")
    assert gain.value > 0
