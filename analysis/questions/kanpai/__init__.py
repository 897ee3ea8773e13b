"""Questions about Kanpai."""

MATCH_LENGTH = "rounds"
HOUSE_RULE = {"count": "all"}
DEAL_MEASURES = {
    "turns in a deal": lambda deals: deals["turns"],
    "deals that nobody ends": lambda deals: deals["ending"] != "ended",
    "the margin of a deal": lambda deals: (deals["score_0"] - deals["score_1"]).abs(),
}
