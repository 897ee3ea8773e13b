"""How fair a game is: the first seat's edge, ties, length, comebacks, and luck against skill."""

from typing import Any

import numpy as np
import pandas as pd

from sim.game import WHOLE_WIN

from ... import plots
from ...answer import Answer
from ...grouping import GroupedMeans, estimate_of, summarise
from ...study import Study
from .. import question
from .matches import MATCH_MEASURES, first_seat_role, match_rows, side_rows

MOST_DUELS = 1_000_000


def _duels(study: Study) -> pd.DataFrame:
    """Two kinds of player take alternate sides, and then change places and play the same cards again."""
    ours, theirs, sides = study.spec.players[0], study.second().spec.players[0], study.spec.sides
    study = study.part(min(MOST_DUELS / study.count, 1))
    won = np.zeros(study.count)
    for turn in range(2):
        seated = study.seating([ours if side % 2 == turn else theirs for side in range(sides)])
        wins = seated.outcomes()[1]
        # A match that was cut off has no winner, and counts as half for each.
        won += (WHOLE_WIN + wins[:, turn::2].sum(1) - wins[:, 1 - turn :: 2].sum(1)) / (4 * WHOLE_WIN)
    rows = {"win_rate": won, "skill_share": (2 * won - 1) * (1 if won.mean() >= 0.5 else -1)}
    frame = pd.DataFrame(rows | {"split_share": won == 0.5, "number": np.arange(study.count)})
    return summarise(
        frame.assign(over="a match" if study.spec.whole_match else "a deal"), "over", [*rows, "split_share"]
    )


def _seat_words(seats: pd.DataFrame, role: str, sides: int) -> str:
    wins = estimate_of(seats.iloc[0], "win_rate")
    fair = (
        "no clear edge"
        if wins.low <= 1 / sides <= wins.high
        else "an edge"
        if wins.mean > 1 / sides
        else "a handicap"
    )
    return f"The first {role}'s side wins {wins.percent()} of matches, where {1 / sides:.0%} is even: {fair}."


def _match_words(row: pd.Series, comebacks: pd.DataFrame) -> str:
    words = (
        f"A match lasts {estimate_of(row, 'deals').text()} deals, "
        f"and {estimate_of(row, 'tied_share').percent()} end in a tie."
    )
    for _, last in comebacks[comebacks["after_first_deal"] == "last"].iterrows():
        words += f" A side that is last after one deal wins {estimate_of(last, 'win_rate').percent()}."
    return words


def _luck_words(study: Study, luck: pd.DataFrame) -> str:
    deal, match = (estimate_of(row, "win_rate") for _, row in luck.iterrows())
    skill = luck["skill_share"]
    return (
        f"On the same cards {study.spec.players[0].name} beats {study.second().spec.players[0].name} in "
        f"{deal.percent()} of deals and {match.percent()} of matches: as if skill settled "
        f"{skill.iloc[0]:.0%} of deals and {skill.iloc[1]:.0%} of matches, and luck the rest."
    )


@question("balance", "Is the game fair, and how much of it is luck?", deals=1_100_000)
def balance(study: Study) -> Answer:
    role, sides = first_seat_role(study), study.spec.sides
    by_seat = GroupedMeans("side", ["win_rate", "first_deal_score"])
    by_standing = GroupedMeans("after_first_deal", "win_rate")
    overall = GroupedMeans([], list(MATCH_MEASURES))
    for deals in study.in_matches().deals():
        each_side = side_rows(deals, sides, role)
        by_seat.add(each_side)
        by_standing.add(each_side)
        overall.add(match_rows(deals, sides))
    seats, comebacks, matches = by_seat.table(), by_standing.table(), overall.table()
    luck = pd.concat(
        [_duels(size.part(0.1)) for size in (study.in_deals(), study.in_matches())], ignore_index=True
    )

    def draw() -> plots.Figure:
        figure, axes = plots.panels(1 + 0.25 * sides, 1 + 0.25 * len(comebacks), 1.5)
        even: dict[str, Any] = {"reference": 1 / sides, "xlabel": "matches won"}
        plots.dots(seats, "side", "win_rate", title="By seat in the first deal", ax=axes[0], **even)
        plots.dots(
            comebacks, "after_first_deal", "win_rate", title="By standing after it", ax=axes[1], **even
        )
        plots.dots(
            luck, "over", "skill_share", title="Skill against luck", xlabel="settled by skill", ax=axes[2]
        )
        return figure

    return Answer(
        " ".join(
            [
                _seat_words(seats, role, sides),
                _match_words(matches.iloc[0], comebacks),
                _luck_words(study, luck),
            ]
        ),
        {"seats": seats, "matches": matches, "comebacks": comebacks, "luck": luck},
        draw,
        alt="Dot plots of the share of matches won by seat and by standing after the first deal, "
        "and of the share of deals and of matches that skill settles.",
    )
