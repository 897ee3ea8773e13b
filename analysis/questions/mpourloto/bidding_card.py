"""A bidding card: a few whole points to count, and the count from which to take."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...data.policies import best_threshold, best_thresholds, picked, stacked
from ...display.phrases import join_words, labelled
from ...stats.grouped import GroupedMeans
from ...study import Study, match_length
from .bids import COUNTS, bids

FULL_TABLE = ["bidding_round", "seat", *COUNTS]
TRUMP_POINTS = 3  # sets the card's scale
CLOSE_CALL = 60  # the card is fitted to hands that gain or lose less than this: the others are easy
MIN_CASES = 30  # in a cell of the full table; with fewer, it follows the card
MARGINS = ("just short", "just enough")
MARGIN_POINTS = 2
STANDINGS = ("far behind", "close", "far ahead")
MAX_MATCH_DEALS = 60  # deals; each bid is played to the end, so the work grows as the square
FAR = 0.15  # of the target


@dataclass(frozen=True)
class BiddingCard:
    points: dict[str, int]
    take_at: np.ndarray  # [bidding round - 1, whether dealer]
    cells: pd.DataFrame  # the full table

    @classmethod
    def fitted_to(cls, cells: pd.DataFrame) -> "BiddingCard":
        """Least squares on the close calls, rounded; then the thresholds that gain most."""
        weight = np.sqrt(cells["n"] * np.where(cells["gain"].abs() < CLOSE_CALL, 1, 0.01)).to_numpy()
        turns = pd.get_dummies(cells["seat"].astype(str) + cells["bidding_round"].astype(str))
        terms = np.hstack([cells[list(COUNTS)].to_numpy(float), turns.to_numpy(float)])
        fit = np.linalg.lstsq(terms * weight[:, None], cells["gain"].to_numpy() * weight)[0]
        scale = TRUMP_POINTS / max(fit[0], np.abs(fit[: len(COUNTS)]).max() / 5, 1e-9)
        points = {name: round(slope * scale) for name, slope in zip(COUNTS, fit, strict=False)}
        card = cls({name: worth for name, worth in points.items() if worth}, np.zeros((2, 2), int), cells)
        counted = cells.assign(count=card.count(cells), dealer=cells["seat"] == "dealer")
        card.take_at[:] = best_threshold(counted, "count")
        for row in best_thresholds(counted, ["bidding_round", "dealer"], "count").itertuples():
            card.take_at[row.bidding_round - 1, int(row.dealer)] = row.threshold
        return card

    def count(self, takes: pd.DataFrame) -> np.ndarray:
        terms = (worth * takes[name].to_numpy(np.int64) for name, worth in self.points.items())
        return sum(terms, np.zeros(len(takes), np.int64))

    def surplus(self, takes: pd.DataFrame) -> np.ndarray:
        """The count less its threshold: the card takes from 0 up."""
        return self.count(takes) - self.take_at[takes["bidding_round"] - 1, takes["dealer"].to_numpy(int)]

    @property
    def table(self) -> pd.DataFrame:
        rows = [(COUNTS[name], worth) for name, worth in self.points.items()]
        rows += [
            (f"take from, in round {number + 1}{' as dealer' if dealer else ''}", threshold)
            for (number, dealer), threshold in np.ndenumerate(self.take_at)
        ]
        return pd.DataFrame(rows, columns=["count", "points"])

    @property
    def words(self) -> str:
        counts = [f"{worth} for {COUNTS[name]}" for name, worth in self.points.items()]
        first, second = (
            f"{rest} ({own} as dealer)" if own != rest else str(rest) for rest, own in self.take_at
        )
        rounds = "" if first == second else f" in the first round, and with {second} in the second"
        return (
            f"Count {join_words(counts).replace('-', '−')}. Take with {first}{rounds}. "
            "Count the turned card as yours if you deal, or can swap the seven for it."
        )

    def _full_table_merit(self, takes: pd.DataFrame) -> np.ndarray:
        known = self.cells.loc[self.cells["n"] >= MIN_CASES, [*FULL_TABLE, "gain"]]
        merit = takes[FULL_TABLE].merge(known, how="left")["gain"].to_numpy()
        return np.where(np.isnan(merit), self.surplus(takes), merit)

    def trial(self, study: Study) -> tuple[pd.DataFrame, pd.DataFrame]:
        """What other ways to bid gain over the card, and other ways to name a suit over the longest."""
        ways, suits = GroupedMeans("bidding_by", "gain"), GroupedMeans("naming", "gain")
        for takes in bids(study):
            merits = {
                "the card": self.surplus(takes),
                "the full table": self._full_table_merit(takes),
                "the player": takes["chosen"].to_numpy() - 0.5,
            }
            gain, rows = takes["gain"].to_numpy(), {way: picked(takes, merits[way]) for way in merits}
            results = {way: gain[row] * (merits[way][row] >= 0) for way, row in rows.items()}
            numbers, by_card = takes["number"].to_numpy()[rows["the card"]], results.pop("the card")
            ways.add(stacked(numbers, "bidding_by", {way: results[way] - by_card for way in results}))

            longest = picked(takes, takes["trumps_held"])
            names = (takes["bidding_round"].to_numpy() == 2)[longest]
            names &= merits["the card"][rows["the card"]] >= 0
            choices = {
                way: (gain[rows[way]] - gain[longest])[names] for way in ("the card", "the full table")
            }
            suits.add(stacked(numbers[names], "naming", choices))
        return ways.table(), suits.table()

    def by_match_score(self, study: Study) -> pd.DataFrame:
        """How taking changes the chance of the match, for the hands on either side of the threshold."""
        means, far = GroupedMeans(["standing", "count"], "won_gain"), FAR * int(study.rules["target"])
        for takes in bids(study, to_match_end=True) if match_length(study.spec) <= MAX_MATCH_DEALS else ():
            surplus = self.surplus(takes)
            best = picked(takes, surplus)
            takes, surplus = takes.take(best), surplus[best]
            lead = (takes["ours"] - takes["theirs"]).to_numpy()
            takes = takes.assign(
                standing=labelled(1 + (lead >= far) - (lead <= -far), STANDINGS),
                count=labelled(surplus >= 0, MARGINS),
            )
            means.add(takes[(surplus >= -MARGIN_POINTS) & (surplus < MARGIN_POINTS)])
        return means.table()
