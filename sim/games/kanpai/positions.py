"""A position of Kanpai, as one seat can write it: the deal from its start, or the table as it lies now."""

import re

from ...cards.deck import split_move
from ...core.position import DEALER, Key, PositionReader
from ...core.typed import TypedMove
from ...errors import InputError, keyed, located, quoted
from ...text.values import whole_number
from ...text.wording import counted
from .cards import DECK, with_card
from .notation import read_move
from .rules import END, GOING, STOCK_SIZE, TURNED, is_drawing

SNAPSHOT_KEYS = (
    Key("stock_left", "N", "cards in the stock"),
    Key("pile", "CARDS", "the discards that you remember", aliases=("gone",)),
    Key("known", "CARDS", "what the other seat took and still holds"),
    Key("taken", "CARD", "the discard that you have just taken"),
)


class Reader(PositionReader):
    KEYS = (Key("turned", "CARD", "the top discard", aliases=("top",)), DEALER, *SNAPSHOT_KEYS)
    OWN_MOVE = re.compile(r"()(?=\b(?:draw|take|discard|end)\b)", re.IGNORECASE)

    def set_up(self) -> None:
        top = self.cards("turned", 1)
        first = self.moves[0].seat if self.moves else None
        self.view.dealer = self.seat_at("dealer", 1 - (first if first in (0, 1) else self.seat))
        self.state.hands[self.seat], self.state.hands[TURNED] = self.hand, top
        self.check_size(*((10,) if self.moves else (10, 11)))
        if not top and self.hand.bit_count() == 10:
            raise InputError(
                "With ten cards, give the top discard as 'turned'. After a draw, give all eleven."
            )
        with keyed("turned"):
            self.check_unseen(top, {"in your hand": self.hand})
        self.table.start_deal()
        if not self.moves:
            return self._lay_snapshot(top)
        if "dealer" not in self.entries and first is None:
            self.assumed.append("you had the first turn, as no 'dealer' is given")
        if extra := [key.name for key in SNAPSHOT_KEYS if key.name in self.entries]:
            with keyed(extra[0]):
                raise InputError(f"The moves already say what '{extra[0]}' is. Keep one or the other.")

    def _lay_snapshot(self, top: int) -> None:
        view, deck, holds_eleven = self.view, self.deck, self.hand.bit_count() == 11
        pile, known, view.taken = self.cards("pile"), self.cards("known"), self.cards("taken", 1)
        view.pile = pile = pile if pile & top else with_card(pile, top)
        with keyed("pile"), located("pile"):
            self.check_unseen(pile, {"in your hand": self.hand})
        with keyed("known"), located("known"):
            self.check_unseen(known, {"in your hand": self.hand, "in the pile": pile})
        if known.bit_count() > 10:
            with keyed("known"):
                raise InputError(f"'known' has {known.bit_count()} cards, but the other seat holds ten.")
        if view.taken and not (holds_eleven and view.taken & self.hand):
            with keyed("taken"):
                raise InputError(
                    f"The card just taken, {deck.write(view.taken)}, must be one of eleven in the hand."
                )
        least = int(not holds_eleven or view.taken != 0)  # a discard on an empty stock voids the deal
        most = (
            STOCK_SIZE
            + 1
            - holds_eleven
            - max(pile.bit_count(), not view.taken and "stock_left" not in self.entries)
        )
        if most < least:
            with keyed("pile"):
                raise InputError(
                    f"The pile has {pile.bit_count()} cards, which is more than the deck leaves."
                )
        name = "With these cards in hand and in the pile, the stock"
        with keyed("stock_left"):
            view.stock_left = whole_number(self.entries.get("stock_left", most), name, least, most)
        if "stock_left" not in self.entries:
            self.assumed.append(f"the stock has {counted(most, 'card')}")
        turns = STOCK_SIZE - view.stock_left + known.bit_count() - (holds_eleven and not view.taken)
        view.seat, view.step, view.known[1 - self.seat] = self.seat, 2 * max(turns, 0) + holds_eleven, known

    def _places(self) -> dict[str, int]:
        hand, known = self.state.hands[self.seat], self.view.known[1 - self.seat]
        return {"in your hand": hand, "in the pile": self.view.pile, "with the other seat": known}

    def prepare(self, seen: TypedMove, following: TypedMove | None) -> str:
        view, (word, rest) = self.view, split_move(seen.text)
        if view.ending == GOING and is_drawing(view) and word == "draw" and view.seat == self.seat:
            if len(cards := self.deck.sequence(rest)) != 1:
                raise InputError(f"Name the card that you drew, as in 'draw 8H', not {quoted(seen.text)}.")
            self.check_unseen(card := cards[0], self._places())
            self.state.stock[view.stock_left - 1] = card.bit_length() - 1
            return word
        if view.seat != self.seat:
            move, known = read_move(seen.text), int(view.known[view.seat])
            if move & END:
                raise InputError("That ends the deal. Leave out the moves from your decision on.")
            if not move & known:
                self.check_unseen(move & DECK, self._places())
            self.state.hands[view.seat] = known | move & DECK
        return seen.text

    def check_end(self) -> None:
        if self.view.ending != GOING:
            raise InputError("These moves finish the deal. Leave out those from your decision on.")
