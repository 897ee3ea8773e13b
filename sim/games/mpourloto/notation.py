"""Mpourloto in words."""

from typing import Any

from ...cards.deck import remarked
from ...cards.french import SUIT_LETTERS, SUIT_NAMES, french_deck
from ...kernel.state import State, View
from ...text.values import Value
from ..common.trick_notation import TrickWords, suit_name, trick_heading, trick_remark, trick_situation
from .rules import ANY_TAKE, BIDDING, KEEP, LATER, PASS, PLAYING, SWAP, SWAPPING, TAKE_CLUBS, TURNED, duties

DECK = french_deck("7 8 9 J Q K 10 A")
WORDS = TrickWords(DECK, {"pass": PASS, "swap": SWAP, "keep": KEEP}, "take", TAKE_CLUBS)
read_move, write_move = WORDS.read, WORDS.write


def why_illegal(view: View, move: int) -> str:
    if view.phase == BIDDING:
        if move & ANY_TAKE:
            return (
                f"until four seats have passed, only the turned suit ({suit_name(view.turned)}) may be taken"
            )
        return "the bidding is not over: the seat must pass or take"
    if view.phase == SWAPPING:
        return "the seat with the seven must say 'swap' or 'keep'"
    if reason := WORDS.why_not_card(view, move):
        return reason
    if move & view.led:
        return "the seat must beat the winning card when a card of the suit led can"
    if move & view.trumps or (view.hand & duties(view)[1] and view.trick & view.trumps):
        return "a seat that cannot follow suit must beat the winning trump if it can"
    return "a seat that cannot follow suit must play a trump"


def seats_in_play(rules: dict[str, Value], dealer: int) -> list[int]:
    return [0, 1, 2, 3]


def _later_piles(state: State) -> list[int]:
    return [LATER + (state.seen.dealer + turn) % 4 for turn in range(1, 5)]


def lay_out(state: State, hands: list[int], stock: list[int]) -> None:
    state.hands[:4], state.hands[TURNED] = hands, stock[0]
    state.hands[_later_piles(state)] = [sum(stock[start : start + 3]) for start in (1, 4, 7, 10)]


def stock_of(state: State) -> list[int]:
    return [
        card
        for pile in [TURNED, *_later_piles(state)]
        for card in DECK.sequence(DECK.names(state.hands[pile]))
    ]


def heading(view: View) -> str:
    return trick_heading(view) if view.phase == PLAYING else f"Bidding, {DECK.name(view.turned)} turned"


def remark(before: State, move: int, after: State) -> str:
    view = after.seen
    if view.phase == PLAYING != before.seen.phase:
        notes = []
        for seat in range(4):
            melds = f" and shows {DECK.write(view.melded[seat])}" if view.melded[seat] else ""
            notes.append(f"seat {seat} gets {DECK.write(after.hands[seat] & ~before.hands[seat])}{melds}")
        return "; ".join(notes)
    return trick_remark(before, after)


def witness(before: State, move: int, after: State, seat: int) -> str:
    view = after.seen
    if not view.phase == PLAYING != before.seen.phase:
        return remarked(write_move(move), trick_remark(before, after))
    melds = [f"seat {other} shows {DECK.write(cards)}" for other, cards in enumerate(view.melded) if cards]
    return remarked(write_move(move), "; ".join([f"the dealer gets {DECK.write(view.face_up)}", *melds]))


def situation(view: View) -> str:
    if view.phase != PLAYING:
        return f"Seat {view.dealer} deals, and gets the turned card."
    return f"Seat {view.taker} took. {trick_situation(view, DECK)}"


def outcome(columns: dict[str, Any]) -> str:
    if columns["thrown_in"]:
        return "Everyone passed twice: the deal is thrown in."
    takers = columns["taker"] % 2
    ours, theirs = columns[f"points_{takers}"], columns[f"points_{1 - takers}"]
    trumps = SUIT_NAMES[SUIT_LETTERS.index(columns["trumps"])]
    result = "made it" if columns["made"] else "failed"
    return f"Seat {columns['taker']} took {trumps} and {result}, {ours} to {theirs} with melds."
