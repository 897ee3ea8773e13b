"""The words that the two trick games share."""

from ...cards.deck import Deck
from ...cards.french import SUIT_LETTERS, SUIT_NAMES, read_suit, suit_number
from ...errors import InputError, quoted, unknown
from ...kernel.bits import count
from ...kernel.state import State, View
from ...text.wording import sentences


class TrickWords:
    """Moves that are a card, a plain word, or a word with a suit, such as `take H`."""

    def __init__(self, deck: Deck, words: dict[str, int], suit_word: str, clubs: int) -> None:
        self.deck, self.words, self.suit_word, self.clubs = deck, words, suit_word, clubs
        self.names = {move: word for word, move in words.items()}
        self.names |= {clubs << number: f"{suit_word} {suit}" for number, suit in enumerate(SUIT_LETTERS)}

    def read(self, text: str) -> int:
        first, *rest = text.lower().split() or [""]
        if first == self.suit_word:
            if len(rest) != 1:
                raise InputError(f"'{first}' needs one suit, as in '{first} H'.")
            return self.clubs << read_suit(rest[0])
        if first in self.words and not rest:
            return self.words[first]
        if first.isalpha() and len(first) > 2:
            raise unknown("move", text, [*self.names.values(), "a card"])
        cards = self.deck.sequence(text)
        if len(cards) != 1:
            raise InputError(f"A move is one card, not {quoted(text)}.")
        return cards[0]

    def write(self, move: int) -> str:
        return self.names.get(move) or self.deck.write(move)

    def why_not_card(self, view: View, move: int) -> str:
        """Why a move is illegal in a trick, for the reasons that hold in both games; else nothing."""
        if move in self.names:
            return "a card must be played now"
        if not move & view.hand:
            return f"the seat does not hold {self.write(move)}"
        if view.hand & view.led and not move & view.led:
            return f"the seat must follow suit: {suit_name(view.led)} were led"
        return ""


def suit_name(cards: int) -> str:
    return SUIT_NAMES[suit_number(cards)]


def trick_heading(view: View) -> str:
    return f"Trick {count(view.played) // 4 + 1}"


def trick_situation(view: View, deck: Deck) -> str:
    seats = [(int(view.seat) - back) & 3 for back in range(view.place, 0, -1)]
    trick = " ".join(deck.write(view.trick & view.played_by[seat]) for seat in seats)
    return sentences(
        f"{suit_name(view.trumps).capitalize()} are trumps.", trick and f"On the table: {trick}."
    )


def trick_remark(before: State, after: State) -> str:
    view = after.seen
    return f"seat {view.seats[view.seat]} wins" if before.seen.place == 3 else ""
