"""The cards of forked decisions, as masks."""

import numpy as np
import pandas as pd

from ...study import Study

RUN_ORDER = ("7", "8", "9", "10", "J", "Q", "K", "A")


def cards(study: Study, *names: str) -> int:
    """Return all the cards of these ranks or suits."""
    deck = study.game.deck
    return deck.read(name for name in deck.all_names if name.startswith(names) or name.endswith(names))


def masks(study: Study, column: pd.Series) -> np.ndarray:
    """Return the cards that each rank, suit or bid in a column stands for."""
    table = [0 if word == "pass" else cards(study, word.split()[-1]) for word in column.cat.categories]
    return np.array(table, np.int64)[column.cat.codes]


def runs_of_three(study: Study, hands: np.ndarray) -> np.ndarray:
    """Return how many runs of three each hand has. A run of four counts as two."""
    threes = [
        cards(study, *RUN_ORDER[low : low + 3]) & cards(study, suit) for low in range(6) for suit in "CDHS"
    ]
    return np.sum([hands & three == three for three in threes], axis=0)
