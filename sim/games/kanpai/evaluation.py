"""Reading a Kanpai table: which cards are loose, and which are still to be had."""

from ...kernel.bits import lowest, nibble_counts, nibbles_with, prefer
from ...kernel.jit import kernel
from .cards import DECK, HIKARI, KASU, MONTHS, RIBBONS, joined, odd_months, paired, points, with_card
from .state import View


@kernel
def months_of(cards: int) -> int:
    """Return every card of the months that are among these cards."""
    cards |= cards >> 2
    return ((cards | cards >> 1) & MONTHS) * 15


@kernel
def cheapest(cards: int) -> int:
    """A card of the least face value."""
    return lowest(prefer(prefer(prefer(cards & DECK, ~HIKARI), KASU | RIBBONS), KASU))


@kernel
def loose_cards(hand: int) -> int:
    """Return the cards that are in no pair."""
    return hand ^ paired(hand)


@kernel
def makes_a_pair(hand: int, card: int) -> bool:
    return card & odd_months(hand) * 15 != 0


@kernel
def points_added(hand: int, card: int) -> int:
    """Return what a card adds to the pairs, by making one or by replacing a cheaper card in one."""
    return points(with_card(hand, card)) - points(hand)


@kernel
def unseen_cards(view: View) -> int:
    """Return the cards that are not in hand or in the pile, and that the other seat was not seen to take."""
    # Equal kasu fill their lowest bits, so the bits left over are just the unseen copies.
    return DECK & ~joined(joined(view.hand, view.pile), view.known[1 - view.seat])


@kernel
def with_outs(unseen: int, least: int) -> int:
    """Return every card of the months that have at least this many cards unseen."""
    return nibbles_with(nibble_counts(unseen), least)


@kernel
def points_behind(view: View) -> int:
    """Return how far the seat to move is behind in the match. A lead is negative."""
    return view.total[1 - view.seat] - view.total[view.seat]
