"""Kakeya Toranpu's rule options, and the fields of its view and state."""

from ...kernel.records import field, option
from ..common.tricks import TrickState, TrickView


class Options:
    players: int = option(4, "seats at the table; with 6, the dealers sit the deal out", choices=(4, 6))
    stones: int = option(5, "each team's stones at the start", 1, 50)
    rensho: int = option(
        "matching",
        "matching: A♠ when spades are trumps, else A♣; off-trump: A♣ when spades are trumps, else A♠",
        choices=("matching", "off-trump", "none"),
    )
    payout: int = option(
        "top-aces",
        "2 stones for winners dealt the trump ace or the Rensho (top-aces), or neither (underdog)",
        choices=("top-aces", "underdog"),
    )


class View(TrickView):
    rules: Options
    rensho: int = field("the Rensho, or 0 if the rules have none")
    leaders: int = field("the team that leads")
    first_leader: int = field("the seat that led the first trick")
    winners: int = field("the team that won, once the deal is settled")


class State(TrickState):
    seen: View
