"""Rows of deals, turned into a row for each match or for each side of each match."""

import numpy as np
import pandas as pd

from ...study import Study

MATCH_MEASURES = ("deals", "moves", "tied_share", "tied_deal_share", "comeback_share")
STANDINGS = ("first", "level or between", "last")


def first_seat_role(study: Study) -> str:
    """The column with the seat that the others are counted from."""
    return "dealer" if study.game.dealers(study.rules) else "leader"


def _by_side(deals: pd.DataFrame, name: str, sides: int) -> np.ndarray:
    """[side, deal]"""
    return np.stack([deals[f"{name}_{side}"].to_numpy() for side in range(sides)])


def _ends(deals: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """The places of each match's first and last rows."""
    firsts = np.flatnonzero(deals["deal"].to_numpy() == 0)
    return firsts, np.append(firsts[1:], len(deals)) - 1


def _win_shares(scores: np.ndarray) -> np.ndarray:
    best = scores == scores.max(0)
    return best / best.sum(0)


def _alone(marks: np.ndarray) -> np.ndarray:
    return marks & (marks.sum(0) == 1)


def match_rows(deals: pd.DataFrame, sides: int) -> pd.DataFrame:
    """Each match's `MATCH_MEASURES`. A comeback is a win by a side that was alone in last place halfway."""
    (firsts, lasts), totals = _ends(deals), _by_side(deals, "total", sides)
    lengths, wins, halfway = (
        lasts - firsts + 1,
        _win_shares(totals[:, lasts]),
        totals[:, (firsts + lasts - 1).clip(2 * firsts) // 2],
    )
    tied_deals = _win_shares(_by_side(deals, "score", sides)[:, firsts]).max(0) < 1
    return pd.DataFrame(
        {
            "number": deals["number"].to_numpy()[firsts],
            "deals": lengths,
            "moves": np.add.reduceat(deals["moves"].to_numpy(np.int64), firsts),
            "tied_share": wins.max(0) < 1,
            "tied_deal_share": tied_deals,
            "comeback_share": (wins * _alone(halfway == halfway.min(0))).sum(0),
        }
    )


def side_rows(deals: pd.DataFrame, sides: int, role: str) -> pd.DataFrame:
    """Each side's seat and standing in a match's first deal, and its share of the match's win."""
    firsts, lasts = _ends(deals)
    scores = _by_side(deals, "score", sides)[:, firsts]
    place = (np.arange(sides)[:, None] - deals[role].to_numpy()[firsts]) % sides
    standing = 1 - _alone(scores == scores.max(0)) + _alone(scores == scores.min(0))
    others = ["the other side"] if sides == 2 else [f"{step} after the {role}" for step in range(1, sides)]
    return pd.DataFrame(
        {
            "number": deals["number"].to_numpy()[firsts].repeat(sides),
            "side": pd.Categorical.from_codes(place.T.ravel(), [f"the {role}'s side", *others]),
            "after_first_deal": pd.Categorical.from_codes(standing.T.ravel(), STANDINGS),
            "first_deal_score": scores.T.ravel(),
            "win_rate": _win_shares(_by_side(deals, "total", sides)[:, lasts]).T.ravel(),
        }
    )
