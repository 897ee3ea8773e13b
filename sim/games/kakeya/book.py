"""The checklists of Kakeya's strategy book, which `book` follows over `heuristic`."""

from collections.abc import Collection

from ...core.game import Chart, Tip
from ...core.rules import Rules
from ...kernel.jit import kernel
from ..common.tips import BOOK_ABOUT, by_checklists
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
from .heuristic import SETTINGS, heuristic
from .rules import is_playing
from .state import View

LEADS = {
    "cash": "cash",
    "top_trump": "top trump",
    "draw_trumps": "small trump",
    "lead_short": "short suit",
    "lead_face": "two face cards",
    "after_ace": "after the ace",
}


def glossary(_rules: Rules, printed: Collection[str]) -> Chart:
    rows = {
        "safe suit": "A plain suit that no opponent is known to be ready to ruff.",
        "small card": "A ten or lower.",
        "open trick": "One that your partner is not sure to win.",
    }
    if len(leads := [words for switch, words in LEADS.items() if switch in printed]) > 1:
        rows["order of leads"] = f"{', '.join(leads).capitalize()}."
    return Chart("How to read the tips", ("Term", "Meaning"), tuple(rows.items()))


@kernel
def is_leading(view: View) -> bool:
    return (view.place == 0) & is_playing(view)


@kernel
def is_following(view: View) -> bool:
    return view.place != 0


CHECKLISTS = {
    is_leading: (
        Tip(
            "cash",
            "cash what cannot wait",
            "Cash your highest top card in a safe suit if you have no trump, or hold that suit's two "
            "top face cards.",
            choose=cash,
        ),
        Tip(
            "top_trump",
            "lead the top trump",
            "Lead the top trump while the opponents may have trumps, but no more than you.",
            choose=top_trump,
        ),
        Tip(
            "draw_trumps",
            "draw trumps with four",
            "With four trumps or more, lead a small one while the opponents may have any.",
            choose=draw_trumps,
        ),
        Tip(
            "lead_short",
            "lead a short suit",
            "In the first seven tricks, with under four trumps, lead low from your shortest safe suit "
            "with no face card.",
            choose=lead_short,
        ),
        Tip(
            "lead_face",
            "lead from two face cards",
            "With under four trumps, lead the lowest of two or more face cards in a safe suit whose top "
            "card you lack.",
            choose=lead_face,
        ),
        Tip(
            "after_ace",
            "lead where the ace has gone",
            "With under four trumps and no plain top card, lead a small card of a plain suit whose ace "
            "has gone, unless your partner is void.",
            choose=after_ace,
        ),
    ),
    is_following: (
        Tip(
            "throw_short",
            "do not ruff an empty trick",
            "Rather than ruff an open trick with no face card, throw a small card from your shortest "
            "plain suit.",
            choose=throw_short,
        ),
        Tip(
            "bank_face",
            "bank a face card when last",
            "Last to play, win an open trick with your lowest face card of the suit led, unless it "
            "is a top card.",
            choose=bank_face,
        ),
        Tip(
            "hold_ace",
            "keep an ace for a face card",
            "Last to a trick with no face card, play low if the ace is your only face card in the suit "
            "and others are still out.",
            choose=hold_ace,
        ),
        Tip(
            "win_high",
            "win high in a spent suit",
            "Once nobody else has a face card in the plain suit led, win an open trick with your "
            "highest card of it.",
            choose=win_high,
        ),
        Tip(
            "ruff_with_face",
            "ruff with a face card",
            "When you ruff and no opponent after you is known to be void, use a face card that is not "
            "the top trump.",
            choose=ruff_with_face,
        ),
    ),
}
BOOK = by_checklists("book", BOOK_ABOUT, CHECKLISTS, heuristic, SETTINGS, glossary)
