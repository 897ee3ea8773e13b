"""What following the two trick games shares."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from ..cards.deck import singly, union
from ..core.table import Table
from ..errors import InputError
from ..kernel.state import View
from ..runner.match import Ply
from ..runner.views import fit_memory
from ..search.memory import WON
from .boards import Board
from .follower import Follower
from .prompts import CHOICE, PERSON, Entry, Prompt, Steps

RANKS = ("A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2")
SUITS = ("S", "H", "C", "D")


class TrickFollower(Follower):
    def __init__(self, table: Table, is_fresh: bool) -> None:
        super().__init__(table, is_fresh)
        # Each place and card that was played since the deal was joined, and each that cannot be.
        self.since: list[tuple[int, int]] = []
        self.ruled_out: set[tuple[int, int]] = set()

    def is_playing(self, view: View) -> bool:
        """Return whether the next move is a card."""
        raise NotImplementedError

    def known_cards(self, view: View) -> list[int]:
        """Return the cards that each place is known to have held."""
        return [0] * 4

    def layout(self) -> list[list[str]]:
        names = self.deck.all_names
        return [[rank + suit for rank in RANKS if rank + suit in names] for suit in SUITS]

    @property
    def gone(self) -> int:
        if self.joined:
            return int(self.joined.known.played) | union(card for _, card in self.since)
        return super().gone

    def board(self) -> Board:
        board = super().board()
        if not self.joined:
            return board
        known = dict(zip(self.view.seats, self.known_cards(self.view), strict=True))
        board = replace(
            board, known=[int(known.get(seat, 0)) & ~self.gone for seat in range(len(board.held))]
        )
        return board if self.joined.knows_standing else replace(board, taken=[])

    def lend_hand(self, table: Table) -> None:
        view = table.look()
        if self.is_playing(view):
            elsewhere = union(
                cards for place, cards in enumerate(self.known_cards(view)) if place != view.seat
            )
            is_over = view.played == self.deck.mask
            barred = self.hand | self.gone | elsewhere | view.lacks[view.seat]
            table.states["hands"][0, view.seat] = 0 if is_over else self.deck.mask & ~barred

    def _give(self, table: Table, card: int) -> None:
        view = table.look()
        # In a deal that was joined, a card that the seat showed may be among the forgotten ones.
        kept = 0 if self.joined else self.known_cards(view)[view.seat] & ~view.played
        table.states["hands"][0, view.seat] = card | kept

    def hidden_moves(self, table: Table) -> Iterable[int]:
        return list(self._playable(table)) if self.is_playing(table.look()) else table.choices()

    def _playable(self, table: Table) -> Iterator[int]:
        """Yield each card that the seat may hold and play, with some dealing of the rest still possible."""
        trial = table.copy()
        for card in singly(table.look().hand):
            trial.restore(table.states.tobytes())
            self._give(trial, card)
            if trial.allows(card):
                trial.move(card)
                if self._may_be_held(card) if self.joined else self.fits(trial):
                    yield card

    def hold(self, table: Table, move: int) -> None:
        if self.is_playing(self.view):
            if self.joined and move & self.view.played:
                self._refit(move)
            self._give(table, move)

    def apply(self, move: int) -> None:
        place = int(self.view.seat)
        super().apply(move)
        if self.joined:
            self.since.append((place, move))

    def _past_without(self, card: int) -> Table | None:
        """Return the table as it was joined, with a past that leaves the card to the seat to move, if any."""
        assert self.joined and self.joined.memory is not None
        table, memory = self.joined.table.copy(), self.joined.memory.copy()
        may = memory["may"][0]
        for place, played in [*self.since, (int(self.view.seat), card)]:
            may[[pile for pile in range(WON) if pile != place]] &= ~played
        return table if fit_memory(table, memory) < 0 else None

    def _may_be_held(self, card: int) -> bool:
        """Return whether memory lets the seat to move hold a card. A search that fails is not repeated."""
        play = int(self.view.seat), card
        if card & self.view.played and play not in self.ruled_out and self._past_without(card) is None:
            self.ruled_out.add(play)
        return play not in self.ruled_out

    def _refit(self, card: int) -> None:
        """Make up another past, because the one on the table has this card among the forgotten ones."""
        if (table := self._past_without(card)) is None:
            raise InputError(
                f"By what you remembered when you joined, {self.deck.name(card)} cannot be in that hand. "
                "Check the card, or catch up from memory again."
            )
        for place, played in self.since:
            table.state.hands[place] |= played
            table.move(played)
        self.table.restore(table.states.tobytes())

    # From memory.

    @property
    def is_under_way(self) -> bool:
        return bool(self.is_dealt and self.is_playing(self.view))

    def ask_trumps(self) -> Steps[str]:
        return (yield from self.ask_word("trumps", SUITS, ticked=self.board().trumps * self.is_under_way))

    def recall_play(self, seats: list[int], most_points: int) -> Steps[dict[str, Any]]:
        """Ask for the hand, the trick, the cards that have gone, the voids and the points."""
        deck, full = self.deck, self.deck.mask.bit_count() // 4
        earlier = self.gone if self.is_under_way else 0
        hand = yield from self.ask_cards("hand_now", self.unseen(), 1, full, picked=self.hand)
        leader = yield from self.ask_seat("trick_leader", seats)
        trick: list[int] = []
        for seat in seats[seats.index(leader) :] if leader != PERSON else []:
            trick.append((yield from self.ask_cards("on_table", self.unseen(hand, *trick), 1, seat=seat)))
        keys: dict[str, Any] = {"hand": deck.write(hand), "trick": list(map(deck.name, trick))}
        if not (tricks := full - hand.bit_count()):
            return keys
        pool = self.unseen(hand, *trick)
        keys["gone"] = deck.write((yield from self.ask_cards("gone", pool, 0, 4 * tricks, picked=earlier)))
        keys["void"] = yield from self._ask_voids(seats[1:])
        taken = (self.is_under_way and self.board().taken) or [0] * self.view.sides
        won = yield from self.optional(self.numbers_prompt("won", taken, 0, most_points))
        return keys | {"won": won and list(won.numbers)}

    def _ask_voids(self, seats: list[int]) -> Steps[dict[int, str]]:
        """Let the person tick and untick each seat's voids."""
        lacks = dict(zip(self.view.seats.tolist(), self.view.lacks.tolist(), strict=True))
        # The seat to move may have played a card that it seemed to lack, so its voids are not carried over.
        trusted = [seat for seat in seats if self.is_under_way and seat != self.table.seat]
        ticked = {
            Entry(CHOICE, suit, seat)
            for seat, suit in product(trusted, SUITS)
            if not self.deck.group(suit) & ~lacks[seat]
        }
        choices = (
            Entry(CHOICE, "done"),
            *(Entry(CHOICE, suit, seat) for seat, suit in product(seats, SUITS)),
        )
        while (
            entry := (yield Prompt(CHOICE, "void", choices=choices, ticked=tuple(ticked)))
        ).seat is not None:
            ticked ^= {entry}
        voids = {
            seat: "".join(suit for suit in SUITS if Entry(CHOICE, suit, seat) in ticked) for seat in seats
        }
        return {seat: suits for seat, suits in voids.items() if suits}

    def take_up(self) -> Steps[None]:
        view, self.since, self.ruled_out = self.table.look(), [], set()
        for back in range(view.place, 0, -1):
            card = view.trick & view.played_by[view.seat - back]
            self.plies.append(
                Ply(view.seats[view.seat - back], self.game.notation.heading(view), card, None, [])
            )
        yield from ()

    def remembered(self) -> dict[str, Any]:
        played: dict[int, list[str]] = {}
        for ply in self.plies:
            played.setdefault(ply.seat, []).append(self.deck.name(ply.move))
        return {"gone": self.deck.write(self.gone), "played": played}
