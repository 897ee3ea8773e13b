"""What each option of a lesson brought, and so how wrong its score was."""

import numpy as np

from ..network.layout import SCORE_ONE
from ..runner.equity import Equity
from .lessons import MAX_WORLDS, PICKS


class Marker:
    """A label is in spreads of a deal. The share `for_match` of it is the chance of winning the match."""

    def __init__(self, equity: Equity, spread: int, for_match: float) -> None:
        self._equity, self._spread, self._for_match = equity, spread, for_match
        self._swings = np.zeros(2)  # sums of squares of the gaps between options: in worth, and in the match

    def _chances(self, endings: np.ndarray, sides: np.ndarray, deals: np.ndarray) -> np.ndarray:
        chances, left = np.empty(len(endings)), (self._equity.model.rounds - 1 - deals).clip(0)
        for count in np.flatnonzero(np.bincount(left)).tolist():
            some = np.flatnonzero(left == count)
            chances[some] = self._equity.after(endings.take(some), count)[np.arange(len(some)), sides[some]]
        return chances

    def _labels(self, lessons: np.ndarray, all_endings: np.ndarray, is_picked: np.ndarray) -> np.ndarray:
        worlds = np.where(lessons["is_on_worlds"], 0, lessons["worlds"])
        filled = np.flatnonzero(is_picked[:, :, None] & (np.arange(MAX_WORLDS) < worlds[:, None, None]))
        endings, picks = all_endings.ravel().take(filled), filled // MAX_WORLDS
        chances = self._chances(endings, lessons["side"][picks // PICKS], lessons["deal"][picks // PICKS])
        worths, wins = (
            np.bincount(picks, figures, is_picked.size).reshape(is_picked.shape) / worlds.clip(1)[:, None]
            for figures in (endings["worth"] / self._spread, chances)
        )
        self._swings += [((figures - figures[:, :1])[is_picked] ** 2).sum() for figures in (worths, wins)]
        scale = np.sqrt(self._swings[0] / max(self._swings[1], 1e-9))  # so that the two swing alike
        return (1 - self._for_match) * worths + self._for_match * scale * wins

    def errors(self, features: np.ndarray, lessons: np.ndarray, endings: np.ndarray) -> np.ndarray:
        """Only the gaps between options are fitted. Of worlds, the true one is to be told from the others."""
        is_picked = np.arange(PICKS) < lessons["size"][:, None]
        scores = np.take_along_axis(features["scores"], lessons["picks"], 1) / SCORE_ONE
        errors = (scores - self._labels(lessons, endings, is_picked)) * is_picked
        errors -= errors.sum(axis=1, keepdims=True) / lessons["size"][:, None]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        surprise = odds / odds.sum(axis=1, keepdims=True) - (np.arange(PICKS) == 0)
        return np.where(lessons["is_on_worlds"][:, None], surprise, errors)
