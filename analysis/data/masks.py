"""Columns of cards, which are held as masks."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from sim.errors import InputError
from sim.games import find_game


def _masks(names: pd.Series, read: Callable[[str], int]) -> np.ndarray:
    codes, texts = pd.factorize(names)
    return np.array([*map(read, texts), 0], np.int64)[codes]  # a missing value is no cards


def held(game: str, hands: pd.Series, among: str | Iterable[str]) -> pd.Series:
    """How many of some cards each hand holds.

    Args:
        game: One of `sim.GAMES`.
        hands: Masks of cards, such as the `hand` column of `forks`; or texts such as "JH 9H".
        among: The cards to count. A name stands for all its copies: "JK" counts both jokers. A Series with
            the rows of `hands`, such as the `move` column, names each hand's own cards.

    >>> bids = forks("mpourloto", "bid", deals=1, fixed={0: "JH JS 7C 8C 9D", "dealer": 3})
    >>> held("mpourloto", bids["hand"], "JC JD JH JS").tolist()[0]
    2
    """
    deck = find_game(game).deck

    def with_copies(cards: str | Iterable[str]) -> int:
        names = {deck.name(card) for card in deck.sequence(cards)}
        return sum(1 << bit for bit, name in enumerate(deck.all_names) if name in names)

    if isinstance(hands, pd.Series) and hands.dtype.kind == "O" and isinstance(next(iter(hands), 0), str):
        hands = pd.Series(_masks(hands, deck.read), hands.index, name=hands.name)
    by_row = isinstance(among, pd.Series) and _is_by_row(among, pd.Series(hands))
    wanted = _masks(among, with_copies) if by_row else with_copies(among)
    return np.bitwise_count(hands & wanted).astype(np.int64)


def _is_by_row(among: pd.Series, hands: pd.Series) -> bool:
    if among.index.equals(hands.index):
        return True
    if among.is_unique and len(among) != len(hands):
        return False
    raise InputError(
        "The Series of cards has other rows than the hands. Take both from the same rows of one frame, or "
        "give a list to count the same cards in every hand."
    )
