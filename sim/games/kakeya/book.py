"""The player of Kakeya's strategy book. It follows the printed tips, and otherwise plays as `heuristic`."""

from ...core.game import Chart, Strategy, Tip
from ...kernel.bits import either, only
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...text.values import Setting
from .book_moves import (
    after_ace,
    bank_face,
    cash,
    draw_trumps,
    hold_ace,
    lead_face,
    lead_short,
    ruff_with_face,
    throw_short,
    top_trump,
    win_high,
)
from .heuristic import SETTINGS as PLAIN_SETTINGS
from .heuristic import heuristic
from .rules import is_playing

WORDS = Chart(
    "How to read the tips",
    ("Term", "Meaning"),
    (
        ("safe suit", "A plain suit that no opponent is known to be ready to ruff."),
        ("small card", "A ten or lower."),
        ("open trick", "One that your partner is not sure to win."),
        ("order of leads", "Cash, top trump, small trump, short suit, two face cards, after the ace."),
    ),
)
TIPS = (
    Tip(
        "cash",
        "cash what cannot wait",
        sentence="Cash your highest top card in a safe suit if you have no trump, or hold that suit's two "
        "top face cards.",
    ),
    Tip(
        "top_trump",
        "lead the top trump",
        sentence="Lead the top trump while the opponents may have trumps, but no more than you.",
    ),
    Tip(
        "draw_trumps",
        "draw trumps with four",
        sentence="With four trumps or more, lead a small one while the opponents may have any.",
    ),
    Tip(
        "lead_short",
        "lead a short suit",
        sentence="In the first seven tricks, with under four trumps, lead low from your shortest safe suit "
        "with no face card.",
        chart=WORDS,
    ),
    Tip(
        "lead_face",
        "lead from two face cards",
        sentence="With under four trumps, lead the lowest of two or more face cards in a safe suit whose top "
        "card you lack.",
    ),
    Tip(
        "after_ace",
        "lead where the ace has gone",
        sentence="With under four trumps and no plain top card, lead a small card of a plain suit whose ace "
        "has gone, unless your partner is void.",
    ),
    Tip(
        "throw_short",
        "do not ruff an empty trick",
        sentence="Rather than ruff an open trick with no face card, throw a small card from your shortest "
        "plain suit.",
    ),
    Tip(
        "bank_face",
        "bank a face card when last",
        sentence="Last to play, win an open trick with your lowest face card of the suit led, unless it "
        "is a top card.",
    ),
    Tip(
        "hold_ace",
        "keep an ace for a face card",
        sentence="Last to a trick with no face card, play low if the ace is your only face card in the suit "
        "and others are still out.",
    ),
    Tip(
        "win_high",
        "win high in a spent suit",
        sentence="Once nobody else has a face card in the plain suit led, win an open trick with your "
        "highest card of it.",
    ),
    Tip(
        "ruff_with_face",
        "ruff with a face card",
        sentence="When you ruff and no opponent after you is known to be void, use a face card that is not "
        "the top trump.",
    ),
)


@kernel
def _lead(view: View, settings: Settings) -> int:
    card = either(only(settings.cash, cash(view)), only(settings.top_trump, top_trump(view)))
    card = either(card, only(settings.draw_trumps, draw_trumps(view)))
    card = either(card, only(settings.lead_short, lead_short(view)))
    card = either(card, only(settings.lead_face, lead_face(view)))
    return either(card, only(settings.after_ace, after_ace(view)))


@kernel
def _follow(view: View, moves: int, settings: Settings) -> int:
    card = only(settings.bank_face, bank_face(view, moves))
    card = either(card, only(settings.hold_ace, hold_ace(view, moves)))
    card = either(card, only(settings.throw_short, throw_short(view, moves)))
    card = either(card, only(settings.win_high, win_high(view, moves)))
    return either(card, only(settings.ruff_with_face, ruff_with_face(view, moves)))


@kernel
def book(view: View, moves: int, settings: Settings) -> int:
    usual = heuristic(view, moves, settings)
    if view.place:
        return either(_follow(view, moves, settings), usual)
    return either(only(is_playing(view), _lead(view, settings)), usual)


BOOK = Strategy(
    "book",
    "Follows the tips of the strategy book, and otherwise plays as heuristic does. Each tip is a switch.",
    book,
    (*(Setting(tip.switch, True, f"tip: {tip.about}") for tip in TIPS), *PLAIN_SETTINGS),
    tips=TIPS,
)
