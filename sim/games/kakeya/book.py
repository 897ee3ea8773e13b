"""Kakeya Toranpu by the book: the printed tips, and otherwise as `heuristic`."""

from ...cards.french import suits_of
from ...core.game import Strategy, Tip
from ...kernel.bits import count, either, highest, lowest, only, unless
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...text.values import Setting
from ..common.counting import above, cards_out
from ..common.lengths import shortest_suits
from .heuristic import SETTINGS, heuristic, open_to_ruff, plain
from .rules import ACES, DECK, FACES, is_playing

TIPS = (
    Tip(
        "lead_short",
        "Lead a short suit",
        sentence="With one to three trumps, lead low from your shortest plain suit with no face card, unless "
        "an opponent has run out of it.",
    ),
    Tip(
        "throw_short",
        "Don't trump an empty trick",
        sentence="When you hold a trump and cannot follow suit to a trick with no face card, throw a small "
        "card from your shortest plain suit.",
    ),
    Tip(
        "bank_face",
        "Bank a face card when last",
        sentence="Last to play and following suit, win with your highest face card that is not the top card "
        "left in its suit.",
    ),
    Tip(
        "hold_ace",
        "Keep an ace for a face card",
        sentence="Last to play to a trick with no face card, play low if the ace is your only face card in "
        "the suit and others are still out.",
    ),
)


@kernel
def lead_short(view: View) -> int:
    trumps = count(view.hand & view.trumps)
    empty = view.hand & ~(view.trumps | suits_of(view.hand & FACES) | open_to_ruff(view, DECK))
    return only((trumps >= 1) & (trumps <= 3), lowest(shortest_suits(view.hand, empty)))


@kernel
def throw_short(view: View, moves: int) -> int:
    small = unless(view.trick & FACES, moves & plain(view) & ~(FACES | view.led))
    return only(view.hand & view.trumps, lowest(shortest_suits(view.hand, small)))


@kernel
def bank_face(view: View, moves: int) -> int:
    return highest(moves & view.led & view.beaters & FACES & ~above(cards_out(view, DECK)))


@kernel
def hold_ace(view: View, moves: int) -> int:
    faces = view.led & FACES
    waits = (view.hand & faces == view.led & ACES) & (cards_out(view, faces) != 0) & (view.trick & FACES == 0)
    return only(waits, lowest(moves))


@kernel
def _tip(view: View, moves: int, settings: Settings) -> int:
    if view.place:
        last = only(settings.bank_face, bank_face(view, moves)) | only(
            settings.hold_ace, hold_ace(view, moves)
        )
        return only(settings.throw_short, throw_short(view, moves)) | only(view.place == 3, last)
    return only(is_playing(view), only(settings.lead_short, lead_short(view)))


@kernel
def book(view: View, moves: int, settings: Settings) -> int:
    return either(_tip(view, moves, settings), heuristic(view, moves, settings))


BOOK = Strategy(
    "book",
    "Follows the strategy book's tips, and otherwise plays as heuristic.",
    book,
    (*(Setting(tip.switch, True, f"tip: {tip.about.lower()}") for tip in TIPS), *SETTINGS),
    tips=TIPS,
)
