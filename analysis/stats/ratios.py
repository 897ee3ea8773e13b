"""How a ratio of sums changes between two versions of the same units."""

from math import inf, sqrt

import numpy as np

from .intervals import Estimate

ROUNDING = 1e-12  # a variance this small beside its terms is no spread at all


class RatioChange:
    """The change in a ratio of sums, such as the share of deals thrown in, with its error by match.

    A mean of each match's own share would give a short match as much weight as a long one.
    """

    def __init__(self) -> None:
        self.units = 0
        self._largest = 0.0
        # A unit has four terms: its total and count before, and the change in each. These sum their products.
        self._sums, self._squares, self._cubes = (np.zeros((4,) * power) for power in (1, 2, 3))

    def add(self, before: np.ndarray, after: np.ndarray) -> None:
        """Add units. Both arrays are indexed by [total or count, unit]."""
        terms = np.concatenate([before, after - before]).astype(np.float64, order="C")
        self.units += terms.shape[1]
        self._largest = max(self._largest, *(np.abs(total / count).max() for total, count in (before, after)))
        self._sums += terms.sum(axis=1)
        self._squares += np.einsum("iu,ju->ij", terms, terms)
        self._cubes += np.einsum("iu,ju,ku->ijk", terms, terms, terms)

    def estimates(self, whole: float | None = None) -> tuple[Estimate, Estimate, Estimate]:
        """Return the ratio before, the ratio after, and the change. For a share, `whole` is 1 or 100."""
        total, count = self._sums[:2]
        later_total, later_count = self._sums[:2] + self._sums[2:]
        before, after = float(total / count), float(later_total / later_count)
        # The delta method: the gradient of each ratio by the four terms.
        gradient = np.array([1, -before, 0, 0]) / count
        later_gradient = np.array([1, -after, 1, -after]) / later_count
        unseen_gap = whole or self._largest or inf
        old, new = (
            self._estimate(before, gradient, unseen_gap),
            self._estimate(after, later_gradient, unseen_gap),
        )
        if whole:
            old, new = (
                Estimate.of_share(one.mean / whole, one.error / whole, one.n).mapped(whole)
                for one in (old, new)
            )
        return old, new, self._estimate(after - before, later_gradient - gradient, unseen_gap)

    def _estimate(self, value: float, gradient: np.ndarray, unseen_gap: float) -> Estimate:
        n, squares = self.units, gradient @ self._squares @ gradient
        if n == 1:
            return Estimate(value, inf, n)
        if squares <= ROUNDING * (np.abs(gradient) @ np.abs(self._squares) @ np.abs(gradient)):
            return Estimate.of_mean(value, 0, n, unseen_gap=unseen_gap)
        skew = n * (self._cubes @ gradient @ gradient @ gradient) / squares
        return Estimate.of_mean(value, sqrt(squares * n / (n - 1)), n, unseen_gap=unseen_gap, skew=skew)


def share_of_sums(parts: np.ndarray, wholes: np.ndarray) -> Estimate:
    """Return the sum of the units' parts as a share of the sum of their wholes, with its error by unit."""
    n, whole = len(parts), max(int(wholes.sum()), 1)
    share = float(parts.sum() / whole)
    error = sqrt(np.square(parts - share * wholes).sum() * n / (n - 1)) / whole if n > 1 else inf
    return Estimate.of_share(share, error, n)
