"""Forking decisions: each option is forced in a copy of the game, and played out on the same hidden cards."""

from dataclasses import dataclass

import numpy as np

from ..core.game import Decision, Game
from ..core.player import Lineup, Player
from ..errors import look_up
from ..kernel.batch import FULL, ILLEGAL
from ..kernel.fork import PLAN, fork_batch
from ..kernel.state import MAX_CHOICES
from .decision_batcher import lanes_for
from .faults import illegal_move
from .rows import put_in_order, resize
from .spec import Spec

ROWS_AT_ONCE = 1 << 16


def find_decision(game: Game, name: str) -> Decision:
    decisions = {decision.name: decision for decision in game.decisions}
    return decisions[look_up("decision", name, decisions, f"of {game.name}")]


@dataclass(frozen=True)
class Forked:
    rows: np.ndarray  # of the game's `fork_row`: one for each option of each decision
    moves: int  # made in all, in the copies too

    @property
    def nbytes(self) -> int:
        return self.rows.nbytes


@dataclass(frozen=True)
class Fork:
    """The task of forking each decision of one kind. See `PLAN` for the fields."""

    spec: Spec
    decision: Decision
    first_only: bool = False
    to_match_end: bool = False
    side: int = -1
    rival: Player | None = None

    def __call__(self, first: int, count: int) -> Forked:
        lineup = Lineup(self.spec.players)
        return self._fork(first, count, lineup, *lanes_for(lineup))

    def _plans(self) -> np.ndarray:
        spec, plans = self.spec, np.zeros(1, PLAN)
        plans["seed"], plans["whole_match"] = spec.seed, spec.whole_match
        plans["kind"] = spec.game.decisions.index(self.decision)
        plans["in_opening"], plans["first_only"] = self.decision.in_opening, self.first_only
        plans["to_match_end"], plans["side"] = self.to_match_end, self.side
        return plans

    def _fork(self, first: int, count: int, lineup: Lineup, lanes: int, tables: int) -> Forked:
        spec, game, plans = self.spec, self.spec.game, self._plans()
        plans["rival"] = lineup.handle(self.rival) if self.rival else 0
        states = spec.new_states(tables)
        copies, rows = np.zeros(len(states) + MAX_CHOICES, game.state), np.zeros(ROWS_AT_ONCE, game.fork_row)
        job = (states, copies, lineup.handles, lanes, first, count, plans)
        while (status := lineup.run(fork_batch, *job, rows)) == FULL:
            resize(rows, 2 * len(rows))
        if status == ILLEGAL:
            if lanes and not lineup.python_players:  # one by one, the first fault is met first
                return self._fork(first, count, lineup, 0, 1)
            blamed = Lineup([self.rival]) if self.rival else lineup
            raise illegal_move(spec, states, blamed, int(states["number"][0]))
        resize(rows, plans["rows"][0])
        if lanes:
            put_in_order(rows, game.name, first, count)
        return Forked(rows, int(plans["moves"][0]))
