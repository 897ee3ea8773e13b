"""Mpourloto's bidding by hand strength. A seat counts the turned card as its own if taking brings it."""

from ...cards.french import suit_of
from ...kernel.bits import count, only, unless, when
from ...kernel.jit import kernel
from ...kernel.state import Settings
from ...text.values import Setting
from ..common.tricks import partner
from .cards import ACES, CLUBS, JACKS, KINGS, NINES, QUEENS, TENS
from .rules import (
    KEEP,
    PASS,
    SWAP,
    TAKE_CLUBS,
    in_second_round,
    offered_seven,
    receiver,
    swappable_seven,
    take,
)
from .state import View

ANY_STRENGTH = -1000  # less than any hand has
SETTINGS = (
    Setting("take_at", 52, "the hand strength needed to take", 0, 200),
    Setting("trump", 12, "strength for each trump", 0, 30),
    Setting("jack", 20, "more for the jack of trumps", 0, 40),
    Setting("nine", 10, "more for the nine of trumps", 0, 30),
    Setting("couple", 5, "more for the king and queen of trumps together", 0, 20),
    Setting("ace", 5, "for each plain ace", 0, 20),
    Setting("ten", 1, "for each plain ten", 0, 10),
    Setting("partner_gets", 7, "tenths of its strength that a trump going to the partner adds", 0, 15),
    Setting("opponent_gets", 4, "tenths of its strength that a trump going to an opponent takes off", 0, 15),
)


@kernel
def sure_swap(view: View, trumps: int) -> int:
    """Return the seven of trumps and the turned card, if that is a trump too and the seat may swap them."""
    seven = view.hand & swappable_seven(view, view.seat, trumps) & trumps & suit_of(view.turned)
    return only(seven, seven | view.turned)


@kernel
def cards_to_come(view: View, trumps: int) -> tuple[int, int]:
    """Return the cards that the seat can count on with these trumps, and any that another seat gets."""
    receives, swap = view.seat == receiver(view), sure_swap(view, trumps)
    return view.hand ^ when(receives, view.turned, swap), unless(receives, view.turned ^ swap)


@kernel
def _trump_strength(trumps: int, settings: Settings) -> int:
    honours = only(trumps & JACKS, settings.jack) + only(trumps & NINES, settings.nine)
    return settings.trump * count(trumps) + honours


@kernel
def _own_strength(hand: int, trumps: int, settings: Settings) -> int:
    both = trumps & (KINGS | QUEENS)
    side = settings.ace * count(hand & ACES) + settings.ten * count(hand & TENS)  # the same for every suit
    side -= only(hand & trumps & ACES, settings.ace) + only(hand & trumps & TENS, settings.ten)
    return _trump_strength(hand & trumps, settings) + only(hand & both == both, settings.couple) + side


@kernel
def strength(view: View, trumps: int, settings: Settings) -> int:
    """Return what the hand is worth with this suit as trumps."""
    hand, given = cards_to_come(view, trumps)
    share = when(partner(view) == receiver(view), settings.partner_gets, -settings.opponent_gets)
    return _own_strength(hand, trumps, settings) + share * _trump_strength(given & trumps, settings) // 10


@kernel
def best_bid(view: View, moves: int, take_at: int, settings: Settings) -> int:
    """Take the strongest suit on offer, if it is as strong as `take_at` or no pass is on offer."""
    in_turned = strength(view, suit_of(view.turned), settings)
    if not in_second_round(view):
        return when(in_turned >= take_at, take(view.turned), PASS)
    # In the other suits no swap is counted on, and the turned card is no trump.
    hand = view.hand | only(view.seat == receiver(view), view.turned)
    bid, best = PASS, when(moves & PASS, take_at - 1, ANY_STRENGTH)
    for suit in range(4):
        worth = when(view.turned & CLUBS << suit, in_turned, _own_strength(hand, CLUBS << suit, settings))
        better = only(worth > best, moves & TAKE_CLUBS << suit)
        bid, best = when(better, better, bid), when(better, worth, best)
    return bid


@kernel
def swap_or_keep(view: View) -> int:
    """Swap the seven for a better card of its suit; give up a trump only for an ace."""
    return when(view.turned & (suit_of(offered_seven(view)) | ACES), SWAP, KEEP)
