"""Double-dummy play: what each card is exactly worth, and what players give away against that."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.game import Game, Solvable
from ..core.player import Lineup
from ..core.table import Table
from ..kernel.jit import compiled
from ..kernel.state import MAX_DEALS
from ..search.double_dummy.position import position_type
from ..search.double_dummy.solver import solve
from .match import Match
from .spec import Spec

POSITION = position_type(slots=1 << 16)
CHOICE = np.dtype([(name, "i8") for name in ("number", "side", "kind", "loss")])


class Solver:
    """Solves positions of one trick game. Each thread needs its own, for the transposition table."""

    def __init__(self, game: Game) -> None:
        game.needs("double_dummy", "Exact play")
        self._positions, some = np.zeros(1, POSITION), np.zeros(1, np.int64)
        self._solve = compiled(solve, game.name, np.zeros(1, game.state), self._positions, some, some)

    def worths(self, table: Table, options: Sequence[int]) -> list[int]:
        """Return the deal's worth to the side to move after each card, or the best of each set of cards."""
        worths = np.zeros(len(options), np.int64)
        self._solve(table.states, self._positions, np.array(options, np.int64), worths)
        return worths.tolist()


def tricks_left(table: Table) -> int:
    """Count the tricks left, with the one on the table. Return 0 if the next move is not a card."""
    is_card = table.legal() & table.game.deck.mask
    return int(table.view.hand).bit_count() if is_card else 0


@dataclass(frozen=True)
class Audit:
    """The task of playing a spec, with a row of `CHOICE` for each free choice of a card that can be solved.

    Its `loss` is how much less the deal is worth after the card played than after the best one.
    """

    spec: Spec
    solvable: Solvable

    def __call__(self, first: int, count: int) -> np.ndarray:
        spec = self.spec
        rows: list[tuple[int, ...]] = []
        table, lineup, solver = spec.new_table(), Lineup(spec.players), Solver(spec.game)
        for number in range(first, first + count):
            match = Match.start(table, spec.seed, number)
            while match.deal_on(MAX_DEALS if spec.whole_match else 1):
                move, moves = match.ask(lineup), table.legal()
                if move != moves and 0 < tricks_left(table) <= self.solvable.tricks:
                    played, other = solver.worths(table, [move, moves ^ move])
                    kind = self.solvable.kind_of(table.view, move)
                    rows.append((number, table.seat % spec.sides, kind, max(other - played, 0)))
                match.move(move)
        return np.array(rows, CHOICE)
