"""The tasks of the fork loop: playing each option of some decisions out, and listing every move."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from ..core.columns import Column
from ..core.game import Decision, Game
from ..core.player import Lineup, Player
from ..errors import look_up
from ..kernel.batch import DONE, FULL, ILLEGAL, SUMS
from ..kernel.fork import EVERY_MOVE, FORKED, PLAN, RANKED, fork_batch
from ..kernel.state import MAX_CHOICES, MAX_SEATS
from .batches import Batch, Totals
from .decision_batcher import lanes_for
from .faults import illegal_move
from .rows import as_words, put_in_order, resize
from .spec import Spec

Filter: TypeAlias = Callable[[np.ndarray], np.ndarray]  # returns whether to keep each of some rows

NO_OUTCOMES = np.zeros((0, 2, MAX_SEATS), np.int32)
ROWS_AT_ONCE = 1 << 16
FILTERED_AT_ONCE = 1 << 13  # options
LISTED_AT_ONCE = {"deals": 2000, "matches": 200}  # so that few rows are held before they are filtered


def find_decision(game: Game, name: str) -> Decision:
    decisions = {decision.name: decision for decision in game.decisions}
    return decisions[look_up("decision", name, decisions, f"of {game.name}")]


def _batch_players(lineup: Lineup) -> list[Any]:
    return [player for player in lineup.python_players.values() if player.strategy.takes_batches]


class _Loop:
    """One run of the fork loop, and its arrays. `fields` are those of `PLAN`."""

    def __init__(self, spec: Spec, tables: int, **fields: int) -> None:
        self.spec, self.states, self.plans = spec, spec.new_states(tables), np.zeros(1, PLAN)
        for name, value in {"seed": spec.seed, "whole_match": spec.whole_match, **fields}.items():
            self.plans[name] = value
        self.copies = np.zeros(fields["enough"] + MAX_CHOICES, spec.game.state)
        self.rows, self.sums = np.zeros(ROWS_AT_ONCE, spec.game.fork_row), np.zeros(1, SUMS)

    def add_rankers(self, lineup: Lineup) -> None:
        found = {player: player.strategy.ranker(self.spec.game, lineup) for player in set(lineup.players)}
        ranking = self.plans["ranking"]
        ranking["rankers"], ranking["settings"] = zip(*map(found.get, lineup.players), strict=True)

    def run(self, lineup: Lineup, lanes: int, first: int, count: int, keep: Filter | None = None) -> bool:
        """Fill the rows. Return False at an illegal move."""
        tables = self.states, self.spec.openings(first, count), self.copies
        results = self.plans, self.sums, NO_OUTCOMES, self.rows
        while (
            status := lineup.run(fork_batch, *tables, lineup.handles, lanes, first, count, *results)
        ) != DONE:
            if status == ILLEGAL:
                return False
            if status == FULL:
                resize(self.rows, 2 * len(self.rows))
            elif self.plans["stage"][0] == FORKED:
                if keep:
                    self._drop_waiting(keep)
                for player in _batch_players(lineup):
                    player.deferred = {}
            else:
                self._answer_in_batches(_batch_players(lineup))
        resize(self.rows, self.plans["rows"][0])
        return True

    def _answer_in_batches(self, players: list[Any]) -> None:
        """Have the options ranked again, as long as that brings these players new questions."""
        if sum(player.answer_deferred() for player in players):
            self.plans["stage"] = FORKED
        else:
            for player in players:
                player.deferred = None

    def _drop_waiting(self, keep: Filter) -> None:
        plan = self.plans[0]
        rows = self.rows[plan["rows"] - plan["waiting"] : plan["rows"]]
        kept = np.flatnonzero(keep(rows))
        for words in map(as_words, (rows, self.copies)):
            words[: len(kept)] = words[kept]
        as_words(rows)[len(kept) :] = 0
        plan["rows"] -= len(rows) - len(kept)
        plan["waiting"] = len(kept)

    def fault(self, blamed: Lineup) -> Exception:
        return illegal_move(self.spec, self.states, blamed, int(self.states["number"][0]))


@dataclass(frozen=True)
class Forked:
    rows: np.ndarray  # of the game's `fork_row`: one for each option of each decision
    moves: int  # made in all, in the copies too

    @property
    def nbytes(self) -> int:
        return self.rows.nbytes


@dataclass(frozen=True)
class Fork:
    """The task of forking each decision of one kind. See `PLAN` for the fields.

    `keep` gets the rows of whole decisions before they have results. Only those that it keeps are played.
    """

    spec: Spec
    decision: Decision
    first_only: bool = False
    to_match_end: bool = False
    side: int = -1
    rival: Player | None = None
    ranks: bool = False
    keep: Filter | None = None

    def __call__(self, first: int, count: int) -> Forked:
        lineup = Lineup(self.spec.players)
        return self._fork(first, count, lineup, *lanes_for(lineup, self.spec))

    def _fork(self, first: int, count: int, lineup: Lineup, lanes: int, tables: int) -> Forked:
        game = self.spec.game
        loop = _Loop(
            self.spec,
            tables,
            kind=game.decisions.index(self.decision),
            in_opening=self.decision.in_opening,
            first_only=self.first_only,
            to_match_end=self.to_match_end,
            side=self.side,
            rival=lineup.handle(self.rival) if self.rival else 0,
            ranks=self.ranks and not self.decision.answers,
            pauses=1 << FORKED | 1 << RANKED if _batch_players(lineup) else bool(self.keep) << FORKED,
            # A copy takes over a player's memory when it is played, so the real deal must not get ahead.
            enough=FILTERED_AT_ONCE if self.keep and not lineup.memories else tables,
        )
        if loop.plans["ranks"][0]:
            loop.add_rankers(lineup)
        if not loop.run(lineup, lanes, first, count, self.keep):
            if lanes and not lineup.python_players:  # one by one, the first fault is met first
                return self._fork(first, count, lineup, 0, 1)
            raise loop.fault(Lineup([self.rival]) if self.rival else lineup)
        if lanes:
            put_in_order(loop.rows, game.name, first, count)
        return Forked(loop.rows, int(loop.plans["moves"][0] + loop.sums["moves"][0]))


@dataclass(frozen=True)
class ListMoves:
    """The task of playing a spec, with a `fork_row` for each move that `keep` keeps, in the order of play."""

    spec: Spec
    keep: Filter | None = None

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.spec.game.move_columns

    def __call__(self, first: int, count: int) -> Batch:
        lineup, size = Lineup(self.spec.players), LISTED_AT_ONCE[self.spec.units]
        parts, totals, deals_squared = [], Totals(), 0
        for done in range(0, count or 1, size):
            loop = _Loop(self.spec, 1, kind=EVERY_MOVE, side=-1, enough=1)
            if not loop.run(lineup, 0, first + done, min(count - done, size)):
                raise loop.fault(lineup)
            words = as_words(loop.rows)
            parts.append(words[self.keep(loop.rows)] if self.keep else words)
            totals += Totals.of(loop.sums[0])
            deals_squared += int(loop.sums["deals_squared"][0])
        words = np.concatenate(parts) if parts[1:] else parts[0]
        return Batch(totals, NO_OUTCOMES, words.ravel().view(self.spec.game.fork_row), deals_squared)
