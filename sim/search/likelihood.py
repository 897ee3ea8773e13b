"""How well a world explains the others' moves: each is put to a model of its seat, with that world's cards.

A move's *cost* is minus the logarithm of its likelihood. A network gives each option a chance by its
*regret*, which is how far it scores behind the best. It does so for two kinds of table. At an *exact* one,
the seats nearly always make the network's move. At a *loose* one they play as people do: half the time the
natural move, and otherwise any that is not clearly worse. A world's likelihood is the sum for the two, so the
moves themselves show which table this is.

No cost is infinite, because anyone can slip. Costs are whole numbers, so that they agree on every machine.
"""

from math import exp, log, log1p
from typing import Any, TypeAlias

import numpy as np

from ..kernel.bits import only, top_index, unless, when
from ..kernel.calls import ask
from ..kernel.engine import LINEUP_SIZE, make_move
from ..kernel.interface import canonical_move, forced, legal, offered_as, strictness
from ..kernel.jit import kernel, outlined
from ..kernel.rng import draw, subkey
from ..kernel.scratch import record_at
from ..kernel.state import CommonState, CommonView, Row, record
from ..network.features import scratch_decision
from ..network.inference import best_move
from ..network.layout import SCORE_ONE

Tally: TypeAlias = Any

NAT = 64  # the cost of being e times less likely
SLIP = 4 * NAT  # of a move that a `policy` would not make
LOOSE_TABLE = 5 * NAT // 4  # of the table being loose and not exact, before any move is seen
REGRETS = 1024  # steps in a spread of the deal's results
UNSCORED = REGRETS // 8  # the regret of a move that the network is not even offered
BEST = 1 << 20  # the weight of the best option
SOFTNESS = 0.125  # an option's weight falls e times with each regret of so many spreads, up to one spread
MEMO_SIZE, COST_BITS = 1 << 13, 12

# A seat is modelled by a `policy`, which is a player's handle, or by a network, or not at all.
MODEL = record(dict.fromkeys(["policy", "guide", "appraise", "network", "is_guided"], 1))
BELIEFS = record(
    {
        "walk": 1,  # the address of the code that draws worlds by these beliefs
        "chain": 1,  # the worlds in one Markov chain
        "warm_up": 1,  # steps before a chain's first world
        "thinning": 1,  # steps between two worlds
        "natural": 1,  # the handle of the player whose move is the natural one
        "models": (MODEL, LINEUP_SIZE),  # by seat at the table
    }
)
TALLY = record(
    {
        "beliefs": 1,  # the address of a `BELIEFS`
        "seat": 1,  # whose worlds these are; its own moves say nothing
        "past": 1,  # a key that tells apart the pasts that are made up for a position from memory
        "exact": 1,  # the cost of the moves so far at an exact table
        "loose": 1,
        "limit": 1,  # beyond this cost the world will be rejected
        "memo": MEMO_SIZE,  # a hash table of costs, since a step of the chain leaves some hands as they were
    }
)
beliefs_at = record_at(BELIEFS)


def _weights(most: float) -> np.ndarray:
    """Return the weight of an option that is not the best, at each regret."""
    return np.array(
        [round(BEST * most * exp(-step / REGRETS / SOFTNESS)) for step in range(REGRETS)], np.int32
    )


EXACT, LOOSE = _weights(0.02), _weights(0.37)
LOGS = np.array([round(NAT * log(size)) for size in range(1, 129)])
# How much less the sum of two likelihoods costs than the greater, by the gap between their costs.
REBATES = np.array([round(NAT * log1p(exp(-gap / NAT))) for gap in range(6 * NAT)])


@kernel
def _log(size: int) -> int:
    shift = max(top_index(size) - 6, 0)
    return LOGS[(size >> shift) - 1] + shift * LOGS[1]


@kernel
def _costs_by_network(
    view: CommonView, moves: int, move: int, model: Row, is_natural: bool
) -> tuple[int, int]:
    """Return a move's cost at an exact table, and at a loose one."""
    decision = scratch_decision()
    best = best_move(view, moves, model, decision)
    offered, most = best, 0
    for option in range(decision.options):
        offered |= decision.moves[option]
        most = when(decision.moves[option] == best, decision.scores[option], most)
    stand_in, scale = offered_as(view, offered, move), strictness(view) * REGRETS
    regret, all_exact, all_loose = UNSCORED, BEST, BEST
    for option in range(decision.options):
        if decision.moves[option] != best:
            behind = min(max(most - decision.scores[option], 0) * scale // SCORE_ONE, REGRETS - 1)
            regret = when(decision.moves[option] == stand_in, behind, regret)
            all_exact, all_loose = all_exact + EXACT[behind], all_loose + LOOSE[behind]
    exact = when(move == best, BEST, EXACT[unless(stand_in == best, regret)])
    loose = when(stand_in == best, BEST, LOOSE[regret]) >> (move != stand_in)  # one of equal cards
    loose += only(is_natural, all_loose)  # as much again as all the options have
    return _log(all_exact) - _log(exact), _log(2 * all_loose) - _log(loose)


@kernel
def _costs(view: CommonView, moves: int, move: int, beliefs: Row) -> tuple[int, int]:
    model, made = beliefs.models[view.seats[view.seat] & LINEUP_SIZE - 1], canonical_move(view, move)
    if not (model.network or model.policy):
        return 0, 0
    is_usual = (
        canonical_move(view, ask(when(model.network, beliefs.natural, model.policy), view, moves)) == made
    )
    if model.network:
        return _costs_by_network(view, moves, made, model, is_usual)
    cost = unless(is_usual, SLIP * strictness(view))
    return cost, cost


@kernel
def start_tally(tally: Tally, past: int, limit: int) -> None:
    tally.past, tally.limit, tally.exact, tally.loose = past, limit, 0, LOOSE_TABLE


@kernel
def add_cost(tally: Tally, exact: int, loose: int) -> None:
    tally.exact += exact
    tally.loose += loose


@kernel
def total_cost(tally: Tally) -> int:
    return min(tally.exact, tally.loose) - REBATES[min(abs(tally.exact - tally.loose), len(REBATES) - 1)]


@outlined
def weigh_move(past: CommonState, move: int, tally: Tally) -> bool:
    """Add the cost of the move that was made in a past state. Return False once the world is too unlikely."""
    view = past.seen
    if view.seat == tally.seat:
        return True
    moves = legal(past)
    if not forced(view, moves):
        key = subkey(draw(tally.past + move, view.step), view.hand)
        place = key & MEMO_SIZE - 1
        if (tally.memo[place] ^ key) >> 2 * COST_BITS:
            exact, loose = _costs(view, moves, move, beliefs_at(tally.beliefs))
            tally.memo[place] = key & -1 << 2 * COST_BITS | exact << COST_BITS | loose
        costs, mask = tally.memo[place], (1 << COST_BITS) - 1
        add_cost(tally, costs >> COST_BITS & mask, costs & mask)
    return total_cost(tally) <= tally.limit


@outlined
def follow_move(past: CommonState, move: int, tally: Tally) -> bool:
    """Weigh a move, and make it. Return as `weigh_move` does."""
    goes_on = weigh_move(past, move, tally)
    make_move(past, move)
    return goes_on
