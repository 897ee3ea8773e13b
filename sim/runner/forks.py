"""Forking decisions: each option is forced in a copy of the game, and played out on the same hidden cards."""

from dataclasses import dataclass

import numpy as np

from ..core.game import Decision, Game
from ..core.player import Lineup
from ..errors import look_up
from ..kernel.batch import FULL, ILLEGAL
from ..kernel.fork import PLAN, fork_batch
from ..kernel.jit import call_compiled
from .faults import illegal_move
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

    def __call__(self, first: int, count: int) -> Forked:
        spec, game = self.spec, self.spec.game
        states, lineup = spec.new_states(2).view(game.state, np.ndarray), Lineup(spec.players)
        plans = np.zeros(1, PLAN)
        plan = plans[0]
        plan["seed"], plan["whole_match"], plan["kind"] = (
            spec.seed,
            spec.whole_match,
            game.decisions.index(self.decision),
        )
        plan["first_only"], plan["to_match_end"], plan["side"] = self.first_only, self.to_match_end, self.side
        rows, status = np.zeros(ROWS_AT_ONCE if count else 0, game.fork_row), FULL
        while status == FULL:
            done = int(plan["units"])
            arguments = (states, lineup.handles, first + done, count - done, plans, rows)
            status = call_compiled(fork_batch, game.name, *arguments)
            if status == FULL:
                rows = np.concatenate([rows.view(np.uint8), np.zeros(rows.nbytes, np.uint8)]).view(
                    game.fork_row
                )
        if status == ILLEGAL:
            raise illegal_move(spec, states, lineup, first + int(plan["units"]))
        return Forked(rows[: plan["rows"]], int(plan["moves"]))
