"""Kanpai."""

from .common import clumped, distinct, leaders, read_cards, require, shuffled, spell, without

DEFAULT = {"rounds": 3, "count": "pairs", "no_ending": "void"}
TRADITIONAL = {}

VALUE = {"H": 20, "T": 10, "R": 5, "K": 0}
KINDS = {1: "HRKK", 3: "HRKK", 8: "HTKK", 11: "HTRK", 12: "HKKK"}
DECK = [f"{number}{kind}" for number in range(1, 13) for kind in KINDS.get(number, "TRKK")]
LAST_TURN = 200


def month(card):
    return card[:-1]


def value(card):
    return VALUE[card[-1]]


def paired(hand):
    """The cards that are in pairs; of three in a month, the best two."""
    cards = []
    for number in distinct(map(month, hand)):
        same = sorted((card for card in hand if month(card) == number), key=value, reverse=True)
        cards += same[: len(same) // 2 * 2]
    return cards


def points(cards):
    return sum(map(value, cards))


class Match:
    def __init__(self, rules):
        self.rules = rules
        self.total = [0, 0]
        self.winners = None
        self.dealer = None
        self.played = 0

    def shuffle(self, rng, biased=False):
        dealer = rng.randrange(2) if self.dealer is None else self.dealer
        deck = clumped(DECK, rng) if biased else shuffled(DECK, rng)
        stock = shuffled(deck[20:], rng)
        return {"dealer": dealer, "hands": spell([deck[:10], deck[10:20]]), "stock": " ".join(stock)}

    def start(self, cards):
        dealer = cards["dealer"]
        require(dealer in ([0, 1] if self.dealer is None else [self.dealer]), "the dealer alternates")
        return Deal(self.rules, dealer, *read_cards(cards, [10, 10], DECK))

    def settle(self, deal):
        self.total = [held + won for held, won in zip(self.total, deal.score, strict=True)]
        self.dealer = 1 - deal.dealer
        self.played += 1
        if self.played == self.rules["rounds"]:
            self.winners = leaders(self.total)


class Deal:
    def __init__(self, rules, dealer, hands, stock):
        self.rules = rules
        self.dealer = dealer
        self.hands = hands
        self.pile, self.stock = stock[:1], stock[1:]
        self.seat = 1 - dealer
        self.turn = 1
        self.taken = None
        self.ending = None
        self.score = None

    def legal(self):
        hand = self.hands[self.seat]
        if len(hand) == 10:
            return ["draw", "take"]
        moves = [f"discard {card}" for card in distinct(hand) if card != self.taken]
        months = [month(card) for card in hand]
        odd = [card for card in hand if months.count(month(card)) % 2 == 1]
        if len(distinct(map(month, odd))) == 1:
            moves += [f"end {card}" for card in distinct(odd)]
        return moves

    def nudge(self):
        """Collect pairs and end; in about one deal of twelve, stall until the last turn instead."""
        hand = self.hands[self.seat]
        if self.stock and month(self.stock[-1]) == "12":
            return ["take"] if len(hand) == 10 else [move for move in self.legal() if "discard" in move]
        if len(hand) == 10:
            return ["take" if len(paired(hand + self.pile[-1:])) > len(paired(hand)) else "draw"]
        ends = [move for move in self.legal() if move.startswith("end")]
        return ends or [f"discard {card}" for card in without(hand, paired(hand)) if card != self.taken]

    def play(self, move):
        hand = self.hands[self.seat]
        if move == "draw":
            self.taken = None
            hand.append(self.stock.pop(0))
            return
        if move == "take":
            self.taken = self.pile.pop()
            hand.append(self.taken)
            return
        verb, card = move.split()
        hand.remove(card)
        self.pile.append(card)
        if verb == "end":
            self.end()
        elif not self.stock:
            self.give_up("stock")
        elif self.turn == LAST_TURN:
            self.give_up("capped")
        else:
            self.seat = 1 - self.seat
            self.turn += 1

    def end(self):
        self.ending = "ended"
        ender = points(paired(self.hands[self.seat]))
        hand = self.hands[1 - self.seat]
        other = points(hand if self.rules["count"] == "all" else paired(hand))
        self.score = [ender, other - ender] if self.seat == 0 else [other - ender, ender]

    def give_up(self, cause):
        self.ending = cause
        void = self.rules["no_ending"] == "void"
        self.score = [0 if void else points(paired(hand)) for hand in self.hands]
