"""The notation and events that the two trick games share."""

from collections.abc import Callable

from ...cards.deck import Deck, singly, split_move, union
from ...cards.french import SUIT_LETTERS, SUIT_NAMES, read_suit, suit_number, suit_of
from ...core.events import TRICK_WON, Event, SeatNames, seat_name
from ...errors import InputError, quoted, unknown
from ...kernel.bits import NIBBLES, nibble_of
from .tricks import TrickState, TrickView

HELD_SUITS = (3, 2, 0, 1)  # ♠ ♥ ♣ ♦


class TrickWords:
    """A reader and writer of moves that are a card, a plain word, or a word with a suit, such as `take H`."""

    def __init__(self, deck: Deck, words: dict[str, int], suit_word: str, clubs: int) -> None:
        self.deck, self.words, self.suit_word, self.clubs = deck, words, suit_word, clubs
        self.calls = {move: (word, "") for word, move in words.items()}
        self.calls |= {clubs << number: (suit_word, suit) for number, suit in enumerate(SUIT_LETTERS)}

    def read(self, text: str) -> int:
        word, rest = split_move(text)
        word = "pass" if word == "p" else word
        if word == self.suit_word:
            if not rest:
                raise InputError(f"'{word}' needs one suit, as in '{word} H'.")
            return self.clubs << read_suit(rest)
        if word in self.words and not rest:
            return self.words[word]
        try:
            cards = self.deck.sequence(text)
        except InputError:
            if len(word) > 2:
                raise unknown("move", text, [*map(self.write, self.calls), "a card"]) from None
            raise
        if len(cards) != 1:
            raise InputError(f"A move is one card, not {quoted(text)}.")
        return cards[0]

    def parts(self, move: int) -> tuple[str, str]:
        return self.calls.get(move) or ("", self.deck.write(move))

    def write(self, move: int) -> str:
        return " ".join(self.parts(move)).strip()

    def why_not_card(self, view: TrickView, move: int) -> str:
        """Return which of the rules that both games share a move breaks, or an empty text if none."""
        if move in self.calls:
            return "a card must be played now"
        if not move & view.hand:
            return f"the seat does not hold {self.write(move)}"
        if view.hand & view.led and not move & view.led:
            return f"the seat must follow suit: {suit_name(view.led)} were led"
        return ""

    def voids(self, view: TrickView, names: SeatNames) -> str:
        """Return a sentence on each other seat that has shown out of a suit which is still out."""
        out, found = self.deck.mask & ~(view.played | view.hand), []
        for seat, lacks in enumerate(view.lacks):
            suits = [
                suit_name(cards)
                for suit in range(4)
                if (cards := out & NIBBLES << suit) and not cards & ~lacks
            ]
            if suits and seat != view.seat:
                found.append(
                    f"{seat_name(view.seats[seat], names).capitalize()} has no {' or '.join(suits)}."
                )
        return " ".join(found)


def suit_name(cards: int) -> str:
    return SUIT_NAMES[suit_number(cards)]


def trick_heading(view: TrickView) -> str:
    return f"Trick {int(view.played).bit_count() // 4 + 1}"


def on_the_table(view: TrickView, deck: Deck, names: SeatNames) -> str:
    seats = [(int(view.seat) - back) & 3 for back in range(view.place, 0, -1)]
    trick = ", ".join(
        f"{deck.write(view.trick & view.played_by[seat])} by {seat_name(view.seats[seat], names)}"
        for seat in seats
    )
    return f"On the table: {trick}." if trick else "You lead."


def trick_events(before: TrickView, card: int, after: TrickState) -> list[Event]:
    """Return the event of the trick being won, if this card completes it."""
    if before.place != 3:
        return []
    view = after.seen
    return [Event(TRICK_WON, view.seats[view.winner], before.trick | card)]


def tell_trick(won: Event, names: SeatNames) -> str:
    return f"{seat_name(won.seat, names)} wins"


def by_suit(cards: int, trumps: int, strength: Callable[[int], int] = int) -> list[list[int]]:
    """Return the cards by suit, with trumps first and the colours alternating. Each suit runs downwards."""
    first = HELD_SUITS.index(suit_number(trumps)) if trumps else 0
    suits = (int(cards) & NIBBLES << suit for suit in HELD_SUITS[first:] + HELD_SUITS[:first])
    return [sorted(singly(suit), key=strength, reverse=True) for suit in suits if suit]


def are_mirrored(view: TrickView, suit: int, other: int, marked: int) -> bool:
    """Return whether the hand has the same ranks of two suits, and nothing else tells the suits apart."""
    held = {(view.hand & one) >> suit_number(one) for one in (suit, other)}
    return len(held) == 1 and not (suit | other) & (marked | view.played | union(view.lacks))


def are_alike(view: TrickView, card: int, other: int, deck: int, marked: int) -> bool:
    """Return whether two cards that count the same also play the same. Suits with `marked` cards differ."""
    low, high = sorted((card, other))
    suits, out = (suit_of(low) & deck, suit_of(high) & deck), deck & ~int(view.hand | view.played)
    if suits[0] == suits[1]:
        return not suits[0] & high - 2 * low & out and view.beaters & (low | high) in (0, low | high)
    if not union(suits) & (out | view.trumps):  # nobody can follow either
        return True
    return bool(high & nibble_of(low)) and are_mirrored(view, *suits, marked | view.trumps)
