"""Tycoon's deals with a row for each seat."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from sim.runner import win_shares

from ...data.deals import by_side
from ...data.seats import by_seat
from ...study import Study

PLACES = ("tycoon", "rich", "poor", "beggar")
SEATS = range(4)


def seat_rows(study: Study) -> Iterator[pd.DataFrame]:
    """Yield the rows of `by_seat`, with the seat's share of the match's win."""
    rounds = int(study.rules["rounds"])
    for deals in study.deals():
        wins = win_shares(by_side(deals, "total", len(SEATS))[:, rounds - 1 :: rounds]).T
        yield by_seat(deals, study.game.name).assign(match_win_rate=wins.repeat(rounds, axis=0).ravel())


def revolution_rows(seats: pd.DataFrame) -> pd.DataFrame:
    """Return one of the `seat_rows` for each deal, whose `share` says whether it had a revolution."""
    return seats.iloc[:: len(SEATS)].assign(share=seats["revolutions"] > 0)


def cards_of_moves(study: Study, forks: pd.DataFrame) -> np.ndarray:
    """Return the cards of each forked play or gift, as a mask."""
    moves = forks["move"].cat
    masks = np.array([*map(study.game.notation.read_move, moves.categories)], np.int64)
    return masks[moves.codes] & study.game.deck.mask
