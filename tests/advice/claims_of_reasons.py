"""What the words of each kind of reason claim, checked in the reference games with all the hands open.

Each check takes a `Said`, whose `deal` stands before the move. A share must be that of the effect it names.
"""

from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..reference import kakeya, kanpai, mpourloto, tycoon
from ..reference.common import joined, of_suit, rank, suit, without


@dataclass
class Said:
    """A fact about two moves, with its cards by name."""

    deal: Any
    better: str
    worse: str
    cards: list[str]
    kept: list[str]
    fact: Any
    effect: Any  # returns the shares of an effect, for a card if it is given one

    def __getattr__(self, name):
        return getattr(self.deal, name)

    @property
    def hand(self):
        return self.hands[self.seat]

    @property
    def shares(self):
        return self.fact.change[:2]

    def after(self, move):
        deal = deepcopy(self.deal)
        deal.play(move)
        return deal


class TrickSaid(Said):
    @property
    def is_kakeya(self):
        return isinstance(self.deal, kakeya.Deal)

    def at(self, step):
        seats = self.seats if self.is_kakeya else [0, 1, 2, 3]
        return seats[(seats.index(self.seat) + step) % 4]

    @property
    def theirs(self):
        return self.hands[self.at(1)] + self.hands[self.at(3)]

    @property
    def out(self):
        return self.theirs + self.hands[self.at(2)]

    @property
    def table(self):
        return [card for _, card in self.trick]

    def height(self, card):
        is_trump = suit(card) == self.trumps
        ranks = (
            kakeya.RANKS if self.is_kakeya else mpourloto.TRUMP_ORDER if is_trump else mpourloto.PLAIN_ORDER
        )
        return ranks.index(rank(card))

    def power(self, card, led):
        is_rensho = self.is_kakeya and card == self.rensho()
        return is_rensho, suit(card) == self.trumps, suit(card) == suit(led), self.height(card)

    def worth(self, card):
        return (
            rank(card) in kakeya.FACES
            if self.is_kakeya
            else mpourloto.card_points(card, self.trumps, self.rules)
        )

    def is_prize(self, card):
        return self.worth(card) >= (1 if self.is_kakeya else 10)

    def is_trump(self, card):
        return suit(card) == self.trumps

    def above(self, card, among=None):
        return [one for one in of_suit(among or self.out, suit(card)) if self.height(one) > self.height(card)]

    def best(self, *more):
        cards = [*self.table, *more]
        return max(cards, key=lambda card: self.power(card, cards[0]))

    def leads(self, card):
        return self.best(card) == card

    @property
    def is_partners(self):
        return len(self.table) >= 2 and self.best() == self.table[-2]

    def is_won(self, card):
        """Whether no card of the opponents still to play can take the trick."""
        to_come = self.hands[self.at(1)] * (len(self.table) < 3) + self.hands[self.at(3)] * (not self.table)
        return (self.leads(card) or self.is_partners) and self.best(card, *to_come) not in to_come

    def is_lost(self, card):
        has_help = len(self.table) < 2 and any(map(self.leads, self.hands[self.at(2)]))
        return not (self.leads(card) or self.is_partners or has_help)

    def wins(self, card, share):
        """Whether this is how often the trick is won after one of the two cards."""
        measured = self.effect("takes_trick")[card == self.worse]
        return (
            self.is_won(card)
            if share == 1
            else self.is_lost(card)
            if share == 0
            else abs(share - measured) < 1e-9
        )

    def holds(self, effect, cards):
        [card] = self.cards
        return card in cards if self.shares[0] == 1 else self.fact.change == self.effect(effect, card)

    def ruffs(self, card):
        return self.is_trump(card) and not self.is_trump(self.table[0])

    @property
    def draws(self):
        return not self.table and self.is_trump(self.better) and not self.is_trump(self.worse)

    @property
    def keeps_trumps(self):
        is_spent = self.is_trump(self.worse) and not self.is_trump(self.better)
        return is_spent and set(self.kept) == set(of_suit(self.hand, self.trumps))

    @property
    def wins_outright(self):
        return self.leads(self.better) and self.is_won(self.better)

    @property
    def gives_up(self):
        return self.wins(self.worse, 1 - self.shares[1])

    @property
    def costs_more(self):
        return self.kept == [self.worse] and self.worth(self.worse) > self.worth(self.better)

    @property
    def stays_off(self):
        return not self.table and suit(self.cards[0]) == suit(self.worse) != suit(self.better)

    @property
    def leads_to_partner(self):
        is_top = suit(self.cards[0]) == suit(self.better) and not self.above(self.cards[0])
        return not self.table and is_top and self.holds("partners_cards", self.hands[self.at(2)])

    @property
    def leaves_to_partner(self):
        return (
            self.is_partners
            and self.leads(self.worse)
            and not self.leads(self.better)
            and self.wins(self.better, self.shares[1])
        )

    @property
    def comes_home_more(self):
        return (
            self.fact.change == self.effect("our_tricks", self.cards[0]) and self.shares[0] > self.shares[1]
        )


