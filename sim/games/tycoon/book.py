"""The player of Tycoon's strategy book. It follows the printed tips, and otherwise plays as `heuristic`."""

from ...core.game import Strategy, Tip
from ...kernel.bits import either, highest, lowest, only
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...text.values import Setting
from .cards import JOKERS, NATURALS, in_sets
from .evaluation import weakest_rank
from .expert import shortest_rival
from .heuristic import SETTINGS as PLAIN_SETTINGS
from .heuristic import heuristic

TIPS = (
    Tip(
        "lead_sets",
        "lead sets against a last card",
        sentence="When a rival has one card left, lead your weakest pair or larger set.",
    ),
    Tip(
        "from_the_top",
        "play from the top",
        sentence="When a rival has one card left and you hold only singles, play your strongest.",
    ),
)


@kernel
def book(view: View, moves: int, settings: Settings) -> int:
    move, sets, cards = 0, in_sets(view.hand, 2), moves & NATURALS
    if view.gives_left == 0 and shortest_rival(view) == 1 and view.hand & JOKERS == 0:
        strongest = lowest(cards) if view.flipped else highest(cards)
        move = only(settings.lead_sets & (view.size == 0), weakest_rank(view, sets))
        move |= only(settings.from_the_top & (sets == 0), strongest)
    return either(move, heuristic(view, moves, settings))


BOOK = Strategy(
    "book",
    "Follows the tips of the strategy book, and otherwise plays as heuristic does. Each tip is a switch.",
    book,
    (*(Setting(tip.switch, True, f"tip: {tip.about}") for tip in TIPS), *PLAIN_SETTINGS),
    tips=TIPS,
)
