"""Records built from a few named cards, for asking the product about one position.

The reference games only fill in: the cards that a test does not name, and the moves that it does not
spell out. Whatever a test reads from a `Table` comes from the product's replay.
"""

import copy
import random

import pytest

import sim
from tests import reference
from tests.reference import common, kakeya, kanpai, mpourloto, tycoon

TRIES = 20_000


def cards(text):
    return set(text.split())


def moves(text):
    return {move.strip() for move in text.split(",")}


class Table:
    """A record that grows move by move."""

    def __init__(self, game, rules=None):
        if isinstance(rules, str):
            rules = reference.options(game, rules)
        self.record = {"format": 1, "game": game, "rules": rules or {}, "rounds": []}

    def deal(self, hands, dealer=None, stock=None):
        deal = {"dealer": dealer, "hands": common.spell(hands), "stock": stock and " ".join(stock)}
        return self.add({key: value for key, value in deal.items() if value is not None})

    def add(self, deal):
        self.record["rounds"].append({"moves": []} | copy.deepcopy(deal))
        return self

    def play(self, text):
        """Moves with commas between."""
        self.record["rounds"][-1]["moves"] += [move.strip() for move in text.split(",")]
        return self

    def finish(self, pick=lambda legal: legal[0]):
        """Play the deal out."""
        _, deal = reference.position(self.record)
        while deal.score is None:
            move = pick(deal.legal())
            deal.play(move)
            self.play(move)
        return self

    def copy(self):
        table = copy.copy(self)
        rounds = [deal | {"moves": list(deal["moves"])} for deal in self.record["rounds"]]
        table.record = self.record | {"rounds": rounds}
        return table

    @property
    def replay(self):
        return sim.replay(self.record).as_dict()

    @property
    def next_step(self):
        # A replay tells of a position only when a move was made in it.
        _, deal = reference.position(self.record)
        return self.copy().play(deal.legal()[0]).replay["rounds"][-1]["steps"][-1]

    @property
    def seat(self):
        return self.next_step["seat"]

    @property
    def legal(self):
        game, rules = self.record["game"], self.record["rules"]
        return {reference.choice(game, rules, move) for move in self.next_step["legal"]}

    @property
    def seats(self):
        """Who made each move of the last deal."""
        return [step["seat"] for step in self.replay["rounds"][-1]["steps"]]

    @property
    def score(self):
        return self.replay["rounds"][-1]["score"]

    @property
    def total(self):
        return self.replay["total"]

    @property
    def winners(self):
        return self.replay["winners"]

    @property
    def columns(self):
        return sim.replay(self.record).rounds[-1].columns

    @property
    def refused(self):
        try:
            sim.replay(self.record)
        except sim.InputError:
            return True
        return False

    def refuses(self, move):
        assert not self.refused
        return self.copy().play(move).refused


def fill(deck, sizes, named, rng, void=None):
    """Hands of these sizes that begin with the named cards, and what is left of the deck.

    `void` maps a seat to the suits that it is not given.
    """
    hands = [named.get(seat, "").split() for seat in range(len(sizes))]
    left = common.shuffled(common.without(deck, common.joined(hands)), rng)
    void = void or {}
    for _ in range(TRIES):
        full, rest = [list(hand) for hand in hands], left
        for seat in sorted(range(len(sizes)), key=lambda seat: -len(void.get(seat, ""))):
            allowed = [card for card in rest if card[-1] not in void.get(seat, "")]
            more = allowed[: sizes[seat] - len(hands[seat])]
            full[seat] += more
            rest = common.without(rest, more)
        if [len(hand) for hand in full] == sizes:
            return full, rest
        left = common.shuffled(left, rng)
    pytest.fail(f"no deal has {named} and the voids {void}")


def tries():
    """Seeded generators, for a helper that looks for a deal."""
    yield from map(random.Random, range(TRIES))
    pytest.fail("no such deal was found")


def one_trick(trick):
    """Seat 0 holds the first card, and so on; a seat that does not follow has none of the suit led."""
    played = trick.split()
    led = played[0][-1]
    voids = {seat: led for seat, card in enumerate(played) if card[-1] != led}
    return dict(enumerate(played)), voids, ", ".join(played)


# Kakeya


def kakeya_table(hands=None, void=None, dealer=1, rules=None):
    table = Table("kakeya", rules)
    match, _ = reference.position(table.record)
    dealt, _ = fill(kakeya.DECK, match.sizes(dealer), hands or {}, random.Random(0), void)
    return table.deal(dealt, dealer)


def kakeya_trick(trumps, trick, rules=None):
    """Seat 0 leads to the first trick."""
    hands, void, played = one_trick(trick)
    return kakeya_table(hands, void, rules=rules).play(f"trump {trumps}, lead, {played}")


