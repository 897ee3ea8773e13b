"""Rollouts: each option of a decision is played out in the same sampled worlds."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..core.game import Game
from ..core.player import Lineup
from ..core.table import NO_LINEUP, Table
from ..errors import InputError
from ..kernel.batch import ILLEGAL
from ..kernel.jit import call_compiled, compiled
from ..search.rollout import COPY, NO_WORLD, SEEN, WORLD, roll_out
from .faults import illegal_move
from .spec import Spec


@dataclass(frozen=True)
class RolloutSums:
    """Exact sums over worlds, so that they do not depend on chunks."""

    worlds: int
    values: np.ndarray  # of each option's value
    products: np.ndarray  # of the values of each two options, the later one first

    @classmethod
    def empty(cls, options: int, worlds: int = 0) -> "RolloutSums":
        return cls(worlds, np.zeros(options, np.int64), np.zeros((options, options), np.int64))

    def __add__(self, other: "RolloutSums") -> "RolloutSums":
        return RolloutSums(
            self.worlds + other.worlds, self.values + other.values, self.products + other.products
        )

    def value(self, option: int) -> tuple[int, int, int]:
        """The count, the sum and the sum of squares of an option's values."""
        return self.worlds, int(self.values[option]), int(self.products[option, option])

    def gap(self, better: int, worse: int) -> tuple[int, int, int]:
        """The same for the difference between two options, world by world."""
        (_, ours, our_squares), (_, theirs, their_squares) = self.value(better), self.value(worse)
        both = int(self.products[max(better, worse), min(better, worse)])
        return self.worlds, ours - theirs, our_squares + their_squares - 2 * both


def seen_by_mover(table: Table) -> np.ndarray:
    """The view of the seat to move, as a copy. Nothing hidden goes any further than this."""
    table.legal()
    return table.states["seen"].copy()


def _states(game: Game, view: np.ndarray) -> np.ndarray:
    states = np.zeros(3, game.state)
    states["seen"][SEEN] = view[0]
    return states


@dataclass(frozen=True, eq=False)
class Rollout:
    """The task of playing some moves out. The spec's seed and a world's number decide that world."""

    spec: Spec
    view: np.ndarray  # from `seen_by_mover`
    moves: tuple[int, ...]
    side: int  # whose gain is counted
    infer: bool = True  # whether to favour the worlds that fit how the others have played

    def __call__(self, first: int, count: int) -> RolloutSums:
        spec, game, sums = self.spec, self.spec.game, RolloutSums.empty(len(self.moves), count)
        states, lineup = _states(game, self.view), Lineup(spec.players)
        options = (np.array(self.moves, np.int64), self.side, int(self.infer), sums.values, sums.products)
        status = call_compiled(roll_out, game.name, states, lineup.handles, spec.seed, first, count, *options)
        if status == NO_WORLD:
            raise InputError("No dealing of the unseen cards fits this position. Check its moves.")
        if status == ILLEGAL:
            raise illegal_move(spec, states[COPY:], lineup, first)
        return sums


def worlds(table: Table, count: int, seed: int = 0) -> Iterator[Table]:
    """Tables that the seat to move cannot tell from this one. There are none if its view is impossible."""
    game, nothing = table.game, RolloutSums.empty(0)
    states, no_options = (
        _states(game, seen_by_mover(table)),
        (nothing.values, 0, 0, nothing.values, nothing.products),
    )
    draw = compiled(roll_out, game.name, states, NO_LINEUP, 0, 0, 0, *no_options)
    for number in range(count):
        if draw(states, NO_LINEUP, seed, number, 1, *no_options) == NO_WORLD:
            return
        yield Table(game, table.rules, states[WORLD : WORLD + 1].copy())
