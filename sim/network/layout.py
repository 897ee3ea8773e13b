"""The network's shape. Every input is one of some cases, and each case has a row of weights.

    wide    = clip(sum of the view's rows)
    context = mixers[stage] · wide
    shift, gain = the two halves of the sum of an option's rows
    score   = clip(context + shift) · gain

So the view is worked out once, and each option costs little. All of it is in whole numbers.
"""

import numpy as np

ROWS, WIDE, NARROW, STAGES = 5504, 128, 64, 5
ONE = 512  # in a row, and in what is summed from rows
CEILING = 4 * ONE - 1  # of `clip`
MIXER_BITS = 10
MAX_CONTEXT = 32 * ONE - 1
SCORE_ONE = 8 * ONE * ONE  # a score of one spread of the deal's results; for a world, one natural logarithm
# Within these, 42 rows of a view and 21 of an option cannot overflow. More would wrap alike on any machine.
MAX_ROW, MAX_MIXER = 1.5, 2.0

# Mixers lie in pairs of inputs, as the processor multiplies and adds them.
NETWORK = np.dtype([("rows", "<i2", (ROWS, WIDE)), ("mixers", "<i2", (STAGES, WIDE // 2, NARROW, 2))])
CACHE_LINE = 64


def blank_network() -> np.ndarray:
    """Return an array of one network of zeros, whose rows start on cache lines."""
    room = np.zeros(NETWORK.itemsize + CACHE_LINE, np.uint8)
    start = -room.ctypes.data % CACHE_LINE
    return room[start : start + NETWORK.itemsize].view(NETWORK)
