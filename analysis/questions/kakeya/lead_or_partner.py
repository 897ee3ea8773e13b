"""Who should lead the first trick."""

from functools import partial

import pandas as pd

from sim.text import sentences

from ...answer import Answer
from ...data.gains import gains
from ...display import plots
from ...display.phrases import amount, join_words, rows_with
from ...stats.grouped import GroupedMeans, with_verdicts
from ...study import Study
from ..registry import question

SMALLEST = 0.02  # stones a deal
MAX_TRUMPS, MAX_FACES = 7, 8  # longer holdings are counted with these


def _count(trumps: int) -> str:
    return f"{trumps}+" if trumps == MAX_TRUMPS else str(trumps)


def _cases(table: pd.DataFrame) -> str:
    return join_words(map(_count, table["trumps_held"]), "or") + " trumps" if len(table) else ""


def _advice(trumps: pd.DataFrame) -> str:
    lead, partner, either, unclear = (
        _cases(rows_with(trumps, verdict=word)) for word in ("helps", "hurts", "negligible", "unclear")
    )
    rules = sentences(
        lead and f"Lead yourself with {lead}.",
        partner and f"Let your partner lead with {partner}.",
        either and f"It hardly matters with {either}.",
    )
    return rules and sentences(rules, unclear and f"With {unclear} it is unclear.")


def _draw(trumps: pd.DataFrame, faces: pd.DataFrame) -> plots.Figure:
    figure, axes = plots.panels(2.4, 2.2)
    title = "Leading yourself, against letting your partner"
    plots.lines(trumps, "trumps_held", "gain", title=title, ylabel="stones gained", ax=axes[0])
    plots.lines(faces, "faces_held", "gain", xlabel="face cards held", ylabel="stones gained", ax=axes[1])
    return figure


@question("lead-or-partner", "Who should lead the first trick?", deals=800_000)
def lead_or_partner(study: Study) -> Answer:
    groups = [GroupedMeans(by, ["gain", "better", "worse"]) for by in ((), "trumps_held", "faces_held")]
    for forks in study.forks("lead-or-partner"):
        leads = gains(forks, "partner")
        leads = leads.assign(
            trumps_held=leads["trumps_held"].clip(upper=MAX_TRUMPS),
            faces_held=leads["faces_held"].clip(upper=MAX_FACES),
        )
        for means in groups:
            means.add(leads)
    overall, trumps, faces = (means.table() for means in groups)
    trumps = with_verdicts(trumps, "gain", SMALLEST)
    known = trumps[~trumps["thin"]].sort_values("gain")
    ends = [
        f"{amount(known, 'gain', True, trumps_held=held)} with {held} trumps" for held in known["trumps_held"]
    ]
    return Answer(
        f"Leading yourself gains {amount(overall, 'gain', True)} stones a deal over letting your partner: it "
        f"does better in {amount(overall, 'better')} of deals and worse in {amount(overall, 'worse')}."
        + "".join(f" The gain runs from {least} to {ends[-1]}." for least in ends[:-1][:1]),
        {"trumps": trumps, "faces": faces, "overall": overall},
        partial(_draw, trumps, faces),
        alt="Line plots of the stones that leading yourself gains, by the trumps and the face cards held.",
        advice=_advice(trumps),
    )
