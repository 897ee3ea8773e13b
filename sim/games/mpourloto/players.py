"""Mpourloto's players."""

from ...game import Strategy
from ...kernel.bits import count, either, highest, lowest, only, prefer, when
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...values import Setting
from ..baseline import RANDOM
from ..french import at_or_below
from ..tricks import partner_is_winning
from .cards import ACES, CLUBS, DECK, JACKS, NINES
from .rules import BIDDING, PASS, PLAYING, SWAP, TAKE_CLUBS


@kernel
def strongest(view: View, cards: int) -> int:
    """The highest of the cards, with the jack and nine of trumps on top."""
    return highest(prefer(cards, view.trumps & (JACKS | NINES)))


@kernel
def weakest(view: View, cards: int) -> int:
    """The lowest of the cards, with the jack and nine of trumps on top."""
    return lowest(prefer(cards, ~(view.trumps & (JACKS | NINES))))


@kernel
def greedy(view: View, moves: int, settings: Settings) -> int:
    if view.phase == PLAYING:
        return either(strongest(view, moves & view.beaters), weakest(view, moves))
    if view.phase != BIDDING:
        return SWAP
    bid = PASS
    for suit in range(4):
        bid = either(only(count(view.hand & CLUBS << suit) >= 3, moves & TAKE_CLUBS << suit), bid)
    return bid


@kernel
def heuristic(view: View, moves: int, settings: Settings) -> int:
    if view.phase == PLAYING:
        masters = ~at_or_below(DECK & ~(view.hand | view.played))
        cheap = weakest(view, prefer(moves, ~view.trumps))
        if view.place == 0:
            return either(highest(moves & masters & ~view.trumps), cheap)
        if partner_is_winning(view):
            return highest(prefer(moves, ~view.trumps))
        return either(highest(moves & view.beaters & masters & ~view.trumps), cheap)
    if view.phase != BIDDING:
        return SWAP
    bid, best = PASS, settings.take_at - 1
    for suit in range(4):
        trumps = (view.hand | only(view.seat == view.dealer, view.turned)) & CLUBS << suit
        strength = (
            12 * count(trumps)
            + only(trumps & JACKS, 20)
            + only(trumps & NINES, 10)
            + 7 * count(view.hand & ACES)
        )
        better = only(strength > best, moves & TAKE_CLUBS << suit)
        bid, best = either(better, bid), when(better, strength, best)
    return bid


STRATEGIES = (
    RANDOM,
    Strategy("greedy", "Takes with any three of a suit; plays its highest card if that wins so far.", greedy),
    Strategy(
        "heuristic",
        "Bids on its trumps and aces, cashes masters, and feeds points to its partner.",
        heuristic,
        (Setting("take_at", 50, "the hand strength needed to take", 0, 200),),
    ),
)
