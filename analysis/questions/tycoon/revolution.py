"""How often revolutions come, and whom they help."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from sim.text import sentences

from ...answer import Answer
from ...data.gains import gains
from ...data.masks import held
from ...display import plots
from ...display.phrases import effect_in, join_words, labelled, roughly
from ...stats.grouped import GroupedMeans, summarise
from ...study import Study
from ..common.strong_play import AMONG_STRONG, check, strong_table
from ..registry import question
from . import LATER_DEALS, REVOLUTIONS
from .seats import cards_of_moves, revolution_rows, seat_rows

FORK_SHARE, STRONG_SHARE = 0.5, 0.5
FREQUENCY_SHARE = 0.2  # the share of the matches in which strong players' revolutions are counted
HANDS = ("mostly high cards", "a mixed hand", "mostly low cards")
LOW, HIGH = (
    [rank + suit for rank in ranks.split() for suit in "CDHS"] for ranks in ("3 4 5 6 7", "J Q K A 2")
)


def _frequency(study: Study) -> tuple[pd.DataFrame, pd.DataFrame]:
    often, makers = GroupedMeans([], "share"), GroupedMeans("last_place", "share")
    for seats in seat_rows(study):
        often.add(revolution_rows(seats))
        makers.add(seats.assign(share=seats["revolutionary"] == seats["seat"]))
    return often.table(), makers.table()


def _choices(study: Study) -> Iterator[pd.DataFrame]:
    """Yield what leading a four gains over leading the lowest other rank, while no revolution is on."""
    for forks in study.forks("four", first_only=True, where="not flipped"):
        cards, rest = cards_of_moves(study, forks), forks["rest"].to_numpy()
        lowest_rank = 15 << (np.bitwise_count((rest & -rest) - 1).astype(np.int64) & 60)
        is_four, is_lowest = cards == forks["hand"] ^ rest, cards == rest & lowest_rank
        fours = gains(forks, over=is_lowest, option=is_four)
        low = held(study.game.name, fours["rest"], LOW) - held(study.game.name, fours["rest"], HIGH)
        yield fours.assign(rest=labelled(1 + (low >= 2).astype(np.int8) - (low <= -2), HANDS))


def _draw(by_place: dict[str, pd.DataFrame], hands: pd.DataFrame) -> plots.Figure:
    figure, axes = plots.panels(*[1.8] * len(by_place), 1.7)
    label = "points gained over leading the lowest rank"
    if by_place:
        title = "Who makes a deal's first revolution"
        plots.dots(by_place["makers"], "last_place", "share", title=title, xlabel="deals", ax=axes[0])
        title = "Leading a four, by the last place"
        plots.dots(by_place["places"], "last_place", "gain", title=title, xlabel=label, ax=axes[1])
    plots.dots(hands, "rest", "gain", title="Among strong players, by the rest", xlabel=label, ax=axes[-1])
    return figure


@question(
    "revolution", "How often do revolutions come, and whom do they help?", matches=60_000, about=[REVOLUTIONS]
)
def revolution(study: Study) -> Answer:
    often, makers = _frequency(study)
    strong = strong_table(study, FREQUENCY_SHARE)
    strong_often = often if strong is study else _frequency(strong)[0]
    choices = [fours[["number", "last_place", "rest", "gain"]] for fours in _choices(study.part(FORK_SHARE))]
    places, hands = (summarise(choices, by, "gain") for by in ("last_place", "rest"))
    checked = check(
        study.part(FORK_SHARE), STRONG_SHARE, _choices, hands, ["rest"], lambda row: str(row.rest)
    )
    first, *rest = (f"{left} left {effect_in(checked.table, 'points', rest=left)}." for left in HANDS[::-1])
    lead, hold = (join_words(rows["rest"], "or") for rows in (checked.yes, checked.no))
    by_place = {"places": places, "makers": makers} if LATER_DEALS.is_in(study) else {}
    frequencies = {"frequency": often, "frequency_among_strong_players": strong_often}
    return Answer(
        sentences(
            f"A revolution, where four of a kind turns the ranks over, comes in {roughly(often, 'share')} of "
            "deals.",
            strong is not study and f"{AMONG_STRONG}, it comes in {roughly(strong_often, 'share')}.",
            len(checked.table)
            and sentences(
                f"{AMONG_STRONG}, leading a four with {first}",
                *(f"Leading it with {case}" for case in rest),
                "Each is against leading your lowest other rank. Low is 3 to 7, and high is jack to 2.",
                checked.words,
            ),
        ),
        checked.tables | {"hands": hands} | by_place | frequencies,
        partial(_draw, by_place, checked.table),
        alt="Dot plots of who makes revolutions, and of what leading a four gains by last place and by hand."
        if by_place
        else "Dot plot of what leading a four gains, by the rest of the hand.",
        advice=sentences(
            lead and f"Lead a four when it leaves {lead}.", hold and f"Wait when it leaves {hold}."
        ),
    )
