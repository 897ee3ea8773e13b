"""Cards by name: masks inside, the words that people type outside."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import TypeAlias

from ..errors import InputError, quoted

SUIT_SYMBOLS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f")
JOKER_NAME = "JK"
SEPARATORS = re.compile(r"[\s,;]+")

Face: TypeAlias = tuple[str, str]  # how a card is drawn: its label and its colour


class Deck:
    """The cards of a game, named from bit 0 up. Equal cards are neighbours, and fill from the lowest bit."""

    def __init__(self, names: list[str], hint: str, aliases: dict[str, str], faces: dict[str, Face]) -> None:
        self.all_names, self.faces = names, faces
        self.mask = (1 << len(names)) - 1
        self._hint = hint
        self._cards = {name: 1 << names.index(name) for name in names}
        self._cards |= {alias: self._cards[name] for alias, name in aliases.items()}
        self._groups: dict[str, int] = defaultdict(int)  # each card with its copies, each rank and each suit
        for bit, name in enumerate(names):
            for group in [name] if name == JOKER_NAME else [name, name[:-1], name[-1]]:
                self._groups[group] |= 1 << bit

    def group(self, word: str) -> int:
        """A card and its copies; or all the cards of a rank or suit, or of a hanafuda month or kind."""
        text = word.upper().translate(SUIT_SYMBOLS)
        return self._groups.get(text) or self._groups[self.name(self.card(word))]

    def card(self, word: str) -> int:
        card = self._cards.get(word.upper().translate(SUIT_SYMBOLS))
        if card is None:
            raise InputError(f"{quoted(word)} is not a card of this game. {self._hint}")
        return card

    def sequence(self, text: str | Iterable[str]) -> list[int]:
        """Each card of a text, in order."""
        return [self.card(word) for word in self.words(text)]

    def words(self, text: str | Iterable[object]) -> list[str]:
        words = SEPARATORS.split(text if isinstance(text, str) else " ".join(map(str, text)))
        return [word for word in words if word]

    def gather(self, cards: Iterable[int], beside: int = 0) -> int:
        """The cards as one mask. Of equal cards it takes copies that are not in `beside`."""
        used = beside
        for card in cards:
            name, copy = self.name(card), card
            while copy & used:
                copy <<= 1
            if not copy & self.mask or self.name(copy) != name:
                copies = self.all_names.count(name)
                times = "twice" if copies == 1 else f"more than {copies} times"
                raise InputError(f"{name} appears {times}, and the deck has only {copies}.")
            used |= copy
        return used ^ beside

    def read(self, text: str | Iterable[str]) -> int:
        """The mask of the cards in a text such as "JH 9h, ♠10"."""
        return self.gather(self.sequence(text))

    def name(self, card: int) -> str:
        return self.all_names[int(card).bit_length() - 1]

    def names(self, cards: int) -> list[str]:
        """The cards' names, from the lowest up."""
        names, cards = [], int(cards) & self.mask
        while cards:
            names.append(self.name(cards & -cards))
            cards &= cards - 1
        return names

    def write(self, cards: int) -> str:
        return " ".join(self.names(cards))

    def tidy(self, cards: int) -> int:
        """The same cards, with equal ones moved down to their lowest bits."""
        return self.read(self.names(cards))


def remarked(words: str, remark: str) -> str:
    return f"{words} ({remark})" if remark else words
