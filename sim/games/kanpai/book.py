"""The player of Kanpai's strategy book. It follows the printed tips, and otherwise plays as `heuristic`."""

from ...core.game import Chart, Strategy, Tip
from ...kernel.bits import only, when
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...text.values import Setting
from .cards import DECK, points
from .ending import ending_move
from .evaluation import points_added
from .heuristic import SETTINGS as PLAIN_SETTINGS
from .heuristic import heuristic
from .rules import END, TAKE, is_drawing

EARLY_STOCK, EARLY_POINTS, LATE_POINTS = 24, 20, 10
TIPS = (
    Tip("trade_up", "trade up", sentence="Take a discard that adds even 5 points to your pairs."),
    Tip(
        "end_by_chart",
        "when to end",
        sentence="Before the last deal, end as soon as your five pairs are worth what the chart asks.",
        chart=Chart(
            "When to end",
            ("Cards in the stock", "Points needed"),
            ((f"{EARLY_STOCK} or more", str(EARLY_POINTS)), ("fewer", str(LATE_POINTS))),
        ),
    ),
    Tip(
        "chase",
        "never end into a loss",
        sentence="In the last deal, play on while twice your points are less than you are behind.",
    ),
)


@kernel
def book(view: View, moves: int, settings: Settings) -> int:
    if is_drawing(view):
        if only(settings.trade_up, points_added(view.hand, view.top)):
            return TAKE
    elif moves & END:
        behind, waits = view.total[1 - view.seat] - view.total[view.seat], 0
        if view.deal + 1 == view.rules.rounds:
            waits = only(settings.chase, 2 * points(view.hand) < behind)
        elif settings.end_by_chart:
            if points(view.hand) >= when(view.stock_left >= EARLY_STOCK, EARLY_POINTS, LATE_POINTS):
                return ending_move(view)
            waits = 1
        moves = when(waits, moves & DECK, moves)
    return heuristic(view, moves, settings)


BOOK = Strategy(
    "book",
    "Follows the tips of the strategy book, and otherwise plays as heuristic does. Each tip is a switch.",
    book,
    (*(Setting(tip.switch, True, f"tip: {tip.about}") for tip in TIPS), *PLAIN_SETTINGS),
    tips=TIPS,
)
