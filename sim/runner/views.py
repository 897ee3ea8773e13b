"""A seat's view, apart from the game, and the worlds that fit it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..core.game import Game
from ..core.table import Table
from ..kernel.jit import address_of, call_compiled
from ..search.memory import find_fit, recall_past
from ..search.options import draw_worlds

# The worlds in one random walk over a forgotten past. Walks start at fixed numbers, whatever the chunks.
CHAIN = 256


def seen_by_mover(table: Table) -> np.ndarray:
    """Return a copy of the view of the seat to move. Nothing hidden goes any further than this."""
    table.game.needs("sampling", "Dealing the unseen cards")
    table.legal()
    return table.states["seen"].copy()


def states_around(game: Game, view: np.ndarray, more: int = 1) -> np.ndarray:
    """Return blank states for the kernel to work in. The first has the view, and nothing else."""
    states = np.zeros(1 + more, game.state)
    states["seen"][0] = view[0]
    return states


def fit_memory(table: Table, memory: np.ndarray) -> int:
    """Make up what the table's view has forgotten, in one way that fits. Return as `find_fit` does."""
    table.legal()
    return call_compiled(find_fit, table.game.name, table.states, memory)


@dataclass(frozen=True, eq=False)
class Sampler:
    """Draws the worlds of a decision. A seed and a world's number decide that world."""

    game: Game
    view: np.ndarray  # from `seen_by_mover`
    memory: np.ndarray | None = None  # if the view is only one of those that fit what is remembered

    def draw(self, seed: int, first: int, count: int, rollout_policy: int = 0) -> np.ndarray:
        """Return so many states, or none if no world fits. With a player's handle, they fit how it plays."""
        if self.memory is None:
            return self._draw(seed, first, count, rollout_policy, 0, 0)
        parts = []
        code = address_of(recall_past, self.game.name, self.game.state["seen"], int, int, int, int)
        for start in range(first - first % CHAIN, first + max(count, 1), CHAIN):
            memory, length = self.memory.copy(), min(first + count - start, CHAIN)
            states = self._draw(seed, start, length, rollout_policy, memory.ctypes.data, code)
            if len(states) < length:
                return states
            parts.append(states[max(first - start, 0) :].view(np.uint8))
        return np.concatenate(parts).view(self.game.state)

    def _draw(self, seed: int, first: int, count: int, *sampler: int) -> np.ndarray:
        states = states_around(self.game, self.view, count)
        drawn = call_compiled(draw_worlds, self.game.name, states, seed, first, *sampler)
        return states[1:] if drawn == count else states[:0]


def worlds(table: Table, count: int, seed: int = 0) -> Iterator[Table]:
    """Yield tables that the seat to move cannot tell from this one; none if its view is impossible."""
    states = Sampler(table.game, seen_by_mover(table)).draw(seed, 0, count)
    return (Table(table.game, table.rules, state.tobytes()) for state in states)
