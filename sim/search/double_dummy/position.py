"""A position of a trick game with all four hands open, restated for the double-dummy solver.

Here each suit has 16 bits, with its cards in order of power and trumps on top. The solver plays for the
*margin*: what a pair takes from now on, less what the other pair takes. A game's `double_dummy` module gives
the three verbs.
"""

from typing import Any, TypeAlias

import numpy as np

from ...kernel.bits import count, index, only, unless
from ...kernel.interface import card_points, outcome_worth, set_rules_and_cards
from ...kernel.jit import kernel
from ...kernel.state import State, record

Position: TypeAlias = Any

SUIT = 0x3FFE
TRUMPS = SUIT << 48
WALLS = 0x4001400140014001  # an unused bit on each side of every suit
POINT = 2  # so that the margins of real outcomes lie four apart, with room between them for two sweeps
WEIGHT_BITS = 6
MAX_RUNGS = 170
BEYOND = 1 << 14  # more than any margin or worth


def position_type(slots: int) -> np.dtype:
    """Make the record type of a position, with so many transposition slots (a power of two)."""
    rules = {
        "must_beat": 1,  # the suits in which following carries a duty to beat
        "must_overtrump": 1,  # TRUMPS or 0
        "must_undertrump": 1,
        "partner_exempt": 1,
        "last_trick": 1,  # its points
        "sweep": 1,  # its points when one pair took every trick
        "boss": 1,  # a card that wins any trick, or 0
    }
    trick = dict.fromkeys(["live", "seat", "led", "top", "winner", "pot", "sweepers", "moves"], 1)
    cards = {"hands": 4, "cards": 64, "weights": 64, "planes": WEIGHT_BITS, "sweep_bonus": 2}
    # Each rung is an outcome that is worth more than the one below, and the least margin that reaches it.
    ladder = {"rungs": 1, "margins": MAX_RUNGS, "worths": MAX_RUNGS}
    return record({**rules, **trick, **cards, **ladder, "last_slot": 1, "transpositions": 2 * slots})


@kernel
def whole_suit(card: int) -> int:
    return SUIT << (index(card) & 48)


@kernel
def beaters_of(position: Position, card: int) -> int:
    """Return the cards that would take a trick from this one."""
    return unless(card == position.boss, -(card << 1) & (whole_suit(card) | TRUMPS) | position.boss)


@kernel
def weight_of(position: Position, card: int) -> int:
    return position.weights[index(card) & 63]


@kernel
def total_weight(position: Position, cards: int) -> int:
    total = 0
    for bit in range(1, WEIGHT_BITS):
        total += count(cards & position.planes[bit]) << bit
    return total


@kernel
def restated(position: Position, cards: int) -> int:
    """Translate cards from the game's bits to the position's."""
    result = 0
    while cards:
        result |= position.cards[index(cards) & 63]
        cards &= cards - 1
    return result


@kernel
def _place_sweep(position: Position, worth: int) -> int:
    """Give a sweep a margin that ranks it rightly. House rules can make it worth less than a near miss."""
    rung = 0
    while position.worths[rung] < worth:
        rung += 1
    if position.worths[rung] > worth:
        for above in range(position.rungs, rung - 1, -1):
            position.margins[above + 1], position.worths[above + 1] = (
                position.margins[above],
                position.worths[above],
            )
        position.margins[rung], position.worths[rung] = position.margins[rung] - 1, worth
        position.rungs += 1
    return position.margins[rung]


@kernel
def _build_ladder(state: State, position: Position) -> None:
    view = state.seen
    us, them = view.seat & 1, (view.seat + 1) & 1
    ours, theirs = card_points(view, view.won[us]), card_points(view, view.won[them])
    cards = (total_weight(position, position.live) + position.pot) // POINT
    stake, rungs = cards + position.last_trick, 0
    for taken in range(stake + 1):
        worth = outcome_worth(state, ours + taken, theirs + stake - taken)
        position.margins[rungs], position.worths[rungs] = POINT * (2 * taken - stake), worth
        rungs += taken == 0 or worth > position.worths[rungs - 1]
    position.rungs, position.margins[rungs], position.worths[rungs] = rungs, POINT * (stake + 2), BEYOND
    position.sweepers = only(
        position.sweep != position.last_trick, (view.won[1] == 0) + 2 * (view.won[0] == 0)
    )
    position.sweep_bonus[0] = position.sweep_bonus[1] = 0
    everything = ours + theirs + cards + position.sweep
    if position.sweepers >> us & 1:  # the better of the two goes first, to leave room below it
        margin = _place_sweep(position, outcome_worth(state, everything, 0))
        position.sweep_bonus[us] = margin - POINT * cards
    if position.sweepers >> them & 1:
        margin = _place_sweep(position, outcome_worth(state, 0, everything))
        position.sweep_bonus[them] = -margin - POINT * cards


@kernel
def set_position(state: State, position: Position) -> None:
    """Restate a position in the play of the cards, and clear the transposition table."""
    set_rules_and_cards(state, position)
    _build_ladder(state, position)
    slots = min(position.transpositions.size // 2, 1 << count(position.live) // 2)
    position.last_slot = slots - 1
    for word in range(2 * slots):
        position.transpositions[word] = 0
