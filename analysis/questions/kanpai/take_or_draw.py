"""When the top discard is worth more than a card from the stock."""

from functools import partial

import numpy as np
import pandas as pd

from sim.text import sentences

from ...answer import Answer
from ...data.gains import gains
from ...display import plots
from ...display.phrases import amount, clear_gains, clear_losses, join_words, labelled, rows_with
from ...stats.grouped import GroupedMeans
from ...study import Study
from ..registry import question

FITS = ("makes a pair", "improves a pair", "adds nothing to a pair", "is of a new month")
CARDS = ("kasu", "ribbon", "tane", "hikari")
FACE_VALUES = (0, 5, 10, 20)


def _fit(takes: pd.DataFrame) -> pd.Categorical:
    held = takes["top_month_held"]
    return labelled(np.select([held % 2 == 1, takes["top_gain"] > 0, held > 0], [0, 1, 2], 3), FITS)


def _cases(cards: pd.DataFrame, some: pd.DataFrame) -> str:
    """Some rows of the table, in words."""
    cases = []
    for fit in FITS:
        if len(rows := rows_with(some, discard=fit)):
            is_all = len(rows) == len(rows_with(cards, discard=fit))
            kinds = "any card" if is_all else f"a {join_words(rows['card'], 'or')}"
            cases.append(f"{kinds} that {fit}")
    return ", or ".join(cases)


def _advice(cards: pd.DataFrame) -> str:
    good, bad = clear_gains(cards), clear_losses(cards)
    take, leave = _cases(cards, good), _cases(cards, bad)
    if take and len(good) + len(bad) == len(cards):
        return f"Take {take}. Otherwise draw."
    rules = sentences(take and f"Take {take}.", leave and f"Draw rather than take {leave}.")
    return rules and sentences(rules, len(good) + len(bad) < len(cards) and "The other cases are unclear.")


@question("take-or-draw", "When is the discard worth more than the stock?", deals=300_000)
def take_or_draw(study: Study) -> Answer:
    by_fit = GroupedMeans("discard", ["gain", "better", "worse"])
    by_card = GroupedMeans(["discard", "card"], "gain")
    for forks in study.forks("take-or-draw"):
        takes = gains(forks, "draw")
        card = labelled(np.searchsorted(FACE_VALUES, takes["top_value"]), CARDS)
        takes = takes.assign(discard=_fit(takes), card=card)
        by_fit.add(takes)
        by_card.add(takes)
    fits, cards = by_fit.table(), by_card.table()
    cases = [f"{amount(fits, 'gain', True, discard=fit)} if it {fit}" for fit in fits["discard"]]
    title = "Points gained by taking the discard, over drawing"
    return Answer(
        f"In points over the other seat, taking the discard instead of drawing gains {join_words(cases)}.",
        {"cards": cards, "overall": fits},
        partial(plots.heat_map, cards, "card", "discard", "gain", cell="{:+.1f}", title=title, ylabel=""),
        alt="Heat map of what taking the discard gains over drawing, by its kind and how it fits the hand.",
        advice=_advice(cards),
    )
