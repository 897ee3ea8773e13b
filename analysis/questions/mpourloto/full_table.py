"""The full table of bids: what taking gains with every holding, seat and round."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...data.policies import picked, stacked
from ...display.phrases import labelled
from ...experiments.tips.worth import BOOK
from ...stats.grouped import GroupedMeans
from ...study import Study, match_length
from .bids import COUNTS, bids

CELL = ["bidding_round", "seat", *COUNTS]
MIN_CASES = 30  # a cell with fewer cases is not used
MARGINS = ("just short", "just enough")
MARGIN_POINTS = 15
STANDINGS = ("far behind", "close", "far ahead")
MAX_MATCH_DEALS = 60  # each bid is played to the match's end, so the work grows as the square
FAR = 0.15  # a lead of this share of the target is far ahead


@dataclass(frozen=True)
class FullTable:
    """A bidding policy that looks up the measured gain of each take."""

    cells: pd.DataFrame

    def merit(self, takes: pd.DataFrame) -> np.ndarray:
        """Return each take's expected gain; in a rare cell, a value that agrees with the player."""
        known = self.cells.loc[self.cells["n"] >= MIN_CASES, [*CELL, "gain"]]
        merit = takes[CELL].merge(known, how="left")["gain"].to_numpy()
        return np.where(np.isnan(merit), np.where(takes["chosen"], MARGIN_POINTS, -2 * MARGIN_POINTS), merit)

    def trial(self, study: Study) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Return the table's gain over the book's card, and the gain of each over the longest suit."""
        ways, suits = GroupedMeans("bidding_by", "gain"), GroupedMeans("naming", "gain")
        for takes in bids(study.seating(BOOK)):
            merits = {"the card": takes["chosen"].to_numpy() - 0.5, "the full table": self.merit(takes)}
            gain, rows = takes["gain"].to_numpy(), {way: picked(takes, merits[way]) for way in merits}
            card, table = (gain[row] * (merits[way][row] >= 0) for way, row in rows.items())
            numbers = takes["number"].to_numpy()[rows["the card"]]
            ways.add(stacked(numbers, "bidding_by", {"the full table": table - card}))

            longest = picked(takes, takes["trumps_with_turned"])
            names = (takes["chosen"] & (takes["bidding_round"] == 2)).to_numpy()[rows["the card"]]
            choices = {way: (gain[row] - gain[longest])[names] for way, row in rows.items()}
            suits.add(stacked(numbers[names], "naming", choices))
        return ways.table(), suits.table()

    def by_match_score(self, study: Study) -> pd.DataFrame:
        """Return how taking changes the chance of the match, for hands that are close calls."""
        means, far = GroupedMeans(["standing", "count"], "won_gain"), FAR * int(study.rules["target"])
        for takes in bids(study, to_match_end=True) if match_length(study.spec) <= MAX_MATCH_DEALS else ():
            merit = self.merit(takes)
            best = picked(takes, merit)
            takes, merit = takes.take(best), merit[best]
            lead = (takes["ours"] - takes["theirs"]).to_numpy()
            takes = takes.assign(
                standing=labelled(1 + (lead >= far) - (lead <= -far), STANDINGS),
                count=labelled(merit >= 0, MARGINS),
            )
            means.add(takes[np.abs(merit) < MARGIN_POINTS])
        return means.table()
