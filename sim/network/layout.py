"""The network's shape. Every input is one of some cases, and each case has a row of weights.

    wide    = clip(sum of the view's rows)
    context = mixers[stage] · wide
    shift, gain = the two halves of the sum of an option's rows
    score   = clip(context + shift) · gain

So the view is worked out once, and each option costs little. All of it is in whole numbers. A network's
*width* is the length of `context`, and a row is twice as long. Each file of weights has its own width,
and its own number of rows.
"""

from functools import cache

import numpy as np

from ..kernel.state import aligned_zeros

ROWS, STAGES = 5504, 5  # every network has so many rows. Any *later* ones are for inputs that came since
RULE_ROWS = 4800  # where the rows of the rule options start; an encoder's first rows come before
MAX_WIDTH, MAX_ROWS = 64, 1 << 15
WIDTHS = range(8, MAX_WIDTH + 1, 8)
ONE = 512  # stands for 1.0 in a row, and in any sum of rows
CEILING = 4 * ONE - 1  # of `clip`
MIXER_BITS = 10
MAX_CONTEXT = 32 * ONE - 1
SCORE_ONE = 8 * ONE * ONE  # a score of one spread of the deal's results
# Within these, 42 rows of a view and 21 of an option cannot overflow. More would wrap alike on any machine.
MAX_ROW, MAX_MIXER = 1.5, 2.0
BYTE_STEP, MAX_IN_BYTE = 4, 4 * 127  # a multiple of the first, up to the second, can be kept in a byte
FAINT = ONE // 40  # the largest weight of a new unit


@cache
def network_type(width: int, rows: int = ROWS) -> np.dtype:
    # Mixers lie in pairs of inputs, as the processor multiplies and adds them.
    return np.dtype([("rows", "<i2", (rows, 2 * width)), ("mixers", "<i2", (STAGES, width, width, 2))])


def blank_network(width: int, rows: int = ROWS) -> np.ndarray:
    """Return an array of one network of zeros."""
    return aligned_zeros(1, network_type(width, rows))


def grown(network: np.ndarray, width: int, rows: int) -> np.ndarray:
    """Return a network of this size with the scores of a smaller one, or nearly so if it is wider.

    New rows are zeros. New units get a little noise, because a unit of zeros could never learn.
    """
    (old_rows, old_mixers), new = network[0], blank_network(width, rows)
    old, halves = old_mixers.shape[1], new["rows"].reshape(rows, 2, width)
    halves[:RULE_ROWS] = np.random.default_rng(0).integers(-FAINT, FAINT + 1, (RULE_ROWS, 2, width))
    halves[: len(old_rows), :, :old] = old_rows.reshape(-1, 2, old)
    mixers = new["mixers"].reshape(STAGES, 2, width // 2, width, 2)
    mixers[:, :, : old // 2, :old] = old_mixers.reshape(STAGES, 2, old // 2, old, 2)
    return new
