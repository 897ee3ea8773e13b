"""Tycoon."""

from itertools import combinations, groupby

from .common import (
    SUITS,
    clumped,
    cut_into,
    distinct,
    joined,
    leaders,
    read_cards,
    require,
    shuffled,
    spell,
    without,
)

DEFAULT = {
    "rounds": 3,
    "later_lead": "beggar",
    "pass_locks": False,
    "eight_stop": True,
    "spade_reversal": True,
    "revolution": True,
    "bankruptcy": True,
    "jokers": 2,
    "eleven_back": False,
    "first_lead": "three-clubs",
}
TRADITIONAL = {}
PRESIDENT = {"jokers": 0} | dict.fromkeys(["eight_stop", "spade_reversal", "revolution", "bankruptcy"], False)

JOKER = "JK"
RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
NATURALS = [r + s for r in RANKS for s in SUITS]
HEIGHT = {name: height for height, name in enumerate([*RANKS, JOKER])}
POINTS = [30, 20, 10, 0]


def rank(card):
    return JOKER if card == JOKER else card[:-1]


def height(card):
    return HEIGHT[rank(card)]


def rank_of_play(cards):
    naturals = [card for card in cards if card != JOKER]
    return rank(naturals[0]) if naturals else JOKER


def choice(rules, move):
    """Suits make no difference, but for 3S, and for a 3C that is given away with the lead."""
    words = move.split()
    special = ["3S", "3C"] if words[0] == "give" and rules["later_lead"] == "three-clubs" else ["3S"]
    verb = [word for word in words if word in ("give", "pass")]
    cards = without(words, verb)
    return " ".join(verb + [card if card in special else rank(card) for card in sorted(cards, key=order)])


def order(card):
    return height(card), card != "3S", card != "3C"


class Match:
    def __init__(self, rules):
        self.rules = rules
        self.total = [0, 0, 0, 0]
        self.winners = None
        self.places = None
        self.played = 0
        self.deck = NATURALS + [JOKER] * rules["jokers"]
        self.sizes = [14] * rules["jokers"] + [13] * (4 - rules["jokers"])

    def shuffle(self, rng, biased=False):
        if not biased:
            return {"hands": spell(cut_into(shuffled(self.deck, rng), shuffled(self.sizes, rng)))}
        # Dealt four at a time, so that every seat has sets both high and low.
        deck = clumped(self.deck, rng)
        packets = shuffled([deck[i : i + 4] for i in range(0, len(deck), 4)], rng)
        return {"hands": spell(cut_into(joined(packets), shuffled(self.sizes, rng)))}

    def start(self, cards):
        sizes = [len(hand.split()) for hand in cards["hands"]]
        require(sorted(sizes) == sorted(self.sizes), "a seat holds 14 cards for each joker, and the rest 13")
        hands, _ = read_cards(cards, sizes, self.deck)
        return Deal(self.rules, hands, self.places)

    def settle(self, deal):
        self.total = [held + won for held, won in zip(self.total, deal.score, strict=True)]
        self.places = deal.places
        self.played += 1
        if self.played == self.rules["rounds"]:
            self.winners = leaders(self.total)


