"""Rollouts: each option of a decision is played out in the same sampled worlds."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .errors import InputError
from .faults import illegal_move
from .kernel.jit import call_compiled
from .kernel.play import ILLEGAL
from .players import Lineup
from .search.rolling import COPY, NO_WORLD, SEEN, WORLD, roll_out
from .spec import Spec
from .table import NO_LINEUP, Table


@dataclass(frozen=True)
class Tally:
    """Exact sums over worlds, so that they do not depend on chunks."""

    worlds: int
    sums: np.ndarray  # of each option's value
    products: np.ndarray  # of the values of each two options, the later one first

    @classmethod
    def empty(cls, options: int, worlds: int = 0) -> "Tally":
        return cls(worlds, np.zeros(options, np.int64), np.zeros((options, options), np.int64))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.worlds + other.worlds, self.sums + other.sums, self.products + other.products)

    def value(self, option: int) -> tuple[int, int, int]:
        """The count, the sum and the sum of squares of an option's values."""
        return self.worlds, int(self.sums[option]), int(self.products[option, option])

    def gap(self, better: int, worse: int) -> tuple[int, int, int]:
        """The same for the difference between two options, world by world."""
        (_, ours, our_squares), (_, theirs, their_squares) = self.value(better), self.value(worse)
        both = int(self.products[max(better, worse), min(better, worse)])
        return self.worlds, ours - theirs, our_squares + their_squares - 2 * both


def seen_by_mover(table: Table) -> np.ndarray:
    """The view of the seat to move, as a copy. Nothing hidden goes any further than this."""
    table.legal()
    return table.states["table"].copy()


def _roll(
    game_name: str, states: np.ndarray, lineup: np.ndarray, key: int, first: int, tally: Tally, moves: tuple
) -> int:
    options = np.array(moves, np.int64)
    return call_compiled(
        roll_out, game_name, states, lineup, key, first, tally.worlds, options, tally.sums, tally.products
    )


def _states(state: np.dtype, view: np.ndarray) -> np.ndarray:
    states = np.zeros(3, state)
    states["table"][SEEN] = view[0]
    return states


@dataclass(frozen=True, eq=False)
class Rollout:
    """The task of playing some moves out. The spec's seed and a world's number decide that world."""

    spec: Spec
    view: np.ndarray  # from `seen_by_mover`
    moves: tuple[int, ...]

    def __call__(self, first: int, count: int) -> Tally:
        spec, tally = self.spec, Tally.empty(len(self.moves), count)
        states, lineup = _states(spec.game.state, self.view), Lineup(spec.players)
        status = _roll(spec.game.name, states, lineup.handles, spec.seed, first, tally, self.moves)
        if status == NO_WORLD:
            raise InputError("No dealing of the unseen cards fits this position. Check its moves.")
        if status == ILLEGAL:
            raise illegal_move(spec, states[COPY:], lineup, first)
        return tally


def worlds(table: Table, count: int, seed: int = 0) -> Iterator[Table]:
    """Tables that the seat to move cannot tell from this one. There are none if its view is impossible."""
    states, tally = _states(table.game.state, seen_by_mover(table)), Tally.empty(0, 1)
    for number in range(count):
        if _roll(table.game.name, states, NO_LINEUP, seed, number, tally, ()) == NO_WORLD:
            return
        yield Table(table.game, table.rules, states[WORLD : WORLD + 1].copy())
