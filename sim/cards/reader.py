"""The parser of typed cards: one by one or by suit, with or without spaces, and with look-alike letters.

It reads ranks and suits. In a hanafuda deck, months take the place of ranks, and kinds that of suits.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..errors import InputError, quoted
from ..text.letters import LOOK_ALIKES, as_ascii, named

JOKER_NAME = "JK"
SIGNS = ",;:./|+_-·・•'\"`‘’“”()[]{}<>「」『』【】«»"
_BETWEEN = SIGNS + "".join(chr(code) for code in LOOK_ALIKES if as_ascii(chr(code)) in set(SIGNS))
WORD = re.compile(rf"[^\s{re.escape(_BETWEEN)}]+")
PBN_SEAT = re.compile(r"\W*[NESW]:")
PBN_SUITS = "SHDC"


class TypedCard(NamedTuple):
    rank: str
    suit: str  # empty for a joker, and for a rank that was typed alone
    word: str  # the word that it was found in


@dataclass(frozen=True)
class Spelling:
    """How the cards of a deck may be typed, in capitals."""

    ranks: dict[str, str]
    suits: dict[str, str]
    hint: str
    words: dict[str, str] = field(default_factory=dict)  # whole words, and what each stands for
    glyphs: dict[int, str] = field(default_factory=dict)  # characters that are a whole card
    has_jokers: bool = False
    by_rank: bool = False  # whether a rank may be typed without a suit
    has_pbn: bool = False

    def refusal(self, word: str, why: str = "") -> InputError:
        return InputError(f"{quoted(word)} is not a card of this game{why and ': '}{why}. {self.hint}")

    def symbols(self, word: str) -> Iterator[str]:
        """Yield the ranks and suits of a word. A rank is marked with a space before it."""
        text = as_ascii(word.upper())
        text, start = self.words.get(text, text), 0
        longest = max(map(len, self.ranks | self.suits))
        while start < len(text):
            pieces = (text[start : start + size] for size in range(longest, 0, -1))
            piece = next((piece for piece in pieces if piece in self.ranks or piece in self.suits), "")
            if not piece:
                is_number = text[start] in "0123456789"
                raise self.refusal(word, "" if is_number else f"{named(text[start])} is no part of one")
            start += len(piece)
            if not self.has_pbn and re.match(r"\d\d", text[start - 1 : start + 1]):
                raise self.refusal(word)  # 13 is not months 1 and 3
            yield f" {self.ranks[piece]}" if piece in self.ranks else self.suits[piece]


def _is_rank(symbol: str) -> bool:
    return symbol[0] == " "


class _Parser:
    """A parser that gives a leading suit to the ranks after it, and a trailing suit to those before it."""

    def __init__(self, spelling: Spelling) -> None:
        self.spelling = spelling
        self.cards: list[TypedCard] = []
        self.waiting = 0  # how many of the last cards have no suit yet
        self.suit = self.opener = ""  # the leading suit, and the word that it is in
        self.unused = ""  # the word of a suit that has had no rank so far
        self.voids: list[str] = []
        self.has_suit_last = False

    def _open(self, suit: str, word: str) -> None:
        self.voids += [self.unused] if self.unused else []
        self.suit, self.opener, self.unused, self.waiting = suit, word, word if suit else "", 0

    def _close(self, suit: str, word: str) -> None:
        if not self.waiting:
            raise self.spelling.refusal(word, "a suit in it has no rank")
        self.cards[-self.waiting :] = [card._replace(suit=suit) for card in self.cards[-self.waiting :]]
        self.waiting, self.has_suit_last = 0, True

    def _check_rank_alone(self, word: str) -> None:
        if self.spelling.by_rank and self.suit and any(map(_is_rank, self.spelling.symbols(self.opener))):
            raise InputError(
                f"{quoted(word)} after {quoted(self.opener)} is ambiguous: it may be of that suit or any. "
                "Write a suit's cards together, as in ♠Q76, or each suit after its rank, as in QS 7 6."
            )

    def add(self, word: str) -> None:
        if not (symbols := list(self.spelling.symbols(word))):
            return
        if all(map(_is_rank, symbols)):
            self._check_rank_alone(word)
            suit_first = bool(self.suit)
        elif _is_rank(symbols[0]):
            if not (suit_first := bool(self.unused) and _is_rank(symbols[-1])):
                self._open("", "")
        else:
            suit_first = len(symbols) > 1 or not self.waiting
        for symbol in symbols:
            if _is_rank(symbol):
                self.cards.append(TypedCard(symbol[1:], self.suit, word))
                self.waiting, self.unused = self.waiting + (not self.suit), ""
            elif suit_first:
                self._open(symbol, word)
            else:
                self._close(symbol, word)

    def add_joker(self) -> None:
        self._open("", "")
        self.cards.append(TypedCard(JOKER_NAME, "", JOKER_NAME))

    def end(self) -> list[TypedCard]:
        self._open("", "")
        if self.voids and (self.has_suit_last or not self.cards):
            raise self.spelling.refusal(self.voids[0], "it has no rank")
        return self.cards


def _around_jokers(spelling: Spelling, word: str) -> list[str]:
    """Return the parts of a word between its jokers. Refuse a JK that may be a jack and a king."""
    text = as_ascii(word.upper())
    parts = spelling.words.get(text, text).replace("JOKER", JOKER_NAME).split(JOKER_NAME)
    if not spelling.has_jokers or len(parts) == 1:
        return [word]
    shapes = (
        "".join("r" if _is_rank(symbol) else "s" for symbol in spelling.symbols(part)) for part in parts
    )
    if not all(re.fullmatch("(rs)*", shape) for shape in shapes):
        raise InputError(
            f"{quoted(word)} is ambiguous: JK may be a joker, or a jack and a king. Set a joker apart with a "
            "space, or write KJ."
        )
    return parts


def _with_pbn_suits(spelling: Spelling, text: str) -> str:
    """Turn a PBN hand such as "Q76.T6..K73" into "S Q76 H T6 D C K73". Return other text unchanged."""
    plain = as_ascii(text.upper())
    parts = plain[seat.end() if (seat := PBN_SEAT.match(plain)) else 0 :].split(".")
    words = (word for part in parts for word in WORD.findall(part) if spelling.words.get(word) != JOKER_NAME)
    if (
        not spelling.has_pbn
        or len(parts) == 1
        or not all(all(map(_is_rank, spelling.symbols(w))) for w in words)
    ):
        return text
    if len(parts) == len(PBN_SUITS):
        return " ".join(f"{suit} {part}" for suit, part in zip(PBN_SUITS, parts, strict=True))
    if len(parts) == 2 and not WORD.search(parts[1]):  # a full stop
        return text
    raise InputError(
        f"{quoted(text)} has {len(parts)} parts, but a hand in PBN has four: spades.hearts.diamonds.clubs. "
        "Leave a void empty, as in Q76..J52.K73."
    )


def read_cards(spelling: Spelling, text: str) -> list[TypedCard]:
    """Return the cards of a text, in order. Whether the deck has them is not checked."""
    parser = _Parser(spelling)
    for word in WORD.findall(_with_pbn_suits(spelling, text.translate(spelling.glyphs))):
        for place, part in enumerate(_around_jokers(spelling, word)):
            if place:
                parser.add_joker()
            parser.add(part)
    return parser.end()
