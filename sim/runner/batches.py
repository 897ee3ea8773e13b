"""Playing many deals or matches, and adding up what happened."""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.columns import hand_columns, row_type
from ..core.player import Lineup
from ..kernel.batch import FULL, ILLEGAL, SUMS, play_batch
from ..kernel.bits import WORD
from ..kernel.jit import call_compiled
from ..kernel.state import MAX_DEALS as MAX_DEALS
from ..kernel.state import MAX_SEATS
from .faults import illegal_move
from .pool import Workers
from .spec import Spec
from .workers import prepare, run

# Raise this when a seed comes to give other cards or results, however rarely: old runs then refuse to resume.
DEALING_VERSION = 1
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
        units, deals, moves, cut_off, checksum, *by_side, _deals_squared = sums.item()
        return cls(units, deals, moves, cut_off, checksum & WORD, *(tuple(side.tolist()) for side in by_side))


@dataclass(frozen=True)
class Batch:
    totals: Totals
    outcomes: np.ndarray  # [unit, SCORE or WINS, side]
    rows: np.ndarray  # of the game's `deal_row`, and then any `hand_columns`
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

    def __call__(self, first: int, count: int) -> Batch:
        spec, game = self.spec, self.spec.game
        states, lineup = spec.new_states().view(game.state, np.ndarray), Lineup(spec.players)
        outcomes = np.zeros((count * self.outcomes, 2, MAX_SEATS), np.int32)
        room = self.rows * (4 * count + MAX_DEALS if spec.whole_match else count)
        totals, parts, deals_squared, status = Totals(), [], 0, FULL
        while status == FULL:
            done, sums, rows = totals.units, np.zeros(1, SUMS), np.zeros(room, game.deal_row)
            hands = np.zeros((room * self.hands, 2, game.seats(spec.rules)), np.int64)
            units = (spec.seed, first + done, count - done, spec.whole_match)
            status = call_compiled(
                play_batch, game.name, states, lineup.handles, *units, sums, outcomes[done:], rows, hands
            )
            totals += Totals.of(sums[0])
            deals_squared += int(sums["deals_squared"][0])
            parts.append((self._with_hands(rows, hands) if self.hands else rows)[: sums["deals"][0]])
        if status == ILLEGAL:
            raise illegal_move(spec, states, lineup, first + totals.units)
        if self.rows and spec.whole_match:  # copied, so that the spare room is let go
            parts = [np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)]
        return Batch(totals, outcomes, parts[0], deals_squared)

    def _with_hands(self, rows: np.ndarray, hands: np.ndarray) -> np.ndarray:
        own, more = self.spec.game.deal_columns, hand_columns(hands.shape[2])
        wider = np.zeros(len(rows), row_type(own + more))
        wider[[column.name for column in own]] = rows
        for column, masks in zip(more, hands.reshape(len(rows), len(more)).T, strict=True):
            wider[column.name] = masks
        return wider


def play_totals(spec: Spec, count: int, workers: Workers = None, label: str = "") -> tuple[Totals, float]:
    """The totals of `count` units, in constant memory, and the seconds that the play took."""
    task = Play(spec)
    prepare(task, workers)
    start = time.perf_counter()
    totals = sum(
        (batch.totals for batch in run(task, count, workers, label=label or spec.game.title)), Totals()
    )
    return totals, time.perf_counter() - start