def kakeya_result(faces, aces="", trumps="H", rules=None, team=0, loser=None, after=None):
    """A finished deal in which `team` was dealt just these aces and took this many face cards."""
    table = after or Table("kakeya", rules)
    match, _ = reference.position(table.record)
    if loser is None:
        loser = (team + 1) % match.teams
    first_dealer = loser if match.teams == 2 else 3 - team - loser
    dealer = match.last.losers if match.last else first_dealer
    named = {team: aces, loser: " ".join(sorted(cards("AS AH AD AC") - cards(aces)))}
    for rng in tries():
        hands, _ = fill(kakeya.DECK, match.sizes(dealer), named, rng)
        record = {"dealer": dealer, "hands": common.spell(hands), "moves": [f"trump {trumps}"]}
        deal = match.start(record)
        deal.play(record["moves"][0])
        while deal.score is None:
            record["moves"].append(rng.choice(deal.legal()))
            deal.play(record["moves"][-1])
        if deal.faces[team] == faces:
            return table.add(record)


# Kanpai


def kanpai_table(first="", second="", stock="", last="", rules=None, after=None):
    """`first` is the hand that starts. `stock` begins with the first discard; `last` ends the stock."""
    table = after or Table("kanpai", rules)
    dealer = 1 - len(table.record["rounds"]) % 2
    deck = common.without(kanpai.DECK, f"{stock} {last}".split())
    hands, rest = fill(deck, [10, 10], {1 - dealer: first, dealer: second}, random.Random(0))
    return table.deal(hands, dealer, stock.split() + rest + last.split())


def draw_and_discard(table, turns):
    """Each seat discards the card that it drew, so the hands stay as they are."""
    _, deal = reference.position(table.record)
    for card in deal.stock[:turns]:
        table.play(f"draw, discard {card}")
    return table


def take_and_discard(table, turns):
    _, deal = reference.position(table.record)
    for _ in range(turns):
        deal.play("take")
        discard = deal.legal()[0]
        deal.play(discard)
        table.play(f"take, {discard}")
    return table


# Tycoon


def tycoon_table(hands=None, rules=None, after=None):
    """The first seats hold 14 cards, if any do. Seat 0 has 3C in a first deal, unless another does."""
    hands = dict(hands or {})
    if not after and "3C" not in " ".join(hands.values()):
        hands[0] = hands.get(0, "") + " 3C"
    return _tycoon_deal(hands, rules, after, random.Random(0))[0]


def _tycoon_deal(hands, rules, after, rng):
    table = after.copy() if after else Table("tycoon", rules)
    match = tycoon.Match(reference.options("tycoon", table.record["rules"]))
    dealt, _ = fill(match.deck, match.sizes, hands, rng)
    return table.deal(dealt), dealt


def call_builtin(table):
    """An exchange that changes nothing."""
    _, deal = reference.position(table.record)
    first = deal.legal()[0]
    deal.play(first)
    second = deal.legal()[0]
    return table.play(f"{first}, {second}, {first}, {second}")


def tycoon_ending(hands, leader=0, rules=None, after=None):
    """The four seats are down to exactly these cards, and `leader` is on lead."""
    for rng in tries():
        table, dealt = _tycoon_deal(dict(enumerate(hands)), rules, after, rng)
        if after:
            call_builtin(table)
        spare = [sorted(dealt[seat][len(hands[seat].split()) :], key=tycoon.height) for seat in range(4)]
        if _shed(table, spare, leader):
            return table


def _shed(table, spare, leader):
    """Each seat in turn gets the lead and plays its spare cards one at a time, while the others pass."""
    _, deal = reference.position(table.record)

    def play(move):
        deal.play(move)
        table.play(move)

    def win_with(card):
        play(card)
        while deal.top:
            play("pass")

    for step in (1, 2, 3, 4):
        seat = (leader + step) % 4
        if deal.seat != seat:
            play(spare[deal.seat].pop(0))
            while deal.top and deal.seat != seat:
                play("pass")
            if not deal.top or spare[seat][-1] not in deal.legal():
                return False
            win_with(spare[seat].pop())
        # All but the leader keep their lowest card, to pass the lead on with.
        while len(spare[seat]) > (seat != leader):
            win_with(spare[seat].pop())
    return True


def tycoon_places(*order, rules=None, after=None):
    """A finished deal: each seat has one card left, and they go out in this order."""
    last_cards = dict(zip(order, ["4H", "5H", "6H", "7H"], strict=True))
    table = tycoon_ending([last_cards[seat] for seat in range(4)], order[0], rules, after)
    _, deal = reference.position(table.record)
    while deal.score is None:
        turn = next(seat for seat in order if seat in deal.still_in())
        move = last_cards[deal.seat] if deal.seat == turn else "pass"
        deal.play(move)
        table.play(move)
    return table