CARD = {
    "DRAWS_LAST_TRUMP": lambda s: (
        s.draws
        and of_suit(s.out, s.trumps) == s.cards == of_suit(s.theirs, s.trumps)
        and not s.above(s.better)
    ),
    "DRAWS_BEFORE_CASHING": lambda s: (
        s.draws and all(card in s.hand and not (s.above(card) or s.is_trump(card)) for card in s.kept)
    ),
    "DRAWS_WITH_TOP": lambda s: s.draws and not s.above(s.better),
    "DRAWS_FROM_LENGTH": lambda s: s.draws and s.fact.change == s.effect("we_have_more_trumps"),
    "DRAWS": lambda s: s.draws,
    "DRAWS_FROM_TOP": lambda s: (
        s.is_trump(s.better) and not (s.table or s.above(s.better)) and s.cards[0] in s.above(s.worse)
    ),
    "TO_PARTNER": lambda s: s.leads_to_partner,
    "TO_TAKER": lambda s: s.leads_to_partner and s.is_trump(s.better) and s.taker == s.at(2),
    "DRIVES_OUT": lambda s: (
        s.above(s.kept[0]) == s.cards == s.above(s.better) and s.kept[0] in without(s.hand, [s.better])
    ),
    "GIVES_RUFF": lambda s: suit(s.better) != suit(s.worse) and s.fact.change == s.effect("partner_trumps"),
    "INTO_VOID": lambda s: (
        s.stays_off and s.fact.seat in (s.at(1), s.at(3)) and not of_suit(s.hands[s.fact.seat], suit(s.worse))
    ),
    "RUFFED": lambda s: s.stays_off and set(s.shares) == {s.effect("is_trumped").worse},
    "CASHES_IN_TIME": lambda s: (
        s.cards == [s.better] and not s.above(s.better) and s.effect("our_tricks", s.better).gain > 0
    ),
    "CASHES": lambda s: s.cards == [s.better] and not (s.table or s.above(s.better)),
    "FORCES_TRUMP": lambda s: not s.is_prize(s.better) and s.fact.change == s.effect("is_trumped"),
    "NOTHING_TO_DRAW": lambda s: s.keeps_trumps and not of_suit(s.theirs, s.trumps),
    "INTO_TOP": lambda s: (
        s.kept == [s.worse] and s.cards[0] in s.above(s.worse) and s.holds("their_cards", s.theirs)
    ),
    "UNDERLEADS": lambda s: s.kept[0] in s.above(s.worse, s.hand) and suit(s.better) != suit(s.worse),
    "EXITS": lambda s: s.cards == [s.worse] and s.is_prize(s.worse) and not s.is_prize(s.better),
    "WINS": lambda s: s.wins_outright and s.gives_up,
    "CAPTURES": lambda s: s.wins_outright and s.gives_up and set(s.cards) == set(filter(s.is_prize, s.table)),
    "RUFFS": lambda s: s.wins_outright and s.gives_up and s.ruffs(s.better),
    "SECURES": lambda s: s.wins_outright and s.wins(s.worse, s.shares[1]),
    "CONTESTS": lambda s: s.leads(s.better) and s.wins(s.better, s.shares[0]) and s.gives_up,
    "TRIES_RUFF": lambda s: s.ruffs(s.better) and s.wins(s.better, s.shares[0]) and s.gives_up,
    "BANKS": lambda s: (
        s.cards == [s.better] and s.wins(s.better, s.shares[0]) and s.effect("our_tricks", s.better).gain > 0
    ),
    "FINESSES": lambda s: (
        s.above(s.better) == s.cards and s.kept == [s.worse] and not s.above(s.worse) and s.leads(s.better)
    ),
    "IS_ENOUGH": lambda s: (
        s.leads(s.better)
        and s.kept == s.above(s.better, [s.worse])
        and s.wins(s.better, s.shares[0])
        and (len(s.table) > 1 or not s.above(s.better))
        and s.above(s.better) != s.above(s.worse)
    ),
    "RUFFS_LOW": lambda s: (
        s.ruffs(s.better) and s.kept == s.above(s.better, [s.worse]) and s.wins(s.better, s.shares[0])
    ),
    "LOADS": lambda s: (
        s.cards == [s.better]
        and not s.leads(s.better)
        and s.worth(s.better) > s.worth(s.worse)
        and s.wins(s.better, s.shares[0])
    ),
    "LEAVES_TO_PARTNER": lambda s: s.leaves_to_partner,
    "SPARES_RUFF": lambda s: s.leaves_to_partner and s.ruffs(s.worse),
    "OVERTAKES": lambda s: (s.after(s.better).seat, s.after(s.worse).seat) == (s.seat, s.at(2)),
    "GIVES_NOTHING": lambda s: (
        s.costs_more and not s.worth(s.better) and s.wins(s.better, 1 - s.shares[0]) and s.gives_up
    ),
    "GIVES_LESS": lambda s: s.costs_more and s.gives_up,
    "DUCKS": lambda s: s.kept == [s.worse] and s.leads(s.worse) and not any(map(s.is_prize, s.table)),
    "SECOND_HAND_LOW": lambda s: len(s.table) == 1 and (not s.leads(s.better) or s.above(s.better)),
    "VOIDS": lambda s: (
        of_suit(s.hand, suit(s.cards[0])) == [s.better]
        and of_suit(without(s.hand, [s.better]), s.trumps)
        and of_suit(s.out, suit(s.better))
    ),
    "GUARDS": lambda s: (
        suit(s.better) != suit(s.worse)
        and len(of_suit(s.hand, suit(s.worse))) - 1 == len(s.above(s.kept[0])) > 0
    ),
    "KEEPS_WINNER": lambda s: s.kept == [s.worse] and not s.above(s.worse, s.out + s.hand),
    "KEEPS_RUFF": lambda s: (
        s.keeps_trumps and not of_suit(s.hand, suit(s.cards[0])) and of_suit(s.out, suit(s.cards[0]))
    ),
    "KEEPS_TRUMP": lambda s: s.keeps_trumps,
    "KEEPS_HIGHER": lambda s: s.kept == s.above(s.better, [s.worse]),
    "SAVES": lambda s: s.cards[0] in s.hand and s.comes_home_more,
    "CATCHES": lambda s: s.cards[0] in s.out and s.comes_home_more,
}


