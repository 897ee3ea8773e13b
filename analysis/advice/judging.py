"""What one move cost, by what its seat could see."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sim.core import Table
from sim.notation import Position, open_record, positions_in, trace_deals, with_score
from sim.runner import Equity, RolloutSums, Spec, Workers, run

from ..display.positions import Scene
from ..stats.intervals import Estimate, with_interval
from .options import LOSES, equal_moves, proved
from .reasons import reason_for
from .weighing import OptionValues, affordable
from .wording import chance, figure

USUAL_WORLDS = 3000
USUAL_ROLLOUTS, NETWORK_ROLLOUTS = 20_000, 4000
PROOF_EFFORT = 20_000  # a match has hundreds of decisions
TRIFLE = 0.001  # of the chance of the match: less is not worth a lesson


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
    reason: str  # for a mistake: what is proved of the two moves, or what the best changes
    is_fatal: bool  # whether it lost the match for certain, and the best did not
    prospect: float  # after the move played: the chance of the match, or the deal's worth, by the goal
    scene: Scene | None  # of a mistake

    @property
    def gravity(self) -> tuple[float, ...]:
        return (self.is_fatal, self.win_cost.mean, self.cost.mean) if self.win_cost else (self.cost.mean,)

    def gain(self, unit: str) -> str:
        """What the best move had over the one played."""
        if self.win_cost and (self.win_cost.mean or self.cost.mean <= 0):
            return f"adds {chance(self.win_cost)} to the chance of winning"
        return f"is worth {figure(self.cost)} more {unit}"

    def row(self) -> dict[str, Any]:
        row = {
            name: getattr(self, name) for name in ("deal", "move", "stage", "seat", "hand", "played", "best")
        }
        row |= with_interval("cost", self.cost) | (
            with_interval("win_cost", self.win_cost) if self.win_cost else {}
        )
        return row | {"mistake": self.is_mistake, "reason": self.reason}


def _reason(weighing: OptionValues, sums: RolloutSums, best: int, played: int) -> str:
    write, moves = weighing.task.spec.game.notation.write_move, weighing.task.moves
    ours, theirs = write(moves[best]), write(moves[played])
    better, worse = proved(weighing, best)[0], proved(weighing, played)[0]
    if worse == LOSES or weighing.is_certain(sums, best):
        return "; ".join(f"{move} {proof}" for move, proof in ((theirs, worse), (ours, better)) if proof)
    return f"{ours} {reason_for(weighing, sums, best, played, theirs)}"


def judge(
    table: Table, move: int, spec: Spec, equity: Equity | None, worlds: int | None, workers: Workers
) -> Judged:
    """The best is picked in some worlds and measured in others, so that noise is not taken for a mistake."""
    view, notation, groups = table.view, spec.game.notation, equal_moves(position := Position(table))
    played = next(option for option, group in enumerate(groups) if table.canonical_move(move) in group)
    moves = [move if option == played else group[0] for option, group in enumerate(groups)]
    own_worlds = replace(spec, seed=spec.seed ^ (int(view.deal) << 16 | int(view.step)) << 16)
    weighing = OptionValues(position, own_worlds, moves, equity, PROOF_EFFORT)
    count = worlds or min(USUAL_WORLDS, affordable(spec, USUAL_ROLLOUTS, NETWORK_ROLLOUTS) // len(moves))
    picking, measuring = map(weighing.with_floors, run(weighing.task, 2 * count, workers, chunk=count))
    best = max(range(len(moves)), key=lambda option: (weighing.merit(picking, option), option == played))
    richest = (
        max(range(len(moves)), key=lambda option: (picking.values.sums[option], option == played))
        if equity
        else best
    )
    win_cost = weighing.win_gap(measuring, best, played) if equity else None
    is_fatal = weighing.proofs[played].loses_match and not weighing.proofs[best].loses_match
    is_trifle = win_cost is not None and 0 < win_cost.mean < TRIFLE and not is_fatal
    is_mistake = weighing.is_clearly_better(measuring, best, played) and not is_trifle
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
        win_cost,
        _reason(weighing, measuring, best, played) if is_mistake else "",
        is_fatal,
        weighing.win(measuring, played).mean if equity else weighing.value(measuring, played).mean,
        Scene.of(position) if is_mistake else None,
    )


@dataclass(frozen=True)
class Course:
    """How a record's deals went."""

    lengths: list[int] = field(default_factory=list)  # in moves
    worths: list[list[int]] = field(default_factory=list)  # to each side; none if the deal is not finished
    scores: list[list[int]] = field(default_factory=list)  # before each deal, if the goal is the match
    shares: list[float] = field(default_factory=list)  # of the win, if that is the goal and the match is over


@dataclass(frozen=True)
class Reviewer:
    """Goes through a record one position at a time, so that a long match takes no more memory."""

    record: Mapping[str, Any]
    spec: Spec
    standing: tuple[str | Sequence[int] | None, int | str | None] | None  # the score and deals left to put in
    is_match: bool  # whether the record has its own
    worlds: int | None
    workers: Workers
    equity: Equity | None = None

    def positions(self) -> Iterator[tuple[Position, int]]:
        """Each position, and the move that was made."""
        table, fields = open_record(self.record)
        for _, trace in trace_deals(table, fields):
            for before, move in positions_in(table, trace):
                position = Position(before, scored=self.is_match)
                yield with_score(position, *self.standing) if self.standing else position, move

    def judge(self, position: Position, move: int) -> Judged:
        return judge(position.table, move, self.spec, self.equity, self.worlds, self.workers)
