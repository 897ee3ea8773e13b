"""What each tip gains, and how often it changes a move: alone, and in the company that it came with."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import pandas as pd

from sim.core import Player, Tip
from sim.runner import Disagreements, against_field, arrays_of, play_duels

from ...display.phrases import join_words
from ...stats.intervals import THIN, Estimate, size_columns, with_interval
from ...stats.ratios import share_of_sums
from ...stats.verdicts import holm_intervals, overall_verdict, verdict_on
from ...study import Study
from ..measurement import Measurement
from ..verdict import usual_smallest
from .player import following

ALONE = "added to plain play"
MAX_COUNTED = 1000  # matches in which changed moves are counted


@dataclass(frozen=True)
class Trial:
    tip: Tip
    way: str
    field: str
    gain: Estimate
    judged: Estimate  # with an interval wide enough for all the trials at once
    changed: Estimate  # the share of the choices


@dataclass(frozen=True)
class Trials:
    each: list[Trial]
    smallest: float

    def of(self, tip: Tip, **where: str) -> list[Trial]:
        return [one for one in self.each if one.tip == tip and where.items() <= vars(one).items()]

    def verdict(self, tip: Tip, **where: str) -> str:
        """On all the tip's trials, or on those with some `way` or `field`."""
        trials = [one.judged for one in self.of(tip, **where)]
        return overall_verdict(trials, self.smallest) if trials[0].n >= THIN else "unclear"

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"tip": one.tip.title, "way": one.way, "field": one.field}
            | size_columns(one.gain.n)
            | with_interval("gain", one.gain)
            | {"verdict": verdict_on(one.judged, self.smallest) if one.gain.n >= THIN else "unclear"}
            | with_interval("changed_share", one.changed)
            for one in self.each
        )


def _ways(player: Player, base: Player) -> dict[str, set[Tip]]:
    """The company that a tip is tried in. The rows of a base's own tips do not depend on those over it."""
    if base.strategy.tips:
        return {
            ALONE: set(),
            f"kept in {base.name}": {tip for tip in base.strategy.tips if base.settings[tip.switch]},
        }
    return {ALONE: set()} | (
        {"kept with the others": set(player.strategy.tips)} if player.strategy.tips[1:] else {}
    )


def try_tips(
    study: Study, player: Player, base: Player, fields: Sequence[Player], smallest: float | None = None
) -> Trials:
    """Each tip with and without, in each way, against each field."""
    spec, ways, label = study.spec, _ways(player, base), f"{study.game.title}: each tip"
    cases = list(product(player.strategy.tips, ways, fields))
    seated = [
        (following(player, ways[way] | {tip}), following(player, ways[way] - {tip}), field)
        for tip, way, field in cases
    ]
    duels = [against_field(spec, on, off, [field]) for on, off, field in seated]
    tallies = play_duels(duels, study.count, study.workers, first=study.first, label=label)
    against = join_words(field.name for field in fields)
    study.note(f"with and without each tip against {against}", sum(one.deals for one in tallies), base.name)

    partings = [
        Disagreements(spec.seating([off, *[field] * (spec.sides - 1)]), on) for on, off, field in seated
    ]
    counts = arrays_of(partings, min(study.count, MAX_COUNTED), study.workers, first=study.first, label=label)
    results = [
        Measurement(on, off, (field,), duel, tally)
        for (on, off, field), duel, tally in zip(seated, duels, tallies, strict=True)
    ]
    smallest = smallest or usual_smallest(results[0], "score") or 1
    gains = [result.estimate for result in results]
    figures = zip(cases, gains, holm_intervals(gains, smallest), counts, strict=True)
    return Trials(
        [
            Trial(tip, way, field.name, gain, wide, share_of_sums(*count.T))
            for (tip, way, field), gain, wide, count in figures
        ],
        smallest,
    )
