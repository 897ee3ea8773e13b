"""Self-play. A training sample is one decision, with a few of its options played out in the same worlds."""

from math import exp
from typing import Any

from ..kernel.bits import count, only
from ..kernel.engine import (
    LINEUP_SIZE,
    deal_on,
    decide,
    make_move,
    match_key,
    start_match,
)
from ..kernel.interface import allows, legal, settle
from ..kernel.jit import kernel
from ..kernel.rng import below, decision_bits, draw, subkey
from ..kernel.rollouts import finish_rollouts, start_rollouts
from ..kernel.scratch import copy_record, scratch_array
from ..kernel.state import CommonView, Row, record, side_of
from ..network.features import Features
from ..network.inference import begin_worlds, best_move, network_at, offer_world, score_options
from ..network.layout import SCORE_ONE
from ..search.proofs import note_ending
from ..search.sampling import draw_world, scratch_sampler, start_sampler

PICKS, MAX_WORLDS = 4, 8  # the most options and worlds in a sample
SAMPLE = record(
    {"size": 1, "picks": PICKS, "worlds": 1, "side": 1, "deal": 1, "is_on_worlds": 1, "is_guided": 1}
)
PLAN = record(
    {
        **dict.fromkeys(["learner", "guide", "rival"], 1),  # handles; any rival plays the other sides
        **dict.fromkeys(["appraise", "network"], 1),
        **dict.fromkeys(["seed", "match", "key"], 1),  # of the match in play
        "guide_seats": "f8",  # the share of seats that the guide plays
        "guide_rollouts": "f8",  # the share of samples in which it plays every option out, for every seat
        "effort": 1,  # divided by the square of the cards in hand, it gives a sample's number of worlds
        "temperature": "f8",  # an option that is so far behind is picked 1 / e as often
        "exploration": "f8",  # the least chance that some other option is picked
        "world_samples": "f8",  # the share of decisions that teach where the hidden cards are
    }
)
MAIN, WORLD, COPIES = range(3)  # places among the states
STATES = COPIES + PICKS
TABLE, GUIDES = range(2)
FINE = 1 << 20


@kernel
def _happens(chance: float, key: int, counter: int) -> bool:
    return below(draw(key, counter), FINE) < chance * FINE


@kernel
def _seat_players(view: CommonView, plan: Row, lineups: Any) -> None:
    """Seat the guide now and then, so that the learner invents no signals and can partner others."""
    own_side = below(draw(view.dice, -1), view.sides)
    for seat in range(LINEUP_SIZE):
        mixed = plan.guide if _happens(plan.guide_seats, view.dice, -2 - seat) else plan.learner
        fixed = plan.learner if seat % view.sides == own_side else plan.rival
        lineups[TABLE, seat], lineups[GUIDES, seat] = fixed if plan.rival else mixed, plan.guide


@kernel
def _pick_options(features: Features, move: int, plan: Row, key: int, sample: Row) -> None:
    """Pick the move that is made, and at random some that look nearly as good; none if a proof chose it."""
    sample.size = 0
    for option in range(features.options):
        if features.moves[option] == move:
            sample.size, sample.picks[0] = 1, option
    start = below(draw(key, 0), features.options)
    for step in range(features.options):
        option = (start + step) % features.options
        if 0 < sample.size < PICKS and option != sample.picks[0]:
            behind = (features.scores[sample.picks[0]] - features.scores[option]) / SCORE_ONE
            if _happens(
                exp(-behind / plan.temperature) + plan.exploration / (features.options - 1), key, 1 + step
            ):
                sample.picks[sample.size] = option
                sample.size += 1


@kernel
def _roll_out(states: Any, lineup: Any, key: int, features: Features, sample: Row, endings: Any) -> None:
    """Fill `endings[pick, world]`. For a sample that is about worlds, add each to the features instead."""
    view, sampler, moves = states[MAIN].seen, scratch_sampler(), scratch_array(PICKS)[: sample.size]
    if sample.worlds > 1:
        start_sampler(view, sampler, True)
    copy_record(states[WORLD], states[MAIN])
    for world in range(sample.worlds):
        if world:
            draw_world(view, sampler, subkey(key, world), states[WORLD])
        if sample.is_on_worlds:
            offer_world(states[WORLD], features)
            sample.picks[world] = world
            continue
        for pick in range(sample.size):
            moves[pick] = features.moves[sample.picks[pick]]
        # In the true world, the deal that goes on is the rollout of the move that is made.
        first = 0 if world or sample.is_guided else 1
        start_rollouts(states[WORLD], moves[first:], states[COPIES + first :])
        finish_rollouts(states[COPIES + first : COPIES + sample.size], lineup, 0)
        for pick in range(first, sample.size):
            note_ending(states[COPIES + pick].seen, sample.side, endings[pick, world])


@kernel
def _take_sample(
    states: Any, lineups: Any, plan: Row, moves: int, move: int, features: Features, sample: Row, endings: Any
) -> bool:
    """Make a sample of the decision at hand, if it holds one."""
    view = states[MAIN].seen
    key = subkey(decision_bits(view), -1)
    if best_move(view, moves, plan, features) != move or features.options < 2:
        return False
    sample.side, sample.deal = side_of(view, view.seat), view.deal
    sample.is_on_worlds = _happens(plan.world_samples, key, -1)
    sample.is_guided = _happens(plan.guide_rollouts, key, -2)
    if sample.is_on_worlds:
        sample.size = sample.worlds = PICKS
        begin_worlds(view, features)
    else:
        _pick_options(features, move, plan, key, sample)
        # An ending is cheap to play out in more worlds. But those ignore what the others' play gave away.
        worlds = only(features.stage, plan.effort // max(count(view.hand), 1) ** 2)
        sample.worlds = min(max(worlds, 1 + sample.is_guided), MAX_WORLDS)
    if sample.size < 2:
        return False
    _roll_out(states, lineups[GUIDES if sample.is_guided else TABLE], key, features, sample, endings)
    if sample.is_on_worlds:
        score_options(network_at(plan.network), features)
    return True


def collect_samples(states: Any, lineups: Any, plans: Any, features: Any, samples: Any, endings: Any) -> bool:
    """Play on until all the samples are filled. Return False where a rival wants an illegal move."""
    state, plan, found = states[MAIN], plans[0], 0
    view = state.seen
    while found < len(samples):
        while not (plan.match and deal_on(state, plan.key, True)):
            plan.match += 1
            plan.key = match_key(plan.seed, plan.match)
            start_match(state, plan.key)
        _seat_players(view, plan, lineups)
        first, moves = found, legal(state)
        while moves:
            move = decide(view, moves, lineups[TABLE])
            if not allows(view, moves, move):
                return False
            if lineups[TABLE, view.seats[view.seat]] == plan.learner and found < len(samples):
                found += _take_sample(
                    states, lineups, plan, moves, move, features[found], samples[found], endings[found]
                )
            make_move(state, move)
            moves = legal(state)
        settle(state)
        for number in range(first, found):
            if not samples[number].is_guided:
                copy_record(states[COPIES], state)
                note_ending(states[COPIES].seen, samples[number].side, endings[number, 0, 0])
    return True
