"""What a seat of a trick game can count on without a search: its sure winners, and the points in them."""

from ...cards.french import suit_number
from ...kernel.bits import NIBBLES, count, lowest, only
from ...kernel.jit import kernel
from .trick_hooks import cards_beating, deck_of, fewest_points, worst_worth
from .tricks import TrickView


@kernel
def unbeaten(view: TrickView, cards: int, out: int) -> int:
    """Return those of the cards that none of the cards out beats."""
    masters = 0
    while cards:
        masters |= only(cards_beating(view, lowest(cards)) & out == 0, lowest(cards))
        cards &= cards - 1
    return masters


@kernel
def cashable(view: TrickView, hand: int, out: int, drawing: int) -> int:
    """Return the cards that a seat on lead wins in a row, trumps first.

    `drawing` is a suit that it has just led. At worst one seat holds all the cards out, and each master draws
    only one of them.
    """
    winners = 0
    for turn in range(4):
        suit = NIBBLES << ((suit_number(view.trumps) + turn) & 3)
        masters = unbeaten(view, hand & suit, out)
        if out & suit and count(masters) + (drawing & suit != 0) >= count(out & suit):
            out &= ~suit
            masters = unbeaten(view, hand & suit, out)
        winners |= masters
    return winners


@kernel
def worth_with(view: TrickView, seat: int, hand: int, winners: int, has_trick: bool) -> int:
    """Return the least that the deal is worth if the `winners` each take a trick.

    With `has_trick`, the trick on the table is won too.
    """
    deck, pair = deck_of(view), seat & 1
    out, sure = deck & ~(hand | view.played), view.won[pair] | winners | only(has_trick, view.trick)
    if winners == hand and (has_trick or view.place == 0):
        last = hand | view.trick != 0 or view.winner & 1 == pair
        return worst_worth(view, seat, hand, sure | out, 0, last)
    falling = 3 * count(winners) + (4 - view.place if has_trick else -view.place)
    return worst_worth(view, seat, hand, sure, fewest_points(view, out, falling), False)


@kernel
def sure_worth(view: TrickView, seat: int, hand: int) -> int:
    """Return what a seat gets by cashing its masters if it has the lead, or else by its top trumps alone."""
    out = deck_of(view) & ~(hand | view.played)
    has_trick = view.place > 0 and view.winner == seat and view.beaters & out == 0
    if has_trick or (view.place == 0 and view.seat == seat):
        winners = cashable(view, hand, out, only(view.place == 1, view.led))
    else:
        winners = unbeaten(view, hand & view.trumps, out | view.trick)
    return worth_with(view, seat, hand, winners, has_trick)
