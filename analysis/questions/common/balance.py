"""How fair a game is: the first seat's edge, ties, length, comebacks, and luck against skill."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...answer import Answer
from ...display import plots
from ...stats.grouped import GroupedMeans, as_exact, estimate_of, summarise
from ...stats.intervals import with_interval
from ...stats.verdicts import verdict_on
from ...study import Study
from ..registry import question
from .matches import duel_wins, has_fixed_length, match_rows, rivals, side_rows

SMALLEST_EDGE = 0.01  # in the share of matches won
EDGES = {
    "helps": "an advantage",
    "hurts": "a handicap",
    "negligible": "too little to matter",
    "unclear": "no clear difference",
}
DUEL_SHARE = 0.1


def _luck(study: Study) -> pd.DataFrame:
    """If skill settled a share s of the games and a coin the rest, the better side would win (1 + s) / 2."""
    won = duel_wins(study.part(DUEL_SHARE))
    over = "a match" if study.spec.whole_match else "a deal"
    table = summarise(
        pd.DataFrame({"number": np.arange(len(won)), "over": over, "win_rate": won}), "over", "win_rate"
    )
    wins = estimate_of(table.iloc[0], "win_rate")
    skill = wins.mapped(2, -1) if wins.mean >= 0.5 else wins.mapped(-2, 1)
    return table.assign(**with_interval("skill_share", skill, least=0))


def _seat_words(study: Study, seats: pd.DataFrame) -> str:
    wins, lead = (estimate_of(seats.iloc[0], name) for name in ("win_rate", "first_deal_lead"))
    even = 1 / study.spec.sides
    edge = EDGES[verdict_on(wins.mapped(1, -even), SMALLEST_EDGE)]
    if study.spec.dealer >= 0 and len({player.name for player in study.spec.players}) > 1:
        edge = "with the dealer fixed, that is the players' difference too"
    best, worst = (seats.loc[place] for place in (seats["win_rate"].idxmax(), seats["win_rate"].idxmin()))
    spread = (
        f" The seats' shares ran from {worst['win_rate']:.1%} for {worst['side']} to {best['win_rate']:.1%} "
        f"for {best['side']}."
    )
    return (
        f"The first {study.game.first_seat}'s side wins {wins.percent()} of matches, "
        f"where {even:.0%} is even: {edge}. "
        f"In that deal it scores {lead.text(sign=True)} {study.game.unit} against the rest."
        f"{spread if len(seats) > 2 else ''}"
    )


def _match_words(row: pd.Series) -> str:
    deals = estimate_of(row, "deals")
    ties = estimate_of(row, "tied_share").percent() if row["tied_share"] else "none"
    words = f"Matches last {deals.text() if deals.margin else f'{deals.mean:g}'} deals, and {ties} were tied."
    if row["cut_off_share"]:
        words += f" {row['cut_off_share']:.1%} were cut off, and are counted as they stood."
    return words


def _comeback_words(comebacks: pd.DataFrame) -> list[str]:
    return [
        f"A side that is last after one deal goes on to win {estimate_of(last, 'win_rate').percent()}."
        for _, last in comebacks[comebacks["after_first_deal"] == "last"].iterrows()
    ]


def _luck_words(study: Study, luck: pd.DataFrame) -> str:
    (ours, theirs), skill = rivals(study), luck["skill_share"]
    deal, match = (estimate_of(row, "win_rate") for _, row in luck.iterrows())
    return (
        f"On the same cards {ours} beats {theirs} in {deal.percent()} of deals and {match.percent()} of "
        f"matches: as if skill settled {skill.iloc[0]:.0%} of deals and {skill.iloc[1]:.0%} of matches, "
        "and luck the rest."
    )


def _draw(seats: pd.DataFrame, comebacks: pd.DataFrame, luck: pd.DataFrame) -> plots.Figure:
    figure, axes = plots.panels(*(1 + 0.25 * len(table) for table in (seats, comebacks, luck)))
    won: dict[str, Any] = {"value": "win_rate", "reference": 1 / len(seats), "xlabel": "matches won"}
    plots.dots(seats, "side", title="By seat in the first deal", ax=axes[0], **won)
    plots.dots(comebacks, "after_first_deal", title="By standing after the first deal", ax=axes[1], **won)
    plots.dots(luck, "over", "skill_share", title="Skill against luck", xlabel="settled by skill", ax=axes[2])
    axes[2].set_xlim(0, 1.03)
    return figure


@question("balance", "Is the game fair, and how much of it is luck?", deals=1_200_000)
def balance(study: Study) -> Answer:
    role, sides = study.game.first_seat, study.spec.sides
    by_seat = GroupedMeans("side", ["win_rate", "first_deal_lead"])
    by_standing = GroupedMeans("after_first_deal", "win_rate")
    overall = GroupedMeans([], ["deals", "moves", "tied_share", "comeback_share", "cut_off_share"])
    for deals in study.in_matches().deals():
        each_side = side_rows(deals, sides, role)
        by_seat.add(each_side)
        by_standing.add(each_side)
        overall.add(match_rows(deals, sides, role))
    seats, comebacks, matches = by_seat.table(), by_standing.table(), overall.table()
    matches = as_exact(matches, "deals", has_fixed_length(study))
    luck = pd.concat([_luck(study.in_deals()), _luck(study.in_matches())], ignore_index=True)
    findings = [_seat_words(study, seats), _match_words(matches.iloc[0]), *_comeback_words(comebacks)]
    return Answer(
        " ".join([*findings, _luck_words(study, luck)]),
        {"seats": seats, "matches": matches, "comebacks": comebacks, "luck": luck},
        partial(_draw, seats, comebacks, luck),
        alt="Dot plots of the share of matches won by seat and by standing after the first deal, "
        "and of the share of deals and of matches that skill settles.",
    )
