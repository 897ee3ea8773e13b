"""The ten tips of a player's notes: eight ways to play, judged like any tips, and two claims."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from sim.core import Player, Tip, built_in
from sim.errors import InputError
from sim.players import with_tips
from sim.text import sentences

from ...answer import Answer, Brief
from ...display.phrases import effect, join_words, roughly, rows_with, who
from ...experiments.tips.gains import Trial, measure_gains
from ...experiments.tips.player import following, usual_base
from ...experiments.tips.worth import STRONG, over_strong
from ...stats.grouped import GroupedMeans, estimate_of, with_verdicts
from ...stats.intervals import size_columns, with_interval
from ...study import Study
from ..common.strong_play import AMONG_STRONG, strong_table
from ..common.tips import judge_tips, listed
from ..registry import question
from . import EIGHT_STOP, LATER_DEALS, REVOLUTIONS, SPADE_REVERSAL
from .seats import revolution_rows, seat_rows

SMALLEST = 0.2  # the smallest gain worth having, in points a match
LITTLE = 2  # a tip that is known to change less than this, either way, has little effect
RARE = 0.25  # the share of deals below which revolutions count as rare
CLAIM_TIMES = 10  # the claims are judged on this many times as many matches as a tip
STRONG_TIMES, MAX_STRONG = 3, 8000  # and both among strong players on these, up to so many
FATAL = 0.02  # a setback is fatal if it leaves less than this chance of the match
TROUBLE = 0.5  # a second low place is serious trouble if it leaves less than this share of that chance
SUBJECTS = {  # of the tips that are ways to play, by their numbers
    2: [LATER_DEALS],
    3: [LATER_DEALS, SPADE_REVERSAL],
    4: [SPADE_REVERSAL],
    6: [EIGHT_STOP],
    9: [REVOLUTIONS],
}
VERDICT_WORDS = {  # for one tip, and for several
    "helps": ("helps", "help"),
    "hurts": ("hurts", "hurt"),
    "depends": ("trades points against wins", "trade points against wins"),
    "little effect": ("changes little", "change little"),
    "holds": ("is true", "are true"),
    "does not hold": ("is false", "are false"),
    "unclear": ("is unclear", "are unclear"),
}


class Claim(NamedTuple):
    number: int
    title: str
    verdict: str
    figures: str  # in words


def _with_tips_that_apply(study: Study, base: Player) -> Player:
    """Return the base without the tips whose subject the rules remove."""
    tips = base.strategy.tips
    kept = tuple(tip for tip in tips if all(one.is_in(study) for one in SUBJECTS.get(tip.number, [])))
    if kept == tips:
        return base
    base = following(base, [tip for tip in kept if base.settings[tip.switch]])
    return replace(base, strategy=replace(base.strategy, tips=kept))


def _claims(study: Study) -> dict[str, pd.DataFrame]:
    revolutions, exchanges = GroupedMeans([], "share"), GroupedMeans("last_place", "improved_share")
    once, twice = GroupedMeans([], "match_win_rate"), GroupedMeans([], "match_win_rate")
    for seats in seat_rows(study):
        revolutions.add(revolution_rows(seats))
        exchanges.add(seats.assign(improved_share=seats["ranks_saved"] > 0))
        was_beggar = seats[(seats["deal"] == 1) & (seats["last_place"] == "beggar")]
        once.add(was_beggar)
        twice.add(was_beggar[was_beggar["place"].isin(["poor", "beggar"])])
    setbacks = pd.concat(
        {"beggar in the first deal": once.table(), "and then poor or beggar": twice.table()},
        names=["setback"],
    )
    claims = {"revolutions": revolutions.table()} if REVOLUTIONS.is_in(study) else {}
    if LATER_DEALS.is_in(study):
        claims |= {"setbacks": setbacks.reset_index(0).reset_index(drop=True), "exchanges": exchanges.table()}
    return claims


def _judged(table: pd.DataFrame, supported: bool, refuted: bool) -> str:
    if table["thin"].any():
        return "unclear"
    return "holds" if supported else "does not hold" if refuted else "unclear"


def _setback_verdict(setbacks: pd.DataFrame) -> str:
    if len(setbacks) < 2:
        return "unclear"
    once, twice = (estimate_of(row, "match_win_rate") for _, row in setbacks.iterrows())
    supported = once.low > FATAL and twice.high < TROUBLE * once.low
    return _judged(setbacks, supported, once.high < FATAL or twice.low > TROUBLE * once.high)


def _judged_claims(claims: dict[str, pd.DataFrame]) -> Iterator[Claim]:
    if (often := claims.get("revolutions")) is not None:
        yield Claim(
            8,
            "8 revolutions are rare",
            _judged(often, (often["share_high"] < RARE).all(), (often["share_low"] > RARE).all()),
            f"{roughly(often, 'share')} of deals have a revolution.",
        )
    if (setbacks := claims.get("setbacks")) is not None:
        yield Claim(
            10,
            "10 beggar once is not fatal; low again is serious trouble",
            _setback_verdict(setbacks),
            f"the first deal's beggar wins {roughly(setbacks, 'match_win_rate')} of matches. "
            f"If it is poor or beggar again, it wins {roughly(setbacks.iloc[1:], 'match_win_rate')}.",
        )


def _brief(tables: dict[str, pd.DataFrame]) -> Brief:
    """Return the verdict on each tip among strong players, and on all the tips together."""
    strong, rows, numbers = tables["against_strong_players"].set_index("tip"), [], defaultdict(list)
    for title, word in tables["verdicts"][["tip", "against_strong_players"]].to_numpy():
        figure = "a claim"
        if title in strong.index:
            gain = estimate_of(strong.loc[title], "gain")
            is_small = word in ("unclear", "negligible") and max(-gain.low, gain.high) < LITTLE
            word, figure = "little effect" if is_small else word, gain.text(sign=True)
        rows.append((title, word, figure))
        numbers[word].append(title.split()[0])
    every = rows_with(tables["together"], choice="all").iloc[0]
    together = effect(estimate_of(every, "lead"), "points a match", ("wins by", "loses by"))
    clauses = (
        f"tips {join_words(some)} {several}" if some[1:] else f"tip {some[0]} {one}"
        for word, (one, several) in VERDICT_WORDS.items()
        if (some := numbers[word])
    )
    return Brief(
        "Which of the ten Tycoon tips help?",
        f"{AMONG_STRONG}, {'; '.join(clauses)}. "
        f"Following them all, and nothing else, {together} against {who(every['field'])}.",
        alt="A figure is the points that a tip gains in a match, over playing the cheapest cards.",
        rows=tuple(rows),
    )


def _with_claims(answer: Answer, study: Study, tips: Sequence[Tip]) -> Answer:
    """Judge the claims among the study's players, and among strong ones, who make far more revolutions."""
    claims, strong = _claims(study.part(CLAIM_TIMES)), strong_table(study, STRONG_TIMES, MAX_STRONG)
    strong_claims = claims if strong is study else _claims(strong)
    rows, words = [], []
    numbers = {tip.title: tip.number for tip in tips if tip.number}
    for own, among_strong in zip(_judged_claims(claims), _judged_claims(strong_claims), strict=True):
        numbers[own.title] = own.number
        rows.append((own.title, own.verdict, among_strong.verdict))
        words.append(f"On tip {own.number}: {own.figures}")
        if strong is not study:
            words.append(f"{AMONG_STRONG}, {among_strong.figures}")
    judged = pd.DataFrame(rows, columns=["tip", "verdict", "against_strong_players"])
    # A user's own tips have no number, and come last.
    verdicts = pd.concat([answer.tables["verdicts"], judged]).sort_values(
        "tip", key=lambda titles: titles.map(numbers), kind="stable", ignore_index=True
    )
    tables = answer.tables | {"verdicts": verdicts} | claims
    tables |= {f"{name}_among_strong_players": table for name, table in strong_claims.items()}
    return replace(answer, sentence=sentences(answer.sentence, *words), tables=tables)


