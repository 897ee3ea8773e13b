"""The ten tips of a player's notes: eight ways to play, judged like any tips, and two claims."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from sim.core import Player
from sim.errors import InputError

from ...answer import Answer
from ...display.phrases import amount
from ...experiments.tips.player import usual_base
from ...stats.grouped import GroupedMeans, estimate_of
from ...study import Study
from ..common.tips import judge_tips
from ..registry import question
from .seats import seat_rows, with_later_deals

SMALLEST = 0.2  # points a match
RARE = 0.25  # of deals
CLAIM_TIMES = 10  # as many matches as each trial
FATAL = 0.02  # a chance to win the match
TROUBLE = 0.5  # a second low place is serious trouble if it leaves less than this share of that chance


def _claims(study: Study) -> dict[str, pd.DataFrame]:
    revolutions, exchanges = GroupedMeans([], "share"), GroupedMeans("last_place", "improved_share")
    once, twice = GroupedMeans([], "match_win_rate"), GroupedMeans([], "match_win_rate")
    for seats in seat_rows(with_later_deals(study)):
        revolutions.add(seats.iloc[::4].assign(share=seats["revolutions"] > 0))
        exchanges.add(seats.assign(improved_share=seats["ranks_saved"] > 0))
        was_beggar = seats[(seats["deal"] == 1) & (seats["last_place"] == "beggar")]
        once.add(was_beggar)
        twice.add(was_beggar[was_beggar["place"].isin(["poor", "beggar"])])
    setbacks = pd.concat(
        {"beggar in the first deal": once.table(), "and then poor or beggar": twice.table()},
        names=["setback"],
    )
    return {
        "revolutions": revolutions.table(),
        "setbacks": setbacks.reset_index(0).reset_index(drop=True),
        "exchanges": exchanges.table(),
    }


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


def _claim_rows(claims: dict[str, pd.DataFrame]) -> list[tuple[str, str]]:
    often = claims["revolutions"]
    rare = _judged(often, (often["share_high"] < RARE).all(), (often["share_low"] > RARE).all())
    return [
        ("8 revolutions are rare", rare),
        ("10 beggar once is not fatal; low again is serious trouble", _setback_verdict(claims["setbacks"])),
    ]


def _claim_words(claims: dict[str, pd.DataFrame]) -> str:
    setbacks = claims["setbacks"]
    return (
        f"Claim 8: {amount(claims['revolutions'], 'share')} of deals have a revolution. Claim 10: the first "
        f"deal's beggar wins {amount(setbacks, 'match_win_rate')} of matches, and "
        f"{amount(setbacks.iloc[1:], 'match_win_rate')} if poor or beggar again; the exchange leaves it "
        f"fewer ranks to shed in {amount(claims['exchanges'], 'improved_share', last_place='beggar')} of "
        "deals."
    )


@question("tips", "Which of the ten tips help?", matches=6_000, quick=300, rank=3)
def ten_tips(study: Study, tips: Sequence[Player] = (), base: Player | None = None) -> Answer:
    base = base or usual_base(study.game)
    if not (tips or base.strategy.tips):
        raise InputError(f"{base.name} has no tips of its own. Add one with --tip FILE.py:FUNCTION.")
    answer = judge_tips(study, tips, base, SMALLEST)
    if not any(tip.number for tip in base.strategy.tips):
        return answer
    claims = _claims(study.part(CLAIM_TIMES))
    verdicts = pd.concat(
        [answer.tables["verdicts"], pd.DataFrame(_claim_rows(claims), columns=["tip", "verdict"])]
    )
    verdicts = verdicts.sort_values(
        "tip",
        key=lambda titles: titles.str.extract(r"^(\d+) ")[0].astype(float),
        kind="stable",
        ignore_index=True,
    )
    tables = answer.tables | {"verdicts": verdicts} | claims
    return replace(answer, sentence=f"{answer.sentence} {_claim_words(claims)}", tables=tables)
