"""What the shared code of the trick games asks of Kakeya Toranpu and Mpourloto, where the two differ.

These are dispatched as verbs are, but they are no part of the game interface: only `trick_*.py` calls them.
"""

from typing import Any

from ...kernel.bits import highest
from ...kernel.verbs import verb
from .tricks import TrickView

# Given by claims.py.


@verb
def deck_of(view: TrickView) -> int:
    """Return all the game's cards."""
    raise NotImplementedError


@verb
def cards_beating(view: TrickView, card: int) -> int:
    """Return the cards that would take a trick from this one."""
    raise NotImplementedError


@verb
def fewest_points(view: TrickView, cards: int, size: int) -> int:
    """Return the points that any `size` of these cards are sure to hold."""
    raise NotImplementedError


@verb
def worst_worth(view: TrickView, seat: int, hand: int, sure: int, extra: int, last: bool) -> int:
    """Return the least that the deal is worth to a seat. It is exact once all the cards are played.

    The seat's pair takes the `sure` cards, `extra` points besides, and the last trick if `last` is set.
    """
    raise NotImplementedError


@verb
def best_worth(view: TrickView, seat: int, hand: int) -> int:
    """Return the most that the deal can be worth to a seat, given the tricks lost so far.

    It is exact once all the cards are played.
    """
    raise NotImplementedError


@verb
def final_worth(view: TrickView, pair: int, won: int, dealt: int, last: bool) -> int:
    """Return the deal's worth to a pair by the cards that it `won` and was `dealt`, and the `last` trick."""
    raise NotImplementedError


@verb
def shown_by(view: TrickView, seat: int) -> int:
    """Return the cards that a seat is known to have been dealt."""
    return 0


@verb
def hand_fits(view: TrickView, seat: int, hand: int) -> bool:
    """Return whether a seat can have just this hand left, given that it may hold each of the cards."""
    return True


@verb
def equal_in_points(view: TrickView, card: int) -> int:
    """Return the cards that count just as this one does, if their ranks lie together; else none."""
    raise NotImplementedError


@verb
def is_worth_counting(view: TrickView, moves: int, hopes: int, out: int) -> bool:
    """Return, quickly, whether the best result might be forced if the `hopes` all won their tricks."""
    raise NotImplementedError


# Given by encoder.py.


@verb
def honours(view: TrickView, cards: int, suit: int) -> int:
    """Return a bit for each of a suit's four best cards that is among these. `suit` is the suit's number."""
    raise NotImplementedError


@verb
def top_of(view: TrickView, cards: int) -> int:
    """Return the best of some cards of one suit."""
    return highest(cards)


@verb
def tally(view: TrickView, cards: int) -> int:
    """Return what these cards count. The tallies of separate cards add up."""
    raise NotImplementedError


@verb
def stake(view: TrickView, amount: int) -> int:
    """Return a tally on a rough scale, from 0 to about 5 for a rich trick."""
    return amount


@verb
def shortfall(view: TrickView, pair: int, amount: int) -> int:
    """Return how far the even or odd seats are from winning the deal with this tally too: 0 to about 5."""
    raise NotImplementedError


@verb
def add_history_of_suit(view: TrickView, history: Any, suit: int, features: Any) -> None:
    """Add a card's inputs on how the other seats have played in its suit, which is given by its number."""
