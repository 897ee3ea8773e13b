"""The book's tips before the first trick: the bidding card, and when to swap the seven."""

from ...core.game import Chart
from ...kernel.bits import count, is_single, only, when
from ...kernel.jit import kernel
from ..common.tricks import partner
from .bidding import cards_to_come
from .cards import ACES, CLUBS, JACKS, KINGS, NINES, QUEENS
from .melds import runs_and_fours
from .rules import KEEP, PASS, SWAP, TAKE_CLUBS, swappable_seven
from .state import View

TRUMP, JACK, NINE, COUPLE, ACE, SMALL_MELD, BIG_MELD, PARTNERS_JACK, THEIR_JACK = 4, 7, 3, 2, 2, 1, 4, 3, -2
WAIT = 99  # more than any hand counts
TAKE_AT = (WAIT, 16, 19, 19, 17, 17, 16, 17)  # for each turn of the two rounds
SEATS = ("first seat", "second seat", "third seat", "dealer")


def _needed(turn: int) -> str:
    return "pass" if TAKE_AT[turn] == WAIT else str(TAKE_AT[turn])


BIDDING_CARD = Chart(
    "The bidding card",
    ("Count", "Points"),
    (
        ("Each trump", str(TRUMP)),
        ("The jack of trumps", f"{JACK} more"),
        ("The nine of trumps", f"{NINE} more"),
        ("The king and queen of trumps together", f"{COUPLE} more"),
        ("Each other ace", str(ACE)),
        ("A run of three", str(SMALL_MELD)),
        ("A longer run, or four of a kind", str(BIG_MELD)),
        ("The jack of trumps is going to your partner", str(PARTNERS_JACK)),
        ("The jack of trumps is going to an opponent", f"−{-THEIR_JACK}"),
        *(
            (f"To take as {name}: first round, second round", f"{_needed(seat)}, {_needed(seat + 4)}")
            for seat, name in enumerate(SEATS)
        ),
        ("The first seat passes only because it can still take that suit in the second round", ""),
    ),
)


@kernel
def _card_count(view: View, trumps: int) -> int:
    hand, dealers = cards_to_come(view, trumps)
    held, melds = hand & trumps, runs_and_fours(view, hand)[0]
    points = TRUMP * count(held) + only(held & JACKS, JACK) + only(held & NINES, NINE)
    points += only(count(held & (KINGS | QUEENS)) == 2, COUPLE) + ACE * count(hand & ACES & ~trumps)
    points += when(melds > 20, BIG_MELD, only(melds, SMALL_MELD))
    return points + only(
        dealers & trumps & JACKS, when(partner(view) == view.dealer, PARTNERS_JACK, THEIR_JACK)
    )


@kernel
def bid_by_card(view: View, moves: int) -> int:
    bid, best = PASS, -1
    for turn in range(8):
        best += only(view.passes == turn, TAKE_AT[turn])
    for suit in range(4):
        points = _card_count(view, CLUBS << suit)
        better = only(points > best, moves & TAKE_CLUBS << suit)
        bid, best = when(better, better, bid), when(better, points, best)
    return bid


@kernel
def swap_seven(view: View) -> int:
    seven = swappable_seven(view)
    change = runs_and_fours(view, view.hand ^ seven ^ view.turned)[0] - runs_and_fours(view, view.hand)[0]
    is_trump, alone = view.turned & view.trumps != 0, is_single(view.hand & view.trumps)
    swaps = when(partner(view) == view.dealer, alone != is_trump, view.turned & (view.trumps | ACES))
    return only(seven & view.trumps, when(only(change >= 0, swaps), SWAP, KEEP))
