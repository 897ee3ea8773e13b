"""What tips gain: a player meets a field with them and without them, on the same cards."""

from collections.abc import Sequence
from dataclasses import dataclass

from sim.core import WHOLE_WIN, Player
from sim.runner import A, Duel, Spec, Tally, against_field, play_duels

from ...stats.intervals import Estimate
from ...study import Study
from ..measurement import Measurement


@dataclass(frozen=True)
class Trial:
    """A player with some tips and without them, and the field that plays the other sides."""

    with_tips: Player
    without: Player
    field: Player
    rotates: bool = True  # if not, the player takes only the first side

    @property
    def is_own_field(self) -> bool:
        """Whether the field is the player with the tips. Equal players draw, so that table is not played."""
        return self.rotates and self.with_tips is self.field

    @property
    def players(self) -> tuple[Player, Player | None]:
        return (self.without, None) if self.is_own_field else (self.with_tips, self.without)

    def duel(self, spec: Spec) -> Duel:
        return against_field(spec, *self.players, [self.field], self.rotates)


@dataclass(frozen=True)
class Gain:
    """What the tips of a trial add in one unit of play, to the lead in score and to the chance of winning."""

    score: Estimate
    wins: Estimate
    deals: float  # in a unit
    measurement: Measurement

    @classmethod
    def of(cls, trial: Trial, duel: Duel, tally: Tally) -> "Gain":
        one, other = trial.players
        found = Measurement(one, other or trial.field, (trial.field,), duel, tally)
        deals = tally.deals / tally.units / len(duel.seatings)
        if not trial.is_own_field:
            return cls(found.estimate, found.wins[-1], deals, found)
        won = Estimate.from_sums(
            tally.units, tally.wins[A].total, tally.wins[A].squares, duel.turns * WHOLE_WIN
        )
        return cls(found.estimate.mapped(-1), won.mapped(-1, 1 / duel.spec.sides), deals, found)


def measure_gains(study: Study, trials: Sequence[Trial], label: str) -> tuple[list[Gain], int]:
    """Play the trials on the study's cards. Return each one's gain, and how many deals were played."""
    duels = [trial.duel(study.spec) for trial in trials]
    tallies = play_duels(duels, study.count, study.workers, first=study.first, label=label)
    return list(map(Gain.of, trials, duels, tallies)), sum(tally.deals for tally in tallies)
