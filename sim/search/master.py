"""The `master` player: the network's scores are its prior, and rollouts by `learned` are its evidence."""

from math import log
from typing import Any

import numpy as np

from ..kernel.engine import make_move, play_out
from ..kernel.interface import gather_constraints, worth
from ..kernel.jit import kernel
from ..kernel.rng import below, decision_bits, draw, subkey
from ..kernel.scratch import scratch_array, scratch_record
from ..kernel.state import WHOLE_WIN, Row, Settings, View, record, side_of, win_share
from ..network.features import Features
from ..network.inference import (
    begin_worlds,
    best_move,
    network_at,
    offer_world,
    score_options,
    scratch_features,
)
from ..network.layout import SCORE_ONE
from .beliefs import draw_candidate
from .constraints import Constraints
from .monte_carlo import SEATS
from .proofs import claim
from .sampling import scratch_constraints, scratch_states

WIDTH = 4  # options, with the network's own
HOPELESS = 2.0  # standard errors behind, from which an option is dropped
LOOK_EVERY = 16  # worlds
PROPOSALS = 8  # between two worlds that are played out
MATCH_STAKE = 4  # spreads of a deal, for winning the match in it
WORLD, CANDIDATE, COPY = range(3)
LOGS = np.array([round(SCORE_ONE * log((step + 0.5) / 256)) for step in range(256)])

# An option's gain over the network's own move, in spreads. Floats are only added and multiplied, in a fixed
# order, so they too agree on every machine.
RIVAL = record({"move": 1, "prior": "f8", "gains": "f8", "squares": "f8"})
scratch_rivals = scratch_record(record({"size": 1, "worlds": 1, "each": (RIVAL, WIDTH)}))


@kernel
def _list_rivals(features: Features, own: int, doubt: float, rivals: Row) -> None:
    """The network's own move, and then the next best while they have a hope."""
    rivals.size = rivals.worlds = chosen = 0
    while features.moves[chosen] != own:
        chosen += 1
    base = features.scores[chosen]
    while (
        rivals.size < min(WIDTH, features.options)
        and base - features.scores[chosen] < HOPELESS * doubt * SCORE_ONE
    ):
        rival = rivals.each[rivals.size]
        rival.move, rival.prior = features.moves[chosen], min(features.scores[chosen] - base, -1) / SCORE_ONE
        rival.gains = rival.squares = 0
        rivals.size += 1
        features.scores[chosen] = -(1 << 40)
        for option in range(features.options):
            chosen = option if features.scores[option] > features.scores[chosen] else chosen


@kernel
def _belief(rival: Row, worlds: int, doubt: float) -> tuple[float, float]:
    """The mean and the variance of its gain, by the prior and the rollouts together."""
    noise = (rival.squares + 0.25) / (worlds + 1)  # a swing that is yet to come counts too
    weight = 1 / (doubt * doubt) + worlds / noise
    return (rival.prior / (doubt * doubt) + rival.gains / noise) / weight, 1 / weight


@kernel
def _leader(rivals: Row, doubt: float) -> tuple[int, bool]:
    """Drop the hopeless. Gives the best move so far, and whether it is clearly ahead of all the others."""
    best, most, unsure = rivals.each[0].move, 0.0, 0.0
    for place in range(1, rivals.size):
        mean, variance = _belief(rivals.each[place], rivals.worlds, doubt)
        if mean > most:
            best, most, unsure = rivals.each[place].move, mean, variance
    kept = 1
    for place in range(1, rivals.size):
        mean, variance = _belief(rivals.each[place], rivals.worlds, doubt)
        rivals.each[kept] = rivals.each[place]
        kept += (most - mean) * (most - mean) < HOPELESS * HOPELESS * (variance + unsure)
    rivals.size = kept
    return best, kept == 1 or (kept == 2 and most * most > HOPELESS * HOPELESS * unsure)


@kernel
def _next_world(
    view: View, constraints: Constraints, key: int, states: Any, settings: Settings, odds: int
) -> int:
    """Some steps of Metropolis's method, from a world with these odds. Gives those of the world it leaves."""
    features = scratch_features()
    for proposal in range(PROPOSALS if settings.infer else 1):
        trial = subkey(key, proposal)
        draw_candidate(view, constraints, trial, states[CANDIDATE])
        begin_worlds(view, features)
        offer_world(states[CANDIDATE], features)
        score_options(network_at(settings.network), features)
        if not settings.infer or features.scores[0] - odds > LOGS[below(draw(trial, -2), len(LOGS))]:
            states[WORLD], odds = states[CANDIDATE], features.scores[0]
    return odds


@kernel
def _result(view: View, side: int, spread: int) -> float:
    """What a settled deal brought, in spreads."""
    share = win_share(view.total, view.sides, side) / WHOLE_WIN - 1 / view.sides
    return worth(view, side) / spread + (MATCH_STAKE * share if view.over else 0)


def master(view: View, moves: int, settings: Settings) -> int:
    features, rivals, doubt = scratch_features(), scratch_rivals(), settings.doubt / 100
    best = best_move(view, moves, settings, features)
    rivals.size = 0
    if features.options > 1:
        _list_rivals(features, best, doubt, rivals)
    constraints, states, lineup = scratch_constraints(), scratch_states(view, 3), scratch_array(SEATS)
    for seat in range(SEATS):
        lineup[seat] = settings.rollout_policy
    is_clear, left, odds, base = rivals.size < 2, settings.budget, -(1 << 40), 0.0
    if not is_clear:
        gather_constraints(view, constraints)
    while not is_clear and left > 0:
        odds = _next_world(
            view, constraints, subkey(decision_bits(view), rivals.worlds), states, settings, odds
        )
        for place in range(rivals.size):
            rival = rivals.each[place]
            states[COPY] = states[WORLD]
            make_move(states[COPY], rival.move)
            play_out(states[COPY], lineup)
            result = _result(states[COPY].seen, side_of(view, view.seat), settings.spread)
            base = base if place else result
            rival.gains += result - base
            rival.squares += (result - base) * (result - base)
        rivals.worlds += 1
        left -= rivals.size
        if rivals.worlds % LOOK_EVERY == 0 or left <= 0:
            best, is_clear = _leader(rivals, doubt)
    return claim(view, moves, best, settings)
