"""A position of Kakeya Toranpu, as one seat can write it."""

from dataclasses import replace

from ...cards.french import read_suit
from ...core.position import DEALER, LEADER, SCORE, Key
from ...core.table import read_dealer
from ...core.typed import TypedMove
from ...errors import InputError, keyed
from ...text.values import whole_number
from ..common.trick_positions import TrickReader
from .notation import read_move
from .rules import DECK, LEAD, NAMING_LEADER, PARTNER, TRUMP_CLUBS


class Reader(TrickReader):
    KEYS = (
        Key("trumps", "SUIT", "the trump suit"),
        LEADER,
        DEALER,
        replace(SCORE, aliases=("stones",)),
    )

    def _starts_with_a_card(self) -> bool:
        return bool(self.moves and read_move(self.moves[0].text) & DECK)

    def _leader(self) -> int | None:
        if "leader" in self.entries:
            return self.seat_at("leader", 0)
        if self._starts_with_a_card() and self.moves[0].seat is not None:
            return whole_number(self.moves[0].seat, "The seat", 0, self.seats - 1)
        return None

    def _choose_teams(self) -> None:
        """By default the seat's own team leads, and the team before it deals."""
        view, entries, sides = self.view, self.entries, int(self.view.sides)
        dealer = (
            read_dealer(self.table.game, self.table.rules, entries["dealer"]) if "dealer" in entries else None
        )
        leader, usual = self._leader(), self.seat if dealer is None else dealer + 1
        leaders = (usual if leader is None else leader) % sides
        view.dealer, view.leaders = (leaders - 1) % sides if dealer is None else dealer, leaders
        if view.dealer == leaders or (sides == 3 and view.dealer == self.seat % sides):
            raise InputError(
                "The dealers do not lead, and with six they sit out. Check 'dealer' and 'leader'."
            )
        if leader is None and dealer is None and not self._starts_with_a_card():
            self.assumed.append("your team leads")
        view.deal = 1  # in a first deal, the dealer alone would say who leads

    def set_up(self) -> None:
        self._choose_teams()
        self.table.start_deal()
        if self.hand:
            self.check_size(13)
        self.state.hands[:] = [self.hand * (seat == self.seat) for seat in self.view.seats.tolist()]
        names_trumps = self.moves and self.moves[0].text.lower().startswith("trump")
        if "trumps" in self.entries and names_trumps:
            with keyed("trumps"):
                raise InputError("The moves already name the 'trumps'. Keep one or the other.")
        if not names_trumps:
            self.name_trumps()
            self._skip_to_the_lead()

    @keyed("trumps")
    def name_trumps(self) -> None:
        if "trumps" not in self.entries:
            self.assumed.append("spades are trumps")
        self.table.move(TRUMP_CLUBS << read_suit(str(self.entries.get("trumps", "S"))))

    def _skip_to_the_lead(self) -> None:
        """`lead` or `partner` may be left out, where it is known who led."""
        leader = self._leader()
        if leader is None and self._starts_with_a_card():
            leader = self.seat if self.seat % self.view.sides == self.view.leaders else self.table.seat
            self.assumed.append(f"seat {leader} led first, as no 'leader' is given")
        if leader is not None and (self._starts_with_a_card() or not self.moves):
            self.table.move(LEAD if leader == self.table.seat else PARTNER)

    def prepare(self, seen: TypedMove, following: TypedMove | None) -> str:
        if self.view.step > NAMING_LEADER and (card := read_move(seen.text) & DECK):
            self.hold(card)
        elif self.view.step > NAMING_LEADER:
            raise InputError("A card must be played now.")
        elif (leader := self._leader()) is not None:
            wrong = PARTNER if leader == self.table.seat else LEAD
            if self.view.step == NAMING_LEADER and read_move(seen.text) == wrong:
                raise InputError(
                    f"Seat {self.table.seat} says this, so seat {leader} would not lead. Leave it out."
                )
        return seen.text

    def usual_move(self) -> str:
        is_partner = self.view.step == NAMING_LEADER and self.view.seats[self.view.seat + 2] == self.seat
        return "partner" if is_partner else ""

    def check_end(self) -> None:
        self.check_not_over()
