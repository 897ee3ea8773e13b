"""The points from which to end: by the stock that is left, and in the last deal by the match score."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from sim.core import Player, built_in

from ...data.gains import gains
from ...data.policies import best_thresholds
from ...display.phrases import labelled
from ...experiments.compare import compare_on
from ...experiments.comparison import Comparison
from ...stats.grouped import as_exact, summarise
from ...study import Study

# Each band of the stock: its words, and the player's setting for it.
BANDS = {0: "0 to 15", 16: "16 to 19", 20: "20 to 23", 24: "24 or more"}
SETTINGS = {words: f"end_at_{least}" for least, words in BANDS.items()}
MAX_SWING, BAND = 260, 20  # the best five pairs, twice; and how many points of the score go together
STANDINGS = {-most: f"{most - BAND + 1} to {most} behind" for most in range(MAX_SWING, 0, -BAND)}
STANDINGS |= {0: "level to 50 ahead", 51: "over 50 ahead"}
POINT_STEP = 5
MAX_ITERATIONS = 6


def _banded(values: Any, bands: dict[int, str]) -> pd.Categorical:
    return labelled(np.searchsorted(list(bands), values, "right") - 1, bands.values())


def endings(study: Study, **how: Any) -> Iterator[pd.DataFrame]:
    """A row for each chance to end, with what ending gains over playing on."""
    for forks in study.forks("end", **how):
        ends = gains(forks, "play on")
        yield ends.assign(stock=_banded(ends["stock_left"], BANDS))


def learner(study: Study) -> Player:
    """The first seat's player if it has the thresholds as settings, else `heuristic`."""
    player = study.spec.players[0]
    return player if set(SETTINGS.values()) <= set(player.settings) else built_in(study.game, "heuristic")


def with_thresholds(player: Player, table: pd.DataFrame) -> Player:
    settings = {SETTINGS[row.stock]: row.threshold for row in table.itertuples()}
    return player.with_settings(**settings)


def _cautious_thresholds(cells: pd.DataFrame, by: str, value: str) -> pd.DataFrame:
    """Ending gets the benefit of the doubt, so that noise in a rare hand is not taken for a threshold."""
    doubted = cells.assign(**{value: cells[f"{value}_high"].where(~cells["thin"], 0)})
    return best_thresholds(doubted, by, "points", value, POINT_STEP)


def solve(study: Study) -> pd.DataFrame:
    """Policy iteration against the study's other seat: fork under some thresholds, take the best, repeat."""
    start = player = learner(study)
    for _ in range(MAX_ITERATIONS):
        seated = study.seating([replace(player, name=f"{start.name} with thresholds"), study.spec.players[1]])
        cells = summarise(endings(seated, side=0), ["stock", "points"], "gain")
        table = _cautious_thresholds(cells, "stock", "gain")
        player, before = with_thresholds(start, table), player
        if player.settings == before.settings:
            break
    return table


def confirm(study: Study, table: pd.DataFrame) -> Comparison:
    """The thresholds against ending at once, each against the study's other seat."""
    start, field = learner(study), study.spec.players[1:]
    at_once = start.with_settings(**dict.fromkeys(SETTINGS.values(), 0))
    solved = with_thresholds(start, table)
    result = compare_on(
        study.spec, solved, at_once, study.count, study.workers, field=field, first=study.first
    )
    study.note("with the thresholds and without", result.tally.deals)
    return result


def _last_deal(study: Study) -> Iterator[pd.DataFrame]:
    for ends in endings(study, to_match_end=True):
        last = ends[ends["deal"] == int(study.rules["rounds"]) - 1]
        lead = (last["total_0"] - last["total_1"]) * (1 - 2 * last["side"])
        in_reach = lead >= -MAX_SWING
        yield last[in_reach].assign(standing=_banded(lead[in_reach], STANDINGS))


def by_match_score(study: Study) -> pd.DataFrame:
    """The thresholds that win most matches, and on fresh ones what each gains over ending at once."""
    cells = summarise(_last_deal(study), ["standing", "points"], "won_gain")
    table = _cautious_thresholds(cells, "standing", "won_gain").drop(columns="n")
    # Ending swings at most twice the points held, so fewer would lose for certain somewhere in the band.
    least = {words: max(-lead // 2, 0) for lead, words in STANDINGS.items()}
    table["threshold"] = np.maximum(table["threshold"], table["standing"].astype(str).map(least)).astype(int)

    def tried(ends: pd.DataFrame) -> pd.DataFrame:
        ends = ends[["number", "standing", "points", "won_gain"]].merge(table)
        return ends.assign(won_gain=-ends["won_gain"] * (ends["points"] < ends["threshold"]))

    fresh = summarise(map(tried, _last_deal(study.fresh())), ["standing", "threshold"], "won_gain")
    return as_exact(fresh, "won_gain", fresh["threshold"] == 0)  # that is ending at once
