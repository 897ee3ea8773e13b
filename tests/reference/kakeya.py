"""Kakeya Toranpu."""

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
)

DEFAULT = {"players": 4, "stones": 5, "rensho": "matching", "payout": "top-aces"}
TRADITIONAL = {"rensho": "off-trump", "payout": "underdog"}

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
FACES = ["J", "Q", "K", "A"]
DECK = [r + s for r in RANKS for s in SUITS]


class Match:
    def __init__(self, rules):
        self.rules = rules
        self.teams = rules["players"] // 2
        self.total = [rules["stones"]] * self.teams
        self.winners = None
        self.last = None

    def sizes(self, dealer):
        sits_out = [dealer, dealer + 3] if self.teams == 3 else []
        return [0 if seat in sits_out else 13 for seat in range(self.rules["players"])]

    def shuffle(self, rng, biased=False):
        dealer = self.last.losers if self.last else rng.randrange(self.teams)
        deck = clumped(rng.choice([DECK, sorted(DECK, key=suit)]), rng) if biased else shuffled(DECK, rng)
        return {"dealer": dealer, "hands": spell(cut_into(deck, self.sizes(dealer)))}

    def start(self, cards):
        dealer = cards["dealer"]
        require(dealer in range(self.teams), "the dealer is the lower seat of a team")
        require(self.last is None or dealer == self.last.losers, "the last losers deal")
        hands, _ = read_cards(cards, self.sizes(dealer), DECK)
        leading = self.last.winners if self.last else (dealer + 1) % self.teams
        return Deal(self.rules, hands, leading, list(self.total))

    def settle(self, deal):
        self.total = [held + won for held, won in zip(self.total, deal.score, strict=True)]
        self.last = deal
        if 0 in self.total:
            self.winners = leaders(self.total)


class Deal:
    def __init__(self, rules, hands, leading, stones):
        self.rules = rules
        self.hands = hands
        self.stones = stones
        self.teams = len(stones)
        self.seats = [seat for seat, hand in enumerate(hands) if hand]
        self.leading = leading
        (self.other,) = {seat % self.teams for seat in self.seats} - {leading}
        self.dealt = {team: hands[team] + hands[team + self.teams] for team in (leading, self.other)}
        self.faces = [0] * self.teams
        self.phase = "trump"
        self.seat = self.other
        self.trumps = None
        self.trick = []
        self.score = None

    def legal(self):
        if self.phase == "trump":
            return [f"trump {s}" for s in SUITS]
        if self.phase == "lead":
            return ["lead", "partner"]
        hand = self.hands[self.seat]
        following = of_suit(hand, suit(self.trick[0][1])) if self.trick else []
        return following or list(hand)

    def nudge(self):
        """One team always plays low, so that big wins are common."""
        if self.phase == "play" and self.seat % self.teams == self.other:
            return [min(self.legal(), key=lambda card: RANKS.index(rank(card)))]
        return []

    def play(self, move):
        if self.phase == "trump":
            self.trumps = move.split()[1]
            self.phase, self.seat = "lead", self.leading
        elif self.phase == "lead":
            self.phase = "play"
            self.seat = self.leading if move == "lead" else self.leading + self.teams
        else:
            self.hands[self.seat].remove(move)
            self.trick.append((self.seat, move))
            self.seat = self.seats[(self.seats.index(self.seat) + 1) % 4]
            if len(self.trick) == 4:
                self.gather()

    def rensho(self):
        if self.rules["rensho"] == "matching":
            return "AS" if self.trumps == "S" else "AC"
        if self.rules["rensho"] == "off-trump":
            return "AC" if self.trumps == "S" else "AS"
        return None

    def gather(self):
        cards = [card for _, card in self.trick]
        if self.rensho() in cards:
            best = self.rensho()
        else:
            contenders = of_suit(cards, self.trumps) or of_suit(cards, suit(cards[0]))
            best = max(contenders, key=lambda card: RANKS.index(rank(card)))
        self.seat = self.trick[cards.index(best)][0]
        self.faces[self.seat % self.teams] += sum(rank(card) in FACES for card in cards)
        self.trick = []
        if not self.hands[self.seat]:
            self.pay()

    def pay(self):
        if self.faces[self.leading] == 8:
            leaders_win = (self.rensho() or "A" + self.trumps) not in self.dealt[self.leading]
        else:
            leaders_win = self.faces[self.leading] >= 9
        self.winners, self.losers = (self.leading, self.other) if leaders_win else (self.other, self.leading)

        aces = [card for card in self.dealt[self.winners] if rank(card) == "A"]
        top_ace = "A" + self.trumps in aces or self.rensho() in aces
        if not aces:
            by_cards = 4
        elif self.rules["payout"] == "top-aces":
            by_cards = 2 if top_ace else 1
        else:
            by_cards = 1 if top_ace else 2
        taken = self.faces[self.winners]
        by_faces = 4 if taken == 16 else 2 if taken >= 12 else 0

        paid = min(max(by_cards, by_faces), self.stones[self.losers])
        self.score = [0] * self.teams
        self.score[self.winners], self.score[self.losers] = paid, -paid
