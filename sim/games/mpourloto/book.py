"""The player of Mpourloto's strategy book. It follows the printed tips, and else plays as `heuristic`."""

from ...core.game import Strategy, Tip
from ...kernel.bits import either, only
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...text.values import Setting
from . import bidding
from .book_bids import BIDDING_CARD, bid_by_card, swap_seven
from .book_moves import (
    force_trump,
    guard_ten,
    help_taker,
    keep_top_card,
    long_suit,
    ruff_low,
    save_nine,
    taker_waits,
    third_hand_high,
)
from .heuristic import heuristic
from .rules import BIDDING, PLAYING

TIPS = (
    Tip(
        "bidding_card",
        "bid by the card",
        sentence="Take the suit that counts most if it reaches the card's number for your seat and round, "
        "counting the turned card as yours if you deal or can swap the seven for it.",
        chart=BIDDING_CARD,
    ),
    Tip(
        "seven",
        "think before you swap the seven",
        sentence="Unless it breaks a meld, swap the seven for an opponent's trump or ace; if your partner "
        "deals, swap a lone seven only for a plain card, and otherwise only for a trump.",
    ),
    Tip(
        "force_trump",
        "force out a trump",
        sentence="While the opponents may have two trumps or more, lead low from a suit that nobody else "
        "has.",
    ),
    Tip(
        "help_taker",
        "lead trumps to the taker",
        sentence="If your partner is the taker and no trump has been played, lead your best trump other than "
        "the nine.",
    ),
    Tip(
        "taker_waits",
        "without the nine, wait",
        sentence="As taker without the nine, until a trump is played, lead a card under the ten from your "
        "longest plain suit of two or more with no top card.",
    ),
    Tip(
        "long_suit",
        "lead your long suit",
        sentence="If no other tip gives a lead, and you have under four trumps and no plain top card, lead "
        "low from your longest plain suit.",
    ),
    Tip(
        "ruff_low",
        "ruff low with the top trump",
        sentence="When you must ruff and hold the top trump, use your lowest of the seven, eight, queen and "
        "king.",
    ),
    Tip(
        "save_nine",
        "bring the nine home",
        sentence="With one or two trumps and the jack still out, ruff with the nine unless an opponent after "
        "you is void, and play it on a trump lead when last.",
    ),
    Tip(
        "keep_top_card",
        "keep a top card when last",
        sentence="Last to play, take a plain trick with your highest card that is not a top card, even from "
        "your partner.",
    ),
    Tip(
        "third_hand_high",
        "third hand plays high",
        sentence="When your partner leads a trump, take the trick if you hold the top trump.",
    ),
    Tip(
        "guard_ten",
        "guard your tens",
        sentence="Unless your partner is sure of the trick, discard low from a suit in which no ten of yours "
        "is waiting for the ace to fall.",
    ),
)


@kernel
def _lead(view: View, settings: Settings) -> int:
    card = either(only(settings.force_trump, force_trump(view)), only(settings.help_taker, help_taker(view)))
    card = either(card, only(settings.taker_waits, taker_waits(view)))
    return either(card, only(settings.long_suit, long_suit(view)))


@kernel
def _follow(view: View, moves: int, settings: Settings) -> int:
    card = only(settings.ruff_low, ruff_low(view, moves))
    card = either(card, only(settings.save_nine, save_nine(view, moves)))
    card = either(card, only(settings.keep_top_card, keep_top_card(view, moves)))
    card = either(card, only(settings.third_hand_high, third_hand_high(view, moves)))
    return either(card, only(settings.guard_ten, guard_ten(view, moves)))


@kernel
def _tip(view: View, moves: int, settings: Settings) -> int:
    if view.place:
        return _follow(view, moves, settings)
    if view.phase == PLAYING:
        return _lead(view, settings)
    if view.phase == BIDDING:
        return only(settings.bidding_card, bid_by_card(view, moves))
    return only(settings.seven, swap_seven(view))


@kernel
def book(view: View, moves: int, settings: Settings) -> int:
    return either(_tip(view, moves, settings), heuristic(view, moves, settings))


BOOK = Strategy(
    "book",
    "Follows the tips of the strategy book, and otherwise plays as heuristic does. Each tip is a switch.",
    book,
    (*(Setting(tip.switch, True, f"tip: {tip.about}") for tip in TIPS), *bidding.SETTINGS),
    tips=TIPS,
)