def _is_rensho_trump(said, move):
    return (said.after(move).rensho() or " ")[-1] == move[-1]


def _side_aces(said):
    return [card for card in said.hand if rank(card) == "A" and not said.is_trump(card)]


KAKEYA = {name: check for name, check in CARD.items() if name != "TO_TAKER"} | {
    "RENSHO_IS_TRUMP": lambda s: _is_rensho_trump(s, s.better) and not _is_rensho_trump(s, s.worse),
    "RENSHO_IS_PLAIN": lambda s: _is_rensho_trump(s, s.worse) and not _is_rensho_trump(s, s.better),
    "LONG_TRUMPS": lambda s: s.better == "lead" and set(s.cards) == set(of_suit(s.hand, s.trumps)),
    "ACES": lambda s: s.better == "lead" and set(s.cards) <= set(_side_aces(s)),
    "SINGLETON": lambda s: (
        s.better == "lead" and of_suit(s.hand, suit(s.cards[0])) == s.cards and of_suit(s.hand, s.trumps)
    ),
    "NO_ACE": lambda s: s.better == "partner" and not _side_aces(s),
    "KINGS": lambda s: (
        s.better == "partner" and all(king in s.hand and f"A{suit(king)}" not in s.hand for king in s.cards)
    ),
}


def _turned_goes_to(said, take):
    """The seat that gets the turned card after a take, if the taker alone would swap."""
    deal = said.after(take)
    return said.seat if (deal.phase, deal.seat) == ("seven", said.seat) else deal.gets_face_up


