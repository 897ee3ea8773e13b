"""The book's rules before the first trick: the bidding card, and when to swap the seven."""

from ...cards.french import suit_of
from ...core.game import Chart
from ...core.rules import Rules
from ...kernel.bits import count, only, when
from ...kernel.jit import kernel
from ...text.wording import sentences
from ..common.tricks import partner
from .bidding import ANY_STRENGTH, cards_to_come
from .cards import ACES, CLUBS, JACKS, KINGS, NINES, QUEENS
from .melds import runs_and_fours
from .rules import (
    KEEP,
    OTHER_SUITS,
    PASS,
    SWAP,
    TAKE_CLUBS,
    goes_to_taker,
    in_second_round,
    offered_seven,
    receiver,
    take,
)
from .state import View

TRUMP, JACK, NINE, COUPLE, ACE, SMALL_MELD, BIG_MELD, PARTNERS_JACK, THEIR_JACK = 4, 7, 3, 2, 2, 1, 4, 3, -2
WAIT = 99  # more than any hand counts
# The count that is needed at each turn of the two rounds, by the options `turned_to` and `second_round`.
TAKE_AT = {
    ("dealer", "any"): (WAIT, 15, 19, 19, 15, 17, 15, 17),
    ("dealer", "other"): (18, 15, 18, 19, 17, 17, 15, 17),
    ("taker", "any"): (WAIT, 21, 21, 17, 17, 17, 17, 17),
    ("taker", "other"): (17, 16, 17, 14, 16, 16, 14, 16),
}
DEALER_ANY, DEALER_OTHER, TAKER_ANY, TAKER_OTHER = (  # a byte for each turn, since lanes look up no tables
    int.from_bytes(row, "little") for row in TAKE_AT.values()
)
SEATS = ("First seat", "Second seat", "Third seat", "Dealer")
EXAMPLE = "JH 9H 8S AS 7C"
FEW_TRUMPS = 2


def _count_chart(rules: Rules) -> Chart:
    rows = [
        ("Each trump", str(TRUMP)),
        ("The jack of trumps", f"{JACK} more"),
        ("The nine of trumps", f"{NINE} more"),
        ("The king and queen of trumps together", f"{COUPLE} more"),
        ("Each other ace", str(ACE)),
    ]
    if rules["melds"] != "none":
        rows += [("A run of three", str(SMALL_MELD))]
        rows += [("A longer run, two runs, or four of a kind", str(BIG_MELD))]
    if rules["turned_to"] == "taker":
        rows.append(("The turned card", "as yours"))
    else:
        rows.append(("The jack of trumps is going to your partner", str(PARTNERS_JACK)))
        rows.append(("The jack of trumps is going to an opponent", f"−{-THEIR_JACK}"))
        rows.append(("The turned card, if you deal", "as yours"))
        if rules["seven"] != "none":
            rows.append(("A turned trump, if you can swap", "replaces the seven"))
    return Chart("The count", ("Count", "Points"), tuple(rows))


def bidding_card(rules: Rules) -> tuple[Chart, Chart]:
    take_at = TAKE_AT[str(rules["turned_to"]), str(rules["second_round"])]
    needed = ["pass" if least == WAIT else str(least) for least in take_at]
    parts = 2 * TRUMP, JACK, NINE, ACE
    note = sentences(
        "In the first seat, after Q♦ was turned and everyone passed, this hand's hearts count "
        f"{' + '.join(map(str, parts))} = {sum(parts)}. That reaches {take_at[4]}, so take hearts.",
        "Of two equal suits, take the lower.",
        take_at[0] == WAIT and "The first seat passes at first, as it can still take that suit later.",
    )
    rows = tuple(zip(SEATS, needed[:4], needed[4:], strict=True))
    grid = Chart("The bidding card", ("Seat", "First round", "Second round"), rows, note=note, hand=EXAMPLE)
    return _count_chart(rules), grid


@kernel
def card_count(view: View, trumps: int) -> int:
    hand, given = cards_to_come(view, trumps)
    held, melds = hand & trumps, runs_and_fours(view, hand)[0]
    points = TRUMP * count(held) + only(held & JACKS, JACK) + only(held & NINES, NINE)
    points += only(count(held & (KINGS | QUEENS)) == 2, COUPLE) + ACE * count(hand & ACES & ~trumps)
    points += when(melds > 20, BIG_MELD, only(melds, SMALL_MELD))
    return points + only(
        given & trumps & JACKS, when(partner(view) == receiver(view), PARTNERS_JACK, THEIR_JACK)
    )


@kernel
def _count_needed(view: View) -> int:
    to_taker, is_other = goes_to_taker(view), view.rules.second_round == OTHER_SUITS
    row = when(to_taker, when(is_other, TAKER_OTHER, TAKER_ANY), when(is_other, DEALER_OTHER, DEALER_ANY))
    return row >> 8 * (view.passes & 7) & 255


@kernel
def bid_by_card(view: View, moves: int) -> int:
    bid, best = 0, _count_needed(view) - 1
    if not in_second_round(view):
        return only(card_count(view, suit_of(view.turned)) > best, moves & take(view.turned))
    best = when(moves & PASS, best, ANY_STRENGTH)
    for suit in range(4):
        points = card_count(view, CLUBS << suit)
        better = only(points > best, moves & TAKE_CLUBS << suit)
        bid, best = when(better, better, bid), when(better, points, best)
    return bid


@kernel
def no_bid() -> int:
    return PASS


@kernel
def swap_up(view: View) -> int:
    better = suit_of(offered_seven(view)) | ACES
    return only(view.turned & better, when(partner(view) == receiver(view), KEEP, SWAP))


@kernel
def give_seven(view: View) -> int:
    return only((partner(view) == receiver(view)) & (count(view.hand & view.trumps) <= FEW_TRUMPS), SWAP)


@kernel
def keep_seven() -> int:
    return KEEP
