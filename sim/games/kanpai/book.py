"""The sheet of Kanpai's strategy book, which is all that `book` plays by."""

from math import ceil

from ...core.game import Chart, Tip
from ...kernel.jit import kernel
from ..common.books import book_of
from ..common.tips import Checklist
from . import book_moves as play
from .book_moves import FAIR_PAIR, MARGIN, RICH_PAIR
from .ending import ending_move
from .rules import END, is_drawing
from .state import View

TERMS = {
    "hikari": "a 20-point card, marked H",
    "tane": "10 points, T",
    "ribbon": "5 points, R",
    "kasu": "no points, K",
    "pair": "two cards of one month; of three, the best two",
    "your points": "those of your pairs",
    "loose card": "a card in none of your pairs",
    "unseen": "not in your hand or the pile, and not seen taken by your opponent",
    "outs": "the unseen cards of a card's month",
    "chasing": f"in the last deal, when twice your points would not put you {MARGIN} ahead",
}
TIES = (
    "Where a rule allows several cards, throw the cheapest; of those, one with no hikari among its outs; "
    "and then the earliest month."
)


def points_needed(lead: int) -> int:
    """Return the fewest points with which to end the last deal at this lead."""
    return max(ceil((MARGIN - lead) / 2), 0)


def ending_chart() -> Chart:
    rows = (
        (f"{MARGIN} or more ahead", "any"),
        ("level", str(points_needed(0))),
        *((f"{behind} behind", str(points_needed(-behind))) for behind in (40, 80, 120, 160)),
    )
    return Chart("Ending the last deal", ("You are", "Points needed"), rows, points_needed)


@kernel
def can_end(moves: int) -> bool:
    return moves & END != 0


@kernel
def is_discarding(view: View) -> bool:
    return not is_drawing(view)


DRAWING = (
    Tip(
        "refuse_cheap_pairs",
        "refuse cheap pairs",
        f"Draw rather than take a cheap pair: your first two pairs need {RICH_PAIR} points each, and your "
        f"third needs {FAIR_PAIR}.",
        why="With many loose cards, the stock often pairs one anyway, and may bring points too.",
        learn_first=True,
        choose=play.refuse_cheap_pairs,
    ),
    Tip(
        "chase_rich_pairs",
        "when behind, pair richly",
        f"When chasing, draw rather than take a pair that adds under {RICH_PAIR} points.",
        why="A cheap pair fills one of your five places, and brings you no nearer to winning.",
        choose=play.chase_rich_pairs,
    ),
    Tip(
        "take_pairs",
        "take what pairs",
        "Take a discard that makes a pair.",
        why="The deal is a race to five pairs, and this one is certain.",
        learn_first=True,
        choose=play.take_pairs,
    ),
    Tip(
        "trade_up",
        "trade up",
        f"Take a discard that improves a pair by {RICH_PAIR} points or more, or at all when you are chasing.",
        why="If you end, each point counts twice: you gain it, and your opponent loses it.",
        learn_first=True,
        choose=play.trade_up,
    ),
    Tip(
        "take_hikari",
        "take a lone hikari",
        "Take a hikari of a month that you lack, unless another card of that month is in the pile.",
        why="Its month is still to be had, and its 20 points are worth a turn's delay.",
        choose=play.take_hikari,
    ),
    Tip(
        "draw",
        "otherwise draw",
        "Otherwise draw from the stock.",
        why="Any unseen card may make a pair, and your opponent does not see it.",
        closes=True,
        choose=play.draw,
    ),
)
ENDING = (
    Tip(
        "end_by_chart",
        "do not end and lose",
        f"In the last deal, do not end until twice your points would put you {MARGIN} ahead.",
        why="Ending gains twice your points, but your opponent's pairs count too, and the match is over.",
        learn_first=True,
        charts=(ending_chart(),),
        is_fitted=True,
        narrow=play.end_by_chart,
    ),
    Tip(
        "end_at_once",
        "end at once",
        "Otherwise end as soon as you can, and throw your loose card.",
        why="Waiting for a few more points risks the whole deal, because your opponent may end first.",
        closes=True,
        choose=ending_move,
    ),
)
DISCARDING = (
    Tip(
        "throw_dead_cards",
        "throw what seldom pairs",
        "Throw a loose card that has one out or none.",
        why="Its points count only if it pairs, and most of its month is gone.",
        choose=play.throw_dead_cards,
    ),
    Tip(
        "break_kasu",
        "when behind, shed kasu",
        "When chasing with four pairs or more, throw a loose kasu, or else break a kasu pair.",
        why="Five cheap pairs cannot win the match, so make room for a richer one.",
        choose=play.break_kasu,
    ),
    Tip(
        "keep_rich_cards",
        "early on, keep points",
        "With three pairs or fewer, throw a loose kasu, unless a hikari is among its outs.",
        why="There is still time to choose your pairs, so keep the cards that can make rich ones.",
        choose=play.keep_rich_cards,
    ),
    Tip(
        "keep_likely_cards",
        "keep what may pair",
        "Throw a loose card that has two outs or fewer, rather than one with three.",
        why="Three outs pair sooner than two, and the first seat with five pairs may end the deal.",
        learn_first=True,
        choose=play.keep_likely_cards,
    ),
    Tip(
        "throw_cheapest",
        "otherwise throw cheaply",
        "Otherwise throw your cheapest loose card, or your cheapest card if you may throw no loose one.",
        why="It gives up the fewest points, and offers your opponent the fewest.",
        closes=True,
        choose=play.throw_cheapest,
    ),
)
BOOK = book_of(
    [
        Checklist("Taking or drawing", is_drawing, DRAWING),
        Checklist("Ending the deal", can_end, ENDING),
        Checklist("Discarding", is_discarding, DISCARDING),
    ],
    TERMS,
    TIES,
)
