"""Typed positions of Mpourloto. From memory too, the real rules play the bidding."""

from functools import cached_property
from itertools import chain, product
from typing import Any

from ...cards.deck import singly, union
from ...cards.french import read_suit, suit_of
from ...core.keys import DEALER, Key, TypedMove, refusal
from ...core.table import Table
from ...errors import InputError, keyed, located
from ...kernel import interface
from ...kernel.bits import count, index, only, unless
from ...kernel.jit import kernel
from ...kernel.rng import draw, pick
from ...kernel.verbs import implements
from ...search.memory import PLAYED, Memory
from ...text.values import whole_number
from ..common.position_builder import Plies
from ..common.trick_positions import TRICK_KEYS, TrickBuilder, misfit_in_tricks, recall_tricks, won_by
from . import rules
from .cards import ACES, DECK, points
from .melds import king_and_queen, runs_and_fours
from .notation import read_move, write_move
from .rules import ANY_TAKE, BIDDING, KEEP, LATER, PASS, PLAYING, SWAP, THROWN_IN, TURNED
from .state import View

# `memory.guesses` holds the cards that may have been turned, and these flags. From the bit `RECEIVERS` up,
# it has four bits for each seat that may have dealt, of which one marks who then got the face-up card.
GUESS_TURNED, NO_BLANK_TRICKS, SECOND_ROUND, RECEIVERS = 1 << 32, 1 << 33, 1 << 34, 36
ANSWERS = {"swapped": SWAP, "kept": KEEP}


@kernel
def _dealt(view: View, memory: Memory, seat: int) -> int:
    held = memory.piles[seat] | only(seat == view.seat, view.hand)
    return held | memory.piles[PLAYED + seat] | view.played_by[seat] & view.trick


@kernel
def _receivers_cards(view: View, memory: Memory, dealer: int) -> int:
    """Return the eight cards of the seat that got the face-up card; none if this dealer is ruled out."""
    receiver = memory.guesses >> RECEIVERS + 4 * dealer & 15
    return only(receiver, _dealt(view, memory, index(receiver) & 3))


@kernel
def _maybe_turned(view: View, memory: Memory) -> int:
    """Return the cards that may have been turned, by who had which cards."""
    cards = 0
    for dealer in range(4):
        cards |= _receivers_cards(view, memory, dealer)
    return cards & memory.guesses


@implements(interface.misfits)
def misfits(view: View, memory: Memory) -> tuple[int, int]:
    in_melds = 0
    if memory.guesses & GUESS_TURNED:
        in_melds = unless(_maybe_turned(view, memory), 2)
    for seat in range(4):
        cards = _dealt(view, memory, seat)
        melded = runs_and_fours(view, cards)[1] | king_and_queen(view, cards)
        in_melds += 2 * count(melded ^ view.melded[seat])
    even, odd = points(view, won_by(memory, 0)), points(view, won_by(memory, 1))
    followers = (view.seat - view.place + 1) & 1
    blanks = only(memory.guesses & NO_BLANK_TRICKS, count(won_by(memory, followers)))
    return misfit_in_tricks(view, memory, even, odd) + blanks, in_melds


@implements(interface.recall)
def recall(view: View, memory: Memory, key: int) -> None:
    """Also choose a turned card and a dealer that agree with who had the face-up card."""
    recall_tricks(view, memory)
    dealers = 0
    if memory.guesses & GUESS_TURNED:
        view.turned = view.face_up = pick(key, _maybe_turned(view, memory))
    for dealer in range(4):
        dealers |= only(_receivers_cards(view, memory, dealer) & view.face_up, 1 << dealer)
    view.dealer = index(pick(draw(key, 1), dealers)) & 3
    for seat in range(4):
        swapped = only(seat == view.swapper, view.turned ^ view.face_up ^ rules.offered_seven(view))
        view.shown[seat] = view.melded[seat] | swapped | _dealt(view, memory, seat) & view.face_up
    is_late = memory.guesses & SECOND_ROUND != 0 or not view.turned & view.trumps
    view.passes = ((view.taker - rules.first_seat(view)) & 3) + only(is_late, 4)


