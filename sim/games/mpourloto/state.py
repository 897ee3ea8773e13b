"""Mpourloto's rule options, and the fields of its view and state."""

from ...kernel.records import Ints, field, option
from ..common.tricks import TrickState, TrickView

RECEIVERS = ("dealer", "taker")


class Options:
    target: int = option(1000, "the total that ends the match", 1, 100_000)
    trump_king: int = option(3, "the trump king's points; the trump queen has the rest of 7", choices=(3, 4))
    seven: int = option(
        "trump", "which suit's 7 may be swapped for the turned card", choices=("trump", "turned", "none")
    )
    fours: int = option(
        "flat",
        "flat: any four is 100; ranked: J 200, 9 150, A 10 K Q 100, 8 and 7 nothing",
        choices=("flat", "ranked"),
    )
    melds: int = option(
        "both",
        "who scores runs and fours: both teams, the one with the best meld, or none",
        choices=("both", "best", "none"),
    )
    beat_plain: int = option(True, "the duty to beat when following a plain suit")
    sweep: int = option(90, "the last trick's worth when one team took all eight", 0, 1000)
    partner_exempt: int = option(False, "void while the partner is winning, play anything")
    undertrump: int = option(True, "void and unable to beat a trump, still play a trump")
    turned_to: int = option("dealer", "who gets the card that lies face up", choices=RECEIVERS)
    second_round: int = option(
        "any", "other: the turned suit may not be taken in the second round", choices=("any", "other")
    )
    keep_belote: int = option(False, "takers who fail still score their king and queen of trumps")


class View(TrickView):
    rules: Options
    phase: int = field("BIDDING, SWAPPING or PLAYING")
    passes: int = field("how many bids have been passes: from 4, it is the second round")
    turned: int = field("the card that was turned up")
    face_up: int = field("the card that lies face up: the turned one, or the seven that was swapped for it")
    taker: int = field("the seat that took, or -1")
    swapper: int = field("the seat that was offered the swap, or -1")
    shown: Ints = field(
        "the cards that each seat is known to have held: from the swap, the table and its melds", 4
    )
    melded: Ints = field("the cards that each seat showed as melds", 4)
    melds: Ints = field("each team's points for melds", 2)
    taken: Ints = field("each team's points with melds and the last trick, once the deal is settled", 2)
    deals_owed: int = field("deals still to be played to break a tie at the target")


class State(TrickState):
    seen: View
    thirds: int = field("the last card of each later pile of three, where the order of the stock matters")
