"""Why one move of Kakeya Toranpu is better than another."""

from collections.abc import Iterator

from ...cards.deck import singly
from ...cards.french import singletons, suits_of
from ...core.reasons import Contrast, Fact, MoveClass, Reason, Topic
from ...kernel.bits import count
from ...text.wording import counted
from ..common.trick_reasons import PHRASES as PHRASES
from ..common.trick_reasons import Trick, card_classes
from .notation import makes_rensho_a_trump
from .rules import ACES, DECK, FACES, KINGS, LEAD, NAMING_TRUMPS, PARTNER, beaters_of, is_playing
from .state import View

DONE, KEPT, *_ = Topic
LONG_TRUMPS = 5


class Opening(Reason):
    """The kinds of fact about the choice of trumps, and of the leader."""

    RENSHO_IS_TRUMP = DONE, "makes the Rensho a trump", "leaves the Rensho outside trumps"
    RENSHO_IS_PLAIN = DONE, "keeps the Rensho outside trumps", "makes the Rensho a trump"
    LONG_TRUMPS = DONE, "lets you draw trumps, of which you have {cards:count}", ""
    ACES = DONE, "lets you cash {cards} at once", "leaves your {cards} waiting"
    SINGLETON = KEPT, "lets you lead the lone {cards}, to ruff {cards:suit} later", ""
    NO_ACE = DONE, "suits a hand with no side ace to cash", "puts you on lead with no side ace to cash"
    KINGS = KEPT, "saves you from leading away from {cards}", ""


def _trump_facts(contrast: Contrast[View]) -> Iterator[Fact]:
    better, worse = (makes_rensho_a_trump(contrast.view, move) for move in (contrast.better, contrast.worse))
    if better != worse:
        yield Fact(Opening.RENSHO_IS_TRUMP if better else Opening.RENSHO_IS_PLAIN)


def _leader_facts(contrast: Contrast[View]) -> Iterator[Fact]:
    view = contrast.view
    trumps, plain = view.hand & view.trumps, view.hand & ~view.trumps
    aces = plain & ACES & ~view.rensho
    if contrast.better == PARTNER:
        if not plain & ACES:
            yield Fact(Opening.NO_ACE)
        if kings := plain & KINGS & ~suits_of(plain & ACES) & ~singletons(plain):
            yield Fact(Opening.KINGS, kings)
        return
    if count(trumps) >= LONG_TRUMPS:
        yield Fact(Opening.LONG_TRUMPS, trumps)
    if aces:
        yield Fact(Opening.ACES, aces)
    if trumps and (lone := singletons(plain) & ~FACES):
        yield Fact(Opening.SINGLETON, singly(lone)[0])


def facts(contrast: Contrast[View]) -> Iterator[Fact]:
    if is_playing(contrast.view):
        return Trick(contrast, DECK, beaters_of, lambda cards: count(cards & FACES), FACES).facts()
    return _trump_facts(contrast) if contrast.view.step == NAMING_TRUMPS else _leader_facts(contrast)


def classes(view: View) -> Iterator[MoveClass]:
    if is_playing(view):
        yield from card_classes(view, DECK & ~FACES)
        yield MoveClass(FACES, "face card", "play a face card")


def instruction(view: View, move: int) -> str:
    if view.step == NAMING_TRUMPS:
        return "Name {} as trumps"
    return {LEAD: "Lead yourself", PARTNER: "Partner leads"}.get(move, "")


def tell_worth(view: View, worth: int) -> str:
    return f"{'wins' if worth > 0 else 'loses'} {counted(abs(worth), 'stone')}"
