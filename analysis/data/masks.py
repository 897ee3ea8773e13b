"""Columns of cards, which are held as masks."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from sim.games import find_game


def held(game: str, hands: pd.Series, among: str | Iterable[str]) -> pd.Series:
    """How many of some cards each hand holds.

    Args:
        game: One of `sim.GAMES`.
        hands: Masks of cards, such as the `hand` column of `forks`.
        among: The cards to count. A name stands for all its copies: "JK" counts both jokers.

    >>> bids = forks("mpourloto", "bid", deals=1, fixed={0: "JH JS 7C 8C 9D", "dealer": 3})
    >>> held("mpourloto", bids["hand"], "JC JD JH JS").tolist()[0]
    2
    """
    deck = find_game(game).deck
    names = {deck.name(card) for card in deck.sequence(among)}
    mask = sum(1 << bit for bit, name in enumerate(deck.all_names) if name in names)
    return np.bitwise_count(hands & mask).astype(np.int8)
