"""When to take, and which suit: the bid is forked, and each suit is set against passing."""

from dataclasses import replace
from functools import partial

import pandas as pd

from ...answer import Answer
from ...data.gains import second_opinion
from ...display import plots
from ...display.phrases import amount, clear_gains, clear_losses, join_words, rows_with
from ...stats.grouped import GroupedMeans, summarise
from ...study import Study
from ..registry import question
from .bidding_card import FULL_TABLE, MARGINS, BiddingCard
from .bids import HONOURS, bids

RESULTS = ["gain", "better", "worse", "made_rate"]
HOLDING = ["honours", "trumps_held"]
HOLDING_WORDS = ("without the jack or nine", "with the nine", "with the jack", "with both")
TRIAL_SHARE, SECOND_SHARE, MATCH_SHARE = 0.2, 0.1, 0.12


def _holding_words(row: pd.Series) -> str:
    return f"{row['trumps_held']} trumps {HOLDING_WORDS[HONOURS.index(row['honours'])]}"


def _taking_words(rounds: pd.DataFrame, holdings: pd.DataFrame) -> str:
    first = rows_with(rounds, bidding_round=1)
    words = (
        f"taking the turned suit beats passing in {amount(first, 'better')} of first-round "
        f"bids and does worse in {amount(first, 'worse')}, for {amount(first, 'gain', True)} points over the "
        "other team."
    )
    least = clear_gains(holdings).drop_duplicates("honours")
    cases = [
        f"{_holding_words(row)} ({amount(least, 'gain', True, honours=row['honours'])}, "
        f"better in {row['better']:.0%} and worse in {row['worse']:.0%})"
        for _, row in least.iterrows()
    ]
    return f"{words} It pays from {join_words(cases)}." if cases else f"{words} No holding clearly pays."


def _card_words(ways: pd.DataFrame, suits: pd.DataFrame, players: str) -> str:
    return (
        f"On fresh deals the full table gains {amount(ways, 'gain', True, bidding_by='the full table')} "
        f"points a bid over the bidding card, and the way that {players} bids "
        f"{amount(ways, 'gain', True, bidding_by='the player')}. In the second round, naming the suit that "
        f"counts most on the card gains {amount(suits, 'gain', True, naming='the card')} over the longest."
    )


def _score_words(scores: pd.DataFrame) -> str:
    if scores.empty:
        return "The matches are too long, or too few, to show what their score changes."
    short, enough = (rows_with(scores, count=margin) for margin in MARGINS)
    shifts = [
        f"{join_words(rows['standing'], 'or')} in the match, {words}"
        for rows, words in (
            (clear_gains(short, "won_gain"), "take with a little less"),
            (clear_losses(enough, "won_gain"), "ask for a little more"),
        )
        if len(rows)
    ]
    return f"When {'; when '.join(shifts)}." if shifts else "The match score was not shown to shift the card."


def _draw(holdings: pd.DataFrame, seats: pd.DataFrame, scores: pd.DataFrame | None) -> plots.Figure:
    figure, axes = plots.panels(2.2, 2.2, 2.7, *([] if scores is None else [2.3]))
    holdings = holdings.copy()
    grid = (holdings, "trumps_held", "honours")
    title = "Points gained by taking the turned suit, over passing"
    plots.heat_map(*grid, "gain", reach=120, title=title, ylabel="top trumps held", ax=axes[0])
    # Many deals end alike either way, because another seat takes the same suit.
    holdings["share"] = holdings["better"] / (holdings["better"] + holdings["worse"])
    title = "How often taking is better, if it changes the result"
    plots.heat_map(*grid, "share", centre=0.5, reach=0.5, title=title, ylabel="top trumps held", ax=axes[1])
    title, label = "Taking with three trumps, by seat", "points gained over passing"
    three = rows_with(seats, trumps_held=3)
    plots.dots(three, "seat", "gain", hue="bidding_round", title=title, xlabel=label, ax=axes[2])
    if scores is not None:
        title, label = "Close hands on the bidding card, by match score", "change in matches won by taking"
        plots.dots(scores, "standing", "won_gain", hue="count", title=title, xlabel=label, ax=axes[3])
    return figure


def _with_card(answer: Answer, study: Study, card: BiddingCard) -> Answer:
    ways, suits = card.trial(study.fresh().part(TRIAL_SHARE))
    scores = card.by_match_score(study.fresh().part(MATCH_SHARE).in_matches())
    turned = answer.tables["turned_suit"]
    tables = {"turned_suit": turned, "bidding_card": card.table, "gain_over_the_card": ways} | answer.tables
    return replace(
        answer,
        sentence=f"{answer.sentence} {_card_words(ways, suits, study.players)} {_score_words(scores)}",
        tables=tables
        | {"gain_over_the_longest_suit": suits, "match_score": scores, "full_table": card.cells},
        draw=partial(_draw, turned, answer.tables["seats"], scores),
        advice=card.words,
    )


@question("trump-choice", "When does taking trumps pay off?", deals=600_000, rank=1)
def trump_choice(study: Study) -> Answer:
    by_holding = GroupedMeans(["bidding_round", *HOLDING], RESULTS)
    by_round = GroupedMeans("bidding_round", RESULTS[:3])
    by_seat = GroupedMeans(["bidding_round", "seat", "trumps_held"], RESULTS[:2])
    by_all = GroupedMeans(FULL_TABLE, "gain")
    for takes in bids(study):
        for means in (by_holding, by_round, by_seat, by_all):
            means.add(takes)
    rounds, seats = by_round.table(), by_seat.table()
    turned, named = (
        rows_with(by_holding.table(), bidding_round=number).drop(columns="bidding_round") for number in (1, 2)
    )
    others = (rows_with(takes, bidding_round=1) for takes in bids(study.second().part(SECOND_SHARE)))
    second, check = second_opinion(
        turned, summarise(others, HOLDING, "gain"), HOLDING, study.second_field, describe=_holding_words
    )
    is_fixed = any(study.spec.pins)
    answer = Answer(
        f"{'With these fixed cards' if is_fixed else 'Over all hands'}, {_taking_words(rounds, turned)} "
        f"{check}",
        {
            "turned_suit": turned,
            "second_round": named,
            "rounds": rounds,
            "seats": seats,
            "second_field": second,
        },
        partial(_draw, turned, seats, None),
        alt="Heat maps of what taking the turned suit gains over passing, and how often, by the number of "
        "trumps and the jack and nine; dot plots of what taking gains in different places.",
    )
    # A card that was fitted to part of the hands would mislead.
    return answer if is_fixed else _with_card(answer, study, BiddingCard.fitted_to(by_all.table()))
