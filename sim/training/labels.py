"""Labels for training: what each option of a sample brought, and so how wrong its score was."""

import numpy as np

from ..network.layout import SCORE_ONE
from ..runner.equity import Equity
from .self_play import MAX_WORLDS, PICKS


class Labeller:
    """Labels options in spreads of a deal. The chance of winning the match makes up the share `for_match`."""

    def __init__(self, equity: Equity, spread: int, for_match: float) -> None:
        self._equity, self._spread, self._for_match = equity, spread, for_match
        self._swings = np.zeros(2)  # sums of squares of the gaps between options: in worth, and in the match

    def _chances(self, endings: np.ndarray, sides: np.ndarray, deals: np.ndarray) -> np.ndarray:
        chances, left = np.empty(len(endings)), (self._equity.model.rounds - 1 - deals).clip(0)
        for count in np.flatnonzero(np.bincount(left)).tolist():
            some = np.flatnonzero(left == count)
            chances[some] = self._equity.after(endings.take(some), count)[np.arange(len(some)), sides[some]]
        return chances

    def _labels(self, samples: np.ndarray, all_endings: np.ndarray, is_picked: np.ndarray) -> np.ndarray:
        worlds = np.where(samples["is_on_worlds"], 0, samples["worlds"])
        filled = np.flatnonzero(is_picked[:, :, None] & (np.arange(MAX_WORLDS) < worlds[:, None, None]))
        endings, picks = all_endings.ravel().take(filled), filled // MAX_WORLDS
        chances = self._chances(endings, samples["side"][picks // PICKS], samples["deal"][picks // PICKS])
        worths, wins = (
            np.bincount(picks, figures, is_picked.size).reshape(is_picked.shape) / worlds.clip(1)[:, None]
            for figures in (endings["worth"] / self._spread, chances)
        )
        self._swings += [((figures - figures[:, :1])[is_picked] ** 2).sum() for figures in (worths, wins)]
        scale = np.sqrt(self._swings[0] / max(self._swings[1], 1e-9))  # so that the two swing alike
        return (1 - self._for_match) * worths + self._for_match * scale * wins

    def errors(self, features: np.ndarray, samples: np.ndarray, endings: np.ndarray) -> np.ndarray:
        """Return the gradient of the loss by each score.

        For moves it is a squared error in the gaps between them. For worlds it is the cross-entropy of
        telling the true one from the others.
        """
        is_picked = np.arange(PICKS) < samples["size"][:, None]
        scores = np.take_along_axis(features["scores"], samples["picks"], 1) / SCORE_ONE
        errors = (scores - self._labels(samples, endings, is_picked)) * is_picked
        errors -= errors.sum(axis=1, keepdims=True) / samples["size"][:, None]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        surprise = odds / odds.sum(axis=1, keepdims=True) - (np.arange(PICKS) == 0)
        return np.where(samples["is_on_worlds"][:, None], surprise, errors)
