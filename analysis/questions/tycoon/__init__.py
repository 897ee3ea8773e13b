"""Questions about Tycoon."""

MATCH_LENGTH = "rounds"
HOUSE_RULE = {"bankruptcy": False}
DEAL_MEASURES = {
    "tricks in a deal": lambda deals: deals["tricks"],
    "deals with a revolution": lambda deals: deals["revolutions"] > 0,
    "deals with a bankruptcy": lambda deals: deals["bankrupt"] >= 0,
}
