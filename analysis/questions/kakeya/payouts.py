"""How the stones move, and how long a match lasts."""

from functools import partial

import numpy as np
import pandas as pd

from sim.text import sentences

from ...answer import Answer
from ...data.policies import stacked
from ...display import plots
from ...display.phrases import roughly
from ...stats.grouped import GroupedMeans
from ...study import Study
from ..common.matches import match_ends
from ..registry import question
from . import LATER_DEALS

LONG_MATCH = 20  # matches of more deals are grouped with those of this many


def _shares(numbers: pd.Series, name: str, values: np.ndarray, most: int) -> pd.DataFrame:
    rows = stacked(
        numbers,
        name,
        {str(value): np.minimum(values, most) == value for value in range(1, most + 1)},
        "share",
    )
    return rows.assign(**{name: rows[name].cat.codes.astype(np.int64) + 1})


def _draw(paid: pd.DataFrame, lengths: pd.DataFrame) -> plots.Figure:
    figure, axes = plots.panels(1.9, 2.6)
    plots.dots(paid, "stones", "share", title="Stones paid in a deal", xlabel="share of deals", ax=axes[0])
    label = f"deals ({LONG_MATCH} stands for more too)"
    plots.lines(
        lengths, "deals", "share", title="How long a match lasts", xlabel=label, ylabel="matches", ax=axes[1]
    )
    return figure


@question(
    "payouts", "How do the stones move, and how long does a match last?", matches=50_000, about=[LATER_DEALS]
)
def payouts(study: Study) -> Answer:
    by_paid, by_length = GroupedMeans("stones", "share"), GroupedMeans("deals", "share")
    each_deal, each_match = (
        GroupedMeans([], ["stones", "no_ace_share", "many_faces_share"]),
        GroupedMeans([], "deals"),
    )
    for deals in study.deals():
        firsts, lasts = match_ends(deals)
        numbers, length = deals["number"].iloc[firsts], lasts - firsts + 1
        by_paid.add(_shares(deals["number"], "stones", deals["stones"].to_numpy(), 4))
        by_length.add(_shares(numbers, "deals", length, LONG_MATCH))
        each_deal.add(
            deals.assign(no_ace_share=deals["winner_aces"] == 0, many_faces_share=deals["faces"] >= 12)
        )
        each_match.add(pd.DataFrame({"number": numbers, "deals": length}))
    paid, lengths, usual, matches = (means.table() for means in (by_paid, by_length, each_deal, each_match))
    median = lengths["deals"][lengths["share"].cumsum() >= 0.5].iloc[0]
    return Answer(
        sentences(
            f"The losers pay {roughly(usual, 'stones')} stones a deal on average.",
            *(
                f"They pay {stones} in {roughly(paid, 'share', stones=stones)} of deals."
                for stones in paid["stones"]
                if stones != 3  # three are paid only when they are a team's last
            ),
            f"The winners take 12 or more face cards in {roughly(usual, 'many_faces_share')} of deals.",
            f"They were dealt no ace in {roughly(usual, 'no_ace_share')}.",
            f"A match lasts {roughly(matches, 'deals')} deals on average.",
            median < LONG_MATCH and f"Half of all matches are over within {median}.",
        ),
        {"stones_paid": paid, "match_lengths": lengths, "deals": usual, "matches": matches},
        partial(_draw, paid, lengths),
        alt="Dot plot of how often one to four stones are paid, and a line plot of the lengths of matches.",
    )
