"""Who should lead the first trick."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from sim.text import sentences

from ...answer import Answer
from ...data.gains import gains
from ...display import plots
from ...display.phrases import (
    capital,
    clear_gains,
    clear_losses,
    effect_in,
    join_words,
    labelled,
    rows_with,
    spans,
    who,
)
from ...experiments.tips.worth import STRONG
from ...stats.grouped import summarise_each, with_verdicts
from ...study import Study
from ..common.strong_play import Checked, check
from ..registry import question

SMALLEST = 0.02  # the smallest gain that matters, in stones a deal
MAX_TRUMPS, MAX_FACES = 7, 8  # larger counts are grouped with these
LENGTHS, HOLDINGS = (3, 5), ("up to 2", "3 or 4", "5 or more")
STRONG_SHARE = 0.05


def _leads(study: Study) -> Iterator[pd.DataFrame]:
    for forks in study.forks("lead-or-partner"):
        leads = gains(forks, "partner")
        yield leads.assign(
            trumps=labelled(np.searchsorted(LENGTHS, leads["trumps_held"], "right"), HOLDINGS),
            trumps_held=leads["trumps_held"].clip(upper=MAX_TRUMPS),
            faces_held=leads["faces_held"].clip(upper=MAX_FACES),
        )


def _words(holdings: pd.DataFrame, players: str) -> str:
    clear = pd.concat([clear_gains(holdings), clear_losses(holdings)])
    cases = [
        f"leading yourself with {held} trumps {effect_in(clear, 'stones a deal', trumps=held)}."
        for held in clear["trumps"]
    ]
    first, *rest = cases or ["it makes no clear difference who leads, with few trumps or with many."]
    return sentences(f"Among {who(players)}, {first}", *map(capital, rest))


def _advice(checked: Checked) -> str:
    lead, partner = (join_words(rows["trumps"], "or") for rows in (checked.yes, checked.no))
    return sentences(
        lead and f"Lead the first trick yourself with {lead} trumps.",
        partner and f"Let your partner lead with {partner} trumps.",
    )


def _draw(strong: pd.DataFrame, trumps: pd.DataFrame, faces: pd.DataFrame, players: str) -> plots.Figure:
    figure, axes = plots.panels(1.8, 2.4, 2.2)
    title, label = "Leading yourself, among strong players", "stones gained over letting your partner"
    strong = strong.assign(trumps=strong["trumps"].astype(str) + " trumps")
    plots.dots(strong, "trumps", "gain", title=title, xlabel=label, ax=axes[0])
    plots.lines(trumps, "trumps_held", "gain", title=f"Among {players}", ylabel="stones gained", ax=axes[1])
    plots.lines(faces, "faces_held", "gain", xlabel="face cards held", ylabel="stones gained", ax=axes[2])
    return figure


@question("lead-or-partner", "Who should lead the first trick?", deals=600_000)
def lead_or_partner(study: Study) -> Answer:
    ways = ((by, ["gain", "better", "worse"]) for by in ((), "trumps", "trumps_held", "faces_held"))
    overall, holdings, trumps, faces = summarise_each(_leads(study), *ways)
    trumps = with_verdicts(trumps, "gain", SMALLEST)
    checked = check(study, STRONG_SHARE, _leads, holdings, ["trumps"], lambda row: f"{row.trumps} trumps")
    either = spans(rows_with(trumps, verdict="negligible")["trumps_held"], MAX_TRUMPS)
    return Answer(
        sentences(
            _words(checked.table, STRONG),
            study.players != STRONG and _words(holdings, study.players),
            either and f"Among {who(study.players)} it hardly matters with {either} trumps.",
        ),
        checked.tables | {"trumps": trumps, "faces": faces, "overall": overall},
        partial(_draw, checked.table, trumps, faces, study.players),
        alt="Plots of the stones that leading yourself gains, by the trumps and the face cards held.",
        advice=_advice(checked),
    )
