"""The player that every game has."""

from ..game import Strategy
from ..kernel.state import Settings, View
from ..kernel.verbs import random_move


def play_at_random(view: View, moves: int, settings: Settings) -> int:
    return random_move(view, moves)


RANDOM = Strategy("random", "Picks evenly among the distinct legal choices.", play_at_random)
