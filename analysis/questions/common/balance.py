"""How fair a game is: the first seat's edge, ties, length, comebacks, and luck against skill."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from sim.text import sentences

from ...answer import Answer
from ...display import plots
from ...display.phrases import rounded
from ...stats.grouped import GroupedMeans, as_exact, estimate_of, summarise
from ...stats.intervals import with_interval
from ...stats.verdicts import verdict_on
from ...study import Study
from ..registry import question
from .matches import duel_wins, has_fixed_length, later_deals_of, match_rows, rivals, side_rows

SMALLEST_EDGE = 0.01  # the least edge that counts, as a share of matches won
EDGES = {
    "helps": "is an advantage",
    "hurts": "is a handicap",
    "negligible": "matters too little to count",
    "unclear": "makes no clear difference",
}
DUEL_SHARE = 0.1


def _luck(study: Study) -> pd.DataFrame:
    """Measure the share of games that skill settles."""
    # If skill settled a share s and a coin the rest, the better side would win (1 + s) / 2.
    won = duel_wins(study.part(DUEL_SHARE))
    over = "a match" if study.spec.whole_match else "a deal"
    table = summarise(
        pd.DataFrame({"number": np.arange(len(won)), "over": over, "win_rate": won}), "over", "win_rate"
    )
    wins = estimate_of(table.iloc[0], "win_rate")
    skill = wins.mapped(2, -1) if wins.mean >= 0.5 else wins.mapped(-2, 1)
    return table.assign(**with_interval("skill_share", skill, least=0))


def _seat_words(study: Study, seats: pd.DataFrame) -> str:
    wins, even = estimate_of(seats.iloc[0], "win_rate"), 1 / study.spec.sides
    edge = EDGES[verdict_on(wins.mapped(1, -even), SMALLEST_EDGE)]
    is_mixed = study.spec.dealer >= 0 and len({player.name for player in study.spec.players}) > 1
    role = study.game.first_seat
    return sentences(
        f"The first {role} is always the same player, so the seat's edge cannot be told from that player's."
        if is_mixed
        else f"Being the first {role} of a match {edge}.",
        f"That side wins {rounded(wins, True)} of matches, where {even:.0%} would be even.",
        len(seats) > 2
        and f"The seats' shares run from {seats['win_rate'].min():.0%} to {seats['win_rate'].max():.0%}.",
    )


def _length_words(row: pd.Series) -> str:
    deals = estimate_of(row, "deals")
    return (
        f"A match lasts {f'{rounded(deals)} deals on average' if deals.margin else f'{deals.mean:g} deals'}."
    )


def _ending_words(row: pd.Series) -> str:
    ties = rounded(estimate_of(row, "tied_share"), True)
    return sentences(
        f"A match ends in a tie {ties} of the time." if row["tied_share"] else "No match ended in a tie.",
        bool(row["cut_off_share"])
        and f"Of the matches, {row['cut_off_share']:.1%} were cut off, and are counted as they stood.",
    )


def _comeback_words(comebacks: pd.DataFrame) -> list[str]:
    return [
        f"A side that is last after one deal still wins {rounded(estimate_of(last, 'win_rate'), True)} of "
        "matches."
        for _, last in comebacks[comebacks["after_first_deal"] == "last"].iterrows()
    ]


def _luck_words(study: Study, luck: pd.DataFrame) -> str:
    (ours, theirs), match = rivals(study), luck.iloc[-1]
    return sentences(
        f"On the same cards {ours} beats {theirs} in {rounded(estimate_of(match, 'win_rate'), True)} of "
        f"matches. That is as if skill settled {match['skill_share']:.0%} of matches, and a coin the rest.",
        len(luck) > 1 and f"Of single deals, it settles {luck['skill_share'].iloc[0]:.0%}.",
    )


def _draw(tables: dict[str, pd.DataFrame]) -> plots.Figure:
    figure, axes = plots.panels(*(1 + 0.25 * len(tables[name]) for name in tables if name != "matches"))
    seats, luck = tables["seats"], tables["luck"]
    won: dict[str, Any] = {"value": "win_rate", "reference": 1 / len(seats), "xlabel": "matches won"}
    plots.dots(seats, "side", title="By seat in the first deal", ax=axes[0], **won)
    if "comebacks" in tables:
        title = "By standing after the first deal"
        plots.dots(tables["comebacks"], "after_first_deal", title=title, ax=axes[1], **won)
    plots.dots(
        luck, "over", "skill_share", title="Skill against luck", xlabel="settled by skill", ax=axes[-1]
    )
    axes[-1].set_xlim(0, 1.03)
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
    goes_on, overview = later_deals_of(study).is_in(study), matches.iloc[0]
    spans = [study.in_deals(), study.in_matches()] if goes_on else [study.in_matches()]
    luck = pd.concat(map(_luck, spans), ignore_index=True)
    tables = {"seats": seats, "matches": matches, "comebacks": comebacks, "luck": luck}
    if not goes_on:
        del tables["comebacks"]
        tables["matches"] = matches.drop(columns=matches.filter(like="comeback").columns)
    return Answer(
        sentences(
            _seat_words(study, seats),
            goes_on and _length_words(overview),
            _ending_words(overview),
            *(_comeback_words(comebacks) if goes_on else ()),
            _luck_words(study, luck),
        ),
        tables,
        partial(_draw, tables),
        alt="Dot plots of the share of matches won by seat"
        f"{' and by standing after the first deal' * goes_on}, and of the share that skill settles.",
    )
