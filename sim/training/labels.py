"""Labels for training: what each option of a sample is worth, and so how wrong its score was."""

from typing import Any

import numpy as np

from ..core.game import Game
from ..core.player import Lineup, built_in
from ..kernel.jit import call_compiled
from ..network.features import scratch_decision
from ..network.inference import best_move
from ..network.layout import SCORE_ONE
from ..network.weights import Weights
from ..runner.equity import Equity
from ..search.learned import GUIDE, as_settings, network_links
from .recipe import TEACHERS_WEIGHT
from .self_play import PICKS


def _picked(samples: np.ndarray) -> np.ndarray:
    return np.arange(PICKS) < samples["size"][:, None]


def _errors(samples: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return the gradient by each score. The loss is the squared error in the gaps between scores."""
    errors = (samples["scores"] / SCORE_ONE - labels) * _picked(samples)
    return errors - errors.sum(axis=1, keepdims=True) / samples["size"][:, None]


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
        filled = np.flatnonzero(is_picked)
        endings, numbers = all_endings.ravel().take(filled), filled // PICKS
        worths, wins = np.zeros((2, *is_picked.shape))
        worths.flat[filled] = endings["worth"] / self._spread
        wins.flat[filled] = self._chances(endings, samples["side"][numbers], samples["seen"]["deal"][numbers])
        self._swings += [((figures - figures[:, :1])[is_picked] ** 2).sum() for figures in (worths, wins)]
        scale = np.sqrt(self._swings[0] / max(self._swings[1], 1e-9))  # so that the two swing alike
        return (1 - self._for_match) * worths + self._for_match * scale * wins

    def errors(self, samples: np.ndarray, endings: np.ndarray) -> np.ndarray:
        return _errors(samples, self._labels(samples, endings, _picked(samples)))


def score_choices(networks: Any, samples: Any, scores: Any) -> None:
    """Fill `scores[sample, pick]`, wherever the network has that choice among its options."""
    decision = scratch_decision()
    for number in range(len(samples)):
        sample = samples[number]
        best_move(sample.seen, sample.moves, networks[0], decision)
        for option in range(decision.options):
            for pick in range(sample.size):
                if decision.moves[option] == sample.choices[pick]:
                    scores[number, pick] = decision.scores[option]


class Teacher:
    """Labels options with another network's scores, which is known as distillation."""

    def __init__(self, game: Game, weights: Weights) -> None:
        self._game, self._lineup = game.name, Lineup([built_in(game, GUIDE)])
        self._links = as_settings(network_links(game, self._lineup, weights.network, weights.is_guided))

    def errors(self, samples: np.ndarray, _endings: np.ndarray) -> np.ndarray:
        scores = samples["scores"].copy()
        call_compiled(score_choices, self._game, self._links, samples, scores)
        return TEACHERS_WEIGHT * _errors(samples, scores / SCORE_ONE)
