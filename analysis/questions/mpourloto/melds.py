"""How often each meld is shown, and how often melds decide whether the takers make it."""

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
from ..registry import question
from . import RUNS_AND_FOURS

MELDS = {
    "runs_of_3": "a run of three",
    "runs_of_4": "a run of four",
    "runs_of_5": "a run of five or more",
    "fours": "four of a kind",
    "couples": "the trump king and queen",
}
ANY = "any meld"


def _decided_by_melds(deals: pd.DataFrame) -> np.ndarray:
    """Return whether the cards and the last trick alone would have judged the takers the other way."""
    lead = (deals["points_0"] - deals["melds_0"]) - (deals["points_1"] - deals["melds_1"])
    return (np.where(deals["taker"] % 2 == 0, lead, -lead) > 0) != deals["made"].to_numpy()


def _draw(table: pd.DataFrame) -> plots.Figure:
    figure, axes = plots.panels(2.5, 2.5)
    plots.dots(table, "meld", "share", title="How often it is shown", xlabel="deals played", ax=axes[0])
    title = "How often melds then decide the deal"
    plots.dots(table, "meld", "decided_share", title=title, xlabel="deals with that meld", ax=axes[1])
    return figure


@question(
    "melds", "How often do melds come, and do they decide the deal?", deals=1_000_000, about=[RUNS_AND_FOURS]
)
def melds(study: Study) -> Answer:
    shown, decided = GroupedMeans("meld", "share"), GroupedMeans("meld", "decided_share")
    for block in study.deals():
        deals = block[~block["thrown_in"]]
        present = {words: deals[name] > 0 for name, words in MELDS.items()}
        rows = stacked(deals["number"], "meld", {ANY: np.any(list(present.values()), 0)} | present, "share")
        shown.add(rows)
        decided.add(rows.assign(decided_share=_decided_by_melds(deals).repeat(1 + len(MELDS)))[rows["share"]])
    deciding = decided.table()
    table = shown.table().merge(deciding.drop(columns=["n", "units", "thin"]), on="meld", how="left")
    table["thin"] |= ~table["meld"].isin(deciding.loc[~deciding["thin"], "meld"])
    return Answer(
        sentences(
            f"Someone shows a meld in {roughly(table, 'share', meld=ANY)} of the deals that are played.",
            f"In {roughly(deciding, 'decided_share', meld=ANY)} of those, the melds decide whether the "
            "takers have more points than the defenders.",
            *(
                f"Someone shows {words} in {roughly(table, 'share', meld=words)} of deals."
                for words in MELDS.values()
            ),
        ),
        {"melds": table, "deals_with_each": deciding},
        partial(_draw, table),
        alt="Dot plots of how often each meld is shown, and how often melds decide the deals that have it.",
    )
