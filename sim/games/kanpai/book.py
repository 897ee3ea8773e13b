"""The player of Kanpai's strategy book. It follows the printed tips, and otherwise plays as `heuristic`."""

from ...core.game import Chart, Strategy, Tip
from ...kernel.bits import either, only, prefer, when
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...text.values import Setting
from .book_moves import (
    FAIR_PAIR,
    LAST_CHANCE,
    LAST_PAIR_BONUS,
    MARGIN,
    RICH_PAIR,
    break_kasu,
    is_hopeful_hikari,
    is_time_to_end,
    is_too_cheap,
    is_too_cheap_to_chase,
    least_promising,
    pairs_held,
    thrown_months,
    trades_up,
)
from .cards import DECK
from .ending import ending_move, should_end
from .evaluation import loose_cards
from .heuristic import SETTINGS as PLAIN_SETTINGS
from .heuristic import heuristic
from .rules import DRAW, END, TAKE, is_drawing

WORDS = Chart(
    "How to read the tips",
    ("Term", "Meaning"),
    (
        ("loose card", "A card in none of your pairs."),
        ("promise", "The points of each pair that a card could make with an unseen card, added up."),
        ("chasing", "Being in the last deal with too few points to end it."),
    ),
)
ENDING = Chart(
    "Ending the last deal",
    ("You are", "Points needed"),
    (
        (f"{MARGIN} or more ahead", "any"),
        ("level", str(MARGIN // 2)),
        *((f"{behind} behind", str((behind + MARGIN) // 2)) for behind in (40, 80, 120, 160)),
        ("facing points taken from the pile", "add half of them"),
        (f"behind, with under {LAST_CHANCE + 1} cards in the stock", "enough to get ahead"),
        ("ahead, with the stock empty", "do not end"),
    ),
)
TIPS = (
    Tip(
        "refuse_cheap_pairs",
        "refuse cheap pairs",
        sentence=f"Take a discard for your first or second pair only if it adds {RICH_PAIR} points, and for "
        f"your third only if it adds {FAIR_PAIR}.",
    ),
    Tip(
        "take_hikari",
        "take a lone hikari",
        sentence="Take a hikari of a month that you lack, if it can still pair and your opponent has thrown "
        "none of that month.",
    ),
    Tip(
        "keep_rich_cards",
        "keep what may score most",
        sentence="With three pairs or fewer, throw the loose card with the least promise.",
        chart=WORDS,
    ),
    Tip(
        "keep_likely_cards",
        "keep what may pair",
        sentence="With four pairs or more, throw the loose card with the least promise, counting "
        f"{LAST_PAIR_BONUS} extra for each pair.",
    ),
    Tip(
        "follow_discards",
        "throw what they throw",
        sentence="With four pairs or more, first throw loose cards of the months that your opponent has "
        "thrown.",
    ),
    Tip(
        "end_by_chart",
        "when to end",
        sentence="End as soon as you can, but in the last deal wait until twice your points would put you "
        f"{MARGIN} ahead.",
        chart=ENDING,
    ),
    Tip(
        "chase_rich_pairs",
        "when behind, pair richly",
        sentence=f"When chasing, take a discard for a new pair only if it adds {RICH_PAIR} points.",
    ),
    Tip(
        "trade_up",
        "when behind, trade up",
        sentence="When chasing, take any discard that improves a pair that you hold.",
    ),
    Tip(
        "break_kasu",
        "when behind, break a kasu pair",
        sentence="When chasing with four pairs or more, break a pair of kasu rather than throw a scoring "
        "card that can still pair.",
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
    is_close = pairs_held(view) >= 4
    cards = prefer(cards, only(settings.follow_discards & is_close, thrown_months(view)))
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
