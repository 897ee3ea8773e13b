"""A game's sheet: what each of the book's tips is worth, and how far they all take a player."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from math import hypot

import pandas as pd

from sim.core import Game, Tip, built_in
from sim.runner import USUAL_PLAYER
from sim.text import sentences

from ...answer import Answer
from ...display import plots
from ...display.phrases import effect, join_words, roughly, rows_with
from ...experiments.compare import compare_on
from ...experiments.tips.worth import BOOK, STRONG, verdicts, worth_of
from ...stats.grouped import estimate_of
from ...stats.intervals import Estimate, size_columns, with_interval
from ...study import Study
from ..registry import Question, question
from .strong_play import AMONG_STRONG, strong_table

SHEET = "sheet"


def book_tips(game: Game) -> tuple[Tip, ...]:
    return built_in(game, BOOK).strategy.tips


def chart_tables(tips: Collection[Tip]) -> dict[str, pd.DataFrame]:
    """The tips' charts, by names such as "bidding_card"."""
    charts = (tip.chart for tip in tips if tip.chart)
    return {
        "_".join(re.findall(r"\w+", chart.title.lower().removeprefix("the "))): pd.DataFrame(
            list(chart.rows), columns=[heading.lower() for heading in chart.headings]
        )
        for chart in charts
    }


def wins_words(row: pd.Series, game: Game) -> str:
    """What a row of `worth_of` does: "wins 2.1 ± 0.3 more matches in 100"."""
    gain = estimate_of(row, "won_gain").mapped(100)
    if row["thin"]:
        return "was played too seldom to judge"
    if gain.low <= 0 < row["gain_low"]:
        return effect(estimate_of(row, "gain"), f"{game.unit} a deal", ("raises your lead by", ""))
    return effect(gain, "more matches in 100", ("wins", "loses"))


@dataclass(frozen=True)
class FromSheet:
    """Some of the book's tips as the advice of a question, once they have been played on fresh cards."""

    game: Game
    tips: tuple[Tip, ...]
    trial: pd.DataFrame  # among strong players, and then among players of the book

    @classmethod
    def tried(cls, study: Study, switches: Collection[str], share: float) -> "FromSheet":
        tips = tuple(tip for tip in book_tips(study.game) if tip.switch in switches)
        strong, weaker = worth_of(strong_table(study, share), [tips], True), worth_of(study.fresh(), [tips])
        trial = pd.concat([strong.assign(among=STRONG), weaker.assign(among=BOOK)], ignore_index=True)
        return cls(study.game, tips, trial[["among", *strong]].assign(verdict=verdicts(trial)))

    @property
    def advice(self) -> str:
        """None if it failed among the strong players, as it may under other rules."""
        return "" if self.trial["verdict"][0] == "fails" else " ".join(tip.sentence for tip in self.tips)

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return chart_tables(self.tips) | {"advice_on_fresh_cards": self.trial}

    def words(self, doing: str) -> str:
        strong, weaker = (wins_words(row, self.game) for _, row in self.trial.iterrows())
        return (
            f"{AMONG_STRONG}, {doing} {strong}. Among players who follow the whole book, it {weaker}. "
            "Both are on fresh cards, against the rules of thumb of an ordinary player (heuristic)."
        )


def _lead(study: Study, player: str) -> dict[str, object]:
    result = compare_on(study.spec, player, USUAL_PLAYER, study.count, study.workers, first=study.first)
    study.note(f"against {USUAL_PLAYER}", result.tally.deals, player)
    deals = result.tally.deals / study.count / len(result.duel.seatings)
    figures = with_interval("win_rate", result.win_share) | with_interval(
        "lead", result.estimate.mapped(1 / deals)
    )
    return {"player": player} | size_columns(study.count) | figures


