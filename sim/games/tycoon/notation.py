"""Tycoon in words."""

from typing import Any

from ...cards.deck import remarked
from ...cards.french import french_deck
from ...errors import InputError, unknown
from ...kernel.bits import count, nibble_of
from ...kernel.state import State, View
from ...text.values import Value
from ...text.wording import counted, sentences
from .cards import EIGHTS, JOKER, JOKERS, NATURALS
from .features import PLACES
from .rules import GIVE, PASS, cards_to_give

DECK = french_deck("3 4 5 6 7 8 9 10 J Q K A 2", jokers=2)


def read_move(text: str) -> int:
    word, *rest = text.lower().split() or [""]
    if word == "pass" and not rest:
        return PASS
    if word.isalpha() and len(word) > 2 and word not in ("give", "joker"):
        raise unknown("move", text, ["pass", "give 3C 5H", "4S 4D JK"])
    cards = DECK.read(rest if word == "give" else text)
    if not cards:
        raise InputError("A move needs its cards, as in '4S 4D JK' or 'give 3C 5H'.")
    return GIVE | cards if word == "give" else cards


def write_move(move: int) -> str:
    return "pass" if move == PASS else f"{'give ' if move & GIVE else ''}{DECK.write(move)}"


def why_illegal(view: View, move: int) -> str:
    cards = move & DECK.mask
    if bool(move & GIVE) != bool(view.gives_left):
        return (
            "the exchange comes first: the seat must 'give'" if view.gives_left else "no exchange is going on"
        )
    if move == PASS:
        return "the seat on lead may not pass"
    if cards & ~view.hand:
        return f"the seat does not hold {DECK.write(cards & ~view.hand)}"
    if view.gives_left:
        if count(cards) != cards_to_give(view):
            return f"the seat must give {counted(cards_to_give(view), 'card')}"
        return "the beggar and the poor must give their highest cards"
    if cards & ~(nibble_of(cards) | JOKERS) or count(cards) > 4:
        return "a play is one to four cards of one rank, with jokers wild"
    if count(cards) != view.size:
        return f"a play must have as many cards as the one before: {counted(view.size, 'card')}"
    order = " in the revolution's order" if view.flipped and view.top & NATURALS else ""
    return f"a play must be of a strictly better rank than {DECK.write(view.top)}{order}"


def seats_in_play(rules: dict[str, Value], dealer: int) -> list[int]:
    return [0, 1, 2, 3]


def lay_out(state: State, hands: list[int], stock: list[int]) -> None:
    state.hands[:] = hands


def stock_of(state: State) -> list[int]:
    return []


def heading(view: View) -> str:
    return "Exchange" if view.gives_left else f"Trick {view.tricks + 1}"


def remark(before: State, move: int, after: State) -> str:
    old, new = before.seen, after.seen
    plays = not move & (GIVE | PASS)
    notes = {
        "revolution": old.flipped != new.flipped,
        "eight stop": plays and move & EIGHTS and new.rules.eight_stop,
        "beats the joker": plays and old.top == JOKER,
        f"out as {PLACES[new.places[old.seat]]}": new.places[old.seat] != old.places[old.seat],
        f"seat {new.bankrupt} is bankrupt": old.bankrupt != new.bankrupt,
    }
    return ", ".join(note for note, happened in notes.items() if happened)


def witness(before: State, move: int, after: State, seat: int) -> str:
    if move & GIVE and before.hands[seat] == after.hands[seat]:
        return f"give {counted(count(move & DECK.mask), 'card')}"
    return remarked(write_move(move), remark(before, move, after))


def situation(view: View) -> str:
    held = ", ".join(str(size) if view.still_in >> seat & 1 else "out" for seat, size in enumerate(view.held))
    task = (
        f"Give {counted(cards_to_give(view), 'card')}."
        if view.gives_left
        else f"To beat: {DECK.write(view.top)}."
        if view.top
        else "You lead."
    )
    return sentences(task, f"Cards held: {held}.", view.flipped and "A revolution is on.")


def outcome(columns: dict[str, Any]) -> str:
    seats = {columns[f"place_{seat}"]: seat for seat in range(4)}
    return f"{', '.join(f'{place} is seat {seats[place]}' for place in PLACES).capitalize()}."
