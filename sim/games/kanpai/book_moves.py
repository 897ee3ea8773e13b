"""Kanpai's tips, a function each, and the numbers that their sentences and charts are made from."""

from ...kernel.bits import count, lowest, nibble_of, only, prefer, unless, when
from ...kernel.jit import kernel
from ...kernel.state import View
from .cards import HIKARI, KASU, face_value, paired, points
from .claims import MAX_SWING
from .evaluation import loose_cards, makes_a_pair, months_of, points_added, unseen_cards
from .rules import SCORE_ANYWAY

# The points that a discard must add to be worth a pair: with at most one pair in hand, with two, with three.
ON_FIRST_TURN, ON_LATER_TURNS = (10, 5, 0), (15, 10, 5)
MARGIN = 20  # by which an ending in the last deal should win, before the other seat's hidden cards count
BEST_HAND = MAX_SWING // 2
LAST_CHANCE = 1  # with so few cards in the stock, a seat that waits gets no other turn
CHASING_PAIR = 10  # points
LAST_PAIR_BONUS = 20  # points
LATE_STOCK = 22
NEVER = 1 << 20


@kernel
def pairs_held(view: View) -> int:
    return count(paired(view.hand)) >> 1


@kernel
def _is_last_deal(view: View) -> bool:
    return view.deal + 1 == view.rules.rounds


@kernel
def _behind(view: View) -> int:
    return view.total[1 - view.seat] - view.total[view.seat]


@kernel
def swing_needed(behind: int) -> int:
    """Ending scores your points and takes as many from the other seat, so it swings twice your points."""
    return min(behind + MARGIN, 2 * BEST_HAND)


@kernel
def _is_chasing(view: View) -> bool:
    return _is_last_deal(view) & (2 * points(view.hand) < _behind(view) + MARGIN)


@kernel
def _by_pairs(pairs: int, column: tuple[int, int, int]) -> int:
    return when(pairs <= 1, column[0], when(pairs == 2, column[1], only(pairs == 3, column[2])))


@kernel
def is_too_cheap(view: View) -> bool:
    pairs, is_leading = pairs_held(view), _is_last_deal(view) & (_behind(view) < 0)
    needed = when(view.step < 4, _by_pairs(pairs, ON_FIRST_TURN), _by_pairs(pairs, ON_LATER_TURNS))
    return makes_a_pair(view.hand, view.top) & (
        points_added(view.hand, view.top) < unless(is_leading, needed)
    )


@kernel
def is_too_cheap_to_chase(view: View) -> bool:
    is_cheap = makes_a_pair(view.hand, view.top) & (points_added(view.hand, view.top) < CHASING_PAIR)
    return _is_chasing(view) & is_cheap


@kernel
def is_hopeful_hikari(view: View) -> bool:
    spoilt = months_of(view.hand | view.discarded[1 - view.seat])
    return view.top & HIKARI & months_of(unseen_cards(view)) & ~spoilt != 0


@kernel
def trades_up(view: View) -> bool:
    improves = (points_added(view.hand, view.top) > 0) & (not makes_a_pair(view.hand, view.top))
    return _is_chasing(view) & improves


@kernel
def is_time_to_end(view: View) -> bool:
    behind, stock = _behind(view), view.stock_left
    is_enough = 2 * points(view.hand) >= swing_needed(behind + face_value(view.known[1 - view.seat]))
    is_hopeless = (behind > MAX_SWING) | (behind > 0) & (stock <= LAST_CHANCE)
    void_wins = (behind < 0) & (stock == 0) & (view.rules.no_ending != SCORE_ANYWAY)
    return (not _is_last_deal(view)) | is_hopeless | is_enough & (not void_wins)


@kernel
def break_kasu(view: View, cards: int) -> int:
    """A card from a pair of kasu, or 0."""
    hand = view.hand
    to_spare = cards & loose_cards(hand) & (KASU | ~months_of(unseen_cards(view)))
    kasu_pairs = cards & paired(hand) & ~months_of(hand & ~KASU)
    return only(_is_chasing(view) & (pairs_held(view) >= 4) & (to_spare == 0), lowest(kasu_pairs))


@kernel
def follow_discards(view: View, cards: int) -> int:
    """Those of the cards that should go first."""
    return prefer(cards, KASU & months_of(view.discarded[1 - view.seat]) | ~months_of(unseen_cards(view)))


@kernel
def hold_quiet_months(view: View, cards: int) -> int:
    """Those of the cards that may go."""
    other = 1 - view.seat
    shown = months_of(view.discarded[other] | view.declined[other] | view.known[other])
    is_late = (view.stock_left <= LATE_STOCK) & (pairs_held(view) >= 3)
    return prefer(cards, only(is_late, shown | ~months_of(unseen_cards(view))))


@kernel
def least_promising(view: View, cards: int, bonus: int) -> int:
    """The card whose possible pairs add up to least, each with the bonus; among equals, the cheapest."""
    unseen, worst, least = unseen_cards(view), 0, NEVER
    while cards:
        card = lowest(cards)
        cards ^= card
        partners, own = unseen & nibble_of(card), face_value(card)
        promise = 32 * (face_value(partners) + count(partners) * (own + bonus)) + own
        worst, least = when(promise < least, card, worst), min(promise, least)
    return worst