# Mpourloto. Seat 3 deals unless a test says otherwise, so seat 0 bids first and leads.


def mpourloto_table(hands=None, turned=None, void=None, rules=None, dealer=3, after=None, rng=None):
    """A seat's first five named cards are its first five; any more come after the bidding."""
    deck, sizes = mpourloto.DECK, [8] * 4
    if turned:
        deck, sizes[dealer] = common.without(deck, [turned]), 7
    dealt, _ = fill(deck, sizes, hands or {}, rng or random.Random(0), void)
    dealt[dealer] += [turned] if turned else []
    return (after or Table("mpourloto", rules)).add(mpourloto.lay_out(dealer, dealt))


def take(table, trumps, taker=0):
    """The taker names trumps in the second round, and the seven stays where it is."""
    dealer = table.record["rounds"][-1]["dealer"]
    table.play("pass, " * (4 + (taker - dealer - 1) % 4) + f"take {trumps}")
    _, deal = reference.position(table.record)
    return table.play("keep") if deal.phase == "seven" else table


def mpourloto_trick(trumps, trick, then="", rules=None):
    """Seat 0 leads to the first trick, and the next seat to play holds the eight cards of `then`."""
    hands, void, played = one_trick(trick)
    # A seat that neither follows nor trumps has no trumps either.
    void = {seat: led + trumps * (hands[seat][-1] != trumps) for seat, led in void.items()}
    hands[len(hands)] = then
    for rng in tries():
        table = take(mpourloto_table(hands, void=void, rules=rules, rng=rng), trumps).play(played)
        if _is_legal(table):
            return table


def trick_points(trumps, trick, rules=None):
    """What the defenders score when they ruff this first trick, take no other, and have no melds."""
    hands, void, played = one_trick(trick)
    (ruffer,) = void
    defenders = ruffer % 2
    top_trumps = [rank + trumps for rank in mpourloto.TRUMP_ORDER if rank + trumps != hands[ruffer]][-5:]
    aces = [card for card in ["AS", "AH", "AD", "AC"] if card not in trick.split() + top_trumps]
    hands[ruffer - 1] += " " + " ".join(top_trumps)
    hands[ruffer + 1] += " " + " ".join(ace for ace in aces if ace[-1] != trick.split()[0][-1])
    for rng in tries():
        dealt = mpourloto_table(hands, void=void, rules=rules, rng=rng)
        table = take(dealt.copy(), trumps).play(played)
        if not _is_legal(table):
            continue
        table = take(dealt, trumps, taker=1 - defenders).play(played).finish(rng.choice)
        _, deal = reference.position(table.record)
        if deal.tricks[defenders] == 1 and deal.melds[defenders] == 0:
            return table.score[defenders]


def _is_legal(table):
    try:
        reference.position(table.record)
    except reference.Illegal:
        return False
    return True


def mpourloto_melds(hands, trumps="S", rules=None):
    """What each team scores beyond its tricks, when no card but those named is in any meld."""
    named = cards(" ".join(hands.values()))
    for rng in tries():
        table = mpourloto_table(hands, rules=rules, rng=rng)
        _, deal = reference.position(take(table.copy(), trumps).record)
        if any(_melded(hand, trumps) - named for hand in deal.hands):
            continue
        _, deal = reference.position(take(table.copy(), trumps).finish().record)
        points = [won + melds for won, melds in zip(deal.won, deal.melds, strict=True)]
        if points[0] != points[1]:
            # The stronger team takes, so that each team keeps its own points.
            score = take(table, trumps, taker=points.index(max(points))).finish().score
            return [scored - won for scored, won in zip(score, deal.won, strict=True)]


def _melded(hand, trumps):
    melds = [meld for _, meld in mpourloto.possible_melds(hand, trumps, mpourloto.DEFAULT)]
    royals = {"K" + trumps, "Q" + trumps}
    return set(common.joined(melds)) | (royals if royals <= set(hand) else set())


def whole_suits(trump_seat, taker=None, rules=None, after=None):
    """A finished deal in which each seat holds one suit, and so 120 in runs. Trumps take every trick."""
    table = after or Table("mpourloto", rules)
    dealer = (3 + len(table.record["rounds"])) % 4
    hands = [common.of_suit(mpourloto.DECK, suit) for suit in common.SUITS]
    table.add(mpourloto.lay_out(dealer, hands))
    return take(table, common.SUITS[trump_seat], trump_seat if taker is None else taker).finish()


def thrown_in(table):
    dealer = (3 + len(table.record["rounds"])) % 4
    return mpourloto_table(dealer=dealer, after=table).play(", ".join(["pass"] * 8))
