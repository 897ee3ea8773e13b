"""A position of Mpourloto, as one seat can write it."""

from ...cards.deck import union
from ...cards.french import suit_of
from ...core.position import DEALER, Key
from ...core.typed import TypedMove
from ...errors import InputError, keyed, located
from ...text.values import whole_number
from ..common.trick_positions import TrickReader
from .cards import DECK, SEVENS
from .notation import read_move
from .rules import ANY_TAKE, BIDDING, KEEP, LATER, PLAYING, THROWN_IN, TURNED, TURNED_SEVEN


class Reader(TrickReader):
    KEYS = (
        Key("turned", "CARD", "the turned card", aliases=("top",)),
        DEALER,
        Key("melds", "SEAT=CARDS", "what a seat showed", repeatable=True),
    )
    USUAL_SEAT = 1

    @keyed("melds")
    def read_melds(self) -> dict[int, int]:
        """The cards that each seat showed."""
        melds: dict[int, int] = {}
        for seat, text in self.by_seat("melds", "'2=7S 8S 9S'").items():
            with located("melds"):
                cards = union(self.deck.sequence(text))  # a king or queen may be in two
                hand = self.hand * (seat != self.seat)
                self.check_unseen(cards, {"in your hand": hand, "in a meld": sum(melds.values())})
            melds[seat] = cards
        return melds

    def known_elsewhere(self) -> dict[str, int]:
        view, others = self.view, (seat for seat in range(4) if seat != self.view.seat)
        return {f"known to be seat {seat}'s": view.shown[seat] & ~view.played for seat in others}

    def set_up(self) -> None:
        if "turned" not in self.entries:
            raise InputError(
                "A position of Mpourloto needs the 'turned' card; or after the bidding, the 'trumps' and "
                "the 'taker'."
            )
        self.view.dealer = self.seat_at("dealer", 0)
        self.melds = {seat: cards for seat, cards in self.read_melds().items() if seat != self.seat}
        if "dealer" not in self.entries:
            self.assumed.append("seat 0 deals")
        self.state.hands[:] = 0
        self.state.hands[TURNED] = turned = self.cards("turned", 1)
        self.table.start_deal()
        if self.hand.bit_count() == 5:
            with keyed("turned"):
                self.check_unseen(turned, {"in your hand": self.hand})
            self.state.hands[self.seat] = self.hand
        elif self.hand:
            self.check_size(5, 8)
        later = self.melds | {self.seat: self.hand}
        self.state.hands[LATER : LATER + 4] = [later.get(seat, 0) for seat in range(4)]

    def _place_seven(self, take: int, answer: TypedMove) -> None:
        """Only the next move shows who had the seven among its first five cards."""
        view = self.view
        seven = SEVENS & suit_of(int(view.turned) if view.rules.seven == TURNED_SEVEN else take)
        seat = (
            self.seat if answer.seat is None else whole_number(answer.seat, "The seat with the seven", 0, 3)
        )
        comes_to_us = seat == self.seat and (self.hand.bit_count() == 5 or read_move(answer.text) == KEEP)
        if (
            seat == view.dealer
            or seven == view.turned
            or (self.hand and comes_to_us and not seven & self.hand)
        ):
            raise InputError(
                f"Seat {seat} cannot swap or keep {self.deck.write(seven)}. Name the seat, as in '2: swap'."
            )
        if seat != self.seat and self.hand.bit_count() == 5:
            self.check_unseen(seven, {"in your hand": self.hand})
        self.state.hands[seat] |= seven

    def prepare(self, seen: TypedMove, following: TypedMove | None) -> str:
        move, view = read_move(seen.text), self.view
        if view.phase == PLAYING:
            if not move & DECK:
                raise InputError("A card must be played now.")
            self._check_hands()
            self.hold(move)
        elif move & ANY_TAKE and following and following.text.lower() in ("swap", "keep"):
            self._place_seven(move, following)
        return seen.text

    @keyed("hand")
    def _check_hands(self) -> None:
        """Once the last cards are dealt, they must agree with the turned card, the swap and the melds."""
        view, write = self.view, self.deck.write
        if not self.hand or view.played:
            return
        if self.hand.bit_count() != 8:
            raise InputError("The bidding is over, so the hand must have all eight cards.")
        if missing := view.shown[self.seat] & ~self.hand:
            raise InputError(f"Seat {self.seat} got {write(missing)} in the open, but it is not in the hand.")
        for seat in set(range(4)) - {self.seat}:
            others = {
                f"seat {other}'s": view.shown[other] for other in range(4) if other not in (seat, self.seat)
            }
            with located(f"Seat {seat} holds {write(view.shown[seat])}"):
                self.check_unseen(view.shown[seat], {"in your hand": self.hand} | others)
            if view.melded[seat] != self.melds.get(seat, 0):
                raise InputError(
                    f"Of {write(view.shown[seat] | self.melds.get(seat, 0))}, these rules have seat {seat} "
                    f"meld {write(view.melded[seat]) or 'nothing'}. Give just that in 'melds'."
                )

    def usual_move(self) -> str:
        return "pass" if self.view.phase == BIDDING and not self.moves else ""

    def check_end(self) -> None:
        self.check_not_over()
        if self.view.phase == THROWN_IN:
            raise InputError("Eight passes throw the deal in. Leave out those from your decision on.")
        if self.view.phase == PLAYING:
            self._check_hands()
        elif self.hand.bit_count() != 5 or self.melds:
            raise InputError(
                "In the bidding a hand has five cards and no melds. Add the bids to 'moves', or give the "
                "'trumps' and the 'taker'."
            )
