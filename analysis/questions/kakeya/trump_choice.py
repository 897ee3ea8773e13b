"""Whether the blind choice of trumps matters, and what it would be worth to look first."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from ...answer import Answer
from ...data.gains import second_opinion
from ...data.policies import stacked
from ...display import plots
from ...display.phrases import amount, join_words, rows_with
from ...stats.grouped import summarise, with_verdicts
from ...study import Study
from ..registry import question

SUITS = "CDHS"  # the order of the options
BLIND = ("clubs over spades", "hearts over diamonds", "red over black")
LOOKING = "the longest suit over a blind one"
SMALLEST = 0.02  # stones a deal
SECOND_SHARE = 0.5


def _choices(study: Study) -> Iterator[pd.DataFrame]:
    deck = study.game.deck
    suits = np.array([deck.read(name for name in deck.all_names if name[-1] == suit) for suit in SUITS])
    for forks in study.forks("trump", peek=True):
        firsts, values = forks.iloc[:: len(SUITS)], forks["value"].to_numpy().reshape(-1, len(SUITS))
        clubs, diamonds, hearts, spades = values.T
        longest = np.bitwise_count(firsts["dealt"].to_numpy()[:, None] & suits).argmax(axis=1)
        blind = clubs - spades, hearts - diamonds, (hearts + diamonds - clubs - spades) / 2
        looking = values[np.arange(len(values)), longest] - values.mean(axis=1)
        yield stacked(firsts["number"], "choice", dict(zip(BLIND, blind, strict=True)) | {LOOKING: looking})


def _blind_words(table: pd.DataFrame) -> tuple[str, str]:
    """The finding, and the advice."""
    blind = table[table["choice"].isin(BLIND)]
    figures = join_words(f"{name} {amount(table, 'gain', True, choice=name)}" for name in BLIND)
    clear = blind[blind["verdict"].isin(["helps", "hurts"])]
    if len(clear):
        better = [
            name.split(" over ")[int(gain < 0)]
            for name, gain in zip(clear["choice"], clear["gain"], strict=True)
        ]
        return (
            f"The blind choice matters, in stones a deal: {figures}.",
            f"Name {join_words(better)} trumps.",
        )
    if (blind["verdict"] == "negligible").all():
        finding = f"The blind choice makes no difference worth {SMALLEST} stones a deal: {figures}."
        return finding, "Name any suit as trumps: it hardly matters."
    return f"No blind choice is clearly better, in stones a deal: {figures}.", ""


@question("trump-choice", "Does the blind choice of trumps matter?", deals=600_000, rank=4)
def trump_choice(study: Study) -> Answer:
    table = with_verdicts(summarise(_choices(study), "choice", "gain"), "gain", SMALLEST)
    others = summarise(_choices(study.second().part(SECOND_SHARE)), "choice", "gain")
    # The pairs of suits that the rules treat alike differ only by chance, so they need no second opinion.
    matters = table[~table["choice"].isin(BLIND[:2])]
    second, check = second_opinion(
        matters, others, "choice", study.second_field, describe=lambda row: row["choice"]
    )
    finding, advice = _blind_words(table)
    looking = amount(rows_with(table, choice=LOOKING), "gain", True)
    return Answer(
        f"{finding} Looking at the hand first, and naming its longest suit, would be worth {looking}. "
        f"{check}",
        {"choices": table, "second_field": second},
        partial(plots.dots, table, "choice", "gain", title="Naming trumps", xlabel="stones gained a deal"),
        alt="Dot plot of the stones that each blind choice of trumps gains over another, and that looking "
        "would.",
        advice=advice,
    )
