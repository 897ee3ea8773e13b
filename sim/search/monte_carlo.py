"""The `search` player: it plays every option out in the same sampled worlds, and drops the worse half."""

from typing import Any

from ..kernel.calls import ask
from ..kernel.engine import finish, make_move
from ..kernel.interface import canonical_move, forced, gather_constraints, list_choices, worth
from ..kernel.jit import kernel
from ..kernel.lanes.passes import PLAY_OUT, play_ahead
from ..kernel.rng import decision_bits, subkey
from ..kernel.scratch import scratch_array
from ..kernel.state import MAX_CHOICES, Settings, View, side_of
from .beliefs import draw_likely_world
from .sampling import scratch_constraints, scratch_states

SEATS = 8
LOOK_EVERY = 32  # worlds
HOPELESS = 2  # standard errors behind the rollout policy's move


@kernel
def _list_options(view: View, moves: int, usual: int, options: Any) -> int:
    """The choices, with the rollout policy's move first."""
    size = list_choices(view, moves, options)
    for place in range(size):
        if options[place] == canonical_move(view, usual):
            options[place] = options[0]
    options[0] = usual
    return size


@kernel
def _sort(options: Any, gains: Any, squares: Any, size: int) -> None:
    """The best first, after the rollout policy's move, which stays where it is."""
    for start in range(2, size):
        place = start
        while place > 1 and gains[place] > gains[place - 1]:
            options[place], options[place - 1] = options[place - 1], options[place]
            gains[place], gains[place - 1] = gains[place - 1], gains[place]
            squares[place], squares[place - 1] = squares[place - 1], squares[place]
            place -= 1


@kernel
def _without_hopeless(options: Any, gains: Any, squares: Any, size: int) -> int:
    """Drop the rivals that are clearly worse, so that easy decisions take little time. Gives the new size."""
    kept = 1
    for place in range(1, size):
        options[kept], gains[kept], squares[kept] = options[place], gains[place], squares[place]
        kept += gains[place] >= 0 or gains[place] ** 2 < HOPELESS**2 * squares[place]
    return kept


@kernel
def _halvings(rivals: int) -> int:
    rounds = 1
    while 1 << rounds - 1 < rivals:
        rounds += 1
    return rounds


@kernel
def _try_options(states: Any, start: int, options: Any, size: int) -> None:
    """Make each option in its own copy of the world at `start`."""
    for place in range(1, size):
        states[start + place] = states[start]
    for place in range(size):
        make_move(states[start + place], options[place])


def search(view: View, moves: int, settings: Settings) -> int:
    """Sequential halving among the rivals of the rollout policy's move. The last must beat it clearly."""
    usual = ask(settings.rollout_policy, view, moves)
    if forced(view, moves):
        return usual
    options, lineup = scratch_array(MAX_CHOICES), scratch_array(SEATS)
    gains, squares = scratch_array(MAX_CHOICES), scratch_array(MAX_CHOICES)  # over the rollout policy's move
    size = _list_options(view, moves, usual, options)
    for place in range(size):
        gains[place] = squares[place] = 0
    for seat in range(SEATS):
        lineup[seat] = settings.rollout_policy
    constraints, states = scratch_constraints(), scratch_states(view, MAX_CHOICES)
    gather_constraints(view, constraints)
    rounds, worlds, side = _halvings(size - 1), 0, side_of(view, view.seat)
    for _ in range(rounds):
        enough = worlds + max(settings.budget // (rounds * size), 1)
        while worlds < enough:
            together = min(enough - worlds, LOOK_EVERY - worlds % LOOK_EVERY, MAX_CHOICES // size)
            for start in range(0, together * size, size):
                key = subkey(decision_bits(view), worlds)
                draw_likely_world(
                    view, constraints, key, states[start], settings.rollout_policy, settings.infer
                )
                _try_options(states, start, options, size)
                worlds += 1
            play_ahead(states, together * size, settings.lanes, PLAY_OUT)
            for start in range(0, together * size, size):
                for place in range(size):
                    finish(states[start + place], lineup)
                    gain = worth(states[start + place].seen, side) - worth(states[start].seen, side)
                    gains[place] += gain
                    squares[place] += gain**2
            if worlds % LOOK_EVERY == 0:
                size = _without_hopeless(options, gains, squares, size)
                if size == 1:
                    return usual
        _sort(options, gains, squares, size)
        size = 1 + size // 2
    is_clear = size > 1 and gains[1] > 0 and 100.0 * gains[1] ** 2 > settings.caution**2 * squares[1]
    return options[1] if is_clear else usual
