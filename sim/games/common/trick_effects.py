"""What the two trick games share of a move's effects."""

from ...core.game import Effect
from ...kernel.bits import count, only
from ...kernel.jit import kernel
from .tricks import TrickView

TRICK_EFFECTS = (
    Effect("takes_trick", "wins this trick", is_soon=True),
    Effect("is_trumped", "is trumped", is_good=False, is_soon=True),
)


@kernel
def finished_trick(before: TrickView, view: TrickView) -> int:
    """Return the cards of the trick that was being played, or was to come, once it has all four."""
    trick = view.played ^ before.played ^ before.trick
    return only(count(trick) == 4, trick)


@kernel
def trumped_by_opponent(before: TrickView, view: TrickView, trick: int) -> bool:
    """Return whether an opponent who had yet to play has won the trick with a trump, on another suit."""
    card = view.played_by[view.winner & 3] & trick
    led = view.played_by[(before.seat - before.place) & 3] & trick
    return (
        ((view.winner ^ before.seat) & 1 != 0)
        & (card & view.trumps & ~before.trick != 0)
        & (led & view.trumps == 0)
    )