class Deal:
    def __init__(self, rules, hands, last_places):
        self.rules = rules
        self.hands = hands
        self.last_places = last_places
        self.out = []
        self.bankrupt = []
        self.flipped = False
        self.jack_plays = 0  # in this trick
        self.top = None
        self.top_seat = None
        self.passed = []
        self.score = None
        self.gifts = []
        if last_places:
            tycoon, rich, poor, beggar = last_places
            # Giver, receiver, number of cards, and whether they must be the highest.
            self.gifts = [
                (beggar, tycoon, 2, True),
                (poor, rich, 1, True),
                (tycoon, beggar, 2, False),
                (rich, poor, 1, False),
            ]
        self.seat = self.gifts[0][0] if self.gifts else self.first_leader()

    def first_leader(self):
        if self.last_places and self.rules["later_lead"] == "beggar":
            return self.last_places[3]
        card = "3D" if not self.last_places and self.rules["first_lead"] == "three-diamonds" else "3C"
        return next(seat for seat in range(4) if card in self.hands[seat])

    def still_in(self):
        return [seat for seat in range(4) if seat not in self.out + self.bankrupt]

    def legal(self):
        hand = sorted(self.hands[self.seat], key=height)
        if self.gifts:
            _, _, count, highest = self.gifts[0]
            gifts = list(combinations(hand, count))
            if highest:
                gifts = [gift for gift in gifts if list(map(rank, gift)) == list(map(rank, hand[-count:]))]
            return distinct("give " + " ".join(gift) for gift in gifts)
        plays = []
        jokers = [card for card in hand if card == JOKER]
        for wanted, same in groupby(hand, key=rank):
            usable = jokers if wanted == JOKER else [*same, *jokers]
            for size in [len(self.top)] if self.top else [1, 2, 3, 4]:
                plays += combinations(usable, size)
        if self.top is None:
            return distinct(" ".join(cards) for cards in plays)
        return [*distinct(" ".join(cards) for cards in plays if self.beats(list(cards))), "pass"]

    def nudge(self):
        """Fours, lone jokers, 3S and jacks that flip, when they can be played; else the biggest set."""
        plays = [move for move in self.legal() if move != "pass"]
        if self.gifts or not plays:
            return []
        most = max(len(move.split()) for move in plays)
        rare = [JOKER, "3S", *(["JC", "JD", "JH", "JS"] if self.rules["eleven_back"] else [])]
        return [move for move in plays if len(move.split()) == most or move in rare]

    def is_reversal(self, cards):
        return self.rules["spade_reversal"] and self.top == [JOKER] and cards == ["3S"]

    def beats(self, cards):
        ranks = RANKS[::-1] if self.flipped else RANKS
        for _ in range(self.jack_plays if self.rules["eleven_back"] else 0):
            ranks = ranks[::-1]
        ladder = [*ranks, JOKER]
        better = ladder.index(rank_of_play(cards)) > ladder.index(rank_of_play(self.top))
        return better or self.is_reversal(cards)

    def play(self, move):
        if self.gifts:
            self.give(move.split()[1:])
        elif move == "pass":
            self.passed.append(self.seat)
            self.move_on()
        else:
            self.put_down(move.split())

    def give(self, cards):
        giver, receiver, _, _ = self.gifts.pop(0)
        self.hands[giver] = without(self.hands[giver], cards)
        self.hands[receiver] += cards
        self.seat = self.gifts[0][0] if self.gifts else self.first_leader()

    def put_down(self, cards):
        stops = self.is_reversal(cards) or (self.rules["eight_stop"] and rank_of_play(cards) == "8")
        self.hands[self.seat] = without(self.hands[self.seat], cards)
        self.top, self.top_seat = cards, self.seat
        if not self.rules["pass_locks"]:
            self.passed = []
        if len(cards) == 4 and self.rules["revolution"]:
            self.flipped = not self.flipped
        if rank_of_play(cards) == "J":
            self.jack_plays += 1
        if not self.hands[self.seat]:
            self.go_out()
        if len(self.still_in()) == 1:
            self.places = self.out + self.still_in() + self.bankrupt
            self.score = [POINTS[self.places.index(seat)] for seat in range(4)]
        elif stops:
            self.end_trick()
        else:
            self.move_on()

    def go_out(self):
        self.out.append(self.seat)
        first = len(self.out) == 1
        if first and self.rules["bankruptcy"] and self.last_places and self.last_places[0] != self.seat:
            self.bankrupt = [self.last_places[0]]

    def move_on(self):
        waiting = [seat for seat in self.still_in() if seat != self.top_seat and seat not in self.passed]
        if waiting:
            self.seat = min(waiting, key=lambda seat: (seat - self.seat) % 4)
        else:
            self.end_trick()

    def end_trick(self):
        self.seat = min(self.still_in(), key=lambda seat: (seat - self.top_seat) % 4)
        self.top, self.top_seat, self.passed = None, None, []
        self.jack_plays = 0