def _captured(leads: pd.DataFrame) -> pd.DataFrame:
    """The book's lead as a share of the strong player's, where that is clear."""
    rows = []
    for name, value, even in (("matches won", "win_rate", 0.5), ("score", "lead", 0)):
        ours, theirs = (estimate_of(row, value).mapped(1, -even) for _, row in leads.iterrows())
        if theirs.low > 0 and not leads["thin"].any():
            share = ours.mean / theirs.mean
            found = Estimate(share, hypot(ours.error, share * theirs.error) / theirs.mean, theirs.n)
            rows.append(
                {"measured_in": name} | size_columns(found.n) | with_interval("captured_share", found)
            )
    return pd.DataFrame(rows, columns=None if rows else ["measured_in"])


def lead_words(leads: pd.DataFrame, captured: pd.DataFrame) -> str:
    in_wins = rows_with(captured, measured_in="matches won")
    return sentences(
        f"A player who follows these tips wins {roughly(leads, 'win_rate', player=BOOK)} of matches against "
        f"a good rule-based player ({USUAL_PLAYER}).",
        f"A strong player ({STRONG}) wins {roughly(leads, 'win_rate', player=STRONG)}.",
        len(in_wins)
        and f"So the sheet captures {roughly(in_wins, 'captured_share')} of the strong player's lead.",
    )


def _strong_words(strong: pd.DataFrame, tips: int) -> str:
    checked = "every tip was" if len(strong) == tips else "the top tip was"
    named = {word: join_words(f"“{tip}”" for tip in rows["tip"]) for word, rows in strong.groupby("verdict")}
    if list(named) == ["holds"]:
        return f"{AMONG_STRONG}, {checked} tried again on fresh cards, and held."
    return sentences(
        f"{AMONG_STRONG}, {checked} tried again on fresh cards.",
        "holds" in named and f"These held: {named['holds']}.",
        "fails" in named and f"These failed: {named['fails']}.",
        "unclear" in named and f"More matches are needed to judge {named['unclear']}.",
    )


def _draw(worth: pd.DataFrame, strong: pd.DataFrame) -> plots.Figure:
    rows = pd.concat(
        [worth.assign(among="among players of the book"), strong.assign(among="among strong players")]
    )
    label = "more matches won, with the tip than without"
    return plots.dots(rows, "tip", "won_gain", hue="among", title="What each tip is worth", xlabel=label)


def _measured(study: Study, tips: list[Tip], strong: bool = False) -> pd.DataFrame:
    worth = worth_of(study, [[tip] for tip in tips], strong)
    return worth.assign(tip=[tip.about for tip in tips], verdict=verdicts(worth))[["tip", *worth, "verdict"]]


def sheet(study: Study, strong_share: float) -> Answer:
    tips, among = list(book_tips(study.game)), strong_table(study, strong_share)
    worth = _measured(study, tips).sort_values("won_gain", ascending=False, kind="stable")
    ranked, worth = [tips[place] for place in worth.index], worth.reset_index(drop=True)
    strong = _measured(among.fresh(), ranked if among is study else ranked[:1], True)
    leads = pd.DataFrame([_lead(study.fresh(), BOOK), _lead(among.fresh().fresh(), STRONG)])
    captured = _captured(leads)
    tables = {"tips": worth, "among_strong_players": strong, "against_tuned": leads, "captured": captured}
    kept = (tip for tip, verdict in zip(ranked, worth["verdict"], strict=True) if verdict != "fails")
    return Answer(
        sentences(
            lead_words(leads, captured),
            f"The top tip, “{ranked[0].about}”, {wins_words(worth.iloc[0], study.game)}.",
            "A tip is measured by dropping it, at a table where the others follow the whole book.",
            _strong_words(strong, len(tips)),
        ),
        tables | chart_tables(ranked),
        partial(_draw, worth, strong),
        alt="Dot plot of how many more matches each tip wins, among players of the book and strong players.",
        advice=" ".join(tip.sentence for tip in kept),
    )


def sheet_question(matches: int, strong_share: float) -> Question:
    """Games differ in speed and in how much luck hides a tip, so each gives its own sizes."""
    title = "Which tips make me a better player?"
    return question(SHEET, title, matches=matches, rank=0)(partial(sheet, strong_share=strong_share))
