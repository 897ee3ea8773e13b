"""The `solver` player of the trick games: in the last tricks it solves each sampled world exactly."""

from ...core.game import Strategy
from ...kernel.bits import count, lowest
from ...kernel.calls import ask
from ...kernel.interface import gather_constraints
from ...kernel.rng import decision_bits, subkey
from ...kernel.scratch import scratch_array, scratch_record
from ...kernel.state import Settings, View
from ...text.values import Setting
from ..beliefs import draw_likely_world
from ..sampling import scratch_constraints, scratch_states
from .position import position_type, set_position
from .solver import NO_GUESS, best_rung

scratch_position = scratch_record(position_type(slots=1 << 12))
MAX_CARDS = 16


def solve_ending(view: View, moves: int, settings: Settings) -> int:
    if not (view.played and count(view.hand) <= settings.tricks and count(moves) > 1):
        return ask(settings.early, view, moves)
    constraints, states, position = scratch_constraints(), scratch_states(view, 1), scratch_position()
    sums, usual = scratch_array(MAX_CARDS), ask(settings.rollout_policy, view, moves)
    for place in range(MAX_CARDS):
        sums[place] = 0
    gather_constraints(view, constraints)
    for world in range(settings.worlds):
        draw_likely_world(
            view, constraints, subkey(decision_bits(view), world), states[0], settings.rollout_policy, 1
        )
        set_position(states[0], position)
        cards, rung = moves, NO_GUESS
        for place in range(count(moves)):
            rung = best_rung(position, lowest(cards), rung)
            sums[place] += position.worths[rung]
            cards &= cards - 1
    best, most = usual, sums[count(moves & usual - 1)]
    for place in range(count(moves)):
        if sums[place] > most:
            best, most = lowest(moves), sums[place]
        moves &= moves - 1
    return best


SOLVER = Strategy(
    "solver",
    "Plays as search does, but in the last tricks it solves each dealing of the hidden cards exactly.",
    solve_ending,
    (
        Setting("tricks", 4, "how many of the last tricks it solves", 1, 8),
        Setting("worlds", 100, "dealings solved for each decision", 1, 100_000),
    ),
    helpers=(("rollout_policy", "tuned"), ("early", "search")),
    slow=True,
)
