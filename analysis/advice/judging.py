"""What one move cost, by what its seat could see."""

from dataclasses import dataclass, replace
from typing import Any

from sim.core import Table
from sim.notation import Position
from sim.runner import Equity, Spec, Workers, run

from ..stats.intervals import Estimate, with_interval
from .options import proved
from .weighing import Weighing, affordable

USUAL_WORLDS = 3000
USUAL_ROLLOUTS, NETWORK_ROLLOUTS = 20_000, 4000
PROOF_EFFORT = 20_000  # a match has hundreds of decisions


@dataclass(frozen=True)
class Judged:
    deal: int  # from 1, as are the moves
    move: int
    stage: str
    seat: int
    hand: str
    played: str
    best: str
    cost: Estimate
    outlook: Estimate  # what the deal was worth to the seat's side after the move that is best for the deal
    shortfall: Estimate  # how much less after the move played. If the deal is the goal, that is the cost
    is_mistake: bool  # whether the best is clearly better, by the goal
    win_cost: Estimate | None  # in the chance of winning the match, if that is the goal
    reason: str  # what is proved of the two moves
    is_fatal: bool  # whether it lost the match for certain, and the best did not

    @property
    def gravity(self) -> tuple[float, ...]:
        return (self.is_fatal, self.win_cost.mean, self.cost.mean) if self.win_cost else (self.cost.mean,)

    def row(self) -> dict[str, Any]:
        row = {
            name: getattr(self, name) for name in ("deal", "move", "stage", "seat", "hand", "played", "best")
        }
        row |= with_interval("cost", self.cost) | (
            with_interval("win_cost", self.win_cost) if self.win_cost else {}
        )
        return row | {"mistake": self.is_mistake, "reason": self.reason}


def judge(
    table: Table, move: int, spec: Spec, equity: Equity | None, worlds: int | None, workers: Workers
) -> Judged:
    """The best is picked in some worlds and measured in others, so that noise is not taken for a mistake."""
    view, notation, moves = table.view, spec.game.notation, table.choices()
    moves[played := moves.index(table.plain_form(move))] = move
    own_worlds = replace(spec, seed=spec.seed ^ (int(view.deal) << 16 | int(view.step)) << 16)
    weighing = Weighing(Position(table), own_worlds, moves, equity, PROOF_EFFORT)
    count = worlds or min(USUAL_WORLDS, affordable(spec, USUAL_ROLLOUTS, NETWORK_ROLLOUTS) // len(moves))
    picking, measuring = map(weighing.with_floors, run(weighing.task, 2 * count, workers, chunk=count))
    best = max(range(len(moves)), key=lambda option: (weighing.merit(picking, option), option == played))
    richest = (
        max(range(len(moves)), key=lambda option: (picking.values.sums[option], option == played))
        if equity
        else best
    )
    is_mistake = weighing.is_clearly_better(measuring, best, played)
    reasons = (
        (notation.write_move(moves[option]), proved(weighing, option)[0])
        for option in (played, best)
        if is_mistake
    )
    return Judged(
        int(view.deal) + 1,
        int(view.step) + 1,
        notation.heading(view),
        table.seat,
        spec.game.deck.write(view.hand),
        notation.write_move(move),
        notation.write_move(moves[best]),
        weighing.gap(measuring, best, played),
        weighing.value(measuring, richest),
        weighing.gap(measuring, richest, played),
        is_mistake,
        weighing.win_gap(measuring, best, played) if equity else None,
        "; ".join(f"{words} {reason}" for words, reason in reasons if reason),
        weighing.proofs[played].loses_match and not weighing.proofs[best].loses_match,
    )
