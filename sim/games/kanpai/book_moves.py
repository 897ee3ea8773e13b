"""Kanpai's tips, a function each, and the numbers that their sentences and charts are made from."""

from ...kernel.bits import count, lowest, nibble_of, only, when
from ...kernel.jit import kernel
from ...kernel.state import View
from .cards import HIKARI, KASU, face_value, paired, points
from .claims import POINT_STEP
from .evaluation import loose_cards, makes_a_pair, months_of, points_added, unseen_cards
from .rules import SCORE_ANYWAY

FAIR_PAIR, RICH_PAIR, LAST_PAIR_BONUS = 5, 10, 20  # points
MARGIN = 20  # by which an ending in the last deal should win, before the other seat's hidden cards count
LAST_CHANCE = 1  # with so few cards in the stock, a seat that waits can expect no other turn
NEVER = 1 << 20


@kernel
def pairs_held(view: View) -> int:
    return count(paired(view.hand)) >> 1


@kernel
def thrown_months(view: View) -> int:
    return months_of(view.discarded[1 - view.seat])


@kernel
def _is_last_deal(view: View) -> bool:
    return view.deal + 1 == view.rules.rounds


@kernel
def _behind(view: View) -> int:
    return view.total[1 - view.seat] - view.total[view.seat]


@kernel
def _is_chasing(view: View) -> bool:
    """Ending scores your points and takes as many from the other seat, so it swings at most twice those."""
    behind, shown = _behind(view), face_value(view.known[1 - view.seat])
    margin = when((behind > 0) & (view.stock_left <= LAST_CHANCE), POINT_STEP, MARGIN + shown)
    return _is_last_deal(view) & (2 * points(view.hand) < behind + margin)


@kernel
def _pairs_for_under(view: View, needed: int) -> bool:
    return makes_a_pair(view.hand, view.top) & (points_added(view.hand, view.top) < needed)


@kernel
def is_too_cheap(view: View) -> bool:
    pairs = pairs_held(view)
    return _pairs_for_under(view, when(pairs <= 1, RICH_PAIR, only(pairs == 2, FAIR_PAIR)))


@kernel
def is_too_cheap_to_chase(view: View) -> bool:
    return _is_chasing(view) & _pairs_for_under(view, RICH_PAIR)


@kernel
def is_hopeful_hikari(view: View) -> bool:
    spoilt = months_of(view.hand) | thrown_months(view)
    return view.top & HIKARI & months_of(unseen_cards(view)) & ~spoilt != 0


@kernel
def trades_up(view: View) -> bool:
    improves = (points_added(view.hand, view.top) > 0) & (not makes_a_pair(view.hand, view.top))
    return _is_chasing(view) & improves


@kernel
def is_time_to_end(view: View) -> bool:
    can_void = (view.stock_left == 0) & (view.rules.no_ending != SCORE_ANYWAY)
    return not (_is_chasing(view) | _is_last_deal(view) & (_behind(view) < 0) & can_void)


@kernel
def break_kasu(view: View, cards: int) -> int:
    """A card from a pair of kasu, or 0."""
    hand = view.hand
    to_spare = cards & loose_cards(hand) & (KASU | ~months_of(unseen_cards(view)))
    kasu_pairs = cards & paired(hand) & ~months_of(hand & ~KASU)
    return only(_is_chasing(view) & (pairs_held(view) >= 4) & (to_spare == 0), lowest(kasu_pairs))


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
