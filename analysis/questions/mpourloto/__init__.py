"""Questions about Mpourloto."""

from ..subjects import Subject

SWAP = Subject("nobody may swap the seven", {"seven": "none"})
RUNS_AND_FOURS = Subject("only the king and queen of trumps score as a meld", {"melds": "none"})
MEASURED_SUBJECTS = {"deals with a swap": SWAP}
DEAL_MEASURES = {
    "deals thrown in": lambda deals: deals["thrown_in"],
    "deals that the takers fail": lambda deals: ~(deals["made"] | deals["thrown_in"]),
    "deals with a swap": lambda deals: deals["swapped"],
    "meld points in a deal": lambda deals: deals["melds_0"] + deals["melds_1"],
}
