"""French-suited cards. Each rank has four bits, ♣ ♦ ♥ ♠, so the lowest bit of a mask is its lowest rank."""

from ..errors import InputError, quoted
from ..kernel.bits import NIBBLES, index
from ..kernel.jit import kernel
from ..text.letters import as_ascii, odd_letter
from .deck import Deck
from .reader import JOKER_NAME, WORD, Spelling

SUIT_LETTERS = ("C", "D", "H", "S")
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
SUIT_FACES = {"C": ("♣", "black"), "D": ("♦", "red"), "H": ("♥", "red"), "S": ("♠", "black")}
SUIT_SIGNS = {sign: signs[0] for signs in ("C♣♧", "D♦♢◆◇⬥🔶🔸", "H♥♡❤🤍🖤", "S♠♤") for sign in signs}
SUIT_WORDS = {word.upper(): name[0].upper() for name in SUIT_NAMES for word in (name, name[:-1])}
RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
RANK_NAMES = dict(zip(RANK_WORDS.split(), ["A", *map(str, range(2, 11)), "J", "Q", "K"], strict=True))
RANK_SIGNS = {rank: rank for rank in RANK_NAMES.values()} | {"T": "10", "1O": "10"}
# Unicode's playing cards. It has a knight between the jack and the queen.
GLYPHS = {
    0x1F0A1 + 16 * row + place + (place > 10): f" {rank}{suit} "
    for row, suit in enumerate("SHDC")
    for place, rank in enumerate(RANK_NAMES.values())
} | dict.fromkeys(map(ord, "🃏🂿🃟"), f" {JOKER_NAME} ")


def french_deck(ranks: str, jokers: int = 0, special: str | None = None) -> Deck:
    """Return a deck of these ranks, lowest first.

    If `special` lists the only cards whose suit matters, users may type the others by rank alone.
    """
    names = [rank + suit for rank in ranks.split() for suit in SUIT_LETTERS]
    spelling = Spelling(
        RANK_SIGNS,
        SUIT_SIGNS,
        f"Write a rank ({ranks}) and a suit (S H D C), such as 10H{', or JK' if jokers else ''}.",
        RANK_NAMES
        | SUIT_WORDS
        | {"OF": "", "VOID": ""}
        | dict.fromkeys(["JOKER", JOKER_NAME] * jokers, JOKER_NAME),
        GLYPHS,
        has_jokers=jokers > 0,
        by_rank=special is not None,
        has_pbn=True,
    )
    faces = {name: (name[:-1] + SUIT_FACES[name[-1]][0], SUIT_FACES[name[-1]][1]) for name in names}
    if jokers:
        faces[JOKER_NAME] = JOKER_NAME, "black"
    return Deck(names + [JOKER_NAME] * jokers, spelling, faces, special or "")


def read_suits(text: str) -> list[int]:
    """Return the numbers of the suits that are written as letters, symbols or names."""
    signs = "".join(SUIT_WORDS.get(word, word) for word in WORD.findall(as_ascii(text.upper())))
    strays = "".join(sign for sign in signs if sign not in SUIT_SIGNS)
    if strays or not signs:
        raise InputError(f"{quoted(text)} is not a suit.{odd_letter(strays)} Write S, H, D or C.")
    return [SUIT_LETTERS.index(SUIT_SIGNS[sign]) for sign in signs]


def read_suit(text: str) -> int:
    suit, *more = read_suits(text)
    if more:
        raise InputError(f"{quoted(text)} is not one suit. Write S, H, D or C.")
    return suit


@kernel
def suit_number(cards: int) -> int:
    """Return the lowest card's suit, from 0 to 3 for clubs, diamonds, hearts and spades."""
    return index(cards) & 3


@kernel
def suit_of(card: int) -> int:
    """Return all the cards of this card's suit."""
    return NIBBLES << suit_number(card)


@kernel
def at_or_below(cards: int) -> int:
    """Return these cards, and every lower card of their suits."""
    cards |= cards >> 4
    cards |= cards >> 8
    cards |= cards >> 16
    return cards | cards >> 32


@kernel
def lowest_of_suits(cards: int) -> int:
    """Return the lowest card of each suit."""
    higher = cards << 4 | cards << 8
    higher |= higher << 8
    higher |= higher << 16
    return cards & ~(higher | higher << 32)


@kernel
def suits_of(cards: int) -> int:
    """Return all the cards of every suit that is among these cards."""
    return (at_or_below(cards) & 15) * NIBBLES


@kernel
def singletons(cards: int) -> int:
    """Return the cards that are alone in their suit."""
    return cards & ~suits_of(cards & at_or_below(cards >> 4))
