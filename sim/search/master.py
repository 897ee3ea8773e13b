"""The `master` player: Monte Carlo search, with the network's scores as its prior and `learned` as policy."""

from ..kernel.jit import kernel
from ..kernel.state import CommonView, Row, Settings
from ..network.features import Decision, scratch_decision
from ..network.inference import best_move
from ..network.layout import SCORE_ONE
from .monte_carlo import HOPELESS, add_candidate, best_candidate, scratch_search
from .proofs import claim, view_to_play
from .sampling import scratch_sampler, scratch_states, start_sampler

MAX_CANDIDATES = 4
LOOK_EVERY = 16  # worlds
MATCH_STAKE = 4.0  # winning the match in this deal counts as so many of a deal's spreads
USED = -(1 << 40)  # the score of an option that is a candidate already


@kernel
def _list_candidates(decision: Decision, own: int, prior_deviation: float, search: Row) -> None:
    """Add the network's own move, and then the next best for as long as they have a hope."""
    search.size = chosen = 0
    while decision.moves[chosen] != own:
        chosen += 1
    base = decision.scores[chosen]
    least = base - HOPELESS * prior_deviation * SCORE_ONE
    while search.size < MAX_CANDIDATES and decision.scores[chosen] > least:
        add_candidate(search, decision.moves[chosen], min(decision.scores[chosen] - base, -1) / SCORE_ONE)
        decision.scores[chosen] = USED
        for option in range(decision.options):
            chosen = option if decision.scores[option] > decision.scores[chosen] else chosen


def master(view: CommonView, moves: int, settings: Settings) -> int:
    view = view_to_play(view, settings, scratch_states(view, 1)[0])
    decision, search, sampler = scratch_decision(), scratch_search(), scratch_sampler()
    best, prior_deviation = best_move(view, moves, settings, decision), settings.doubt / 100
    search.size = 0
    if decision.options > 1:
        _list_candidates(decision, best, prior_deviation, search)
    if search.size > 1:
        search.policy, search.lanes, search.budget = settings.rollout_policy, 0, settings.budget
        search.spread, search.match_stake = settings.spread, MATCH_STAKE
        search.prior_precision = 1 / (prior_deviation * prior_deviation)
        search.caution, search.look_every = 0.0, LOOK_EVERY
        start_sampler(view, sampler, settings.infer)
        sampler.beliefs = settings.beliefs
        best = best_candidate(view, sampler, search)
    return claim(view, moves, best, settings, True, 0)
