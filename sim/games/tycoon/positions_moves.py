"""Positions of Tycoon that are typed as the moves from the first lead."""

from collections.abc import Sequence

from ...cards.deck import is_rank
from ...core.keys import TypedMove, refusal
from ...core.table import Table
from ...errors import InputError, keyed, located
from ...kernel.bits import count
from ...text.values import whole_number
from .cards import (
    DECK,
    JOKER,
    JOKERS,
    THREE_OF_SPADES,
    joined,
)
from .features import PLACES
from .notation import name_suits, read_move, read_wanted, write_move
from .positions_opening import OpeningBuilder
from .rules import (
    BEGGAR,
    GIVE,
    distance,
)
from .sampling import trading_partner
from .suits import with_played


class FromMoves(OpeningBuilder):
    @property
    def _first_mover(self) -> int:
        return self.moves[0].seat if self.moves and self.moves[0].seat is not None else self.seat

    @keyed("hand")
    def whole_hand(self) -> int:
        typed = self.deck.wanted(self.entries.text("hand"))
        others = self.cards_played() ^ int(self.view.played)
        wanted = with_played(typed, self.own_plays)
        # A hand of 13 that lists a joker or a rank which was played may be whole, or be what is left of 14.
        sizes = self.read_sizes() if "sizes" in self.entries else self.default_sizes
        if not len(wanted) == len(typed) >= (sizes[self.seat] if sizes else self.sizes[0]):
            wanted = typed + [
                card for card in self.own_plays if is_rank(card) or card not in typed or card & JOKERS
            ]
        leads = self.leading_seat(self._first_mover) == self.seat
        with located("With the cards played"):
            return self.choose_hand(wanted, self.lead_card if leads else ~self.lead_card, ~others)

    def _dealt_sizes(self, own: int) -> Sequence[int]:
        if "sizes" in self.entries:
            sizes: Sequence[int] = self.read_sizes()
        else:
            others = self.sizes[::-1]
            others.remove(own)
            sizes = self.default_sizes or [[own, *others][(seat - self.seat) % 4] for seat in range(4)]
            if len(set(sizes)) > 1:
                self.assume(f"the seats were dealt {', '.join(map(str, sizes))} cards")
        if self.hand and sizes[self.seat] != own:
            raise refusal("sizes", f"'sizes' must be {own} for your seat, by the hand.")
        return sizes

    def open_deal(self) -> None:
        view, entries = self.view, self.entries
        is_open = not (self.moves or view.deal or "score" in entries) and self.rules["rounds"] != 1
        if is_open and self.lead_card & ~self.hand and self.leading_seat(self.seat) == self.seat:
            self.set_places([(seat - self.seat + BEGGAR) % 4 for seat in range(4)])
            places = ", ".join(PLACES[was] for was in view.last_places)
            self.assume(
                f"this is a later deal, as you could not lead the first, and the places were {places}"
            )
        self.start_deal(may_give="got" in entries and "gave" not in entries and not self.moves)
        if self.moves and self.moves[0].seat is None and "leader" not in entries and self.lead_card:
            self.assume("you led first, as no 'leader' is given")
        extra = int(view.held[self.seat])  # what it got, while it has yet to give
        self.check_size(*(size + extra for size in sorted(set(self.sizes))))
        view.held[:] += self._dealt_sizes(count(self.hand) - extra if self.hand else self.sizes[-1])
        if view.deal:
            self.note_exchange()
        leader = self.leading_seat(whole_number(self._first_mover, "The seat", 0, 3))
        if view.gives_left:
            return
        view.seat = view.first_leader = view.last = leader
        if self.hand and self.lead_card and (leader == self.seat) != bool(self.hand & self.lead_card):
            raise refusal(
                "leader",
                f"The seat that holds {self.deck.name(self.lead_card)} leads. Name that seat as 'leader' and "
                f"give the moves{'' if view.deal else ', or give the places of the deal before'}.",
            )

    def prepare(self, move: TypedMove) -> str:
        view, (kind, wanted) = self.view, read_wanted(move.text)
        if kind == GIVE:
            raise InputError(
                "Write the exchange as 'gave' and 'got', and start the moves with the first lead."
            )
        if view.seat == self.seat and self.hand:
            self.table.legal()
            made = read_move(name_suits(view, move.text, ~self.typed.named("moves")))
        else:
            made = kind | self._hidden_play(wanted)
        return write_move(made) if any(map(is_rank, wanted)) else move.text

    @classmethod
    def passing_move(cls, table: Table) -> str:
        return "pass" if table.view.top and table.view.still_in else ""

    def needs_more_passes(self, move: TypedMove) -> bool:
        """After a seat has gone out, the next seat's play is a new lead unless it beats the last."""
        view, (kind, wanted) = self.table.look(), read_wanted(move.text)
        leads_next = (view.last + distance(view.last, view.still_in)) & 3 == view.seat
        beats = len(wanted) == view.size and all(card & view.beaters for card in wanted)
        return bool(view.top and view.still_in and not kind and leads_next and not beats)

    def _hidden_play(self, wanted: list[int]) -> int:
        """Return the cards that a hidden hand plays, and let it hold them."""
        view, hand = self.view, int(self.state.hands[self.seat]) * bool(self.hand)
        gave = int(self.state.gave[self.seat]) & ~hand
        cards = self.deck.choose(
            wanted,
            ~(hand | int(view.played)),
            THREE_OF_SPADES if view.top == JOKER else -1,
            ~self.typed.named(),
            gave if view.deal and view.seat == trading_partner(view, self.seat) else ~gave,
            self.lead_card if view.seat == view.first_leader else ~self.lead_card,
        )
        self.own_plays += wanted if view.seat == self.seat else []
        if view.still_in:
            self.check_unseen(cards, {"played": view.played, "in your hand": hand})
            if count(cards) > view.held[view.seat]:
                raise InputError(f"Seat {view.seat} has only {view.held[view.seat]} left. Check 'sizes'.")
            self.state.hands[view.seat] = self.deck.tidy(DECK & ~joined(hand, int(view.played)))
        return cards
