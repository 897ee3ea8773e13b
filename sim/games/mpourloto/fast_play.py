"""Fast play of Mpourloto in lanes, where its cards fit 32 bits."""

from ...kernel import interface
from ...kernel.bits import count, lowest, when
from ...kernel.jit import in_lanes
from ...kernel.rng import below, decision_bits, pick
from ...kernel.state import COMMON_LIMITS, COUNTER
from ...kernel.verbs import implements
from .cards import DECK
from .state import View

LIMITS = COMMON_LIMITS | {
    "hand hands trumps trick played won played_by turned face_up shown melded thirds": (0, DECK),
    "place winner": (0, 3),
    "taker swapper": (-1, 3),
    "phase passes deals_owed order melds taken": COUNTER,
    "led beaters lacks": (-1 << 63, (1 << 63) - 1),  # these go on past the deck, and are kept in both sizes
}


@implements(interface.random_move)
def random_move(view: View, moves: int) -> int:
    return pick(decision_bits(view), moves)


@in_lanes(random_move)
def _among_eight(view: View, moves: int) -> int:
    """Drop the moves before the chosen one, four, two and one at a time. `pick` has to go lane by lane."""
    place = below(decision_bits(view), count(moves))
    for power in range(3):
        rest, step = moves, 4 >> power
        for _ in range(step):
            rest &= rest - 1
        moves = when(place & step, rest, moves)
    return lowest(moves)
