"""The chance of winning a match, by the lead and the last deal's place."""

from functools import partial

import pandas as pd

from sim.text import sentences

from ...answer import Answer
from ...data.deals import by_side
from ...display import plots
from ...display.phrases import roughly
from ...stats.grouped import estimate_of, summarise
from ...stats.intervals import independent_sum, with_interval
from ...study import Study
from ..common.equity import DEALS, TITLE, Chances
from ..registry import question
from . import LATER_DEALS
from .seats import SEATS

MAX_LEAD = 60  # wider gaps are counted as this one


def _leads(deals: pd.DataFrame) -> pd.Series:
    """Return the first seat's lead over the best of the others, before each deal."""
    before = by_side(deals, "total", len(SEATS)) - by_side(deals, "score", len(SEATS))
    return (before[0] - before[1:].max(axis=0)).clip(-MAX_LEAD, MAX_LEAD)


def _draw(second: pd.DataFrame, last: pd.DataFrame) -> plots.Figure:
    figure, axes = plots.panels(1.8, 2.6)
    plots.dots(
        second,
        "last_place",
        "win_rate",
        reference=0.25,
        title="After the first deal",
        xlabel="matches won",
        ax=axes[0],
    )
    label = "points ahead of the best other seat"
    plots.heat_map(
        last,
        "lead",
        "last_place",
        "win_rate",
        centre=0.25,
        title="Before the last deal",
        xlabel=label,
        ax=axes[1],
    )
    return figure


@question("match-chances", TITLE, deals=DEALS, about=[LATER_DEALS])
def match_chances(study: Study) -> Answer:
    chances = Chances(study)
    kept = ["number", "deal", "foretold_share", "win_rate"]
    played = [
        deals[kept].assign(last_place=deals["last_place_0"], lead=_leads(deals))
        for deals in chances.played_out()
    ]

    def predicted(deal: int, by: list[str]) -> pd.DataFrame:
        """Average the chances in each cell, over its scores and seatings as often as they come."""
        rows = (deals[deals["deal"] == deal] for deals in played)
        table = summarise((deals.assign(win_rate=deals["foretold_share"]) for deals in rows), by, "win_rate")
        for place, row in table.iterrows():  # The chances have an error of their own.
            own = chances.estimate(row["win_rate"]).mapped(1, -row["win_rate"])
            found = with_interval("win_rate", independent_sum(estimate_of(row, "win_rate"), own), 0, 1)
            table.loc[place, list(found)] = list(found.values())
        return table

    second, last = (
        predicted(1, ["last_place"]),
        predicted(int(study.rules["rounds"]) - 1, ["last_place", "lead"]),
    )
    places = [
        f"The first deal's {place} wins {roughly(second, 'win_rate', last_place=place)} of matches."
        for place in second["last_place"]
    ]
    check, checked = chances.check(played)
    return Answer(
        sentences(*places, checked),
        {"before_the_last_deal": last, "after_the_first_deal": second, "check": check},
        partial(_draw, second, last),
        alt="Dot plot of the chance of the match after the first deal, and a heat map of it before the last.",
    )
