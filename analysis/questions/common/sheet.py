"""A game's sheet: the book's rules, what each is worth, and how far they take a player."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import hypot

import pandas as pd

from sim.core import Game, Player, Tip, built_in
from sim.games import outdated_tips, the_book
from sim.runner import USUAL_PLAYER
from sim.text import counted, sentences

from ...answer import Answer
from ...display import plots
from ...display.phrases import effect, join_words, roughly, rounded, rows_with
from ...display.sheets import Sheet
from ...experiments.compare import compare_on
from ...experiments.tips.player import following
from ...experiments.tips.worth import (
    BOOK,
    FAILS,
    HOLDS,
    OUTDATED,
    STRONG,
    UNCLEAR,
    UNUSED,
    verdicts,
    worth_of,
)
from ...stats.grouped import estimate_of
from ...stats.intervals import Estimate, size_columns, with_interval
from ...study import Study
from ..registry import Question, question
from .strong_play import AMONG_STRONG, strong_table

SHEET, BEGINNER = "sheet", "greedy"
LOSES = "Under these rules it lost matches."


def wins_words(row: pd.Series, game: Game) -> str:
    """Return a row of `worth_of` in words, as in "wins 2.1 ± 0.3 more matches in 100"."""
    gain = estimate_of(row, "won_gain").mapped(100)
    if row["thin"]:
        return "was played too seldom to judge"
    if gain.low <= 0 < row["gain_low"]:
        return effect(estimate_of(row, "gain"), f"{game.unit} a deal", ("raises your lead by", ""))
    return effect(gain, "more matches in 100", ("wins", "loses"))


def _worth_words(row: pd.Series, unit: str) -> str:
    """Return a rule's gain in wins as a label, or its gain in the deal if only that is clear."""
    wins = estimate_of(row, "won_gain").mapped(100)
    if row["thin"] or row["verdict"] == UNUSED:
        return ""
    if wins.low <= 0 < row["gain_low"]:
        return f"+{rounded(estimate_of(row, 'gain'))} {unit} a deal"
    return f"{f'+{rounded(wins)}' if wins.low > 0 else wins.text(sign=True)} wins"


def _lead(study: Study, player: Player, opponent: str = USUAL_PLAYER) -> dict[str, object]:
    result = compare_on(study.spec, player, opponent, study.count, study.workers, first=study.first)
    study.note(f"against {opponent}", result.tally.deals, player.name)
    deals = result.tally.deals / study.count / len(result.duel.seatings)
    figures = with_interval("win_rate", result.win_share) | with_interval(
        "lead", result.estimate.mapped(1 / deals)
    )
    return {"player": player.name} | size_columns(study.count) | figures


def _first_rules(study: Study, sheet: Sheet) -> pd.DataFrame:
    """Measure the player who knows only the rules to learn first, and those that close the checklists."""
    first = [rule.tip for rule in sheet.rules if rule.tip.learn_first]
    player = following(built_in(study.game, BOOK), first).labelled(f"{BOOK} (first rules)")
    return pd.DataFrame({"against": one} | _lead(study, player, one) for one in (BEGINNER, USUAL_PLAYER))


def _captured(leads: pd.DataFrame) -> pd.DataFrame:
    """Return the sheet's lead as a share of the strong player's, where that is clear."""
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


def lead_words(tables: dict[str, pd.DataFrame]) -> str:
    leads, in_wins = tables["against_tuned"], rows_with(tables["captured"], measured_in="matches won")
    return sentences(
        f"A player who follows these rules and nothing else wins {roughly(leads.iloc[:1], 'win_rate')} of "
        f"matches against a good rule-based player ({USUAL_PLAYER}).",
        f"A strong player ({STRONG}) wins {roughly(leads.iloc[1:], 'win_rate')}.",
        len(in_wins)
        and f"So the sheet captures {roughly(in_wins, 'captured_share')} of the strong player's lead.",
    )


def short_words(tables: dict[str, pd.DataFrame]) -> str:
    wins = tables["against_tuned"]["win_rate"]
    return f"against {USUAL_PLAYER}, the sheet wins {wins[0]:.0%} of matches, and {STRONG} {wins[1]:.0%}."


