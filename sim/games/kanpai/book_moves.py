"""Kanpai's tips, and the numbers that their sentences and charts are made from.

A tip on drawing returns its move, or 0. One on ending or discarding returns the moves that it leaves open.
"""

from ...kernel.bits import count, either, lowest, nibble_of, only, prefer, when
from ...kernel.jit import kernel
from .cards import DECK, HIKARI, KASU, face_value, paired, points
from .claims import POINT_STEP
from .evaluation import loose_cards, makes_a_pair, months_of, points_added, unseen_cards
from .rules import DRAW, END, SCORE_ANYWAY, TAKE
from .state import View

FAIR_PAIR, RICH_PAIR, LAST_PAIR_BONUS = 5, 10, 20  # points
MARGIN = 20  # the lead that ending the last deal should give, before the other seat's hidden cards count
LAST_CHANCE = 1  # with so few cards in the stock, a seat that waits can expect no other turn
NEVER = 1 << 20


@kernel
def pairs_held(view: View) -> int:
    return count(paired(view.hand)) >> 1


@kernel
def _thrown_months(view: View) -> int:
    return months_of(view.discarded[1 - view.seat])


@kernel
def _is_last_deal(view: View) -> bool:
    return view.deal + 1 == view.rules.rounds


@kernel
def _behind(view: View) -> int:
    return view.total[1 - view.seat] - view.total[view.seat]


@kernel
def _is_chasing(view: View) -> bool:
    """Say whether it is the last deal, and the hand has too few points to end it."""
    # Ending scores your points and takes as many from the other seat, so it swings at most twice those.
    behind, shown = _behind(view), face_value(view.known[1 - view.seat])
    margin = when((behind > 0) & (view.stock_left <= LAST_CHANCE), POINT_STEP, MARGIN + shown)
    return _is_last_deal(view) & (2 * points(view.hand) < behind + margin)


@kernel
def _pairs_for_under(view: View, needed: int) -> bool:
    return makes_a_pair(view.hand, view.top) & (points_added(view.hand, view.top) < needed)


@kernel
def refuse_cheap_pairs(view: View) -> int:
    pairs = pairs_held(view)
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
    waits = _is_chasing(view) | _is_last_deal(view) & (_behind(view) < 0) & can_void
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
    return _throwing(only(_is_chasing(view) & (to_spare == 0), lowest(kasu_pairs)), moves)


@kernel
def follow_discards(view: View, moves: int) -> int:
    return _throwing(_loose(view, moves) & _thrown_months(view), moves)


@kernel
def _least_promising(view: View, cards: int, bonus: int) -> int:
    """Return the card whose possible pairs, each with the bonus, add up to least; of equals, the cheapest."""
    unseen, worst, least = unseen_cards(view), 0, NEVER
    while cards:
        card = lowest(cards)
        cards ^= card
        partners, own = unseen & nibble_of(card), face_value(card)
        promise = 32 * (face_value(partners) + count(partners) * (own + bonus)) + own
        worst, least = when(promise < least, card, worst), min(promise, least)
    return worst


@kernel
def keep_rich_cards(view: View, moves: int) -> int:
    return _throwing(_least_promising(view, _loose(view, moves), 0), moves)


@kernel
def keep_likely_cards(view: View, moves: int) -> int:
    return _throwing(_least_promising(view, _loose(view, moves), LAST_PAIR_BONUS), moves)
