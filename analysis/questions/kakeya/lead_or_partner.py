"""Who should lead the first trick."""

import pandas as pd

from sim.text import sentences

from ...answer import Answer
from ...data.gains import gains
from ...display import plots
from ...display.phrases import amount, clear_gains, clear_losses, join_words
from ...stats.grouped import GroupedMeans
from ...study import Study
from ..registry import question

SMALLEST = 0.02  # stones a deal
MAX_TRUMPS, MAX_FACES = 7, 8  # longer holdings are counted with these


def _count(trumps: int) -> str:
    return f"{trumps}+" if trumps == MAX_TRUMPS else str(trumps)


def _cases(table: pd.DataFrame) -> str:
    return join_words(map(_count, table["trumps_held"]), "or") + " trumps" if len(table) else ""


def _advice(trumps: pd.DataFrame) -> str:
    matters = trumps[trumps["gain"].abs() >= SMALLEST]
    lead, partner = _cases(clear_gains(matters)), _cases(clear_losses(matters))
    rules = sentences(
        lead and f"Lead yourself with {lead}.", partner and f"Let your partner lead with {partner}."
    )
    return rules and f"{rules} Otherwise it hardly matters."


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
    known = trumps[~trumps["thin"]].sort_values("gain")
    ends = [
        f"{amount(known, 'gain', True, trumps_held=held)} with {held} trumps" for held in known["trumps_held"]
    ]
    return Answer(
        f"Leading yourself gains {amount(overall, 'gain', True)} stones a deal over letting your partner: it "
        f"does better in {amount(overall, 'better')} of deals and worse in {amount(overall, 'worse')}."
        + "".join(f" The gain runs from {least} to {ends[-1]}." for least in ends[:-1][:1]),
        {"trumps": trumps, "faces": faces, "overall": overall},
        lambda: _draw(trumps, faces),
        alt="Line plots of the stones that leading yourself gains, by the trumps and the face cards held.",
        advice=_advice(trumps),
    )
