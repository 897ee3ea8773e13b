"""Mpourloto by the book: the printed tips, and otherwise as `heuristic`."""

from ...core.game import Strategy, Tip
from ...kernel.bits import count, either, lowest, only
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...text.values import Setting
from ..common.counting import above, cards_out
from ..common.lengths import longest_suits
from . import bidding
from .book_bids import BIDDING_CARD, bid_by_card, swap_seven
from .cards import DECK
from .heuristic import FAT, heuristic, master_trump, top_trumps
from .rules import BIDDING, PLAYING

TIPS = (
    Tip(
        "bidding_card",
        "Bid by the card",
        sentence="Take the suit that counts most if it reaches the card's number for your seat and round, "
        "counting the turned card as yours if you deal or can swap the seven for it.",
        chart=BIDDING_CARD,
    ),
    Tip(
        "seven",
        "Think before you swap the seven",
        sentence="Unless it breaks a run, swap the seven for an opponent's trump or ace; if your partner "
        "deals, swap a lone seven only for a plain card, and otherwise only for a trump.",
    ),
    Tip(
        "long_suit",
        "With nothing to cash, lead your long suit",
        sentence="With fewer than four trumps and no top card in another suit, lead low from your longest "
        "plain suit.",
    ),
    Tip(
        "ruff_low",
        "Trump low when you hold the top trump",
        sentence="When you must trump and hold the top trump, use a trump below the ten.",
    ),
)


@kernel
def long_suit(view: View) -> int:
    plain = view.hand & ~view.trumps
    is_weak = (count(view.hand & view.trumps) < 4) & (plain & above(cards_out(view, DECK)) == 0)
    return only(is_weak, lowest(longest_suits(view.hand, plain)))


@kernel
def ruff_low(view: View, moves: int) -> int:
    small = moves & view.trumps & ~(view.led | FAT | top_trumps(view))
    return only(view.hand & master_trump(view), lowest(small))


@kernel
def _tip(view: View, moves: int, settings: Settings) -> int:
    if view.place:
        return only(settings.ruff_low, ruff_low(view, moves))
    if view.phase == PLAYING:
        return only(settings.long_suit, long_suit(view))
    if view.phase == BIDDING:
        return only(settings.bidding_card, bid_by_card(view, moves))
    return only(settings.seven, swap_seven(view))


@kernel
def book(view: View, moves: int, settings: Settings) -> int:
    return either(_tip(view, moves, settings), heuristic(view, moves, settings))


BOOK = Strategy(
    "book",
    "Follows the strategy book's tips, and otherwise plays as heuristic.",
    book,
    (*(Setting(tip.switch, True, f"tip: {tip.about.lower()}") for tip in TIPS), *bidding.SETTINGS),
    tips=TIPS,
)
