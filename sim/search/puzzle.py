"""A trick game with all four hands open, restated for the solver.

Here each suit has 16 bits, with its cards in order of power and trumps on top. The solver plays for the
*margin*: what a pair takes from now on, less what the other pair takes. A game's `solving` module gives the
three verbs.
"""

from typing import Any, TypeAlias

import numpy as np

from ..games.french import suit_number, suit_of
from ..kernel.bits import count, index, lowest, only, unless
from ..kernel.jit import kernel
from ..kernel.state import State, View, record
from ..kernel.verbs import verb

Puzzle: TypeAlias = Any

SUIT = 0x3FFE
TRUMPS = SUIT << 48
WALLS = 0x4001400140014001  # an unused bit on each side of every suit
POINT = 2  # so that the margins of real outcomes lie four apart, with room between them for two sweeps
WEIGHT_BITS = 6
MOST_RUNGS = 170
BEYOND = 1 << 14  # more than any margin or worth


def puzzle_type(slots: int) -> np.dtype:
    """A puzzle that can remember this many positions, a power of two."""
    rules = {
        "must_beat": 1,  # the suits in which following carries a duty to beat
        "must_overtrump": 1,  # TRUMPS or 0
        "must_undertrump": 1,
        "partner_exempt": 1,
        "last_trick": 1,  # its points
        "sweep": 1,  # its points when one pair took every trick
        "boss": 1,  # a card that wins any trick, or 0
    }
    position = dict.fromkeys(["live", "seat", "led", "top", "winner", "pot", "sweepers", "moves"], 1)
    cards = {"hands": 4, "cards": 64, "weights": 64, "planes": WEIGHT_BITS, "sweep_bonus": 2}
    # Each rung is an outcome that is worth more than the one below, and the least margin that reaches it.
    ladder = {"rungs": 1, "margins": MOST_RUNGS, "worths": MOST_RUNGS}
    return record({**rules, **position, **cards, **ladder, "last_slot": 1, "memory": 2 * slots})


@verb
def pose(state: State, puzzle: Puzzle) -> None:
    """Fill in the puzzle's rules, and `lay_cards`."""
    raise NotImplementedError


@verb
def card_points(view: View, cards: int) -> int:
    """What these cards count."""
    raise NotImplementedError


@verb
def outcome_worth(state: State, ours: int, theirs: int) -> int:
    """The deal's `worth` to the seat to move, if the pairs take this much in cards and the last trick."""
    raise NotImplementedError


@kernel
def whole_suit(card: int) -> int:
    return SUIT << (index(card) & 48)


@kernel
def beaters_of(puzzle: Puzzle, card: int) -> int:
    """The cards that would take a trick from this one."""
    return unless(card == puzzle.boss, -(card << 1) & (whole_suit(card) | TRUMPS) | puzzle.boss)


@kernel
def weight_of(puzzle: Puzzle, card: int) -> int:
    return puzzle.weights[index(card) & 63]


@kernel
def total_weight(puzzle: Puzzle, cards: int) -> int:
    total = 0
    for bit in range(1, WEIGHT_BITS):
        total += count(cards & puzzle.planes[bit]) << bit
    return total


@kernel
def restated(puzzle: Puzzle, cards: int) -> int:
    """The game's cards as the puzzle's."""
    result = 0
    while cards:
        result |= puzzle.cards[index(cards) & 63]
        cards &= cards - 1
    return result


@kernel
def lay_cards(state: State, puzzle: Puzzle, beaters: np.ndarray, boss: int) -> None:
    """Restate the hands and the trick on the table, by the game's table of beaters."""
    view = state.table
    cards = state.hands[0] | state.hands[1] | state.hands[2] | state.hands[3] | view.trick
    boss &= cards
    for bit in range(WEIGHT_BITS):
        puzzle.planes[bit] = 0
    while cards:
        card = lowest(cards)
        cards ^= card
        suit = (suit_number(card) + 3 - suit_number(view.trumps)) & 3
        place = 16 * suit + 13 - count(beaters[view.order + index(card)] & suit_of(card))
        puzzle.cards[index(card)], puzzle.weights[place] = 1 << place, POINT * card_points(view, card)
        for bit in range(WEIGHT_BITS):
            puzzle.planes[bit] |= (puzzle.weights[place] >> bit & 1) << place
    puzzle.live = 0
    for seat in range(4):
        puzzle.hands[seat] = restated(puzzle, state.hands[seat])
        puzzle.live |= puzzle.hands[seat]
    puzzle.boss, puzzle.seat, puzzle.winner = restated(puzzle, boss), np.int64(view.seat), view.winner
    puzzle.top = restated(puzzle, view.trick & view.played_by[view.winner])
    puzzle.led = only(view.place, whole_suit(restated(puzzle, view.trick & view.led)))
    puzzle.pot = POINT * card_points(view, view.trick)


@kernel
def _place_sweep(puzzle: Puzzle, worth: int) -> int:
    """Give a sweep a margin that ranks it rightly. House rules can make it worth less than a near miss."""
    rung = 0
    while puzzle.worths[rung] < worth:
        rung += 1
    if puzzle.worths[rung] > worth:
        for above in range(puzzle.rungs, rung - 1, -1):
            puzzle.margins[above + 1], puzzle.worths[above + 1] = puzzle.margins[above], puzzle.worths[above]
        puzzle.margins[rung], puzzle.worths[rung] = puzzle.margins[rung] - 1, worth
        puzzle.rungs += 1
    return puzzle.margins[rung]


@kernel
def _build_ladder(state: State, puzzle: Puzzle) -> None:
    view = state.table
    us, them = view.seat & 1, (view.seat + 1) & 1
    ours, theirs = card_points(view, view.won[us]), card_points(view, view.won[them])
    cards = (total_weight(puzzle, puzzle.live) + puzzle.pot) // POINT
    stake, rungs = cards + puzzle.last_trick, 0
    for taken in range(stake + 1):
        worth = outcome_worth(state, ours + taken, theirs + stake - taken)
        puzzle.margins[rungs], puzzle.worths[rungs] = POINT * (2 * taken - stake), worth
        rungs += taken == 0 or worth > puzzle.worths[rungs - 1]
    puzzle.rungs, puzzle.margins[rungs], puzzle.worths[rungs] = rungs, POINT * (stake + 2), BEYOND
    puzzle.sweepers = only(puzzle.sweep != puzzle.last_trick, (view.won[1] == 0) + 2 * (view.won[0] == 0))
    puzzle.sweep_bonus[0] = puzzle.sweep_bonus[1] = 0
    everything = ours + theirs + cards + puzzle.sweep
    if puzzle.sweepers >> us & 1:  # the better of the two goes first, to leave room below it
        margin = _place_sweep(puzzle, outcome_worth(state, everything, 0))
        puzzle.sweep_bonus[us] = margin - POINT * cards
    if puzzle.sweepers >> them & 1:
        margin = _place_sweep(puzzle, outcome_worth(state, 0, everything))
        puzzle.sweep_bonus[them] = -margin - POINT * cards


@kernel
def set_puzzle(state: State, puzzle: Puzzle) -> None:
    """Restate a position in the play of the cards, and forget the last one."""
    pose(state, puzzle)
    _build_ladder(state, puzzle)
    slots = min(puzzle.memory.size // 2, 1 << count(puzzle.live) // 2)
    puzzle.last_slot = slots - 1
    for word in range(2 * slots):
        puzzle.memory[word] = 0
