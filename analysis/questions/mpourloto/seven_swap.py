"""Whether to swap the seven for the turned card."""

from functools import partial

import pandas as pd

from ...answer import Answer
from ...data.gains import gains
from ...display import plots
from ...display.phrases import amount, clear_gains, clear_losses, join_words, labelled, rows_with
from ...stats.grouped import GroupedMeans
from ...study import Study
from ..registry import question

KINDS = ("a plain card", "a trump")
DEALERS = ("an opponent", "the partner")


def _advice(ranks: pd.DataFrame) -> str:
    parts = []
    for kind in KINDS[::-1]:
        rows = rows_with(ranks, turned=kind)
        if len(rows) > 1 and len(clear_gains(rows)) == len(rows):
            parts.append(f"If {kind} is turned, always swap.")
        elif len(clear_gains(rows)) + len(clear_losses(rows)):
            swap, keep = (
                join_words(part["turned_rank"], "or") for part in (clear_gains(rows), clear_losses(rows))
            )
            choices = filter(
                None, [swap and f"swap for the {swap}", keep and f"keep the seven if it is the {keep}"]
            )
            parts.append(f"If {kind} is turned, {join_words(choices, 'but')}.")
    return " ".join(parts)


def _draw(ranks: pd.DataFrame) -> plots.Figure:
    title, label = "Swapping the seven, by the turned card", "points gained over keeping it"
    return plots.dots(ranks, "turned_rank", "gain", hue="turned", title=title, xlabel=label)


@question("seven-swap", "When does swapping the seven pay?", deals=1_000_000)
def seven_swap(study: Study) -> Answer:
    by_kind = GroupedMeans("turned", ["gain", "better", "worse"])
    by_rank = GroupedMeans(["turned", "turned_rank"], ["gain", "better"])
    by_dealer = GroupedMeans(["turned", "dealer"], "gain")
    for forks in study.forks("seven"):
        swaps = gains(forks, "keep")
        swaps = swaps.assign(
            turned=labelled(swaps["turned_suit"] == swaps["trumps"], KINDS),
            dealer=labelled(swaps["position"] == 2, DEALERS),
        )
        for means in (by_kind, by_rank, by_dealer):
            means.add(swaps)
    kinds, ranks, dealers = by_kind.table(), by_rank.table(), by_dealer.table()
    findings = [
        f"Swapping the seven for {kind} gains {amount(kinds, 'gain', True, turned=kind)} points over the "
        f"other team: {amount(dealers, 'gain', True, turned=kind, dealer=DEALERS[0])} if an opponent "
        f"deals, and {amount(dealers, 'gain', True, turned=kind, dealer=DEALERS[1])} if the partner does."
        for kind in kinds["turned"][::-1]
    ]
    return Answer(
        " ".join(findings) or "No seat could swap in these deals.",
        {"ranks": ranks, "overall": kinds, "dealers": dealers},
        partial(_draw, ranks),
        alt="Dot plot of the points that swapping the seven gains for each turned rank, trump or plain.",
        advice=_advice(ranks),
    )
