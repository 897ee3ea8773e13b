"""What `balance` and `house-rule` measure: a row for each match, or for each side of each match."""

from typing import Any

import numpy as np
import pandas as pd

from sim.core import WHOLE_WIN
from sim.runner import MAX_DEALS, win_shares

from ...data.deals import by_side
from ...study import Study
from ..registry import modules_of
from ..subjects import Subject, later_deals

STANDINGS = ("ahead", "level or between", "last")
MAX_DUELS = 1_000_000  # the limit is because their results are all held in memory


def named_by_game(study: Study, name: str, otherwise: Any) -> Any:
    """Return a constant from the game's own question modules, or else the default."""
    found = (getattr(module, name) for module in modules_of(study.game) if hasattr(module, name))
    return next(found, otherwise)


def has_fixed_length(study: Study) -> bool:
    """Return whether a rule sets the deals in a match. The game's questions name it `MATCH_LENGTH`."""
    return named_by_game(study, "MATCH_LENGTH", "") in study.rules


def later_deals_of(study: Study) -> Subject:
    """Return the game's `LATER_DEALS`. By default, a `MATCH_LENGTH` of 1 removes them."""
    return named_by_game(study, "LATER_DEALS", later_deals(named_by_game(study, "MATCH_LENGTH", "")))


def match_ends(deals: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Return the places of each match's first and last rows."""
    firsts = np.flatnonzero(deals["deal"].to_numpy() == 0)
    return firsts, np.append(firsts[1:], len(deals)) - 1


def _alone(marks: np.ndarray) -> np.ndarray:
    return marks & (marks.sum(0) == 1)


def match_rows(deals: pd.DataFrame, sides: int, role: str) -> pd.DataFrame:
    """Tabulate each match's length and ending. A comeback is a win after being last, alone, halfway."""
    (firsts, lasts), totals = match_ends(deals), by_side(deals, "total", sides)
    lengths, finals = lasts - firsts + 1, totals[:, lasts]
    wins, halfway = win_shares(finals), totals[:, firsts + (lengths // 2 - 1).clip(0)]
    return pd.DataFrame(
        {
            "number": deals["number"].to_numpy()[firsts],
            "deals": lengths,
            "moves": np.add.reduceat(deals["moves"].to_numpy(np.int64), firsts),
            "winning_score": finals.max(0),
            "first_seat_share": wins[deals[role].to_numpy()[firsts] % sides, np.arange(len(firsts))],
            "tied_share": wins.max(0) < 1,
            "comeback_share": (wins * _alone(halfway == halfway.min(0))).sum(0),
            "cut_off_share": lengths == MAX_DEALS,
        }
    )


def side_rows(deals: pd.DataFrame, sides: int, role: str) -> pd.DataFrame:
    """Tabulate each side's seat and standing in a match's first deal, and its share of the match's win."""
    firsts, lasts = match_ends(deals)
    scores = by_side(deals, "score", sides)[:, firsts]
    place = (np.arange(sides)[:, None] - deals[role].to_numpy()[firsts]) % sides
    standing = 1 - _alone(scores == scores.max(0)) + _alone(scores == scores.min(0))
    others = ["the other side"] if sides == 2 else [f"{step} after the {role}" for step in range(1, sides)]
    return pd.DataFrame(
        {
            "number": deals["number"].to_numpy()[firsts].repeat(sides),
            "side": pd.Categorical.from_codes(place.T.ravel(), [f"the {role}'s side", *others]),
            "after_first_deal": pd.Categorical.from_codes(standing.T.ravel(), STANDINGS),
            "first_deal_lead": ((sides * scores - scores.sum(0)) / (sides - 1)).T.ravel(),
            "win_rate": win_shares(by_side(deals, "total", sides)[:, lasts]).T.ravel(),
        }
    )


def rivals(study: Study) -> tuple[str, str]:
    """Name the two players whose duel measures skill."""
    return study.spec.players[0].name, study.second().spec.players[0].name


def duel_wins(study: Study) -> np.ndarray:
    """Return the first rival's share of each win, as the two take alternate sides and then swap."""
    ours, theirs = study.spec.players[0], study.second().spec.players[0]
    study = study.part(min(MAX_DUELS / study.count, 1))
    won = np.zeros(study.count)
    for turn in range(2):
        seated = study.seating([ours if side % 2 == turn else theirs for side in range(study.spec.sides)])
        wins = seated.outcomes()[1]
        # A match that was cut off has no winner, and counts as half for each.
        won += (WHOLE_WIN + wins[:, turn::2].sum(1) - wins[:, 1 - turn :: 2].sum(1)) / (4 * WHOLE_WIN)
    return won
