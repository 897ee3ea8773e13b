"""Questions about Tycoon."""

from ..subjects import Subject, later_deals

MATCH_LENGTH = "rounds"
LATER_DEALS = later_deals(MATCH_LENGTH)
REVOLUTIONS = Subject("there are no revolutions", {"revolution": False})
BANKRUPTCY = Subject("nobody goes bankrupt", {"bankruptcy": False, "rounds": 1})
EIGHT_STOP = Subject("eights are ordinary cards", {"eight_stop": False})
SPADE_REVERSAL = Subject("3♠ is an ordinary card", {"spade_reversal": False, "jokers": 0})
MEASURED_SUBJECTS = {"deals with a revolution": REVOLUTIONS, "deals with a bankruptcy": BANKRUPTCY}
HOUSE_RULE = {"bankruptcy": False}
DEAL_MEASURES = {
    "tricks in a deal": lambda deals: deals["tricks"],
    "deals with a revolution": lambda deals: deals["revolutions"] > 0,
    "deals with a bankruptcy": lambda deals: deals["bankrupt"] >= 0,
}
