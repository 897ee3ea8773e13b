"""Mpourloto."""

from .common import (
    SUITS,
    clumped,
    cut_into,
    leaders,
    of_suit,
    rank,
    read_cards,
    require,
    shuffled,
    spell,
    suit,
    without,
)

DEFAULT = {
    "target": 1000,
    "trump_king": 3,
    "seven": "trump",
    "fours": "flat",
    "melds": "both",
    "beat_plain": True,
    "sweep": 90,
    "partner_exempt": False,
    "undertrump": True,
    "turned_to": "dealer",
    "second_round": "any",
    "keep_belote": False,
}
TRADITIONAL = {
    "trump_king": 4,
    "seven": "turned",
    "fours": "ranked",
    "melds": "best",
    "beat_plain": False,
    "sweep": 100,
}
FRENCH = {
    "trump_king": 4,
    "seven": "none",
    "turned_to": "taker",
    "second_round": "other",
    "melds": "none",
    "beat_plain": False,
    "partner_exempt": True,
    "sweep": 100,
    "keep_belote": True,
}

# Each order is from low to high.
RUN_ORDER = ["7", "8", "9", "10", "J", "Q", "K", "A"]
PLAIN_ORDER = ["7", "8", "9", "J", "Q", "K", "10", "A"]
TRUMP_ORDER = ["7", "8", "Q", "K", "10", "A", "9", "J"]
DECK = [r + s for s in SUITS for r in RUN_ORDER]
RUN_POINTS = {3: 20, 4: 50, 5: 100}
RANKED_FOURS = {"J": 200, "9": 150, "A": 100, "10": 100, "K": 100, "Q": 100}


def card_points(card, trumps, rules):
    if suit(card) == trumps:
        king = rules["trump_king"]
        return {"J": 20, "9": 14, "A": 11, "10": 10, "K": king, "Q": 7 - king}.get(rank(card), 0)
    return {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2}.get(rank(card), 0)


def possible_melds(hand, trumps, rules):
    """Every run and four in a hand, overlapping or not, as (worth, cards).

    A worth is (points, is a four, top card, is in trumps), so that a better meld compares higher.
    """
    melds = []
    for top, top_rank in enumerate(RUN_ORDER):
        four = [top_rank + s for s in SUITS]
        points = 100 if rules["fours"] == "flat" else RANKED_FOURS.get(top_rank, 0)
        if points and all(card in hand for card in four):
            melds.append(((points, True, top, False), four))
        for s in SUITS:
            for length, points in RUN_POINTS.items():
                if top_rank + s in hand and top + 1 >= length:
                    run = [r + s for r in RUN_ORDER[top + 1 - length : top + 1]]
                    if all(card in hand for card in run):
                        melds.append(((points, False, top, s == trumps), run))
    return melds


def best_split(hand, trumps, rules):
    """The worths of the melds that a hand shows, best first."""
    splits = [[]]
    for worth, cards in possible_melds(hand, trumps, rules):
        splits.append(sorted([worth, *best_split(without(hand, cards), trumps, rules)], reverse=True))
    return max(splits, key=lambda split: (sum(worth[0] for worth in split), split))


def belote_points(hands, trumps):
    """Each team's points for the king and queen of trumps in one hand."""
    return [
        20 * any("K" + trumps in hand and "Q" + trumps in hand for hand in hands[team::2]) for team in (0, 1)
    ]


def meld_points(hands, trumps, rules):
    shown = [[], []]
    for seat, hand in enumerate(hands):
        shown[seat % 2] += best_split(hand, trumps, rules)
    points = [sum(worth[0] for worth in melds) for melds in shown]
    if rules["melds"] == "best":
        best = [max(melds, default=()) for melds in shown]
        points = [points[team] if best[team] > best[1 - team] else 0 for team in (0, 1)]
    if rules["melds"] == "none":
        points = [0, 0]
    return [melds + belote for melds, belote in zip(points, belote_points(hands, trumps), strict=True)]


def lay_out(dealer, hands):
    """The record of a deal with these eight-card hands. The dealer's last card is the turned one."""
    later = [card for step in (1, 2, 3, 4) for card in hands[(dealer + step) % 4][5:]]
    stock = later[-1:] + later[:-1]
    return {"dealer": dealer, "hands": spell(hand[:5] for hand in hands), "stock": " ".join(stock)}


class Match:
    def __init__(self, rules):
        self.rules = rules
        self.total = [0, 0]
        self.winners = None
        self.dealer = None
        self.extra_deals = 0
        self.last = None

    def shuffle(self, rng, biased=False):
        dealer = rng.randrange(4) if self.dealer is None else self.dealer
        if not biased:
            return lay_out(dealer, cut_into(shuffled(DECK, rng), [8] * 4))
        if self.last and self.total[0] != self.total[1] and rng.random() < 0.6:
            # The last deal again, one seat on, gives each team the other's score: this is how ties arise.
            hands, stock = self.last.cards["hands"], self.last.cards["stock"]
            return {
                "dealer": dealer,
                "hands": hands[3:] + hands[:3],
                "stock": stock,
                "moves": self.last.moves,
            }
        by_rank = [r + s for r in RUN_ORDER for s in SUITS]
        deck = clumped(rng.choice([DECK, by_rank]), rng)
        if rng.random() < 0.4:
            # A four beside a long suit, to make the hand choose between them.
            four = rng.choice(RUN_ORDER)
            deck = sorted(clumped(DECK, rng), key=lambda card: rank(card) != four)
        hands = shuffled(cut_into(deck, [8] * 4), rng)
        return lay_out(dealer, [shuffled(hand, rng) for hand in hands])

    def start(self, cards):
        allowed = range(4) if self.dealer is None else [self.dealer]
        require(cards["dealer"] in allowed, "the deal passes to the next seat")
        return Deal(self.rules, cards)

    def settle(self, deal):
        self.total = [held + won for held, won in zip(self.total, deal.score, strict=True)]
        self.dealer = (deal.dealer + 1) % 4
        self.last = deal
        if deal.taker is not None:
            self.extra_deals = max(self.extra_deals - 1, 0)
            if self.extra_deals == 0 and max(self.total) >= self.rules["target"]:
                if self.total[0] == self.total[1]:
                    self.extra_deals = 2
                else:
                    self.winners = leaders(self.total)


