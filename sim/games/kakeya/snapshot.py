"""A position of Kakeya Toranpu from memory."""

from itertools import product

from ...cards.deck import singly
from ...core.position import Key
from ...core.table import Table, read_dealer
from ...errors import InputError, keyed
from ...kernel.bits import count
from ...kernel.jit import kernel
from ...kernel.state import View
from ...search.memory import PLAYED, Memory
from ..common.trick_snapshot import TRICK_KEYS, TrickSnapshot, misfit_in_tricks, recall_tricks, won_by
from . import positions
from .rules import ACES, FACES, LEAD, PARTNER


@kernel
def misfits(view: View, memory: Memory) -> tuple[int, int]:
    even, odd = count(won_by(memory, 0) & FACES), count(won_by(memory, 1) & FACES)
    return misfit_in_tricks(view, memory, even, odd), 0


@kernel
def recall(view: View, memory: Memory, key: int) -> None:
    recall_tricks(view, memory)


class Reader(TrickSnapshot, positions.Reader):
    OWN_KEYS = (*TRICK_KEYS, Key("won", "A,B", "each team's face cards so far"))
    SIZE, POINTS = 13, "face cards"

    def points(self, cards: int) -> int:
        return (cards & FACES).bit_count()

    def _first_leader(self) -> int:
        """The seat that led the first trick. With six, it also chooses who sits out."""
        view, entries, sides = self.view, self.entries, int(self.view.sides)
        leader = self.seat_at("leader", self.seat)
        idle = next(team % 3 for team in (self.seat - 1, self.seat + 1) if team % 3 != leader % 3)
        dealer = read_dealer(self.table.game, self.table.rules, entries.get("dealer", idle % sides))
        if sides == 3 and "dealer" not in entries:
            self.assumed.append(f"team {dealer} sits out")
        view.seats[:] = seats = self.table.game.notation.seats_in_play(self.table.rules, dealer)
        if not self.tricks:
            found = seats[self.place_of(self.seat) - len(self.trick)]
            if self.seat_at("leader", found) != found:
                raise InputError(f"By the 'trick', seat {found} led, and not the 'leader'. Leave that out.")
            leader = found
        elif "leader" not in entries:
            leader += sides == 2 and "dealer" in entries and dealer == leader % 2
            self.assumed.append(f"seat {leader % self.seats} led the first trick")
        view.dealer = dealer if sides == 3 or "dealer" in entries else 1 - leader % 2
        return leader % self.seats

    def set_up(self) -> None:
        view = self.view
        with keyed("leader"):
            leader = self._first_leader()
            view.leaders, view.deal = leader % view.sides, 1
            if view.dealer == view.leaders:
                raise InputError("The dealers do not lead. Check 'dealer' and 'leader'.")
        self.table.start_deal()
        self.name_trumps()
        self.table.move(LEAD if leader == self.table.seat else PARTNER)

    def _loose_aces(self) -> list[int]:
        """Those that are gone, but it is not known from which team. The payment depends on that."""
        assert self.memory is not None
        may = self.memory["may"][0, PLAYED:].tolist()
        return singly(
            self.memory["gone"][0] & ACES & ~self.view.trick & (may[0] | may[2]) & (may[1] | may[3])
        )

    def finish(self) -> None:
        if aces := sum(self._loose_aces()):
            self.assumed.append(f"any seat may have played {self.deck.write(aces)}")

    def other_tables(self) -> list[Table] | None:
        if super().other_tables() is None:
            return None
        aces, tables = self._loose_aces(), []
        for pairs in product(range(2), repeat=len(aces)):
            tables.append(table := self.table.copy())
            piles = table.view.played_by
            for ace, pair in zip(aces, pairs, strict=True):
                plain = (piles[pair] | piles[pair + 2]) & ~(ACES | table.view.trick)
                if both := bool(plain and not ace & (piles[pair] | piles[pair + 2])) * (ace | plain & -plain):
                    piles[piles & both != 0] ^= both
        return tables
