"""Whether the blind choice of trumps matters, and what it would be worth to look first."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from sim.text import sentences

from ...answer import Answer
from ...data.gains import second_opinion
from ...data.policies import stacked
from ...display import plots
from ...display.phrases import effect_in, join_words, roughly
from ...stats.grouped import summarise, with_verdicts
from ...study import Study
from ..common.strong_play import AMONG_STRONG, strong_table
from ..registry import question
from ..subjects import from_the_rules

SUITS = "CDHS"  # the order of the options
PAIRS = (("clubs", "spades"), ("hearts", "diamonds"), ("red", "black"))
BLIND = tuple(map(" over ".join, PAIRS))
LOOKING = "the longest suit over a blind one"
SMALLEST = 0.02  # the smallest gain that matters, in stones a deal
SECOND_SHARE, STRONG_SHARE = 0.25, 0.02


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
    """Return the finding on the blind choice, and the advice that follows from it."""
    blind = table[table["choice"].isin(BLIND)]
    clear = blind[blind["verdict"].isin(["helps", "hurts"])]
    if len(clear):
        told = [
            f"Naming {name} {effect_in(clear, 'stones a deal', choice=name)}." for name in clear["choice"]
        ]
        better = [PAIRS[BLIND.index(row.choice)][int(row.gain < 0)] for row in clear.itertuples()]
        return sentences("The blind choice matters.", *told), f"Name {join_words(better)} trumps."
    if (blind["verdict"] == "negligible").all():
        finding = f"No suit is better than another by as much as {SMALLEST} stones a deal."
        return finding, "Name any suit as trumps: it hardly matters."
    return "No suit is clearly better than another.", ""


@question("trump-choice", "Does the blind choice of trumps matter?", deals=600_000, rank=4)
def trump_choice(study: Study) -> Answer:
    def judged(players: Study) -> pd.DataFrame:
        return with_verdicts(summarise(_choices(players), "choice", "gain"), "gain", SMALLEST)

    table, among = judged(study), strong_table(study, STRONG_SHARE)
    strong = table if among is study else judged(among)
    others = summarise(_choices(study.second().part(SECOND_SHARE)), "choice", "gain")
    # The pairs of suits that the rules treat alike differ only by chance, so they need no second opinion.
    matters = table[~table["choice"].isin(BLIND[:2])]
    second, _ = second_opinion(matters, others, "choice", study.second_field)
    (finding, advice), (_, strong_advice) = _blind_words(table), _blind_words(strong)
    return Answer(
        sentences(
            finding,
            from_the_rules(study, "Trumps are named before anyone looks at a card."),
            f"Looking first, and naming your longest suit, would be worth "
            f"{roughly(table, 'gain', choice=LOOKING)} stones a deal.",
            f"{AMONG_STRONG}, naming red over black {effect_in(strong, 'stones a deal', choice=BLIND[2])}.",
        ),
        {"choices": table, "among_strong_players": strong, "second_field": second},
        partial(plots.dots, table, "choice", "gain", title="Naming trumps", xlabel="stones gained a deal"),
        alt="Dot plot of the stones that each blind choice of trumps gains over another, and that looking "
        "would.",
        advice=strong_advice or advice,
    )
