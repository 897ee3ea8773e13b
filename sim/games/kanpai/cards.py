"""The 48 hanafuda cards. Each month has four bits, from its cheapest card up.

Equal kasu must not be told apart, or which copy was discarded would give a hand away. So a single card is
always its lowest bit, and a set fills its copies from the lowest up. The functions here keep it so.
"""

from ...kernel.bits import NIBBLES, count
from ...kernel.jit import in_lanes, kernel

_KINDS = {1: "KKRH", 3: "KKRH", 8: "KKTH", 11: "KRTH", 12: "KKKH"}
NAMES = [f"{month}{kind}" for month in range(1, 13) for kind in _KINDS.get(month, "KKRT")]

DECK = (1 << 48) - 1
MONTHS = NIBBLES & DECK  # the lowest bit of each, which is always a kasu
HIKARI, TANE, RIBBONS, KASU = (
    sum(1 << bit for bit, name in enumerate(NAMES) if name[-1] == kind) for kind in "HTRK"
)
COPIES = KASU & ~MONTHS  # second and third kasu
DISTINCT = DECK & ~COPIES
THIRD_COPY = 1 << 46


@kernel
def with_card(cards: int, card: int) -> int:
    """The cards and one more."""
    return cards | cards + card  # the carry finds the first free copy


@kernel
def without_card(cards: int, card: int) -> int:
    """The cards less one that is among them."""
    run = cards & COPIES | card
    return cards ^ ((run + card) & ~run) >> 1


@kernel
def joined(some: int, others: int) -> int:
    """Two sets of cards as one."""
    return some | others | (some & KASU) + (others & KASU) & COPIES  # equal kasu carry into the next copy


@kernel
def tidied(cards: int) -> int:
    """Return cards that were dealt from the 48 bits, with equal kasu moved down to their lowest bits."""
    return joined(joined(cards & DISTINCT, cards >> 1 & MONTHS & COPIES >> 1), (cards & THIRD_COPY) >> 2)


@kernel
def odd_months(cards: int) -> int:
    """Return the lowest bit of each month of which there are one or three cards."""
    cards ^= cards >> 2
    return (cards ^ cards >> 1) & MONTHS


@kernel
def paired(cards: int) -> int:
    """The cards that are in pairs; of three in a month, the best two."""
    return cards & (cards - odd_months(cards))  # the borrow drops the lowest card of each odd month


@kernel
def face_value(cards: int) -> int:
    """The points of these cards, paired or not."""
    return 5 * (4 * count(cards & HIKARI) + 2 * count(cards & TANE) + count(cards & RIBBONS))


@kernel
def month_value(cards: int, start: int) -> int:
    """The face value of those of the cards that are in the month whose bits begin at `start`."""
    return face_value(cards & 15 << start)


# The cards whose bit, within their month's four, is twice and four times their fives of points.
_TWICE, _FOUR_TIMES = (
    sum(1 << bit for bit in range(48) if 5 << bit % 4 == times * face_value(1 << bit)) for times in (2, 4)
)


def _fives(cards: int) -> int:
    """Return each month's fives of points in its four bits. AVX2 has no instruction to count bits."""
    return (cards & _TWICE) >> 1 | (cards & _FOUR_TIMES) >> 2


def _by_months(cards: int) -> int:
    fives = _fives(cards)
    fives += fives >> 24
    return ((fives & 0x0F0F0F) + (fives >> 4 & 0x0F0F0F)) * 0x050505 >> 16 & 255


def _of_one_month(cards: int, start: int) -> int:
    return 5 * (_fives(cards) >> start & 15)


# In a copy of the game, the cards may have other values.
if all(_by_months(cards) == face_value(cards) for cards in (DECK, *(1 << bit for bit in range(48)))):
    in_lanes(face_value)(_by_months)
    in_lanes(month_value)(_of_one_month)


@kernel
def points(cards: int) -> int:
    """The points of the paired cards."""
    return face_value(paired(cards))