def _trumps_after(said, take):
    hand, deal = said.hand, said.after(take)
    if suit(said.face_up) == take[-1] and _turned_goes_to(said, take) == said.seat:
        hand = [
            card for card in [*hand, said.face_up] if card != deal.seven or deal.gets_face_up == said.seat
        ]
    return set(of_suit(hand, take[-1]))


def _makes_trump_for(said, take, team):
    return (
        said.cards == [said.face_up]
        and suit(said.face_up) == take[-1]
        and _turned_goes_to(said, take) % 2 == team % 2
    )


def _meld_gain(said):
    swapped = [*without(said.hand, [said.seven]), said.face_up]
    before, after = (
        sum(meld[0] for meld in mpourloto.best_split(hand, said.trumps, said.rules))
        for hand in (said.hand, swapped)
    )
    return after - before


MPOURLOTO = CARD | {
    "LAST_TRICK": lambda s: s.fact.change == s.effect("last_trick") and s.shares[0] > s.shares[1],
    "STRONG": lambda s: set(s.cards) == _trumps_after(s, s.better),
    "STRONG_WITH_ACES": lambda s: (
        set(s.cards) == _trumps_after(s, s.better)
        and all(ace in s.hand and suit(ace) != s.better[-1] for ace in s.kept)
    ),
    "TURNED_IS_OURS": lambda s: _makes_trump_for(s, s.better, s.seat),
    "MAKES": lambda s: s.better != "pass" and set(s.shares) == {s.effect("bid_succeeds").better},
    "MAKES_MORE": lambda s: "pass" not in (s.better, s.worse) and s.fact.change == s.effect("bid_succeeds"),
    "FORESTALLS": lambda s: s.worse == "pass" and s.fact.change == s.effect("they_take"),
    "WAITS": lambda s: (
        s.better == "pass" and s.effect("takes", s.cards[0]).better > s.effect("bids_again").better / 2
    ),
    "LURES": lambda s: (
        s.better == "pass" and s.effect("they_fail").better >= s.effect("they_take").better / 2
    ),
    "TURNED_IS_THEIRS": lambda s: _makes_trump_for(s, s.worse, s.seat + 1),
    "WEAK": lambda s: set(s.cards) == _trumps_after(s, s.worse) and len(s.cards) <= 2,
    "NO_JACK": lambda s: (
        f"J{s.worse[-1]}" in s.cards
        and set(s.cards) == {rank + s.worse[-1] for rank in "J9"} - _trumps_after(s, s.worse)
    ),
    "VOID": lambda s: suit(s.cards[0]) == s.worse[-1] and not _trumps_after(s, s.worse),
    "FAILS": lambda s: s.worse != "pass" and set(s.shares) == {1 - s.effect("bid_succeeds").worse},
    "GAINS": lambda s: s.cards[0] in s.after(s.better).hands[s.seat] and s.cards == [s.face_up],
    "DENIES": lambda s: s.cards[0] in joined(s.after(s.worse).hands[1 - s.seat % 2 :: 2]),
    "MELDS": lambda s: s.better == "swap" and _meld_gain(s) > 0,
    "KEEPS_MELD": lambda s: s.better == "keep" and _meld_gain(s) < 0,
    "KEEPS_SEVEN": lambda s: s.better == "keep" and s.is_trump(s.seven) and not s.is_trump(s.cards[0]),
    "LEAVES_TURNED": lambda s: s.cards[0] in s.after(s.better).hands[s.at(2)],
}


