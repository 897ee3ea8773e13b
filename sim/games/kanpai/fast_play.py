"""The limits of Kanpai's fields, which let the lanes use shorter code."""

from ...kernel.state import COMMON_LIMITS, COUNTER
from .cards import DECK

LIMITS = COMMON_LIMITS | {
    "seat": (0, 1),
    "stock_left ending": COUNTER,
    "hand hands top pile taken known discarded declined": (0, DECK),
}
