"""Kanpai's tips, and the numbers that their sentences and charts are made from.

A tip returns its move, or 0 where it does not apply. One that is given the `moves` returns those left open.
"""

from ...kernel.bits import count, either, index, lowest, nibble_counts, only, prefer, unless, when
from ...kernel.jit import kernel
from .cards import DECK, HIKARI, KASU, RIBBONS, TANE, face_value, paired, points
from .claims import POINT_STEP
from .evaluation import loose_cards, makes_a_pair, months_of, points_added, points_behind, unseen_cards
from .rules import DRAW, END, SCORE_ANYWAY, TAKE, is_drawing, is_last_deal
from .state import View

FAIR_PAIR, RICH_PAIR, LAST_PAIR_BONUS = 5, 10, 20  # points
MARGIN = 20  # the lead that ending the last deal should give, before the other seat's hidden cards count
LAST_CHANCE = 1  # with so few cards in the stock, a seat that waits can expect no other turn
NEVER = 1 << 20


@kernel
def _pairs_held(view: View) -> int:
    return count(paired(view.hand)) >> 1


@kernel
def _is_close(view: View) -> bool:
    return _pairs_held(view) >= 4


@kernel
def _thrown_months(view: View) -> int:
    return months_of(view.discarded[1 - view.seat])


@kernel
def _is_chasing(view: View) -> bool:
    """Say whether it is the last deal, and the hand has too few points to end it."""
    # Ending scores your points and takes as many from the other seat, so it swings at most twice those.
    behind, shown = points_behind(view), face_value(view.known[1 - view.seat])
    margin = when((behind > 0) & (view.stock_left <= LAST_CHANCE), POINT_STEP, MARGIN + shown)
    return is_last_deal(view) & (2 * points(view.hand) < behind + margin)


@kernel
def _pairs_for_under(view: View, needed: int) -> bool:
    return makes_a_pair(view.hand, view.top) & (points_added(view.hand, view.top) < needed)


@kernel
def refuse_cheap_pairs(view: View) -> int:
    pairs = _pairs_held(view)
    return only(_pairs_for_under(view, when(pairs <= 1, RICH_PAIR, only(pairs == 2, FAIR_PAIR))), DRAW)


@kernel
def chase_rich_pairs(view: View) -> int:
    return only(_is_chasing(view) & _pairs_for_under(view, RICH_PAIR), DRAW)


@kernel
def take_hikari(view: View) -> int:
    spoilt = months_of(view.hand) | _thrown_months(view)
    return only(view.top & HIKARI & months_of(unseen_cards(view)) & ~spoilt, TAKE)


@kernel
def trade_up(view: View) -> int:
    improves = (points_added(view.hand, view.top) > 0) & (not makes_a_pair(view.hand, view.top))
    return only(_is_chasing(view) & improves, TAKE)


@kernel
def end_by_chart(view: View, moves: int) -> int:
    can_void = (view.stock_left == 0) & (view.rules.no_ending != SCORE_ANYWAY)
    waits = _is_chasing(view) | is_last_deal(view) & (points_behind(view) < 0) & can_void
    return when(waits, moves & DECK, END)


@kernel
def _throwing(cards: int, moves: int) -> int:
    """Return the moves that throw one of these cards or end the deal; or all, if there are no cards."""
    return either(cards, moves) | moves & END


@kernel
def _loose(view: View, moves: int) -> int:
    return prefer(moves & DECK, loose_cards(view.hand))


@kernel
def break_kasu(view: View, moves: int) -> int:
    hand = view.hand
    to_spare = moves & loose_cards(hand) & (KASU | ~months_of(unseen_cards(view)))
    kasu_pairs = moves & paired(hand) & ~months_of(hand & ~KASU)
    applies = _is_chasing(view) & _is_close(view) & (to_spare == 0)
    return _throwing(only(applies, lowest(kasu_pairs)), moves)


@kernel
def follow_discards(view: View, moves: int) -> int:
    return _throwing(only(_is_close(view), _loose(view, moves) & _thrown_months(view)), moves)


@kernel
def least_promising(view: View, moves: int) -> int:
    """Return the loose card whose possible pairs add up to least; of equals, the cheapest."""
    if is_drawing(view):
        return 0
    cards, bonus = _loose(view, moves), only(_is_close(view), LAST_PAIR_BONUS)
    unseen, worst, least = unseen_cards(view), 0, NEVER
    # Every month's unseen cards, and their points in fives, are added up at once in that month's four bits.
    outs = nibble_counts(unseen)
    fives = (
        nibble_counts(unseen & RIBBONS)
        + 2 * nibble_counts(unseen & TANE)
        + 4 * nibble_counts(unseen & HIKARI)
    )
    while cards:
        card = lowest(cards)
        cards ^= card
        month = index(card) & 60
        own = only(card & RIBBONS, 5) | only(card & TANE, 10) | only(card & HIKARI, 20)
        promise = 32 * (5 * (fives >> month & 15) + (outs >> month & 15) * (own + bonus)) + own
        worst, least = when(promise < least, card, worst), min(promise, least)
    return worst


@kernel
def keep_rich_cards(view: View, usual: int, worst: int) -> int:
    return unless(usual & END, unless(_is_close(view), worst))


@kernel
def keep_likely_cards(view: View, usual: int, worst: int) -> int:
    return unless(usual & END, only(_is_close(view), worst))