class TycoonSaid(Said):
    def played(self, move):
        return [word for word in move.split() if word not in ("pass", "give")]

    @cached_property
    def ours(self):
        return self.played(self.better)

    @cached_property
    def other(self):
        return self.played(self.worse)

    def of_rank(self, cards, among):
        return [card for card in among if tycoon.rank(card) == tycoon.rank_of_play(cards)]

    def is_whole(self, cards):
        return sorted(cards) == sorted(self.of_rank(cards, self.hand))

    def strength(self, cards):
        return tycoon.height(cards[0]) * (-1 if self.flipped else 1)

    def is_weakest(self, cards):
        return all(self.strength([card]) >= self.strength(cards) for card in self.hand if card != "JK")

    @cached_property
    def unseen(self):
        return joined(hand for seat, hand in enumerate(self.hands) if seat != self.seat)

    def is_winner(self, cards):
        stronger = [
            card for card in self.unseen if card != "JK" and self.strength([card]) > self.strength(cards)
        ]
        return all(len(self.of_rank([card], stronger)) < len(cards) for card in stronger)

    @property
    def spares(self):
        """Whether the kept cards are in the hand after the better move, and not all after the worse."""
        return set(self.kept) <= set(without(self.hand, self.ours)) and set(self.kept) & set(self.other)

    @property
    def loses_lead(self):
        leads = self.effect("leads")
        return self.shares == (leads.better, 1 - leads.worse)

    @property
    def ends_trick(self):
        deal = self.after(self.better)
        return (deal.top, deal.seat) == (None, self.seat)

    @property
    def holds(self):
        deal = self.after(self.better)
        while deal.top and deal.legal() == ["pass"]:
            deal.play("pass")
        return (deal.top, deal.seat) == (None, self.seat)

    def flips_to_suit(self, move):
        """Return 1 if a move turns the order, so that more of the hand is strong than weak; -1 if less."""
        deal = self.after(move)
        heights = [tycoon.height(card) for card in deal.hands[self.seat] if card != "JK"]
        lean = sum(height < 5 for height in heights) - sum(height > 7 for height in heights)
        return (deal.flipped != self.flipped) * ((lean > 0) - (lean < 0)) * (1 if deal.flipped else -1)

    @property
    def keeps_order(self):
        return len(self.ours) < 4 or not self.rules["revolution"]

    @property
    def spends_joker(self):
        return self.other.count("JK") > self.ours.count("JK")


