"""The network's shape. Every input is one of some cases, and each case has a row of weights.

    wide    = clip(sum of the view's rows)
    context = mixers[stage] · wide
    shift, gain = the two halves of the sum of an option's rows
    score   = clip(context + shift) · gain

So the view is worked out once, and each option costs little. All of it is in whole numbers.
"""

from dataclasses import dataclass

import numpy as np

ROWS, NARROW, STAGES = 5504, 64, 5
WIDE = 2 * NARROW
ONE = 512  # stands for 1.0 in a row, and in any sum of rows
CEILING = 4 * ONE - 1  # of `clip`
MIXER_BITS = 10
MAX_CONTEXT = 32 * ONE - 1
SCORE_ONE = 8 * ONE * ONE  # a score of one spread of the deal's results; for a world, one natural logarithm
# Within these, 42 rows of a view and 21 of an option cannot overflow. More would wrap alike on any machine.
MAX_ROW, MAX_MIXER = 1.5, 2.0


@dataclass(frozen=True)
class Shape:
    """The size of a network. A file of weights states its own, which may be smaller than the engine's."""

    rows: int
    narrow: int

    @property
    def dtype(self) -> np.dtype:
        # Mixers lie in pairs of inputs, as the processor multiplies and adds them.
        mixers = (STAGES, self.narrow, self.narrow, 2)
        return np.dtype([("rows", "<i2", (self.rows, 2 * self.narrow)), ("mixers", "<i2", mixers)])

    @property
    def is_supported(self) -> bool:
        return 0 < self.rows <= ROWS and 0 < self.narrow <= NARROW and self.narrow % 2 == 0


SHAPE = Shape(ROWS, NARROW)
NETWORK = SHAPE.dtype
CACHE_LINE = 64


def blank_network() -> np.ndarray:
    """Return an array of one network of zeros, whose rows start on cache lines."""
    room = np.zeros(NETWORK.itemsize + CACHE_LINE, np.uint8)
    start = -room.ctypes.data % CACHE_LINE
    return room[start : start + NETWORK.itemsize].view(NETWORK)


def padded(data: bytes, shape: Shape) -> np.ndarray:
    """Return an array of one `NETWORK` that scores as this smaller one does. The extra weights are zero."""
    small, network = np.frombuffer(data, shape.dtype)[0], blank_network()
    rows, mixers, narrow = network["rows"][0], network["mixers"][0], shape.narrow
    for half in range(2):  # an option's shift and gain lie in the two halves of a row
        old, new = half * narrow, half * NARROW
        rows[: shape.rows, new : new + narrow] = small["rows"][:, old : old + narrow]
        mixers[:, new // 2 : (new + narrow) // 2, :narrow] = small["mixers"][
            :, old // 2 : (old + narrow) // 2
        ]
    return network
