"""A seat's view, apart from the game, and the worlds that fit it."""

from collections.abc import Iterator

import numpy as np

from ..core.game import Game
from ..core.table import NO_LINEUP, Table
from ..kernel.jit import compiled
from ..search.proofs import ENDING
from ..search.rollout import NO_WORLD, SEEN, WORLD, roll_out


def seen_by_mover(table: Table) -> np.ndarray:
    """The view of the seat to move, as a copy. Nothing hidden goes any further than this."""
    table.legal()
    return table.states["seen"].copy()


def states_around(game: Game, view: np.ndarray) -> np.ndarray:
    """Room for the kernel to work in. The first state has the view, and nothing else."""
    states = np.zeros(3, game.state)
    states["seen"][SEEN] = view[0]
    return states


def worlds(table: Table, count: int, seed: int = 0) -> Iterator[Table]:
    """Tables that the seat to move cannot tell from this one. There are none if its view is impossible."""
    game, states = table.game, states_around(table.game, seen_by_mover(table))
    no_options = (np.zeros(0, np.int64), False, np.zeros((1, 0), ENDING))
    draw = compiled(roll_out, game.name, states, NO_LINEUP, 0, 0, *no_options)
    for number in range(count):
        if draw(states, NO_LINEUP, seed, number, *no_options) == NO_WORLD:
            return
        yield Table(game, table.rules, states[WORLD : WORLD + 1].copy())