TYCOON = {
    "GOES_OUT": lambda s: not s.after(s.better).hands[s.seat],
    "TOO_WIDE": lambda s: (
        0 < len(s.hands[s.fact.seat]) < len(s.ours) and s.fact.change == s.effect("lets_out")
    ),
    "BLOCKS": lambda s: s.fact.change == s.effect("lets_out") and s.shares[0] < s.shares[1],
    "STARTS_REVOLUTION": lambda s: not s.flipped and s.flips_to_suit(s.better) == 1,
    "ENDS_REVOLUTION": lambda s: s.flipped and s.flips_to_suit(s.better) == 1,
    "KEEPS_ORDER": lambda s: s.after(s.better).flipped == s.flipped and s.flips_to_suit(s.worse) == -1,
    "STOPS": lambda s: s.ends_trick and s.loses_lead,
    "CATCHES_JOKER": lambda s: s.top == ["JK"] and s.ends_trick and s.loses_lead,
    "UNBEATABLE": lambda s: s.holds and s.loses_lead,
    "WINS_LEAD": lambda s: s.loses_lead,
    "SHEDS_SET": lambda s: s.is_whole(s.cards) and set(s.other) & set(s.cards) < set(s.cards) <= set(s.ours),
    "SHEDS_WEAKEST": lambda s: (
        sorted(s.cards) == sorted(s.ours) and s.is_weakest(s.cards) and not s.of_rank(s.cards, s.other)
    ),
    "SHEDS": lambda s: sorted(s.cards) == sorted(s.ours) and s.is_whole(s.cards) and s.worse == "pass",
    "SHEDS_CHEAPLY": lambda s: sorted(s.cards) == sorted(s.ours) and s.is_whole(s.cards),
    "SPLITS_WINNERS": lambda s: (
        len(s.ours) == 1 and sorted(s.cards) == sorted(s.other) and s.is_winner(s.ours)
    ),
    "WINS_BACK": lambda s: (
        not set(s.kept) & set(s.ours) and len(s.kept) == len(s.ours) and s.is_winner(s.kept)
    ),
    "LAST_CARD": lambda s: s.spares and s.is_weakest(s.kept) and s.keeps_order,
    "GIVES_LONE": lambda s: all(s.is_whole([card]) and tycoon.height(card) < 5 for card in s.ours),
    "GIVES_WEAKER": lambda s: (
        s.spares
        and all(s.strength(s.kept) > s.strength([card]) for card in s.ours if card not in [*s.other, "JK"])
    ),
    "KEEPS_SET": lambda s: s.spares and s.is_whole(s.kept) and not set(s.kept) <= set(s.other),
    "KEEPS_GIVEN_SET": lambda s: s.spares and len(s.kept) > 1 and set(s.kept) <= set(s.other),
    "RISKS_JOKER": lambda s: (
        s.worse == "JK" and s.spends_joker and "3S" in s.unseen and s.rules["spade_reversal"]
    ),
    "KEEPS_JOKER": lambda s: s.spends_joker,
    "KEEPS_EIGHT": lambda s: (
        s.rules["eight_stop"] and s.of_rank(["8S"], s.other) and not s.of_rank(["8S"], s.ours)
    ),
    "KEEPS_CATCHER": lambda s: (
        s.rules["spade_reversal"] and "JK" in s.unseen and "3S" in set(s.other) - set(s.ours)
    ),
    "KEEPS_WINNER": lambda s: s.spares and s.is_winner(s.kept) and s.keeps_order,
    "KEEPS_STRONGER": lambda s: s.spares and s.strength(s.kept) > s.strength(s.ours) and s.keeps_order,
    "HOLDS_BACK": lambda s: (
        s.spares and s.better == "pass" and set(s.shares) == {1 - s.effect("leads").worse}
    ),
    "SHEDS_MORE": lambda s: len(s.cards) == len(s.ours) > len(s.other),
    "HARDER": lambda s: s.after(s.worse).top is None or s.after(s.worse).beats(s.ours),
}


class KanpaiSaid(Said):
    @property
    def thrown(self):
        return self.better.split()[1]

    @property
    def other(self):
        return self.worse.split()[1]

    def pairs(self, move=None):
        return kanpai.paired(self.after(move).hands[self.seat] if move else self.hand)

    def added(self, move):
        return kanpai.points(self.pairs(move)) - kanpai.points(self.pairs())

    def new_pairs(self, move):
        return (len(self.pairs(move)) - len(self.pairs())) // 2

    def of_month(self, card, among):
        return [one for one in among if kanpai.month(one) == kanpai.month(card)]

    @property
    def hidden(self):
        return self.hands[1 - self.seat] + self.stock

    @property
    def keeps_loose(self):
        return (
            self.kept == [self.other]
            and self.new_pairs(self.worse) == 0
            and self.of_month(self.other, self.hidden)
        )

    @property
    def takes_top(self):
        return self.better == "take" and self.cards == self.pile[-1:]

    @property
    def passes_top(self):
        return self.better == "draw" and self.cards == self.pile[-1:]

    @property
    def is_safer(self):
        return self.effect("is_taken").gain < 0


