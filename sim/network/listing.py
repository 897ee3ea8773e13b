"""The inputs of many decisions, as an encoder in lanes lists them, and the scoring of one lane.

These sums are limited by how fast the cache gives rows, so they read each weight as one byte.
"""

from functools import lru_cache

import numpy as np

from ..kernel.calls import address_of_record
from ..kernel.lanes.passes import MAX_WIDTH
from ..kernel.scratch import scratch_record
from ..kernel.state import MAX_SEATS, Row, aligned_zeros, record
from .features import Decision, begin, end, offer, scratch_features
from .inference import best_option
from .layout import BYTE_STEP, network_type
from .vectors import LOW_BIAS, add_pairs
from .weights import Weights

MAX_RUNS, MAX_INPUTS = 256, 2048  # enough for Tycoon's exchange and its plays, in the same lanes
# A *run* is some inputs in a row that the same lanes have. An option begins a new one.
LISTING = record(
    {
        "inputs": ("u2", (MAX_INPUTS, MAX_WIDTH)),
        "offered": ("i8", (MAX_RUNS, MAX_WIDTH)),  # the moves, in a run that begins an option
        "views": MAX_WIDTH,  # their addresses. These and the `moves` to score are the caller's
        "moves": MAX_WIDTH,
        "stages": MAX_WIDTH,
        "is_option": MAX_RUNS,
        "lanes": MAX_RUNS,  # a bit for each
        "ends": MAX_RUNS,  # among the inputs. Run 0 is empty
        "runs": 1,  # the number of the last
    }
)
scratch_listing = scratch_record(LISTING)


def paired_type(width: int, rows: int) -> np.dtype:
    return np.dtype([*network_type(width, rows).descr, ("pairs", "i2", (rows, width))])


@lru_cache(MAX_SEATS)
def with_pairs(weights: Weights) -> np.ndarray:
    """Return a network that `fits_bytes`, with each row also as `pairs`: a byte from each of its halves."""
    network, paired = weights.network[0], aligned_zeros(1, paired_type(weights.width, weights.rows))
    low, high = np.hsplit(network["rows"] // BYTE_STEP, 2)
    paired[0] = (*network, 256 * high + LOW_BIAS + low)
    return paired


def appraise_lane(listing: Row, lane: int, network: Row, decision: Decision) -> int:
    """Return what `appraise` would, given a network `with_pairs`."""
    features = scratch_features(network)
    if not address_of_record(network):  # this tells LLVM that no input needs listing
        return 0
    begin(features, decision, address_of_record(network), len(network.rows))
    lane &= MAX_WIDTH - 1
    for run in range(1, listing.runs + 1):
        if listing.lanes[run] >> lane & 1:
            if listing.is_option[run]:
                offer(features, listing.offered[run, lane], 0, 0)
            first, size = listing.ends[run - 1], listing.ends[run] - listing.ends[run - 1]
            add_pairs(features.running, network.pairs, listing.inputs[first, lane:], size, MAX_WIDTH)
    features.stage = listing.stages[lane]
    end(features, decision)
    return best_option(0, network, decision)
