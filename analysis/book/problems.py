"""A problem's answer, played out afresh by strong players."""

from dataclasses import dataclass

from sim.runner import Spec, Workers

from ..advice.options import Option, equal_moves, ranked_options
from ..advice.race import race
from ..advice.values import OptionValues, usual_equity
from ..display.phrases import rounded
from ..experiments.tips.worth import STRONG
from ..stats.intervals import Estimate
from .exhibits import Exhibit


@dataclass(frozen=True)
class Solved:
    """The book's move, which was the best of those that were played out, beside the slip."""

    exhibit: Exhibit
    move: Option
    slip: Option

    @property
    def gain(self) -> Estimate:
        """Over the slip: in the match's chance if the position has a score, and else in the deal's worth."""
        return self.slip.win_gap or self.slip.gap

    @property
    def reason(self) -> str:
        return self.move.reason

    @property
    def gain_words(self) -> str:
        if self.slip.win_gap:
            return f"wins {rounded(self.gain.mapped(100))} more matches in 100"
        return f"gains {rounded(self.gain)} {self.exhibit.position.table.game.unit}"


def solve(exhibit: Exhibit, spec: Spec, worlds: int, workers: Workers, every_move: bool) -> Solved | None:
    """None unless the book's move comes out best, and clearly ahead of the slip."""
    position, pair = exhibit.position, [exhibit.move, exhibit.slip]
    others = [group[:1] for group in equal_moves(position) if every_move and not set(group) & set(pair)]
    groups = [[exhibit.move], [exhibit.slip], *others]
    equity = usual_equity(position.table, workers) if position.scored else None
    values = OptionValues(position, spec.seating(STRONG), [group[0] for group in groups], equity)
    raced = race(values, worlds, workers)
    options = ranked_options(raced, groups)
    if options[0].move != exhibit.spelt(exhibit.move):
        return None
    slip = next(option for option in options if option.move == exhibit.spelt(exhibit.slip))
    solved = Solved(exhibit, options[0], slip)
    return solved if solved.gain.low > 0 else None