KANPAI = {
    "COMPLETES": lambda s: (
        len(s.pairs()) == 8 and any(move.startswith("end") for move in s.after(s.better).legal())
    ),
    "PAIRS_FOR_POINTS": lambda s: (
        s.takes_top
        and s.new_pairs("take")
        and s.of_month(s.cards[0], s.kept)
        and s.added("take") == s.fact.number
    ),
    "PAIRS": lambda s: s.takes_top and s.new_pairs("take") and s.kept[0] in s.of_month(s.cards[0], s.hand),
    "IMPROVES": lambda s: s.takes_top and not s.new_pairs("take") and s.added("take") == s.fact.number > 0,
    "SPECULATES": lambda s: (
        s.takes_top and kanpai.points(s.cards) == s.fact.number and s.of_month(s.cards[0], s.hidden)
    ),
    "STALLS": lambda s: s.better == "take" and len(s.stock) == 1,
    "USELESS": lambda s: s.passes_top and s.new_pairs("take") == s.added("take") == 0,
    "CHEAP": lambda s: s.passes_top and s.new_pairs("take") and s.added("take") == s.fact.number,
    "NO_PAIR": lambda s: s.passes_top and not s.new_pairs("take"),
    "STOCK_PAIRS": lambda s: s.better == "draw" and s.fact.change == s.effect("pairs_up"),
    "ENDS_IN_TIME": lambda s: s.after(s.better).ending == "ended" and s.fact.change == s.effect("they_end"),
    "ENDS": lambda s: s.after(s.better).score[s.seat] == s.fact.number and s.worse.startswith("discard"),
    "PLAYS_ON": lambda s: (
        s.after(s.worse).score[s.seat] == s.fact.number and s.after(s.better).ending is None
    ),
    "RUNS_OUT": lambda s: (
        s.after(s.worse).score[s.seat] == s.fact.number and s.after(s.better).ending == "stock"
    ),
    "KEEPS_PAIRS": lambda s: s.kept == [s.other] and (s.new_pairs(s.better), s.new_pairs(s.worse)) == (0, -1),
    "KEEPS_PAIR": lambda s: (
        s.kept == [s.other] and s.new_pairs(s.worse) == -1 and not s.of_month(s.other, [s.thrown])
    ),
    "KEEPS_POINTS": lambda s: (
        s.kept == [s.other] and s.other in s.pairs(s.better) and s.other not in s.pairs(s.worse)
    ),
    "CHEAP_PAIR": lambda s: s.new_pairs(s.better) == -1 and s.added(s.better) == -s.fact.number,
    "DEAD": lambda s: (
        s.cards == [s.thrown] == s.of_month(s.thrown, s.hand) and not s.of_month(s.thrown, s.stock)
    ),
    "LONE_KASU": lambda s: s.of_month(s.thrown, s.hand) == [s.thrown] and s.thrown.endswith("K"),
    "THIRD": lambda s: (
        len(s.of_month(s.cards[0], s.hand)) == 3 and s.new_pairs(s.better) == s.added(s.better) == 0
    ),
    "FEEDS_ENDING": lambda s: s.kept == [s.other] and s.fact.change == s.effect("ends_next"),
    "FEEDS": lambda s: s.is_safer and set(s.cards) <= set(s.of_month(s.other, s.hands[1 - s.seat])),
    "TURNED_DOWN": lambda s: (
        s.is_safer and s.of_month(s.thrown, s.cards) and s.cards[0] in s.refused[1 - s.seat]
    ),
    "SAFER": lambda s: s.is_safer and s.fact.change == s.effect("is_taken"),
    "KEEPS_VALUE": lambda s: s.keeps_loose and kanpai.points(s.kept) == s.fact.number,
    "KEEPS_PROSPECT": lambda s: s.keeps_loose and s.cards[0] in s.of_month(s.other, s.hidden),
    "KEEPS_OUTS": lambda s: s.keeps_loose and set(s.cards) <= set(s.of_month(s.other, s.hidden)),
}

CLAIMS = {
    "kakeya": (TrickSaid, KAKEYA),
    "mpourloto": (TrickSaid, MPOURLOTO),
    "tycoon": (TycoonSaid, TYCOON),
    "kanpai": (KanpaiSaid, KANPAI),
}
