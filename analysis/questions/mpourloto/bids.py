"""Forked bids: a row for each suit that a seat could take, with what that gains over passing."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from ...data.gains import gains
from ...display.phrases import labelled
from ...study import Study
from .cards import cards, masks

SEATS = ("first", "second", "third", "dealer")
HONOURS = ("neither", "nine", "jack", "jack and nine")
COUNTS = (
    "trumps_with_turned",
    "jack",
    "nine",
    "couple",
    "side_aces",
    "to_partner",
    "jack_to_partner",
    "jack_to_opponent",
)


def _with_counts(study: Study, takes: pd.DataFrame) -> pd.DataFrame:
    """Return the takes with what the hand holds. `honours` and `trumps_held` are of its five cards.

    The `COUNTS` include the turned card for a seat that would get it, or could swap the trump seven for it.
    """
    of = partial(cards, study)
    suit = masks(study, takes["move"])
    turned = masks(study, takes["turned_suit"]) & masks(study, takes["turned_rank"])
    hand, position = takes["hand"].to_numpy(), takes["position"].to_numpy()
    receives, to_partner = ((takes["receiver"] == who).to_numpy() for who in ("the seat", "the partner"))
    seven = takes["seven"].to_numpy() & suit
    swap = np.where((seven != 0) & (turned & suit != 0), seven | turned, 0)
    has_jack, has_nine = (hand & suit & of(rank) != 0 for rank in "J9")
    hand, given = hand ^ np.where(receives, turned, swap), np.where(receives, 0, turned ^ swap) & suit
    trumps, is_jack = hand & suit, given & of("J") != 0
    jack, nine = trumps & of("J") != 0, trumps & of("9") != 0
    return takes[["number", "deal", "step", "bidding_round", "chosen", "gain", "won_gain"]].assign(
        better=takes["better"],
        worse=takes["worse"],
        made_rate=takes["value"] > 0,
        seat=labelled(position - 1, SEATS),
        is_turned=turned & suit != 0,
        honours=labelled(2 * has_jack + has_nine, HONOURS),
        trumps_held=takes["trumps_held"],
        trumps_with_turned=np.bitwise_count(trumps).astype(np.int64),
        jack=jack,
        nine=nine,
        couple=np.bitwise_count(trumps & of("K", "Q")) == 2,
        side_aces=np.bitwise_count(hand & ~suit & of("A")).astype(np.int64),
        to_partner=(given != 0) & to_partner,
        jack_to_partner=is_jack & to_partner,
        jack_to_opponent=is_jack & ~to_partner,
        ours=np.where(takes["side"] == 0, takes["total_0"], takes["total_1"]),
        theirs=np.where(takes["side"] == 0, takes["total_1"], takes["total_0"]),
    )


def bids(study: Study, to_match_end: bool = False) -> Iterator[pd.DataFrame]:
    for forks in study.forks("bid", to_match_end=to_match_end):
        yield _with_counts(study, gains(forks, "pass"))
