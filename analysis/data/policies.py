"""Rules of thumb, tried on forked decisions: which option a rule picks, and where a threshold should lie."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .gains import decision_ids


def picked(options: pd.DataFrame, merit: ArrayLike) -> np.ndarray:
    """Return for each decision the row of its option with the most merit, or the first of several."""
    ids, merits = decision_ids(options), np.asarray(merit)
    if not len(ids):
        return ids
    most = np.maximum.reduceat(merits, np.flatnonzero(np.diff(ids, prepend=-1)))
    best = np.flatnonzero(merits == most[ids])
    return best[np.diff(ids[best], prepend=-1) > 0]


def stacked(
    numbers: ArrayLike, heading: str, results: Mapping[str, ArrayLike], value: str = "gain"
) -> pd.DataFrame:
    """Return several rules' results on the same decisions as one frame, to group by `heading`."""
    rules = np.tile(np.arange(len(results)), np.size(numbers))
    return pd.DataFrame(
        {
            "number": np.repeat(numbers, len(results)),
            heading: pd.Categorical.from_codes(rules, list(results)),
            value: np.stack(list(results.values()), axis=1).ravel(),
        }
    )


def best_threshold(cells: pd.DataFrame, along: str, step: int = 1) -> int:
    """Return the value of `along` from which saying yes gains most. `cells` is a table of `summarise`."""
    totals = (cells["n"] * cells["gain"]).groupby(cells[along]).sum()
    from_here_up = np.append(totals.to_numpy()[::-1].cumsum()[::-1], 0)
    return int([*totals.index, totals.index[-1] + step][int(from_here_up.argmax())])
