"""Every game's printed tips, held against whole matches and against the rollouts that `advise` goes by."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from analysis import compare, with_tips
from analysis.advice.values import ROLLOUT_PLAYER, usual_equity
from analysis.experiments.tips.gains import Trial, measure_gains
from analysis.experiments.tips.player import following
from analysis.experiments.tips.worth import without
from analysis.questions.ask import make_study
from analysis.stats.intervals import Estimate
from sim.core import Lineup, built_in, read_rules
from sim.games import GAMES, find_game
from sim.games.kanpai.vocabulary import END, KASU, is_drawing, lowest
from sim.runner import (
    CERTAINTY,
    Match,
    Rollout,
    Sampler,
    make_spec,
    seen_by_mover,
)

from ..marks import games_slow_but

BOOKS = {name: built_in(find_game(name), "book") for name in GAMES}
MATCHES = 2000  # at most, in search of a tip's positions
POSITIONS, WORLDS = 40, 30  # in a round
ROUNDS = 8
CLEAR = 3  # standard errors


def switched_tips(name, preset):
    game = find_game(name)
    printed = BOOKS[name].strategy.printed(game, read_rules(game, preset))
    return [rule.tip for rule in printed if not rule.tip.closes]


def first_printed(name):
    """Each rule with a switch, and the preset to try it under: none, if the usual sheet has it."""
    found = {}
    for preset in [None, *find_game(name).presets]:
        for tip in switched_tips(name, preset):
            found.setdefault(tip, preset)
    return found


TIPS = [(name, *case) for name in GAMES for case in first_printed(name).items()]


def disagreements(spec, ours, theirs):
    """The positions of real matches in which two players would move differently, with both moves."""
    table, strong, readers = spec.new_table(), Lineup(spec.players), (Lineup([ours]), Lineup([theirs]))
    for number in range(MATCHES):
        match = Match.start(table, spec.seed, number)
        while match.deal_on():
            one, other = (table.ask(reader) for reader in readers)
            if one != other and table.canonical_move(one) != table.canonical_move(other):
                yield table.copy(), (one, other)
            match.move(match.ask(strong))


def gains(spec, positions):
    """What the first move of each position adds to the chance of the match."""
    equities = {}
    for number, (table, moves) in enumerate(positions):
        size = spec.game.match(table.rules, tuple(table.total)).size
        equity = equities[size] = equities.get(size) or usual_equity(table, 1)
        rollout = Rollout(replace(spec, seed=number), Sampler(spec.game, seen_by_mover(table)), moves, equity)
        ours, theirs = rollout(0, WORLDS).wins.sums
        yield (ours - theirs) / WORLDS / CERTAINTY


def gain_over(name, ours, theirs, rounds=ROUNDS, preset=None):
    """Positions are added, a round at a time, until it is clear whose moves are better."""
    spec = make_spec(name, ROLLOUT_PLAYER, rules=preset, seed=7, whole_match=True)
    stream, found = gains(spec, disagreements(spec, ours, theirs)), []
    for _ in range(rounds):
        found += islice(stream, POSITIONS)
        assert len(found) >= POSITIONS // 2, "The two seldom differ."
        gain = Estimate(np.mean(found), np.std(found, ddof=1) / len(found) ** 0.5, len(found))
        if abs(gain.mean) > CLEAR * gain.error:
            break
    return gain


def unproven(name, book, sizes, tips, preset=None):
    """The tips that gain neither wins nor score by a clear margin, in any of these numbers of matches."""
    study = make_study(name, rules=preset, seed=7, workers=1)
    study = replace(study, spec=replace(study.spec, whole_match=True))
    for matches in sizes:
        study = replace(study.fresh(), count=matches)
        gains, _ = measure_gains(study, [Trial(book, without(book, [tip]), book) for tip in tips], "")
        tips = [tip for tip, gain in zip(tips, gains, strict=True) if not is_clear(gain)]
        if not tips:
            break
    return [tip.switch for tip in tips]


def is_clear(gain):
    wins, score = gain.wins, gain.score
    return wins.mean > CLEAR * wins.error or (score.mean > CLEAR * score.error and wins.high > 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "preset"), [(name, preset) for name in GAMES for preset in [None, *find_game(name).presets]]
)
def test_every_tip_clearly_gains(name, preset):
    tips = switched_tips(name, preset)
    first = 8000 if name == "kanpai" else 1500
    assert unproven(name, BOOKS[name], [first * 4**step for step in range(4)], tips, preset) == []


def silent(view, moves):
    return 0


def throws_any_kasu(view, moves):
    """It changes moves, but for no gain."""
    return 0 if is_drawing(view) or moves & END else lowest(moves & KASU)


@pytest.mark.slow
def test_a_worthless_tip_does_not_pass_for_one_that_gains():
    book = with_tips("kanpai", [silent, throws_any_kasu], "heuristic")
    assert unproven("kanpai", book, [8000, 32_000], book.strategy.tips) == ["silent", "throws_any_kasu"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "tip", "preset"), TIPS, ids=[f"{name}-{tip.switch}" for name, tip, _ in TIPS]
)
def test_advice_is_not_against_a_tip(name, tip, preset):
    gain = gain_over(name, BOOKS[name], BOOKS[name].with_settings(**{tip.switch: False}), preset=preset)
    print(f"{name} {tip.switch}: {gain.mean:+.2%} ± {gain.error:.2%} of a match, in {gain.n} positions")
    assert gain.mean > -CLEAR * gain.error


@pytest.mark.parametrize("name", games_slow_but("mpourloto"))
def test_advice_is_clearly_against_dropping_all_the_tips(name):
    gain = gain_over(name, following(BOOKS[name], ()), BOOKS[name], 10 * ROUNDS)
    assert gain.mean < -CLEAR * gain.error


@pytest.mark.parametrize("name", games_slow_but("kakeya", "mpourloto", "tycoon"))
def test_the_book_beats_tuned(name):
    matches = 100_000 if name == "kanpai" else 3000
    won = compare(name, "book", "tuned", matches=matches, seed=7, workers=1).win_share
    assert won.mean > 0.5 + 5 * won.error


@pytest.mark.parametrize(
    ("switch", "rules"), [("second_weakest", {"eight_stop": False}), ("beat_singles", {"jokers": 0})]
)
def test_a_rule_of_tycoon_is_left_off_under_an_option_that_makes_it_lose(switch, rules):
    assert switch in {tip.switch for tip in switched_tips("tycoon", None)}
    assert switch not in {tip.switch for tip in switched_tips("tycoon", rules)}