def _against_strong(study: Study, player: Player) -> pd.DataFrame:
    """Measure each tip among strong players, one of whom moves by it or plainly, wherever those differ."""
    tips, plain, strong = player.strategy.tips, following(player, ()), built_in(study.game, STRONG)
    alone = (following(player, [tip]) for tip in tips)
    trials = [Trial(over_strong(one, plain), over_strong(plain, one), strong, rotates=False) for one in alone]
    gains, deals = measure_gains(study, trials, f"Each tip among {STRONG}")
    study.note("with and without each tip", deals, STRONG)
    rows = (
        {"tip": tip.title}
        | size_columns(gain.score.n)
        | with_interval("gain", gain.score)
        | with_interval("won_gain", gain.wins)
        for tip, gain in zip(tips, gains, strict=True)
    )
    table = with_verdicts(pd.DataFrame(rows), "gain", SMALLEST)
    is_mixed = (table["verdict"] == "helps") & (table["won_gain_high"] < 0)
    is_mixed |= (table["verdict"] == "hurts") & (table["won_gain_low"] > 0)
    return table.assign(verdict=table["verdict"].mask(is_mixed, "depends"))


def _with_strong_opponents(answer: Answer, study: Study, player: Player) -> Answer:
    table = _against_strong(study.fresh().part(min(STRONG_TIMES, max(MAX_STRONG / study.count, 1))), player)
    verdicts = dict(zip(table["tip"], table["verdict"], strict=True))
    helping, hurting = (
        [tip for tip in player.strategy.tips if verdicts[tip.title] == word] for word in ("helps", "hurts")
    )
    helps, hurts = (listed(tips) if tips else "" for tips in (helping, hurting))
    words = sentences(
        helps and f"{AMONG_STRONG}, it helps to follow {helps} rather than play without tips.",
        hurts and f"{AMONG_STRONG}, it hurts to follow {hurts}.",
    )
    titles = answer.tables["verdicts"]["tip"]
    judged = answer.tables["verdicts"].assign(against_strong_players=titles.map(verdicts))
    return replace(
        answer,
        sentence=sentences(answer.sentence, words or f"{AMONG_STRONG}, no tip was shown to help or hurt."),
        advice=sentences(answer.advice, hurts and f"{AMONG_STRONG}, do not rely on {hurts}."),
        tables=answer.tables | {"verdicts": judged, "against_strong_players": table},
    )


@question("tips", "Which of the ten tips help?", matches=6_000, quick=300, rank=3)
def ten_tips(study: Study, tips: Sequence[Player] = (), base: Player | None = None) -> Answer:
    base = _with_tips_that_apply(study, base or usual_base(study.game))
    if not (tips or base.strategy.tips):
        raise InputError(f"{base.name} has no tips of its own. Add one with --tip FILE.py:FUNCTION.")
    answer = judge_tips(study, tips, base, SMALLEST)
    if not any(tip.number for tip in base.strategy.tips):
        return answer
    player = with_tips(tips, base)
    answer = _with_claims(_with_strong_opponents(answer, study, player), study, base.strategy.tips)
    return replace(answer, brief=_brief(answer.tables))
