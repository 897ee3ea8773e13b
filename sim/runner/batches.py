"""Playing many deals or matches, and adding up what happened."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.columns import Column, hand_columns, row_type
from ..core.player import Lineup
from ..kernel.batch import FULL, ILLEGAL, SUMS, play_batch
from ..kernel.bits import WORD
from ..kernel.lanes.native import play_clock
from ..kernel.lanes.players import lane_width, may_use_lanes, width_for, within_job
from ..kernel.state import MAX_SEATS
from .decision_batcher import BATCH_TABLES, lanes_for, takes_batches
from .faults import illegal_move
from .pool import Workers
from .rows import put_in_order, resize
from .spec import Spec
from .workers import prepare, run

# Raise this when a seed comes to give other cards or results, however rarely: old runs then refuse to resume.
DEALING_VERSION = 1
LARGE_JOB = 10_000_000  # deals
BY_SIDE = ("score", "score_squared", "wins", "wins_squared")


@dataclass(frozen=True)
class Totals:
    """Exact sums over units, so that they do not depend on chunks. Wins are in twelfths."""

    units: int = 0
    deals: int = 0
    moves: int = 0
    cut_off: int = 0
    checksum: int = 0
    score: tuple[int, ...] = (0,) * MAX_SEATS
    score_squared: tuple[int, ...] = (0,) * MAX_SEATS
    wins: tuple[int, ...] = (0,) * MAX_SEATS
    wins_squared: tuple[int, ...] = (0,) * MAX_SEATS

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            self.units + other.units,
            self.deals + other.deals,
            self.moves + other.moves,
            self.cut_off + other.cut_off,
            self.checksum + other.checksum & WORD,
            *(tuple(map(int.__add__, getattr(self, name), getattr(other, name))) for name in BY_SIDE),
        )

    @classmethod
    def of(cls, sums: Any) -> "Totals":
        units, deals, moves, cut_off, checksum, *by_side, _deals_squared, _playing = sums.item()
        return cls(units, deals, moves, cut_off, checksum & WORD, *(tuple(side.tolist()) for side in by_side))


@dataclass(frozen=True)
class Batch:
    totals: Totals
    outcomes: np.ndarray  # [unit, SCORE or WINS, side]
    rows: np.ndarray  # of the game's `deal_row`, and then any `hand_columns`; or the rows of `ListMoves`
    deals_squared: int  # the sum of the squares of the units' lengths

    @property
    def nbytes(self) -> int:
        return self.outcomes.nbytes + self.rows.nbytes


@dataclass(frozen=True)
class Play:
    """The task of playing a spec. Besides the totals, it can keep each unit's outcome and each deal's row."""

    spec: Spec
    outcomes: bool = False
    rows: bool = False
    hands: bool = False  # in the rows
    eager: bool = False  # whether to compile the lanes at once

    @property
    def columns(self) -> tuple[Column, ...]:
        spec = self.spec
        return spec.game.deal_columns + hand_columns(self.hands * spec.game.seats(spec.rules))

    def __call__(self, first: int, count: int, openings: np.ndarray | None = None) -> Batch:
        """Play the units. Tables that play the same ones can share their `openings`."""
        lineup = Lineup(self.spec.players, self.eager)
        return self._play(first, count, lineup, *lanes_for(lineup, self.spec), openings)

    def both_ways(self, first: int, count: int) -> tuple[Batch, Batch]:
        """Play the units one deal at a time and then in lanes, and return both batches."""
        lineup = Lineup(self.spec.players, eager=True)
        lanes, tables = lanes_for(lineup, self.spec)
        if not lanes:
            raise RuntimeError("these players cannot play in lanes")
        return self._play(first, count, lineup, 0, 1), self._play(first, count, lineup, lanes, tables)

    def _play(
        self,
        first: int,
        count: int,
        lineup: Lineup,
        lanes: int,
        tables: int,
        openings: np.ndarray | None = None,
    ) -> Batch:
        spec, game = self.spec, self.spec.game
        states = spec.new_states(tables)
        states["seen"]["skips_history"] = all(player.strategy.runs_in_lanes for player in spec.players)
        outcomes, sums = np.zeros((count * self.outcomes, 2, MAX_SEATS), np.int32), np.zeros(1, SUMS)
        room = self.rows * (4 * count + tables if spec.whole_match else count)
        rows = np.zeros(room, game.deal_row)
        hands = np.zeros((room * self.hands, 2, game.seats(spec.rules)), np.int64)
        units = (spec.seed, first, count, spec.whole_match)
        openings = spec.openings(first, count) if openings is None else openings
        job = (states, openings, lineup.handles, lanes, *units, sums, outcomes)
        while (status := lineup.run(play_batch, *job, rows, hands)) == FULL:
            resize(rows, 2 * len(rows))
            resize(hands, 2 * len(hands))
        if status == ILLEGAL:
            if lanes and not lineup.python_players:  # one by one, the first fault is met first
                return self._play(first, count, lineup, 0, 1, openings)
            raise illegal_move(spec, states, lineup, int(states["number"][0]))
        rows = self._with_hands(rows, hands) if self.hands else rows
        resize(rows, self.rows * sums["deals"][0])
        if lanes and self.rows and spec.whole_match:
            put_in_order(rows, game.name, first, count)
        return Batch(Totals.of(sums[0]), outcomes, rows, int(sums["deals_squared"][0]))

    def _with_hands(self, rows: np.ndarray, hands: np.ndarray) -> np.ndarray:
        own, more = self.spec.game.deal_columns, hand_columns(hands.shape[2])
        wider = np.zeros(len(rows), row_type(own + more))
        names = [column.name for column in own]
        wider[names] = rows[names]
        for column, masks in zip(more, hands.reshape(len(rows), len(more)).T, strict=True):
            wider[column.name] = masks
        return wider


def is_large(spec: Spec, count: int) -> bool:
    """Return whether so many units repay the compiling of lanes. A match has three deals or more."""
    return count * (3 if spec.whole_match else 1) >= LARGE_JOB


def least_units(spec: Spec) -> int:
    """Return how many units these players need in a chunk to reach their full speed."""
    return BATCH_TABLES if takes_batches(Lineup(spec.players)) else 1


def path_taken(spec: Spec) -> tuple[int, str]:
    """Return the number of lanes that these players now play in, or 0, and a sentence that says so."""
    if takes_batches(lineup := Lineup(spec.players)):
        return 0, f"Played in batches, up to {BATCH_TABLES:,} deals at a time."
    with within_job(seconds_left=0):  # so that asking compiles nothing
        in_lanes = lineup.lanes(spec.views_with_rules())
    if in_lanes:
        return (width := width_for(spec.game.state)), f"Played in {width} lanes."
    unable = [
        one for one in spec.players if not (one.strategy.runs_in_lanes or one.strategy.encodes_in_lanes)
    ]
    if unable and not lineup.encoded_in_lanes:
        return 0, f"Played one deal at a time: {unable[0].name} cannot run in lanes."
    if lane_width() and not may_use_lanes(spec.game.name):
        return 0, "Played one deal at a time: lanes wait until `tefuda games --check` has tried them."
    why = "a larger job would compile the faster lanes" if lane_width() else "lanes are off, or need AVX2"
    return 0, f"Played one deal at a time: {why}."


def play_totals(spec: Spec, count: int, workers: Workers = None) -> tuple[Totals, float]:
    """Play `count` units in constant memory, and return their totals and the seconds that the play took."""
    task = Play(spec, eager=is_large(spec, count))
    prepare(task, workers)
    start = play_clock()
    totals = sum((batch.totals for batch in run(task, count, workers, label=spec.game.title)), Totals())
    return totals, play_clock() - start
