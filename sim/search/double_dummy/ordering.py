"""Which card the solver tries first. A wrong guess costs only time; the numbers were fitted to save most."""

from ...kernel.bits import count, either, highest, index, only, unless, when
from ...kernel.jit import kernel
from .position import TRUMPS, Position, beaters_of, weight_of, whole_suit


@kernel
def _playable(position: Position, live: int, seat: int, led: int) -> int:
    hand = position.hands[seat & 3] & live
    return either(hand & led, hand)


@kernel
def lead_promise(position: Position, live: int, seat: int, card: int) -> int:
    """Score a lead. The best one wins the trick, and leaves the opponents few replies."""
    suit, beaters = whole_suit(card), beaters_of(position, card)
    left, right = _playable(position, live, seat + 1, suit), _playable(position, live, seat + 3, suit)
    threat = highest((left | right) & beaters)
    is_ours = when(threat, _playable(position, live, seat + 2, suit) & beaters_of(position, threat), 1)
    replies = count(either(left & beaters, left)) + count(either(right & beaters, right))
    wastes_a_trump = unless((left | right) & suit, card & TRUMPS)
    promise = when(is_ours, 25 + unless(threat, 8), -weight_of(position, card))
    return promise - 12 * replies - only(wastes_a_trump, 40)


@kernel
def follow_promise(
    position: Position, live: int, seat: int, led: int, beaters: int, ahead: int, card: int
) -> int:
    """Score a card. The best one wins the trick or feeds a won one, and keeps trumps and masters."""
    to_come = (count(live) - 1) & 3
    opponent = only(to_come, _playable(position, live, seat + 1, led))
    partner = only(to_come == 2, _playable(position, live, seat + 2, led))
    wins, weight = card & beaters, weight_of(position, card)
    beaters = when(wins, beaters_of(position, card), beaters)
    threat = highest(opponent & beaters)
    is_ours = when(threat, partner & beaters_of(position, threat), wins | ahead | partner & beaters)
    theirs = live & (position.hands[(seat + 1) & 3] | position.hands[(seat + 3) & 3])
    is_master = theirs & whole_suit(card) & -card == 0
    promise = when(is_ours, 200 + 9 * weight, -4 * weight) + only(wins, 40) - 2 * (index(card) & 15)
    promise -= only(is_master, 22 + 2 * weight) + only(card & TRUMPS, 10 + 6 * weight)
    return promise - 12 * count(live & position.hands[seat & 3] & whole_suit(card))