def first_words(sheet: Sheet, table: pd.DataFrame) -> str:
    first = [rule.number for rule in sheet.rules if rule.tip.learn_first]
    closing = [rule.number for rule in sheet.rules if rule.tip.closes and not rule.tip.learn_first]
    beginner, usual = (roughly(table, "win_rate", against=one) for one in (BEGINNER, USUAL_PLAYER))
    rest = f", with {join_words(closing)} where none of them applies," if closing else ""
    return (
        f"Learn rules {join_words(first)} first. Those alone{rest} win {beginner} of matches against a "
        f"beginner ({BEGINNER}), and {usual} against {USUAL_PLAYER}."
    )


def _strong_words(strong: pd.DataFrame, tips: int) -> str:
    if strong.empty:
        return ""
    checked = "every rule was" if len(strong) == tips else "the most valuable rule was"
    groups = strong.groupby("verdict")
    named = {word: join_words(f"“{tip}”" for tip in rows["tip"]) for word, rows in groups}
    if list(named) == [HOLDS]:
        return f"{AMONG_STRONG}, {checked} tried again on fresh cards, and held."
    return sentences(
        f"{AMONG_STRONG}, {checked} tried again on fresh cards.",
        HOLDS in named and f"These held: {named[HOLDS]}.",
        FAILS in named and f"These failed: {named[FAILS]}.",
        UNCLEAR in named and f"More matches are needed to judge {named[UNCLEAR]}.",
    )


def _draw(worth: pd.DataFrame, strong: pd.DataFrame) -> plots.Figure:
    tables = {"among players of the book": worth, "among strong players": strong}
    rows = pd.concat(table.assign(among=among) for among, table in tables.items() if len(table))
    label = "more matches won, with the rule than without"
    return plots.dots(rows, "tip", "won_gain", hue="among", title="What each rule is worth", xlabel=label)


def _judged(study: Study, tips: Sequence[Tip], strong: bool = False) -> pd.DataFrame:
    worth = worth_of(study, tips, strong)
    return worth.assign(tip=[tip.about for tip in tips], verdict=verdicts(worth))[["tip", *worth, "verdict"]]


def sheet(study: Study, strong_share: float) -> Answer:
    game, book, among = study.game, the_book(study.game), strong_table(study, strong_share)
    printed, outdated = Sheet.of(book, game, study.rules), outdated_tips(game, book)
    tips = [rule.tip for rule in printed.rules if not rule.tip.closes]
    worth = _judged(study, tips).sort_values("won_gain", ascending=False, kind="stable")
    worth.loc[[place for place, tip in enumerate(tips) if tip in outdated], "verdict"] = OUTDATED
    rows = {tips[place]: worth.loc[place] for place in worth.index}
    printed = replace(
        printed,
        worth={tip: _worth_words(row, game.unit) for tip, row in rows.items()},
        warnings={tip: LOSES for tip, row in rows.items() if row["verdict"] == FAILS},
    )
    held = [tip for tip, row in rows.items() if row["verdict"] == HOLDS]
    strong = _judged(among.fresh(), list(rows) if among is study else held[:1], strong=True)
    leads = pd.DataFrame(
        [_lead(study.fresh(), built_in(game, BOOK)), _lead(among.fresh().fresh(), built_in(game, STRONG))]
    )
    tables = printed.tables | {
        "against_tuned": leads,
        "first_rules_alone": _first_rules(study.fresh(), printed),
        "captured": _captured(leads),
        "tips": worth.reset_index(drop=True),
        # So few matches cannot show that a rare rule is never used.
        "among_strong_players": strong.replace({"verdict": {UNUSED: UNCLEAR}}),
    }
    failed = len(rows_with(worth, verdict=FAILS))
    return Answer(
        sentences(
            lead_words(tables),
            first_words(printed, tables["first_rules_alone"]),
            "A rule is measured by dropping it, so that the later ones decide, at a table where the others "
            "follow the whole sheet.",
            failed and f"Under these rules, {counted(failed, 'rule')} lost matches.",
            _strong_words(tables["among_strong_players"], len(rows)),
        ),
        tables,
        partial(_draw, tables["tips"], tables["among_strong_players"]),
        alt="Dot plot of how many more matches each rule wins, among players of the book and strong players.",
        advice=printed.words,
        sheet=printed,
    )


def sheet_question(matches: int, strong_share: float) -> Question:
    """Make a game's question, with its own sizes: games differ in speed, and in how luck hides a rule."""
    return question(SHEET, "How should I play?", matches=matches, rank=0)(
        partial(sheet, strong_share=strong_share)
    )
