"""Play with all four hands open: what each card is exactly worth, and what players give away against that."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .faults import illegal_move
from .game import Game
from .kernel.jit import compiled
from .players import Lineup
from .search.puzzle import puzzle_type
from .search.solver import solve
from .spec import Spec
from .table import Table

PUZZLE = puzzle_type(slots=1 << 16)
KINDS = ("lead a trump", "lead a plain card", "follow suit", "trump when void", "discard")
CHOICE = np.dtype([(name, "i8") for name in ("number", "side", "trick", "kind", "loss")])


class Solver:
    """Solves positions of one trick game. It has its own memory, so each thread needs its own solver."""

    def __init__(self, game: Game) -> None:
        self._puzzles, some = np.zeros(1, PUZZLE), np.zeros(1, np.int64)
        self._solve = compiled(solve, game.name, np.zeros(1, game.state), self._puzzles, some, some)

    def worths(self, table: Table, options: Sequence[int]) -> list[int]:
        """For each legal card, or the best of each set of them, the deal's worth to the side to move."""
        worths = np.zeros(len(options), np.int64)
        self._solve(table.states, self._puzzles, np.array(options, np.int64), worths)
        return worths.tolist()


def tricks_left(table: Table) -> int:
    """With the one on the table; 0 if the next move is not a card."""
    deck = table.game.deck.mask
    return ((deck & ~int(table.view.played)).bit_count() + 3) // 4 if table.legal() & deck else 0


def _kind(table: Table, card: int) -> int:
    is_trump = bool(card & table.view.trumps)
    if table.view.place == 0:
        return KINDS.index("lead a trump" if is_trump else "lead a plain card")
    return KINDS.index(
        "follow suit" if card & table.view.led else "trump when void" if is_trump else "discard"
    )


@dataclass(frozen=True)
class Audit:
    """The task of playing a spec, with a row of `CHOICE` for each free choice of a card that can be solved.

    Its `loss` is how much less the deal is worth after the card played than after the best one.
    """

    spec: Spec

    def __call__(self, first: int, count: int) -> np.ndarray:
        spec, rows = self.spec, []
        table = Table(spec.game, spec.rules, spec.new_states())
        lineup, solver = Lineup(spec.players), Solver(spec.game)
        for number in range(first, first + count):
            table.start_match(spec.seed, number)
            while True:
                table.shuffle()
                table.start_deal()
                rows += self._audit_deal(table, lineup, solver)
                table.settle()
                if not (spec.whole_match and table.goes_on):
                    break
                table.next_deal()
        return np.array(rows, CHOICE)

    def _audit_deal(self, table: Table, lineup: Lineup, solver: Solver) -> list[tuple[int, ...]]:
        rows: list[tuple[int, ...]] = []
        while moves := table.legal():
            move = table.ask(lineup)
            if not table.allows(move):
                raise illegal_move(self.spec, table.states, lineup, table.number)
            if move != moves and 0 < tricks_left(table) <= table.game.solvable_tricks:
                played, other = solver.worths(table, [move, moves ^ move])
                side, trick = table.seat % self.spec.sides, int(table.view.played).bit_count() // 4 + 1
                rows.append((table.number, side, trick, _kind(table, move), max(other - played, 0)))
            table.move(move)
        return rows
