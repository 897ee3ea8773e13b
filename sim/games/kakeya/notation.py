"""The notation of Kakeya Toranpu: its moves, events and positions, and the words for them."""

from collections.abc import Sequence
from typing import Any

from ...cards.french import french_deck, suit_number
from ...core.events import BY_NUMBER, RECEIVED, TRICK_WON, Event, SeatNames
from ...text.values import Value
from ...text.wording import counted, sentences
from ..common.trick_notation import (
    TrickWords,
    are_alike,
    by_suit,
    on_the_table,
    suit_name,
    tell_trick,
    trick_events,
    trick_heading,
)
from .rules import (
    ANY_TRUMP,
    CLUBS,
    FACES,
    LEAD,
    NAMING_LEADER,
    NAMING_TRUMPS,
    PARTNER,
    TRUMP_CLUBS,
    rensho_for,
)
from .state import State, View

DECK = french_deck("2 3 4 5 6 7 8 9 10 J Q K A")
WORDS = TrickWords(DECK, {"lead": LEAD, "partner": PARTNER}, "trump", TRUMP_CLUBS)
read_move, write_move, move_parts, voids = WORDS.read, WORDS.write, WORDS.parts, WORDS.voids
RENSHO_SET = "rensho_set"  # a kind of event


def why_illegal(view: View, move: int) -> str:
    if view.step == NAMING_TRUMPS:
        return "a deal starts with naming trumps, as in 'trump S'"
    if view.step == NAMING_LEADER:
        return "the leading team must now say 'lead' or 'partner'"
    return WORDS.why_not_card(view, move)


def seats_in_play(rules: dict[str, Value], dealer: int) -> list[int]:
    return [seat for seat in range(int(rules["players"])) if rules["players"] == 4 or seat % 3 != dealer]


def heading(view: View) -> str:
    return "Opening" if view.step <= NAMING_LEADER else trick_heading(view)


def events(before: State, move: int, after: State) -> list[Event]:
    if not move & ANY_TRUMP:
        return trick_events(before.seen, move, after)
    view = after.seen
    hands = zip(view.seats, after.hands, strict=True)  # they are picked up only now
    picked_up = [Event(RECEIVED, seat, hand, witnesses=(seat,)) for seat, hand in hands]
    return [*picked_up, Event(RENSHO_SET, cards=view.rensho)] if view.rensho else picked_up


def tell_events(events: Sequence[Event], seat: int | None, names: SeatNames) -> str:
    last = events[-1]
    if last.kind == TRICK_WON:
        return tell_trick(last, names)
    return f"the Rensho is {DECK.name(last.cards)}" if last.kind == RENSHO_SET else ""


def reminder(view: View, names: SeatNames) -> str:
    is_first = view.step == NAMING_TRUMPS
    return "Trumps are named before anyone looks at a card." if is_first else "You or your partner will lead."


def situation(view: View, names: SeatNames = BY_NUMBER) -> str:
    if view.step == NAMING_TRUMPS:
        return reminder(view, names)
    rensho = f", and {DECK.name(view.rensho)} is the Rensho" if view.rensho else ""
    return sentences(
        f"{suit_name(view.trumps).capitalize()} are trumps{rensho}.",
        reminder(view, names) if view.step == NAMING_LEADER else on_the_table(view, DECK, names),
    )


def standing(view: View) -> str:
    ours, theirs = (int(view.won[(view.seat + step) & 1] & FACES).bit_count() for step in range(2))
    return f"Face cards taken: your team {ours}, theirs {theirs}." if view.won[0] | view.won[1] else ""


def arrange(view: View, cards: int) -> list[list[int]]:
    return by_suit(cards, view.trumps)


def makes_rensho_a_trump(view: View, move: int) -> bool:
    trumps = CLUBS << suit_number(move)
    return bool(rensho_for(view.rules.rensho, trumps) & trumps)


def are_equal(view: View, move: int, other: int) -> bool:
    both = move | other
    if both & ANY_TRUMP:  # the choice is blind, so only the Rensho tells the suits apart
        return makes_rensho_a_trump(view, move) == makes_rensho_a_trump(view, other)
    counts_alike = not both & ~DECK.mask and not both & view.rensho and both & FACES in (0, both)
    return counts_alike and are_alike(view, move, other, DECK.mask, view.rensho)


def outcome(columns: dict[str, Any]) -> str:
    stones = counted(columns["stones"], "stone")
    return f"Team {columns['winners']} wins {stones} with {columns['faces']} of the 16 face cards."
