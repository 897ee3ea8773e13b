"""When to take, and which suit: the bid is forked, and each suit is set against passing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from sim.text import sentences

from ...answer import Answer
from ...data.gains import second_opinion
from ...display import plots
from ...display.phrases import effect_in, labelled, roughly, rows_with, who
from ...stats.grouped import summarise, summarise_each
from ...study import Study
from ..common.sheet import BookAdvice
from ..common.strong_play import AMONG_STRONG, strong_table
from ..registry import question
from ..subjects import from_the_rules
from .bids import HONOURS, bids
from .full_table import CELL, FullTable

RESULTS = ["gain", "better", "worse", "made_rate"]
HOLDING = ["honours", "trumps_held"]
HOLDING_WORDS = ("without the jack or nine", "with the nine", "with the jack", "with the jack and nine")
TURNS = ("first seat, first round", "a later seat, first round", "second round")
TRIAL_SHARE, SECOND_SHARE, MATCH_SHARE, FORK_SHARE = 0.2, 0.1, 0.03, 0.05
SHEET_SHARE, STRONG_SHARE = 0.5, 0.4


def _holding_words(row: pd.Series) -> str:
    return f"{row['trumps_held']} trumps {HOLDING_WORDS[HONOURS.index(row['honours'])]}"


def _good_hands(study: Study) -> Iterator[pd.DataFrame]:
    """Yield the takes of the turned suit with three or more trumps, the jack among them."""
    for takes in bids(study):
        good = takes[takes["is_turned"] & takes["jack"] & (takes["trumps_with_turned"] >= 3)]
        turn = (2 * (good["bidding_round"] - 1)).clip(lower=(good["seat"] != "first").astype(int))
        yield good.assign(turn=labelled(turn, TURNS), same_share=good["gain"] == 0)


def _waiting_words(study: Study, good: pd.DataFrame) -> str:
    taking = partial(effect_in, good, "points")
    if not len(rows_with(good[~good["thin"]], turn=TURNS[0])):
        return ""
    passing = (
        "Passing there does not give the suit up: your partner may take it, or you can in the second round."
    )
    return sentences(
        "A good hand here is three or more cards of the turned suit, with the jack.",
        "That counts the turned card if taking makes it yours.",
        f"{AMONG_STRONG}, taking at once with a good hand in the first seat {taking(turn=TURNS[0])}.",
        study.rules["second_round"] == "any" and from_the_rules(study, passing),
        f"The deal ends just the same in {roughly(good, 'same_share', turn=TURNS[0])} of cases.",
        f"From a later seat, taking with a good hand {taking(turn=TURNS[1])}.",
    )


def _draw(holdings: pd.DataFrame, seats: pd.DataFrame, players: str) -> plots.Figure:
    figure, axes = plots.panels(2.3, 2.3, 2.7)
    holdings = holdings.copy()
    grid = (holdings, "trumps_held", "honours")
    labels: dict[str, Any] = {
        "xlabel": "trumps among your five cards",
        "ylabel": "top trumps held",
    }
    title = f"Points gained by taking, among {players}"
    plots.heat_map(*grid, "gain", reach=120, title=title, ax=axes[0], **labels)
    # Many deals end alike either way, because another seat takes the same suit.
    holdings["share"] = holdings["better"] / (holdings["better"] + holdings["worse"])
    title = "How often taking is better, if it changes the result"
    plots.heat_map(*grid, "share", centre=0.5, reach=0.5, title=title, ax=axes[1], **labels)
    title, label = "Taking with three trumps, by seat", "points gained over passing"
    three = rows_with(seats, trumps_held=3)
    plots.dots(three, "seat", "gain", hue="bidding_round", title=title, xlabel=label, ax=axes[2])
    return figure


def _with_card(answer: Answer, study: Study, full: FullTable) -> Answer:
    sheet = BookAdvice.tried(study.part(SHEET_SHARE), ["bidding_card"], STRONG_SHARE)
    good = summarise(_good_hands(strong_table(study, FORK_SHARE)), "turn", ["gain", "same_share"])
    ways, suits = full.trial(study.fresh().part(TRIAL_SHARE))
    return replace(
        answer,
        sentence=sentences(
            sheet.words("bidding by the card"),
            _waiting_words(study, good),
            "In the second round, naming the suit that counts most on the card, and not the longest, "
            f"{effect_in(suits, 'points', naming='the card')}.",
        ),
        tables=sheet.tables
        | {"good_hands_among_strong_players": good}
        | answer.tables
        | {
            "gain_over_the_card": ways,
            "gain_over_the_longest_suit": suits,
            "match_score": full.by_match_score(study.fresh().part(MATCH_SHARE).in_matches()),
            "full_table": full.cells,
        },
        advice=sheet.advice,
    )


@question("trump-choice", "When does taking trumps pay off?", deals=450_000, rank=1)
def trump_choice(study: Study) -> Answer:
    holdings, rounds, seats, cells = summarise_each(
        bids(study),
        (["bidding_round", *HOLDING], RESULTS),
        ("bidding_round", RESULTS[:3]),
        (["bidding_round", "seat", "trumps_held"], RESULTS[:2]),
        (CELL, "gain"),
    )
    turned, named = (
        rows_with(holdings, bidding_round=number).drop(columns="bidding_round") for number in (1, 2)
    )
    others = (rows_with(takes, bidding_round=1) for takes in bids(study.second().part(SECOND_SHARE)))
    second, check = second_opinion(
        turned, summarise(others, HOLDING, "gain"), HOLDING, study.second_field, describe=_holding_words
    )
    first = rows_with(rounds, bidding_round=1)
    answer = Answer(
        f"With these fixed cards among {who(study.players)}, taking the turned suit in the first round "
        f"{effect_in(first, 'points')}. It does better than passing in {roughly(first, 'better')} of bids, "
        f"and worse in {roughly(first, 'worse')}. {check}",
        {
            "turned_suit": turned,
            "second_round": named,
            "rounds": rounds,
            "seats": seats,
            "second_field": second,
        },
        partial(_draw, turned, seats, study.players),
        alt="Heat maps of what taking the turned suit gains over passing, and how often, by the number of "
        "trumps and the jack and nine; a dot plot of what taking gains from each seat.",
    )
    # A card that was tried on part of the hands would mislead.
    return answer if any(study.spec.pins) else _with_card(answer, study, FullTable(cells))
