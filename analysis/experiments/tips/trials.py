"""What each tip gains, and how often it changes a move: alone, and beside the other tips."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import pandas as pd

from sim.core import Player, Tip
from sim.runner import Disagreements, arrays_of

from ...display.phrases import join_words
from ...stats.intervals import THIN, Estimate, size_columns, with_interval
from ...stats.ratios import share_of_sums
from ...stats.verdicts import holm_intervals, overall_verdict, verdict_on
from ...study import Study
from ..verdict import usual_smallest
from .gains import Trial, measure_gains
from .player import following

ALONE = "added to plain play"
MAX_COUNTED = 1000  # matches in which changed moves are counted


@dataclass(frozen=True)
class TipResult:
    """What one tip did in one way of trying it, against one field."""

    tip: Tip
    way: str
    field: str
    gain: Estimate
    judged: Estimate  # with an interval wide enough for all the trials at once
    changed: Estimate  # the share of the choices


@dataclass(frozen=True)
class Trials:
    """The results of every tip, and the smallest gain that is worth having."""

    each: list[TipResult]
    smallest: float

    def of(self, tip: Tip, **where: str) -> list[TipResult]:
        return [one for one in self.each if one.tip == tip and where.items() <= vars(one).items()]

    def verdict(self, tip: Tip, **where: str) -> str:
        """Judge a tip on all its trials, or on those with some `way` or `field`."""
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
    """Return the sets of tips that each tip is tried beside. A base's own are tried without those over it."""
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
    """Measure each tip in each way, against each field."""
    spec, ways, label = study.spec, _ways(player, base), f"{study.game.title}: each tip"
    cases = list(product(player.strategy.tips, ways, fields))
    trials = [
        Trial(following(player, ways[way] | {tip}), following(player, ways[way] - {tip}), field)
        for tip, way, field in cases
    ]
    found, deals = measure_gains(study, trials, label)
    against = join_words(field.name for field in fields)
    study.note(f"with and without each tip against {against}", deals, base.name)

    tasks = [
        Disagreements(spec.seating([one.without, *[one.field] * (spec.sides - 1)]), one.with_tips)
        for one in trials
    ]
    counts = arrays_of(tasks, min(study.count, MAX_COUNTED), study.workers, first=study.first, label=label)
    smallest = smallest or usual_smallest(found[0].measurement, "score") or 1
    gains = [gain.score for gain in found]
    figures = zip(cases, gains, holm_intervals(gains, smallest), counts, strict=True)
    return Trials(
        [
            TipResult(tip, way, field.name, gain, wide, share_of_sums(*count.T))
            for (tip, way, field), gain, wide, count in figures
        ],
        smallest,
    )
