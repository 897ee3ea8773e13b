"""Forked bids: a row for each suit that a seat could take, with what that gains over passing."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...data.gains import gains
from ...display.phrases import labelled
from ...study import Study

SEATS = ("first", "second", "third", "dealer")
HONOURS = ("neither", "nine", "jack", "jack and nine")
# What is counted in a hand, and its words on the bidding card.
COUNTS = {
    "trumps_held": "each trump",
    "jack": "the trump jack",
    "nine": "the trump nine",
    "couple": "the trump king with the queen",
    "side_aces": "each other ace",
    "to_partner": "a turned trump that goes to your partner",
    "jack_to_partner": "a turned trump jack that goes to your partner",
    "jack_to_opponent": "a turned trump jack that goes to an opponent",
}


def _with_counts(study: Study, takes: pd.DataFrame) -> pd.DataFrame:
    """The dealer counts the turned card as its own, and so does a seat that can swap the trump seven."""
    deck = study.game.deck

    def cards(*names: str) -> int:
        return deck.read(name for name in deck.all_names if name.startswith(names) or name.endswith(names))

    def masks(column: str) -> np.ndarray:
        words = takes[column].cat.categories
        table = [0 if word == "pass" else cards(word.split()[-1]) for word in words]
        return np.array(table, np.int64)[takes[column].cat.codes]

    suit, turned = masks("move"), masks("turned_suit") & masks("turned_rank")
    hand, position = takes["hand"].to_numpy(), takes["position"].to_numpy()
    deals, seven = position == 4, hand & suit & cards("7")
    swap = np.where((seven != 0) & (turned & suit != 0) & ~deals, seven | turned, 0)
    hand, given = hand ^ np.where(deals, turned, swap), np.where(deals, 0, turned ^ swap) & suit
    trumps, is_jack = hand & suit, given & cards("J") != 0
    jack, nine = trumps & cards("J") != 0, trumps & cards("9") != 0
    return takes[["number", "deal", "step", "bidding_round", "chosen", "gain", "won_gain"]].assign(
        better=takes["better"],
        worse=takes["worse"],
        made_rate=takes["score"] > 0,
        seat=labelled(position - 1, SEATS),
        dealer=deals,
        honours=labelled(2 * jack + nine, HONOURS),
        trumps_held=np.bitwise_count(trumps).astype(np.int64),
        jack=jack,
        nine=nine,
        couple=np.bitwise_count(trumps & cards("K", "Q")) == 2,
        side_aces=np.bitwise_count(hand & ~suit & cards("A")).astype(np.int64),
        to_partner=(given != 0) & (position == 2),
        jack_to_partner=is_jack & (position == 2),
        jack_to_opponent=is_jack & (position != 2),
        ours=np.where(takes["side"] == 0, takes["total_0"], takes["total_1"]),
        theirs=np.where(takes["side"] == 0, takes["total_1"], takes["total_0"]),
    )


def bids(study: Study, to_match_end: bool = False) -> Iterator[pd.DataFrame]:
    for forks in study.forks("bid", to_match_end=to_match_end):
        yield _with_counts(study, gains(forks, "pass"))
