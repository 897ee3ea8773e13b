"""French-suited cards. Each rank has four bits, ♣ ♦ ♥ ♠, so the lowest bit of a mask is its lowest rank."""

from ..errors import InputError, quoted
from ..kernel.bits import NIBBLES, index
from ..kernel.jit import kernel
from .deck import JOKER_NAME, SUIT_SYMBOLS, Deck

SUIT_LETTERS = ("C", "D", "H", "S")
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
SUIT_FACES = {"C": ("♣", "black"), "D": ("♦", "red"), "H": ("♥", "red"), "S": ("♠", "black")}


def french_deck(ranks: str, jokers: int = 0) -> Deck:
    """A deck of these ranks, lowest first. It reads 10H, TH, H10, ♥10 and 10♥ alike."""
    names = [rank + suit for rank in ranks.split() for suit in SUIT_LETTERS]
    aliases = {"JOKER": JOKER_NAME, "🃏": JOKER_NAME} if jokers else {}
    for name in names:
        for rank in {name[:-1], name[:-1].replace("10", "T")}:
            aliases[rank + name[-1]] = aliases[name[-1] + rank] = name
    hint = f"Write a rank ({ranks}) and a suit (S H D C), such as 10H{', or JK' if jokers else ''}."
    faces = {name: (name[:-1] + SUIT_FACES[name[-1]][0], SUIT_FACES[name[-1]][1]) for name in names}
    if jokers:
        faces[JOKER_NAME] = JOKER_NAME, "black"
    return Deck(names + [JOKER_NAME] * jokers, hint, aliases, faces)


def read_suit(word: str) -> int:
    """The number of the suit that is written as a letter, a symbol or a name."""
    text = word.strip().translate(SUIT_SYMBOLS).lower()
    for number, name in enumerate(SUIT_NAMES):
        if text in (name[0], name[:-1], name):
            return number
    raise InputError(f"{quoted(word)} is not a suit. Write S, H, D or C.")


@kernel
def suit_number(cards: int) -> int:
    """0 to 3 for the lowest card's suit: clubs, diamonds, hearts, spades."""
    return index(cards) & 3


@kernel
def suit_of(card: int) -> int:
    """All the cards of this card's suit."""
    return NIBBLES << suit_number(card)


@kernel
def at_or_below(cards: int) -> int:
    """These cards, and every lower card of their suits."""
    cards |= cards >> 4
    cards |= cards >> 8
    cards |= cards >> 16
    return cards | cards >> 32


@kernel
def suits_of(cards: int) -> int:
    """All the cards of every suit that is among these cards."""
    return (at_or_below(cards) & 15) * NIBBLES


@kernel
def singletons(cards: int) -> int:
    """The cards that are alone in their suit."""
    return cards & ~suits_of(cards & at_or_below(cards >> 4))
