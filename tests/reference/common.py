"""What the reference games share."""

SUITS = ["S", "H", "D", "C"]


class Illegal(ValueError):
    """The record breaks a rule."""


def require(condition, message):
    if not condition:
        raise Illegal(message)


def rank(card):
    return card[:-1]


def suit(card):
    return card[-1]


def of_suit(cards, wanted):
    return [card for card in cards if suit(card) == wanted]


def without(cards, gone):
    """One copy is removed for each card in `gone`: jokers and kasu come in equal copies."""
    left = list(cards)
    for card in gone:
        left.remove(card)
    return left


def joined(hands):
    return [card for hand in hands for card in hand]


def distinct(moves):
    return list(dict.fromkeys(moves))


def leaders(total):
    return [side for side, points in enumerate(total) if points == max(total)]


def read_cards(cards, sizes, deck):
    """The hands and stock of a record's deal, which must be the whole deck."""
    hands = [hand.split() for hand in cards["hands"]]
    stock = cards.get("stock", "").split()
    require([len(hand) for hand in hands] == sizes, "a hand has the wrong number of cards")
    require(sorted(joined(hands) + stock) == sorted(deck), "the cards are not the deck")
    return hands, stock


def clumped(deck, rng):
    """A badly shuffled deck: cards that are neighbours in `deck` tend to stay together."""
    cut = rng.randrange(len(deck))
    cards = deck[cut:] + deck[:cut]
    for _ in range(rng.choice([1, 3, 6, 12, 20])):
        a, b = rng.sample(range(len(cards)), 2)
        cards[a], cards[b] = cards[b], cards[a]
    return cards


def shuffled(cards, rng):
    return rng.sample(cards, len(cards))


def cut_into(cards, sizes):
    starts = [sum(sizes[:i]) for i in range(len(sizes))]
    return [cards[start : start + size] for start, size in zip(starts, sizes, strict=True)]


def spell(hands):
    return [" ".join(hand) for hand in hands]
