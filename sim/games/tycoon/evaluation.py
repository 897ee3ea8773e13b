"""Evaluation of a Tycoon hand against the unseen cards.

A rank's strength follows any revolution. It ignores an eleven-back, which ends before kept cards are played.
"""

from ...kernel.bits import NIBBLES, count, only, through_nibble, top_index, when
from ...kernel.jit import kernel
from .cards import (
    EIGHTS,
    JACKS,
    JOKER,
    JOKERS,
    NATURALS,
    THREE_OF_SPADES,
    THREES,
    TWOS,
    cards_of,
    jokers_in,
    ranks_with,
    ranks_with_three,
)
from .rules import in_revolution, joker_catcher, stoppers, turners
from .state import View

BELOW_EIGHT = (EIGHTS & -EIGHTS) - 1
JACK_AND_UP = NATURALS & -(JACKS & -JACKS)


@kernel
def rank_count(cards: int) -> int:
    """Return how many ranks these natural cards are of."""
    cards |= cards >> 2
    return count((cards | cards >> 1) & NIBBLES)


@kernel
def _from_top_rank(cards: int) -> int:
    """Return every bit from the highest card's rank up."""
    return -1 << (top_index(cards) & 60)


@kernel
def weakest_rank(view: View, cards: int) -> int:
    """Return those of the natural cards that are of the weakest rank among them."""
    return cards & (_from_top_rank(cards) if in_revolution(view) else through_nibble(cards))


@kernel
def unbeaten_by(view: View, cards: int) -> int:
    """Return every card of the ranks that are safe to lead against these. Jacks that flip never count."""
    ranks = through_nibble(cards | TWOS) if in_revolution(view) else _from_top_rank(cards)
    return ranks & ~turners(view)


@kernel
def unseen_cards(view: View) -> int:
    """Return the natural cards that the other seats hold, or that went with a bankrupt."""
    return NATURALS & ~(view.hand | view.played)


@kernel
def unseen_jokers(view: View) -> int:
    """Return how many jokers are neither in hand nor played."""
    return view.rules.jokers - jokers_in(view.hand) - jokers_in(view.played)


@kernel
def winning_ranks(view: View) -> int:
    """Return the ranks in hand that should win their trick.

    Two unseen cards of a rank are seldom in one hand.
    """
    unseen = unseen_cards(view)
    top_sets = ranks_with(view.hand, 2) & unbeaten_by(view, ranks_with_three(unseen))
    return top_sets | ranks_with(view.hand, 1) & (unbeaten_by(view, unseen) | stoppers(view))


@kernel
def winners_in_hand(view: View) -> int:
    return view.hand & cards_of(winning_ranks(view))


@kernel
def joker_trap(view: View) -> int:
    """Return 3♠ if it is the hand's only three and may yet catch a joker, else no card."""
    is_out = (view.hand & JOKERS) + (view.played & JOKERS) < view.rules.jokers * JOKER
    return only((view.hand & THREES == THREE_OF_SPADES) & is_out, joker_catcher(view))


@kernel
def kept_in_exchange(view: View) -> int:
    """Return the low cards that a rule makes worth keeping."""
    return stoppers(view) | only(view.rules.jokers, joker_catcher(view))


@kernel
def joker_is_safe(view: View) -> bool:
    """Return whether a lone joker cannot be beaten."""
    return unseen_cards(view) & joker_catcher(view) == 0


@kernel
def flip_gain(view: View, cards: int) -> int:
    """Return how many more of these cards a revolution would make strong than weak."""
    gain = count(cards & BELOW_EIGHT) - count(cards & JACK_AND_UP)
    return when(in_revolution(view), -gain, gain)


@kernel
def can_go_out(view: View, moves: int) -> bool:
    """Return whether the whole hand is one legal play."""
    hand = view.hand
    fits = when(view.size, count(hand) == view.size, count(hand) <= 4)
    return fits & (hand & ~(moves & (through_nibble(hand) | JOKERS)) == 0) != 0
