"""What the two trick games share in double-dummy play."""

import numpy as np

from ...cards.french import suit_number, suit_of
from ...core.game import Solvable
from ...kernel.bits import count, index, lowest, only
from ...kernel.interface import card_points
from ...kernel.jit import kernel
from ...search.double_dummy.position import POINT, WEIGHT_BITS, Position, restated, whole_suit
from .tricks import TrickState, TrickView

KINDS = ("lead a trump", "lead a plain card", "follow suit", "trump when void", "discard")
LEAD_TRUMP, LEAD_PLAIN, FOLLOW, RUFF, DISCARD = range(len(KINDS))


@kernel
def lay_cards(state: TrickState, position: Position, beaters: np.ndarray, boss: int) -> None:
    """Restate the hands and the trick on the table, by the game's table of beaters."""
    view = state.seen
    cards = state.hands[0] | state.hands[1] | state.hands[2] | state.hands[3] | view.trick
    boss &= cards
    for bit in range(WEIGHT_BITS):
        position.planes[bit] = 0
    while cards:
        card = lowest(cards)
        cards ^= card
        suit = (suit_number(card) + 3 - suit_number(view.trumps)) & 3
        place = 16 * suit + 13 - count(beaters[view.order + index(card)] & suit_of(card))
        position.cards[index(card)], position.weights[place] = 1 << place, POINT * card_points(view, card)
        for bit in range(WEIGHT_BITS):
            position.planes[bit] |= (position.weights[place] >> bit & 1) << place
    position.live = 0
    for seat in range(4):
        position.hands[seat] = restated(position, state.hands[seat])
        position.live |= position.hands[seat]
    position.boss, position.seat, position.winner = restated(position, boss), np.int64(view.seat), view.winner
    position.top = restated(position, view.trick & view.played_by[view.winner])
    position.led = only(view.place, whole_suit(restated(position, view.trick & view.led)))
    position.pot = POINT * card_points(view, view.trick)


def _kind_of(view: TrickView, card: int) -> int:
    if view.place == 0:
        return LEAD_TRUMP if card & view.trumps else LEAD_PLAIN
    return FOLLOW if card & view.led else RUFF if card & view.trumps else DISCARD


def last_tricks(tricks: int) -> Solvable:
    """Return a `Solvable` that lets the solver take on so many of a deal's last tricks."""
    return Solvable(tricks, KINDS, _kind_of)
