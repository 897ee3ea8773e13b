"""The player of Kanpai's strategy book. It follows the printed tips, and otherwise plays as `heuristic`."""

from ...core.game import Chart, Strategy, Tip
from ...kernel.bits import either, only, prefer, when
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...text.values import Setting
from .book_moves import (
    CHASING_PAIR,
    LAST_CHANCE,
    LAST_PAIR_BONUS,
    LATE_STOCK,
    MARGIN,
    ON_FIRST_TURN,
    ON_LATER_TURNS,
    break_kasu,
    follow_discards,
    hold_quiet_months,
    is_hopeful_hikari,
    is_time_to_end,
    is_too_cheap,
    is_too_cheap_to_chase,
    least_promising,
    pairs_held,
    swing_needed,
    trades_up,
)
from .cards import DECK
from .claims import MAX_SWING
from .ending import ending_move, should_end
from .evaluation import loose_cards
from .heuristic import SETTINGS as PLAIN_SETTINGS
from .heuristic import heuristic
from .rules import DRAW, END, TAKE, is_drawing

TAKING = Chart(
    "The points that a new pair must add",
    ("Pairs in hand", "First turn", "Later"),
    tuple(
        (pairs, str(first or "any"), str(later or "any"))
        for pairs, first, later in zip(
            ("0 or 1", "2", "3", "4"), (*ON_FIRST_TURN, 0), (*ON_LATER_TURNS, 0), strict=True
        )
    ),
)
ENDING = Chart(
    "When to end the last deal, if your opponent has taken no points from the pile",
    ("You are", "Points needed"),
    (
        (f"{MARGIN} or more ahead", "any"),
        ("level", str(swing_needed(0) // 2)),
        *((f"{behind} behind", str(swing_needed(behind) // 2)) for behind in (40, 80, 120, 160)),
        (f"over {MAX_SWING} behind", "any"),
        (f"behind, with under {LAST_CHANCE + 1} cards in the stock", "any"),
        ("ahead, with the stock empty", "do not end"),
    ),
)
CHASING = f"In the last deal, while twice your points would not put you {MARGIN} ahead"
TIPS = (
    Tip(
        "refuse_cheap_pairs",
        "refuse cheap pairs",
        sentence="Draw rather than take a discard that makes a pair but adds fewer points than the chart "
        "asks, unless you are ahead in the last deal.",
        chart=TAKING,
    ),
    Tip(
        "take_hikari",
        "take a lone hikari",
        sentence="Take a hikari of a month that you do not hold, if a card of that month is still unseen and "
        "your opponent has thrown none of it.",
    ),
    Tip(
        "keep_rich_cards",
        "keep what may score most",
        sentence="With three pairs or fewer, where no other tip decides, add up the points of the pairs that "
        "each unpaired card could make with the unseen cards, and throw the card with the least.",
    ),
    Tip(
        "keep_likely_cards",
        "keep what may pair",
        sentence="With four pairs or more, where no other tip decides, add up the pairs that each unpaired "
        f"card could make with the unseen cards, at their points plus {LAST_PAIR_BONUS} each, and throw the "
        "card with the least.",
    ),
    Tip(
        "follow_discards",
        "throw what they throw",
        sentence="Of your unpaired cards, throw first a kasu of a month that your opponent has thrown, or a "
        "card whose month has none left unseen.",
    ),
    Tip(
        "hold_quiet_months",
        "hold what they may want",
        sentence=f"With three pairs or more and at most {LATE_STOCK} cards in the stock, throw last the "
        "unpaired cards that can still pair in months that your opponent has not thrown, left or taken.",
    ),
    Tip(
        "end_by_chart",
        "when to end",
        sentence="End as soon as you can, but in the last deal wait until twice your points, less the cards "
        f"that your opponent took from the pile, put you {MARGIN} ahead, with the chart's exceptions.",
        chart=ENDING,
    ),
    Tip(
        "chase_rich_pairs",
        "when behind, pair richly",
        sentence=f"{CHASING}, draw rather than take a discard that makes a pair but adds under "
        f"{CHASING_PAIR} points.",
    ),
    Tip(
        "trade_up",
        "when behind, trade up",
        sentence=f"{CHASING}, take any discard that improves a pair that you hold.",
    ),
    Tip(
        "break_kasu",
        "when behind, break a kasu pair",
        sentence=f"{CHASING}, and you hold four pairs or more, break a pair of kasu rather than throw a "
        "scoring card that can still pair.",
    ),
)


@kernel
def _take_or_draw(view: View, settings: Settings) -> int:
    leaves = settings.refuse_cheap_pairs & is_too_cheap(view)
    leaves |= settings.chase_rich_pairs & is_too_cheap_to_chase(view)
    takes = settings.take_hikari & is_hopeful_hikari(view) | settings.trade_up & trades_up(view)
    return only(leaves, DRAW) | only(takes, TAKE)


@kernel
def _discards(view: View, moves: int, settings: Settings) -> int:
    """The cards that the tips would throw: most often just one."""
    cards = prefer(moves & DECK, loose_cards(view.hand))
    cards = when(settings.follow_discards, follow_discards(view, cards), cards)
    cards = when(settings.hold_quiet_months, hold_quiet_months(view, cards), cards)
    is_close = pairs_held(view) >= 4
    if when(is_close, settings.keep_likely_cards, settings.keep_rich_cards):
        cards = least_promising(view, cards, only(is_close, LAST_PAIR_BONUS))
    return either(only(settings.break_kasu, break_kasu(view, moves & DECK)), cards)


@kernel
def book(view: View, moves: int, settings: Settings) -> int:
    if is_drawing(view):
        return either(_take_or_draw(view, settings), heuristic(view, moves, settings))
    if moves & END and when(settings.end_by_chart, is_time_to_end(view), should_end(view, moves, settings)):
        return ending_move(view)
    return heuristic(view, _discards(view, moves, settings), settings)


BOOK = Strategy(
    "book",
    "Follows the tips of the strategy book, and otherwise plays as heuristic does. Each tip is a switch.",
    book,
    (*(Setting(tip.switch, True, f"tip: {tip.about}") for tip in TIPS), *PLAIN_SETTINGS),
    tips=TIPS,
)
