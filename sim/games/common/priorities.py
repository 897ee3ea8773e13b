"""Choosing among ideas by priority, so that an optimiser can decide which advice comes first.

    best_of(max(idea(settings.cash, master), idea(settings.ruff, trump), idea(USUAL, small_card)))

An idea with no cards does not apply. One with a priority under `USUAL` is never played.
"""

from ...kernel.bits import only
from ...kernel.jit import kernel
from ...text.values import Setting

USUAL = 50
CARD_BITS = 54  # which leaves room for priorities from -512 to 511


def priority(name: str, default: int, about: str) -> Setting:
    return Setting(name, default, f"priority: {about}", 0, 100)


@kernel
def idea(priority: int, cards: int) -> int:
    return only(cards, priority << CARD_BITS | cards)


@kernel
def best_of(top_idea: int) -> int:
    """Return the cards of the idea that `max` picked."""
    return top_idea & (1 << CARD_BITS) - 1
