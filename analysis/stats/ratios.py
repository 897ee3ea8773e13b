"""How a ratio of sums changes between two versions of the same units."""

from math import inf, sqrt

import numpy as np

from .intervals import Estimate

ROUNDING = 1e-12  # a variance this small beside its terms is no spread at all


class RatioChange:
    """Such as the share of deals thrown in, before and after a change of rules, with its error by match.

    A mean of each match's own share would give a short match as much weight as a long one.
    """

    def __init__(self) -> None:
        self.units = 0
        self._largest = 0.0
        # Of each unit's total and count before, and the change in each: the sums of their products.
        self._sums, self._squares, self._cubes = (np.zeros((4,) * power) for power in (1, 2, 3))

    def add(self, before: np.ndarray, after: np.ndarray) -> None:
        """Each is [total or count, unit]."""
        terms = np.concatenate([before, after - before]).astype(np.float64, order="C")
        self.units += terms.shape[1]
        self._largest = max(self._largest, *(np.abs(total / count).max() for total, count in (before, after)))
        self._sums += terms.sum(axis=1)
        self._squares += np.einsum("iu,ju->ij", terms, terms)
        self._cubes += np.einsum("iu,ju,ku->ijk", terms, terms, terms)

    def estimates(self, whole: float | None = None) -> tuple[Estimate, Estimate, Estimate]:
        """The ratio before, after, and its change. If it is a share, `whole` is its top: 1, or 100."""
        total, count = self._sums[:2]
        later_total, later_count = self._sums[:2] + self._sums[2:]
        before, after = float(total / count), float(later_total / later_count)
        # How far each term of a unit moves each ratio.
        pull = np.array([1, -before, 0, 0]) / count
        later_pull = np.array([1, -after, 1, -after]) / later_count
        reach = whole or self._largest or inf
        old, new = self._estimate(before, pull, reach), self._estimate(after, later_pull, reach)
        if whole:
            old, new = (
                Estimate.of_share(one.mean / whole, one.error / whole, one.n).mapped(whole)
                for one in (old, new)
            )
        return old, new, self._estimate(after - before, later_pull - pull, reach)

    def _estimate(self, value: float, pull: np.ndarray, reach: float) -> Estimate:
        n, squares = self.units, pull @ self._squares @ pull
        if n == 1:
            return Estimate(value, inf, n)
        if squares <= ROUNDING * (np.abs(pull) @ np.abs(self._squares) @ np.abs(pull)):
            return Estimate.of_mean(value, 0, n, reach=reach)
        lean = n * (self._cubes @ pull @ pull @ pull) / squares
        return Estimate.of_mean(value, sqrt(squares * n / (n - 1)), n, reach=reach, lean=lean)


def share_of_sums(parts: np.ndarray, wholes: np.ndarray) -> Estimate:
    """The share that all the units' parts are of all their wholes, with its error by unit."""
    n, whole = len(parts), max(int(wholes.sum()), 1)
    share = float(parts.sum() / whole)
    error = sqrt(np.square(parts - share * wholes).sum() * n / (n - 1)) / whole if n > 1 else inf
    return Estimate.of_share(share, error, n)