class Builder(TrickBuilder):
    KEYS = (
        Key("turned", "CARD", "the turned card", aliases=("top",), places_cards=True),
        DEALER,
        Key("melds", "SEAT=CARDS", "what a seat showed", repeatable=True, places_cards=True),
    )
    MEMORY_KEYS = (
        Key("trumps", "SUIT", "the trump suit"),
        Key("taker", "N", "the seat that took"),
        Key("round", "1|2", "the round of bidding in which it took"),
        Key("swapped", "N", "the seat that swapped the seven"),
        Key("kept", "N", "the seat that was offered the swap, and kept the seven"),
        *TRICK_KEYS,
        Key("won", "A,B", "each team's card points so far"),
    )
    DEFAULT_SEAT, POINTS = 1, "card points"

    def points(self, cards: int) -> int:
        return int(points(self.view, cards))

    def known_elsewhere(self) -> dict[str, int]:
        view, others = self.view, (seat for seat in range(4) if seat != self.view.seat)
        return {f"known to be seat {seat}'s": view.shown[seat] for seat in others}

    @cached_property
    @keyed("melds")
    def melds(self) -> list[int]:
        """The cards that each seat showed."""
        melds = [0] * 4
        for seat, text in self.entries.by_seat("melds", "'2=7S 8S 9S'").items():
            with located("melds"):
                cards = union(self.deck.sequence(text))  # a king or queen may be in two melds
                hand = self.hand * (seat != self.seat)
                self.check_unseen(cards, {"in your hand": hand, "in a meld": sum(melds)})
            melds[seat] = cards
        return melds

    def _start(self, dealer: int, turned: int) -> None:
        self.view.dealer, self.state.hands[:] = dealer, 0
        self.state.hands[TURNED] = turned
        self.table.start_deal()

    def _check_has_swap(self) -> None:
        if not rules.has_swap(self.view):
            raise InputError("Under these rules, nobody swaps or keeps the seven.")

    def _place_seven(self, bid: int, seat: int) -> int:
        """Put the seven among a seat's first five cards, if the rules would offer it the swap. Return it."""
        self._check_has_swap()
        seven = int(rules.swappable_seven(self.view, seat, suit_of(bid) & DECK))
        if seven in (0, self.view.turned):
            turned = self.deck.write(self.view.turned)
            raise InputError(f"Seat {seat} cannot have been offered a swap for {turned}.")
        self.state.hands[seat] |= seven
        return seven

    @keyed("hand")
    def _check_shown(self) -> None:
        """Refuse a card that the bidding or a meld has shown to be in two hands."""
        places = {"in your hand": self.hand}
        for seat, cards in enumerate(self.view.shown):
            if seat != self.seat:
                with located(f"Seat {seat} had {self.deck.write(cards)}"):
                    self.check_unseen(cards, places)
                places[f"seat {seat}'s"] = cards

    @keyed("melds")
    def _check_melds(self) -> None:
        self._check_shown()
        for seat, (melded, given) in enumerate(zip(self.view.melded, self.melds, strict=True)):
            if melded != given and (seat != self.seat or not melded):
                remedy = "Give just that in" if melded else "Leave that seat out of"
                raise InputError(
                    f"Of {self.deck.write(self.view.shown[seat] | given)}, these rules have seat {seat} meld "
                    f"{self.deck.write(melded) or 'nothing'}. {remedy} 'melds'."
                )

    # From the moves.

    def open_deal(self) -> None:
        if "turned" not in self.entries:
            raise InputError(
                "A position of Mpourloto needs the 'turned' card; or after the bidding, the 'trumps' and "
                "the 'taker'."
            )
        self._start(self.entries.seat("dealer", 0), self.entries.cards("turned", size=1))
        if "dealer" not in self.entries:
            self.assume("seat 0 deals")
        self.check_size(5, 8)
        if count(self.hand) == 5:
            with keyed("turned"):
                self.check_unseen(self.view.turned, {"in your hand": self.hand})
            self.state.hands[self.seat] = self.hand
        self.state.hands[LATER : LATER + 4] = self.melds
        self.state.hands[LATER + self.seat] = self.hand

    def prepare(self, move: TypedMove) -> str:
        made = read_move(move.text)
        if self.view.phase == PLAYING:
            self._check_first_lead()
            self.hold(made)
        return move.text

    def foresee(self, move: int, following: TypedMove) -> None:
        """After a take, only a swap or a keep shows who had the seven among its first five cards."""
        if not move & ANY_TAKE or (answer := read_move(following.text)) not in ANSWERS.values():
            return
        seat = self.seat if following.seat is None else whole_number(following.seat, "The seat", 0, 3)
        seven, is_early = self._place_seven(move, seat), count(self.hand) == 5
        if seat != self.seat:
            self.check_unseen(seven, {"in your hand": self.hand * is_early})
        elif self.hand and not seven & self.hand and (is_early or answer == KEEP):
            name = self.deck.write(seven)
            raise InputError(f"Seat {seat} cannot swap or keep {name}. Name the seat, as in '2: swap'.")

    @keyed("hand")
    def _check_first_lead(self) -> None:
        """Once the last cards are dealt, the hand must agree with the turned card, the swap and the melds."""
        if self.hand and not self.view.played:
            if count(self.hand) != 8:
                raise InputError("The bidding is over, so the hand must have all eight cards.")
            if missing := self.deck.write(self.view.shown[self.seat] & ~self.hand):
                raise InputError(f"Seat {self.seat} got {missing} in the open, but it is not in the hand.")
            self._check_melds()

    @classmethod
    def passing_move(cls, table: Table) -> str:
        """The last pass of all is never assumed, since it throws the deal in."""
        view = table.view
        is_last = rules.in_second_round(view) and view.seat == view.dealer
        return "pass" if view.phase == BIDDING and not is_last else ""

    def needs_more_passes(self, move: TypedMove) -> bool:
        is_first_round = self.view.phase == BIDDING and not rules.in_second_round(self.view)
        return is_first_round and bool(read_move(move.text) & ANY_TAKE & ~rules.legal_bids(self.view))

    def finish(self) -> None:
        super().finish()
        if self.view.phase == THROWN_IN:
            raise InputError("Eight passes throw the deal in. Leave out those from your decision on.")
        if self.view.phase == PLAYING:
            self._check_first_lead()
        elif count(self.hand) != 5 or any(self.melds):
            raise InputError(
                "In the bidding a hand has five cards and no melds. Add the bids to 'moves', or give the "
                "'trumps' and the 'taker'."
            )

    # From memory.

    def _bid(self, round_number: int, dealer: int, turned: int, answer: int, swapper: int) -> Table:
        """Return the table after one bidding, if the rules allow it and it agrees with the hand."""
        entries = self.entries
        with keyed("trumps"):
            bid = rules.take(1 << read_suit(str(entries["trumps"])) if "trumps" in entries else turned)
        self._start(dealer, turned)
        for _ in range((entries.seat("taker", 0) - self.table.seat) % 4 + 4 * (round_number - 1)):
            self.table.move(PASS)
        if answer:
            with keyed("swapped" if answer == SWAP else "kept"):
                self._place_seven(bid, swapper)
        with keyed("round"), located(f"'round' {round_number}"):
            self.play(write_move(bid))
        if answer:
            self.table.move(answer)
        if "turned" in entries:
            self._check_shown()
        if not self.tricks and (self.table.seat + len(self.trick)) % 4 != self.seat:
            raise refusal(
                "dealer",
                f"Seat {self.table.seat} leads after this 'dealer', which does not fit a 'trick' of "
                f"{len(self.trick)} before seat {self.seat}.",
            )
        return self.table.copy()

    def _biddings(self, turned: int, answer: int = 0, swapper: int = -1) -> list[Table]:
        """Return the table after each bidding that may have been. If none may, raise a refusal."""
        entries, tables, failures = self.entries, [], []
        with keyed("round"):
            rounds = [whole_number(entries["round"], "The round", 1, 2)] if "round" in entries else [1, 2]
        last = (self.seat - len(self.trick) - 1) % 4  # the dealer, if this is the first trick
        dealers = [entries.seat("dealer", 0)] if "dealer" in entries else sorted(range(4), key=last.__eq__)
        for case in product(rounds, dealers, singly(turned or ACES)):  # an ace stands for its suit
            try:
                tables.append(self._bid(*case, answer, swapper))
            except InputError as error:
                failures.append(error)
        if not tables and not answer and turned & self.hand and rules.has_swap(self.view):
            tables = self._biddings(turned, SWAP, self.seat)
            self.assume("you swapped the seven for the turned card")
        if not tables:
            # A round that the rules bar is only the cause if nothing else went wrong.
            raise ([error for error in failures if error.key != "round"] or failures)[-1]
        return tables

    def open_play(self) -> None:
        view, entries, turned = self.view, self.entries, self.entries.cards("turned", size=1)
        if "taker" not in entries or not ("trumps" in entries or turned):
            missing = "taker" if "taker" not in entries else "trumps"
            raise InputError(f"After the bidding, a position of Mpourloto needs the '{missing}'.")
        if "trumps" not in entries:
            self.assume("the turned suit is trumps")
        answers = [(move, entries.seat(key, 0)) for key, move in ANSWERS.items() if key in entries]
        if answers[1:] or (answers and not turned):
            with keyed("swapped"):
                self._check_has_swap()
            raise refusal("swapped", "Give one of 'swapped' and 'kept', and the 'turned' card too.")
        biddings = self._biddings(turned, *chain(*answers))
        self.table.restore(biddings[0].states.tobytes())
        self.guesses = GUESS_TURNED * (not turned) | SECOND_ROUND * bool(rules.in_second_round(view))
        for other in (table.look() for table in biddings):
            receiver = next(seat for seat in range(4) if other.shown[seat] & other.face_up)
            self.guesses |= suit_of(other.turned) & DECK | 1 << RECEIVERS + 4 * other.dealer + receiver
            view.shown[:] &= other.shown if turned else 0
        self.state.hands[:4] = view.shown | self.melds
        self.read_past(self.deck.gather(set(self.trick)) & ~self.hand)
        self.state.hands[self.seat] |= self.hand | self.played[self.seat]
        rules.show_melds(self.state)
        self._check_melds()
        if view.melded[self.seat] != self.melds[self.seat]:
            self.assume(f"you melded {self.deck.write(view.melded[self.seat])}")
        if not any(self.melds):
            self.assume(f"no {'other ' * bool(view.melded[self.seat])}seat showed a meld")
        unknown = ["the turned card"] * (not turned)
        if unknown := unknown + ["the dealer"] * ("dealer" not in entries and self.tricks > 0):
            fit = "fit" if unknown[1:] else "fits"
            self.assume(f"{' and '.join(unknown)} may have been any that {fit} the bidding")

    def lay_table(self) -> None:
        super().lay_table()
        view, self.shown = self.view, self.view.shown.tolist()
        for seat, cards in enumerate(self.shown):
            self.restrict(cards, [seat])
        receivers = {index(bit) % 4 for bit in singly(self.guesses >> RECEIVERS)}
        if not self.guesses & GUESS_TURNED:
            with keyed("turned"):
                self.restrict(int(view.face_up), receivers)
        elif receivers == {self.seat} and not (self.tricks or self.hand & self.guesses):
            raise refusal("round", "You got the turned card, and no card in the hand fits that 'round'.")
        self.memory.guesses = self.guesses
        followers = (int(view.seat) - len(self.trick) + 1) % 2
        if self.tricks and self.memory.points[followers] == 0:
            self.memory.guesses |= NO_BLANK_TRICKS
            self.assume(f"team {followers} has won no trick")

    def other_tables(self) -> list[Table] | None:
        self.view.shown[:] = self.shown  # a proof must not rest on what was sampled
        return super().other_tables()

    @staticmethod
    def _keys_of_deal(table: Table) -> dict[str, Any]:
        view, write = table.look(), table.game.deck.write
        melds = {seat: write(cards) for seat, cards in enumerate(view.melded) if cards}
        return {"dealer": view.dealer, "turned": write(view.turned), "melds": melds}

    @classmethod
    def keys_from_moves(cls, table: Table, plies: Plies) -> dict[str, Any]:
        return super().keys_from_moves(table, plies) | cls._keys_of_deal(table)

    @classmethod
    def keys_from_memory(cls, table: Table) -> dict[str, Any]:
        keys, view = super().keys_from_memory(table), table.look()
        swap = (
            {"kept" if view.face_up == view.turned else "swapped": view.swapper} if view.swapper >= 0 else {}
        )
        bidding = {"taker": view.taker, "round": 1 + int(rules.in_second_round(view)), **swap}
        return keys and keys | bidding | cls._keys_of_deal(table) | {
            "won": [points(view, won) for won in view.won]
        }
