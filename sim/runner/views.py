"""A seat's view, apart from the game, and the worlds that fit it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..core.game import Game
from ..core.table import Table
from ..kernel.jit import call_compiled
from ..kernel.rng import draw
from ..kernel.state import ASIDE
from ..search.memory import find_fit, recall_worlds
from ..search.rollout import draw_worlds

CHAIN = 256  # worlds from memory that one chain gives. Chains start at fixed numbers, whatever the chunks


def seen_by_mover(table: Table) -> np.ndarray:
    """The view of the seat to move, as a copy. Nothing hidden goes any further than this."""
    table.game.needs("sampling", "Dealing the unseen cards")
    table.legal()
    return table.states["seen"].copy()


def states_around(game: Game, view: np.ndarray, more: int = 1) -> np.ndarray:
    """Room for the kernel to work in. The first state has the view, and nothing else."""
    states = np.zeros(1 + more, game.state)
    states["seen"][0] = view[0]
    return states


def fit_memory(table: Table, memory: np.ndarray) -> int:
    """Make up what the table's view has forgotten, in one way that fits. Gives -1, or the kind of misfit."""
    table.legal()
    return call_compiled(find_fit, table.game.name, table.states, memory)


@dataclass(frozen=True, eq=False)
class Sampler:
    """Draws the worlds of a decision. A seed and a world's number decide that world."""

    game: Game
    view: np.ndarray  # from `seen_by_mover`
    memory: np.ndarray | None = None  # if the view is only one of those that fit what is remembered

    def draw(self, seed: int, first: int, count: int, rollout_policy: int = 0) -> np.ndarray:
        """So many states, or none if no world fits. With a player's handle, they fit how it plays."""
        states = self._draw(seed, first, count, rollout_policy)
        states["branch"] = 0
        return states

    def _blank(self, count: int) -> np.ndarray:
        states = states_around(self.game, self.view, count)
        states["branch"] = ASIDE  # the policy is asked what it would have done
        return states

    def _draw(self, seed: int, first: int, count: int, rollout_policy: int) -> np.ndarray:
        if self.memory is None:
            states = self._blank(count)
            drawn = call_compiled(draw_worlds, self.game.name, states, seed, first, rollout_policy)
            return states[1 : 1 + drawn]
        parts = []
        for start in range(first - first % CHAIN, first + max(count, 1), CHAIN):
            states = self._blank(min(first + count - start, CHAIN))
            chain = (self.memory.copy(), draw(seed, start), rollout_policy)
            if call_compiled(recall_worlds, self.game.name, states, *chain) < len(states) - 1:
                return states[:0]
            parts.append(states[1 + max(first - start, 0) :].view(np.uint8))
        return np.concatenate(parts).view(self.game.state)


def worlds(table: Table, count: int, seed: int = 0) -> Iterator[Table]:
    """Tables that the seat to move cannot tell from this one. There are none if its view is impossible."""
    states = Sampler(table.game, seen_by_mover(table)).draw(seed, 0, count)
    return (Table(table.game, table.rules, states[place : place + 1].copy()) for place in range(len(states)))
