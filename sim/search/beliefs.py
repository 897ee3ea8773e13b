"""Worlds that are likely, and not only possible: the other seats are taken to play with some sense."""

from ..kernel.interface import CERTAIN, likelihood, make_likely
from ..kernel.jit import kernel
from ..kernel.rng import below, draw, subkey
from ..kernel.state import State, View
from .constraints import Constraints
from .sampling import draw_world

MAX_TRIES = 24  # then the likeliest so far is taken, so that odd play cannot make a search hang


@kernel
def draw_likely_world(
    view: View, constraints: Constraints, key: int, state: State, rollout_policy: int, infer: int
) -> None:
    """Like `draw_world`, and just the same without `infer`."""
    best_key, best = key, -1
    for attempt in range(MAX_TRIES + 1):
        trial = best_key if attempt == MAX_TRIES else subkey(key, -3 - attempt) if attempt else key
        draw_world(view, constraints, trial, state)
        if not infer:
            return
        fit = likelihood(state, rollout_policy)
        if below(draw(trial, -2), CERTAIN) < fit:
            break
        if fit > best:
            best_key, best = trial, fit
    make_likely(view, constraints, subkey(key, -1), state)


@kernel
def draw_candidate(view: View, constraints: Constraints, key: int, state: State) -> None:
    """A world for the network to weigh. It learns how the true ones differ from these."""
    draw_world(view, constraints, key, state)
    make_likely(view, constraints, subkey(key, -1), state)
