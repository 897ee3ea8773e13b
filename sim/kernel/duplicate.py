"""Adding up one table of a duel. In numpy this would take a dozen passes over the outcomes."""

from typing import Any

from .batch import SCORE, WINS


def add_table(outcomes: Any, roles: Any, weights: Any, lead: Any, held: Any) -> tuple[int, int]:
    """Add each unit's weighted scores to `lead`, and each side's outcome to `held[SCORE or WINS, role]`.

    Gives the sum of this table's leads, and of their squares.
    """
    total = squares = 0
    for unit in range(len(outcomes)):
        here = 0
        for side in range(len(roles)):
            here += weights[side] * outcomes[unit, SCORE, side]
            held[SCORE, roles[side], unit] += outcomes[unit, SCORE, side]
            held[WINS, roles[side], unit] += outcomes[unit, WINS, side]
        lead[unit] += here
        total += here
        squares += here * here
    return total, squares
