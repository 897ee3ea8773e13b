"""What the network sees of a hand in the bidding, card for card. These are later inputs."""

from ...cards.french import suit_number, suit_of
from ...kernel.bits import count, index, only, when
from ...kernel.jit import kernel
from ...network.features import Features, add, category, flag, has_rows
from ..common.trick_encoder import packed
from .cards import ACES, CLUBS, JACKS, NINES
from .encoder_history import HISTORY_END
from .rules import receiver
from .state import View

PROSPECT_ROWS, ALL_ROWS = HISTORY_END + 896, HISTORY_END + 3232  # where the rows of a bid start, and end


@kernel
def in_a_byte(cards: int) -> int:
    """Return the clubs among the cards as eight adjacent bits."""
    return packed(cards) | packed(cards >> 16) << 4


@kernel
def _jack_and_nine(cards: int) -> tuple[int, int]:
    return category(only(cards & JACKS, 2) | only(cards & NINES, 1), 4)


@kernel
def _towards_a_four(hand: int) -> tuple[int, int]:
    """Return the category of how many pairs there are in five cards, or 3 for three of a rank."""
    halves = hand - (hand >> 1 & 0x5555_5555)
    counts = (halves & 0x3333_3333) + (halves >> 2 & 0x3333_3333)  # of each rank, in its four bits
    return category(when(counts & counts >> 1 & CLUBS, 3, count(counts & CLUBS << 1)), 4)


@kernel
def add_hand_patterns(view: View, features: Features) -> None:
    if not has_rows(features, ALL_ROWS):
        return
    hand, passes = view.hand, category(view.passes, 8)
    for suit in range(4):
        features.next_row = HISTORY_END
        add(features, flag(view.turned & CLUBS << suit), category(in_a_byte(hand >> suit), 256))
    add(features, category(index(view.turned) >> 2, 8), passes, _jack_and_nine(hand & suit_of(view.turned)))
    add(features, category(count(hand & JACKS), 4), category(count(hand & NINES), 3), passes)
    add(features, _towards_a_four(hand), passes)


@kernel
def add_bid_patterns(view: View, trumps: int, hand: int, face_up: int, turn: int, features: Features) -> None:
    """Add the inputs of a bid, from the hand and the card that would then lie face up."""
    if not has_rows(features, ALL_ROWS):
        return
    features.next_row, suit, holder = PROSPECT_ROWS, suit_number(trumps), (receiver(view) - view.seat) & 3
    best, length, given_away = _jack_and_nine(hand & trumps), count(hand & trumps), face_up & ~hand
    whose = category(only(given_away & trumps, 1 + (holder & 1)), 3)
    add(features, whose, category(in_a_byte(hand >> suit), 256))
    add(
        features,
        category(index(face_up) >> 2, 8),
        category(when(holder & 1, 2, holder >> 1), 3),
        flag(face_up & trumps),
        best,
        category(length - 1, 3),
    )
    aces = category(count(hand & ACES & ~trumps), 3)
    add(features, aces, best, category(length - 1, 4), category(turn, 10))
    first_row = features.next_row
    for step in range(1, 4):
        side, features.next_row = (suit + step) & 3, first_row
        add(features, flag(given_away & CLUBS << side), category(in_a_byte(hand >> side), 256))
