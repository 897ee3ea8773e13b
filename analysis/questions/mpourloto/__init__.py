"""Questions about Mpourloto."""

DEAL_MEASURES = {
    "deals thrown in": lambda deals: deals["thrown_in"],
    "deals that the takers fail": lambda deals: ~(deals["made"] | deals["thrown_in"]),
    "deals with a swap": lambda deals: deals["swapped"],
    "meld points in a deal": lambda deals: deals["melds_0"] + deals["melds_1"],
}
