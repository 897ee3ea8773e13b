"""Following a real deal of Kanpai."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from ..core.table import Table
from ..errors import InputError
from ..games.kanpai.cards import paired
from ..games.kanpai.notation import HAND_SHOWN
from ..games.kanpai.rules import DRAW, END, ENDED, STOCK_SIZE, TURNED, close_deal, is_drawing
from .follower import FINISH, Follower
from .prompts import PERSON, Steps, Turn

OTHER = 1
HAND = 10


class KanpaiFollower(Follower):
    def layout(self) -> list[list[str]]:
        names = dict.fromkeys(self.deck.all_names)
        return [list(month)[::-1] for _, month in groupby(names, lambda name: name[:-1])]

    def _hidden(self) -> list[int]:
        """Return the cards that are in the stock, or in the other hand without being known."""
        return self.unseen(self.hand, self.view.pile, self.view.known[OTHER])

    def _ask_dealer(self) -> Steps[None]:
        if self.is_fresh:
            self.view.dealer, self.is_fresh = (yield from self.ask_seat("dealer", range(2))), False

    def open_deal(self) -> Steps[None]:
        yield from self._ask_dealer()
        self.state.hands[PERSON] = yield from self.ask_cards("hand", self.unseen(), HAND)
        self.state.hands[TURNED] = yield from self.ask_cards("top_discard", self.unseen(self.hand), 1)
        self.start_deal()

    def lend_hand(self, table: Table) -> None:
        view = table.look()
        table.state.hands[OTHER] = self.deck.tidy(self.deck.gather(self.unseen(self.hand, view.pile)))

    def turns(self) -> list[Turn]:
        """Return one turn, in which a discard implies the draw before it."""
        turn = self.turn(table := self.table.copy(), ())
        if turn.seat == OTHER and DRAW in turn.moves:
            table.move(DRAW)
            turn.moves.update(self.turn(table, turn.moves[DRAW].moves).moves)
        return [turn]

    def hidden_moves(self, table: Table) -> Iterable[int]:
        view = table.look()
        if is_drawing(view):
            return table.choices()
        cards = list(dict.fromkeys(self.unseen(self.hand, view.pile)))
        has_room = view.known[OTHER].bit_count() <= HAND  # for a card that was not seen to be taken
        cards = [card for card in cards if has_room or card & view.known[OTHER]]
        return [*filter(table.allows, cards), *(END | card for card in cards)]

    def hold(self, table: Table, move: int) -> None:
        card, hand = move & self.deck.mask, int(self.view.known[OTHER])
        if move & END:  # any five pairs will do, until the hand is shown
            months = (3 << 4 * month for month in range(12) if not card >> 4 * month & 15)
            hand = sum(list(months)[: HAND // 2])
        self.state.hands[OTHER] = hand | card

    def make(self, move: int) -> Steps[None]:
        if move == DRAW and self.table.seat == PERSON:
            card = yield from self.ask_cards("drawn", self._hidden(), 1)
            self.state.stock[self.view.stock_left - 1] = card.bit_length() - 1
        self.apply(move)
        self.plies[-1].effects = [event for event in self.plies[-1].effects if event.kind != HAND_SHOWN]

    def _score_if(self, hand: int) -> list[int]:
        trial = self.table.copy()
        trial.state.hands[OTHER] = hand
        return trial.settle()

    def close(self) -> Steps[None]:
        view, self.actions = self.view, {FINISH: self.end_by_hand}
        if self._score_if(0) != self._score_if(self.deck.mask):
            pool = self.unseen(self.hand, view.pile)
            hand = yield from self.ask_cards("shown_hand", pool, HAND, seat=OTHER, picked=view.known[OTHER])
            if view.ending == ENDED and view.seat == PERSON and paired(hand) != hand:
                raise InputError("These cards are not five pairs, so that hand could not end the deal.")
            self.state.hands[OTHER] = hand
        yield from super().close()

    def end_by_hand(self) -> Steps[None]:
        self.actions = {}
        self.view.score[:2] = (yield self.numbers_prompt("score", [0, 0], *self.game.match.SCORES)).numbers
        close_deal(self.view)

    def recall(self) -> Steps[dict[str, Any]]:
        yield from self._ask_dealer()
        write, earlier = self.deck.write, self.gone
        hand = yield from self.ask_cards("hand_now", self.unseen(), HAND, HAND + 1, picked=self.hand)
        top = 0
        if hand.bit_count() == HAND:
            top = yield from self.ask_cards("top_discard", self.unseen(hand), 1)
            if earlier and write(top) == write(self.view.top):  # or a card with copies would count twice
                copies = earlier & self.deck.group(write(top))
                earlier ^= copies & -copies
        pile = yield from self.ask_cards("pile", self.unseen(hand, top), 0, STOCK_SIZE, picked=earlier)
        pool, taken = self.unseen(hand, top, pile), self.view.known[OTHER] if self.is_dealt else 0
        known = yield from self.ask_cards("known", pool, 0, HAND, seat=OTHER, picked=taken)
        most = STOCK_SIZE + 1 - (hand.bit_count() - HAND) - max(pile.bit_count() + bool(top), 1)
        stock = yield from self.optional(self.numbers_prompt("stock_left", [most], 0, most))
        keys = {"dealer": int(self.view.dealer), "hand": write(hand), "turned": write(top) or None}
        keys |= {"pile": f"{write(pile)} {write(top)}", "known": write(known)}
        return keys | {"stock_left": stock and stock.numbers[0]}
