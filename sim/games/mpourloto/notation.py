"""Mpourloto in words."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ...cards.deck import remarked, singly
from ...cards.french import SUIT_LETTERS, SUIT_NAMES, french_deck, suit_of
from ...kernel.state import State, View
from ...text.values import Value
from ...text.wording import sentences
from ..common.trick_notation import (
    TrickWords,
    are_touching,
    by_suit,
    on_the_table,
    suit_name,
    trick_heading,
    trick_remark,
)
from .cards import CLUBS, JACKS, NINES, points
from .melds import fours_in, king_and_queen, runs_and_fours
from .rules import (
    ANY_TAKE,
    BIDDING,
    KEEP,
    LATER,
    PASS,
    PLAYING,
    SWAP,
    SWAPPING,
    TAKE_CLUBS,
    TURNED,
    duties,
    swappable_seven,
)

DECK = french_deck("7 8 9 J Q K 10 A")
WORDS = TrickWords(DECK, {"pass": PASS, "swap": SWAP, "keep": KEEP}, "take", TAKE_CLUBS)
read_move, write_move = WORDS.read, WORDS.write
RUN_ORDER = ("7", "8", "9", "10", "J", "Q", "K", "A")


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
    dealer = int(state.seen.dealer)
    return [LATER + (dealer + turn) % 4 for turn in range(1, 5)]


def lay_out(state: State, hands: list[int], stock: list[int]) -> None:
    state.hands[:4], state.hands[TURNED] = hands, stock[0]
    state.hands[_later_piles(state)] = [sum(stock[start : start + 3]) for start in (1, 4, 7, 10)]


def stock_of(state: State) -> list[int]:
    return [card for pile in [TURNED, *_later_piles(state)] for card in singly(state.hands[pile])]


def heading(view: View) -> str:
    return trick_heading(view) if view.phase == PLAYING else f"Bidding, {DECK.name(view.turned)} turned"


def _runs(cards: int) -> Iterator[list[str]]:
    """Each stretch of cards in a row, from the lowest up."""
    held = set(DECK.names(cards))
    for suit in SUIT_LETTERS:
        stretches = groupby((rank + suit for rank in RUN_ORDER), held.__contains__)
        yield from (list(names) for is_held, names in stretches if is_held)


def name_melds(view: View, cards: int) -> str:
    """Such as "a run of 3, 7S 8S 9S, for 20", for the cards that a seat showed."""
    fours, couple = fours_in(view, int(cards)), king_and_queen(view, int(cards))
    found = [("four of a kind", DECK.names(card * 15)) for card in singly(fours & CLUBS)]
    found += [(f"a run of {len(run)}", run) for run in _runs(cards & ~fours) if len(run) > 2]
    melds = [
        f"{kind}, {' '.join(names)}, for {runs_and_fours(view, DECK.read(names))[0]}" for kind, names in found
    ]
    return ", and ".join(melds + [f"mpourloto, {DECK.write(couple)}, for 20"] * bool(couple))


def _meld_scores(view: View) -> list[str]:
    """Where only the best meld scores, the points that are shown are not those that count."""
    return [f"melds score {view.melds[0]} : {view.melds[1]}"] if view.rules.melds and any(view.melded) else []


def remark(before: State, move: int, after: State) -> str:
    old, view = before.seen, after.seen
    if not view.phase == PLAYING != old.phase:
        return trick_remark(old, view)
    notes = []
    for seat, melded in enumerate(view.melded):
        melds = f" and shows {name_melds(view, melded)}" if melded else ""
        notes.append(f"seat {seat} gets {DECK.write(after.hands[seat] & ~before.hands[seat])}{melds}")
    return "; ".join(notes + _meld_scores(view))


def witness(before: State, move: int, after: State, seat: int) -> str:
    view = after.seen
    if not view.phase == PLAYING != before.seen.phase:
        return remarked(write_move(move), trick_remark(before.seen, view))
    melds = [
        f"seat {other} shows {name_melds(view, cards)}" for other, cards in enumerate(view.melded) if cards
    ]
    notes = [f"the dealer gets {DECK.write(view.face_up)}", *melds, *_meld_scores(view)]
    return remarked(write_move(move), "; ".join(notes))


def situation(view: View) -> str:
    deals = f"Seat {view.dealer} deals, and gets the turned card."
    if view.phase == BIDDING:
        return sentences(deals, view.passes >= 4 and "All have passed once, so any suit may be taken.")
    took = f"Seat {view.taker} took, and {suit_name(view.trumps)} are trumps."
    if view.phase == SWAPPING:
        return f"{took} {deals} You may swap {DECK.name(swappable_seven(view))} for it."
    return f"{took} {on_the_table(view, DECK)}"


def standing(view: View) -> str:
    us = int(view.seat) & 1
    cards = f"your team {points(view, view.won[us])}, theirs {points(view, view.won[1 - us])}"
    return sentences(
        view.won[0] | view.won[1] and f"Card points: {cards}.",
        any(view.melds) and f"Melds: your team {view.melds[us]}, theirs {view.melds[1 - us]}.",
    )


def arrange(view: View, cards: int) -> list[list[int]]:
    """In the bidding, the turned suit lies as trumps would."""
    trumps = int(view.trumps) or suit_of(int(view.turned))
    return by_suit(cards, trumps, lambda card: card << 32 * bool(card & trumps & (JACKS | NINES)))


def gone(view: View) -> int:
    return view.played if view.phase == PLAYING else view.turned


def piles(state: State) -> list[int]:
    """A seven that is swapped takes the turned card's place."""
    return [*state.hands[:TURNED], state.seen.face_up if state.hands[TURNED] else state.seen.played]


def are_equal(view: View, move: int, other: int) -> bool:
    is_blank = not (move | other) & ~DECK.mask and not points(view, move | other)
    return is_blank and are_touching(view, move, other)


def outcome(columns: dict[str, Any]) -> str:
    if columns["thrown_in"]:
        return "Everyone passed twice: the deal is thrown in."
    takers = columns["taker"] % 2
    ours, theirs = columns[f"points_{takers}"], columns[f"points_{1 - takers}"]
    trumps = SUIT_NAMES[SUIT_LETTERS.index(columns["trumps"])]
    result = "made it" if columns["made"] else "failed"
    return f"Seat {columns['taker']} took {trumps} and {result}, {ours} to {theirs} with melds."
