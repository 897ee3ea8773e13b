"""Tycoon's cards: four bits for each rank from 3 up to 2, and then the jokers.

The two jokers must not be told apart, so a set with one joker always has the lower bit.
"""

from ...kernel.bits import NIBBLES, either, index, nibble_counts, through_nibble, when
from ...kernel.jit import kernel

NATURALS = (1 << 52) - 1
JOKER, JOKERS = 1 << 52, 3 << 52
DECK = NATURALS | JOKERS  # every card that any rules deal
THREES, FOURS, FIVES, SIXES, SEVENS, EIGHTS, NINES, TENS, JACKS, QUEENS, KINGS, ACES, TWOS = (
    15 << 4 * rank for rank in range(13)
)
THREE_OF_CLUBS, THREE_OF_DIAMONDS, THREE_OF_SPADES = 1, 2, 8
# A set of ranks has the top bit of each, which is quicker to work out than all four.
RANKS = NIBBLES << 3 & NATURALS


@kernel
def tidied(cards: int) -> int:
    """Return the cards with a lone joker moved to the lower bit."""
    return cards - (cards >> 1 & ~cards & JOKER)


@kernel
def joined(some: int, others: int) -> int:
    """Two sets of cards as one."""
    return some | others | (some & others & JOKER) << 1


@kernel
def added(some: int, others: int) -> int:
    """Do as `joined` does, but sooner, where the two sets share no natural card."""
    return some + others | some & JOKER


@kernel
def jokers_in(cards: int) -> int:
    """Return how many of the cards are jokers."""
    return (cards & JOKERS) + JOKER >> 53


@kernel
def rank_number(cards: int) -> int:
    """The lowest card's rank: 0 for a 3, 12 for a 2, 13 for a joker."""
    return index(cards) >> 2


@kernel
def ranks_above(cards: int) -> int:
    """Return every card of a higher rank than the lowest of these, jokers too."""
    return -16 << (index(cards) & 60) & DECK


@kernel
def stronger_than(cards: int, flipped: int) -> int:
    """Return every natural card that beats the rank of these natural cards."""
    return above_rank(either(cards, 1), flipped)


@kernel
def above_rank(cards: int, flipped: int) -> int:
    """Do as `stronger_than` does, but sooner, where there is at least one card."""
    no_higher = through_nibble(cards)
    return when(flipped, no_higher >> 4, NATURALS & ~no_higher)


@kernel
def set_sizes(hand: int) -> int:
    """Return, in each rank's four bits, the most cards that the hand can play as that rank, with jokers."""
    counts = nibble_counts(hand)
    held = (counts + 7 * NIBBLES) >> 3 & NIBBLES & NATURALS
    return counts + held * (counts >> 52 & 3)


@kernel
def ranks_with(cards: int, least: int) -> int:
    """Return the natural ranks of which there are at least this many cards."""
    return (nibble_counts(cards) + 8 * NIBBLES - least * NIBBLES) & RANKS


@kernel
def ranks_beyond(cards: int, most: int) -> int:
    """Return `ranks_with(cards, most + 1)`, written to share a product with `ranks_with(cards, most)`."""
    return (nibble_counts(cards) + 8 * NIBBLES - most * NIBBLES - NIBBLES) & RANKS


@kernel
def ranks_with_three(cards: int) -> int:
    """Return `ranks_with(cards, 3)` without counting: both of two suits, and one of the other two."""
    both, one = cards & cards << 1, cards | cards << 1
    return (both & one << 2 | one & both << 2) & RANKS


@kernel
def cards_of(ranks: int) -> int:
    """Return all four cards of each of these ranks."""
    return 2 * ranks - (ranks >> 3)


@kernel
def in_sets(hand: int, size: int) -> int:
    """The hand's natural cards in ranks of which it has at least `size`."""
    return hand & cards_of(ranks_with(hand, size))
