"""When a Kanpai player with five pairs ends the deal."""

from ...kernel.bits import lowest, when
from ...kernel.jit import kernel
from ...kernel.state import Settings
from ...text.values import Setting
from .cards import points
from .rules import END, spare_cards
from .state import View

SETTINGS = (
    Setting("end_at_24", 10, "the points needed to end with 24 or more cards in the stock", 0, 135),
    Setting("end_at_20", 5, "the same with 20 to 23", 0, 135),
    Setting("end_at_16", 5, "the same with 16 to 19", 0, 135),
    Setting("end_at_0", 5, "the same with fewer", 0, 135),
)


@kernel
def points_needed(view: View, settings: Settings) -> int:
    stock = view.stock_left
    early = when(stock >= 24, settings.end_at_24, settings.end_at_20)
    late = when(stock >= 16, settings.end_at_16, settings.end_at_0)
    return when(stock >= 20, early, late)


@kernel
def should_end(view: View, moves: int, settings: Settings) -> bool:
    return moves & END != 0 and points(view.hand) >= points_needed(view, settings)


@kernel
def ending_move(view: View) -> int:
    """Return the move that ends the deal and throws the cheapest card that can be spared."""
    return END | lowest(spare_cards(view.hand))
