"""Tips together: every combination against a field, the best of them, and which tips need each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, compress, product

import numpy as np
import pandas as pd

from sim.core import Player, Tip
from sim.runner import arrays_of, head_to_head, play_duels

from ...stats.grouped import with_verdicts
from ...stats.intervals import Estimate, size_columns, with_interval
from ...study import Study
from ..measurement import Measurement
from .player import following
from .trials import Trials

MAX_OPEN = 10  # the most tips that are tried both on and off; each doubles the combinations
SEARCH_WORK = 25  # the search plays this many times the study's size, shared among the combinations
MAX_SEARCHED = 20_000  # the most matches for each combination, since all are held in memory
FINALISTS, PLAY_OFF_SHARE = 8, 0.5
INTERACTIONS = {"helps": "need each other", "hurts": "spoil each other"}

Tips = tuple[Tip, ...]


def spell_tips(tips: Tips) -> str:
    return ", ".join(tip.short for tip in tips) or "none"


@dataclass(frozen=True)
class TipCombinations:
    """How the combinations of tips fared against one field. Each lead is head to head, as in `compare`."""

    field: str
    best: Tips
    fresh: dict[str, Measurement]  # of "all" the tips, the "best" and "none", on cards that picked nothing
    ranking: pd.DataFrame
    combinations: pd.DataFrame
    pairs: pd.DataFrame


def open_tips(tips: Tips, trials: Trials) -> tuple[Tips, Tips]:
    """Return the tips to search, whose trials differ most, and those of the rest that gain."""
    gains = {tip: [trial.gain.mean for trial in trials.of(tip)] for tip in tips}
    settled = sorted(tips, key=lambda tip: np.ptp(gains[tip]))[:-MAX_OPEN]
    return tuple(tip for tip in tips if tip not in settled), tuple(
        tip for tip in settled if sum(gains[tip]) > 0
    )


def _play_field(
    study: Study, player: Player, sets: Sequence[Tips], field: Player, how: str
) -> list[Measurement]:
    players = [following(player, tips) for tips in sets]
    duels = [head_to_head(study.spec, one, field) for one in players]
    tallies = play_duels(
        duels, study.count, study.workers, first=study.first, label=f"The best against {field.name}"
    )
    study.note(f"against {field.name}", sum(tally.deals for tally in tallies), how)
    return [
        Measurement(one, field, (), duel, tally)
        for one, duel, tally in zip(players, duels, tallies, strict=True)
    ]


def _figures(name: str, units: np.ndarray) -> dict[str, float]:
    found = Estimate.from_sums(len(units), float(units.sum()), float(np.square(units).sum()))
    return size_columns(len(units)) | with_interval(name, found)


def _pairs(tips: Tips, switches: np.ndarray, leads: np.ndarray, smallest: float) -> pd.DataFrame:
    """Measure how much more each tip gains with another than without it, over all settings of the rest."""
    signs = 2 * switches.T - 1
    rows = [
        {"tip": tips[one].title, "other": tips[other].title}
        | _figures("extra_gain", 4 * (leads * (signs[one] * signs[other])[:, None]).mean(axis=0))
        for one, other in combinations(range(len(tips)), 2)
    ]
    if not rows:
        return pd.DataFrame()
    table = with_verdicts(pd.DataFrame(rows), "extra_gain", smallest)
    return table.assign(verdict=table["verdict"].replace(INTERACTIONS))


def row_of(tips: Tips, result: Measurement) -> dict[str, object]:
    figures = with_interval("lead", result.estimate) | with_interval("win_rate", result.win_share)
    return {"field": result.b.name, "tips": spell_tips(tips)} | size_columns(result.tally.units) | figures


def search_combinations(study: Study, player: Player, field: Player, trials: Trials) -> TipCombinations:
    """Play each combination briefly, play off the best of them, and measure the winner on fresh cards."""
    every = player.strategy.tips
    searched, kept = open_tips(every, trials)
    switches = np.array(list(product((0, 1), repeat=len(searched))))
    sets = [tuple(tip for tip in every if tip in (*kept, *compress(searched, row))) for row in switches]
    duels = [head_to_head(study.spec, following(player, tips), field) for tips in sets]
    part = study.part(min(SEARCH_WORK / len(sets), MAX_SEARCHED / study.count, 1))
    tasks, label = [duel.unit_leads for duel in duels], f"Combinations against {field.name}"
    leads = arrays_of(tasks, part.count, study.workers, first=study.first, label=label) / duels[0].lead_scale
    part.note(f"against {field.name}", players=f"each of {len(sets):,} combinations")

    # Of equals, the one with the fewest tips comes first.
    order = sorted(range(len(sets)), key=lambda place: (-leads[place].sum(), len(sets[place])))
    finalists = [sets[place] for place in order[:FINALISTS]]
    played = _play_field(
        study.fresh().part(PLAY_OFF_SHARE), player, finalists, field, f"the best {len(finalists)}"
    )
    ranked = sorted(zip(finalists, played, strict=True), key=lambda pair: (-pair[1].difference, len(pair[0])))
    headline = {"all": every, "best": ranked[0][0], "none": ()}
    fresh = _play_field(
        study.fresh().fresh(), player, list(headline.values()), field, "the winner, all tips and none"
    )
    return TipCombinations(
        field.name,
        headline["best"],
        dict(zip(headline, fresh, strict=True)),
        pd.DataFrame(row_of(*pair) for pair in ranked),
        pd.DataFrame(
            {"field": field.name, "tips": spell_tips(sets[at])} | _figures("lead", leads[at]) for at in order
        ),
        _pairs(searched, switches, leads, trials.smallest).assign(field=field.name),
    )