class Deal:
    def __init__(self, rules, cards):
        self.rules = rules
        self.cards = cards
        self.dealer = cards["dealer"]
        self.hands, stock = read_cards(cards, [5] * 4, DECK)
        self.face_up, self.stock = stock[0], stock[1:]
        self.phase = "bid"
        self.seat = (self.dealer + 1) % 4
        self.moves = []
        self.taker = None
        self.trumps = None
        self.trick = []
        self.tricks = [0, 0]
        self.won = [0, 0]
        self.melds = [0, 0]
        self.belote = [0, 0]
        self.score = None

    def legal(self):
        if self.phase == "bid":
            if len(self.moves) < 4:
                suits = [suit(self.face_up)]
            else:
                suits = [s for s in SUITS if s != suit(self.face_up) or self.rules["second_round"] == "any"]
            return ["pass"] + [f"take {s}" for s in suits]
        if self.phase == "seven":
            return ["swap", "keep"]
        return self.playable()

    def nudge(self):
        """Long auctions: with half of the turned cards, everyone would rather pass."""
        return ["pass"] if self.phase == "bid" and suit(self.face_up) in "SH" else []

    def strength(self, card):
        if suit(card) == self.trumps:
            return 2, TRUMP_ORDER.index(rank(card))
        if suit(card) == suit(self.trick[0][1]):
            return 1, PLAIN_ORDER.index(rank(card))
        return 0, 0

    def winning(self):
        return max(self.trick, key=lambda play: self.strength(play[1]))

    def playable(self):
        hand = list(self.hands[self.seat])
        if not self.trick:
            return hand
        led = suit(self.trick[0][1])
        winner, best = self.winning()
        better = [card for card in hand if self.strength(card) > self.strength(best)]
        if of_suit(hand, led):
            must_beat = led == self.trumps or self.rules["beat_plain"]
            return (must_beat and of_suit(better, led)) or of_suit(hand, led)
        if self.rules["partner_exempt"] and winner % 2 == self.seat % 2:
            return hand
        if better:
            return better
        return (self.rules["undertrump"] and of_suit(hand, self.trumps)) or hand

    def play(self, move):
        self.moves.append(move)
        if self.phase == "bid":
            self.bid(move)
        elif self.phase == "seven":
            if move == "swap":
                self.hands[self.seat] = [*without(self.hands[self.seat], [self.seven]), self.face_up]
                self.face_up = self.seven
            self.deal_the_rest()
        else:
            self.hands[self.seat].remove(move)
            self.trick.append((self.seat, move))
            self.seat = (self.seat + 1) % 4
            if len(self.trick) == 4:
                self.gather()

    def bid(self, move):
        if move == "pass":
            self.seat = (self.seat + 1) % 4
            if len(self.moves) == 8:
                self.score = [0, 0]
            return
        self.taker, self.trumps = self.seat, move.split()[1]
        self.seven = "7" + (self.trumps if self.rules["seven"] == "trump" else suit(self.face_up))
        self.gets_face_up = self.taker if self.rules["turned_to"] == "taker" else self.dealer
        holders = [seat for seat in range(4) if seat != self.gets_face_up and self.seven in self.hands[seat]]
        if holders and self.rules["seven"] != "none":
            self.phase, self.seat = "seven", holders[0]
        else:
            self.deal_the_rest()

    def deal_the_rest(self):
        seats = [(self.dealer + step) % 4 for step in (1, 2, 3, 4)]
        sizes = [2 if seat == self.gets_face_up else 3 for seat in seats]
        for seat, cards in zip(seats, cut_into(self.stock, sizes), strict=True):
            self.hands[seat] += cards
        self.hands[self.gets_face_up].append(self.face_up)
        self.belote = belote_points(self.hands, self.trumps)
        self.melds = meld_points(self.hands, self.trumps, self.rules)
        self.phase, self.seat = "play", (self.dealer + 1) % 4

    def gather(self):
        self.seat, _ = self.winning()
        team = self.seat % 2
        self.tricks[team] += 1
        self.won[team] += sum(card_points(card, self.trumps, self.rules) for _, card in self.trick)
        self.trick = []
        if sum(self.tricks) == 8:
            self.won[team] += self.rules["sweep"] if self.tricks[team] == 8 else 10
            self.count()

    def count(self):
        self.score = [won + melds for won, melds in zip(self.won, self.melds, strict=True)]
        takers = self.taker % 2
        if self.score[takers] <= self.score[1 - takers]:
            both, kept = sum(self.score), self.belote[takers] if self.rules["keep_belote"] else 0
            self.score[takers], self.score[1 - takers] = kept, both - kept
