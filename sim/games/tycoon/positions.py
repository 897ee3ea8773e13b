"""A position of Tycoon, as one seat can write it. Its hand is the one after the exchange."""

from functools import cached_property
from itertools import permutations
from typing import Any

from ...cards.deck import is_rank
from ...core.position import LEADER, Key, PositionReader
from ...core.table import Table
from ...core.typed import TypedMove, split_items
from ...errors import InputError, keyed, located, look_up
from ...text.values import whole_number
from .cards import DECK, JOKER, JOKERS, NATURALS, THREE_OF_CLUBS, THREE_OF_SPADES, joined, ranks_above
from .features import PLACES
from .notation import name_suits, read_move, read_wanted, write_move
from .rules import BEGGAR, GIVE, POOR, RICH, THREE_CLUBS_LEADS, TYCOON
from .sampling import trading_partner, without
from .suits import TypedCards, united

GIFT_SIZES = {TYCOON: 2, RICH: 1, POOR: 1, BEGGAR: 2}


@keyed("places")
def read_places(given: Any) -> list[int]:
    places = [PLACES.index(look_up("place", word, PLACES)) for word in split_items(given, "places")]
    if sorted(places) != list(range(4)):
        raise InputError(f"'places' must give each seat's place in the last deal: {', '.join(PLACES)}.")
    return places


class Reader(PositionReader):
    KEYS = (
        LEADER,
        Key("sizes", "A,B,C,D", "how many cards each seat was dealt"),
        Key("places", "A,B,C,D", "each seat's place in the last deal"),
        Key("gave", "CARDS", "what you gave in the exchange"),
        Key("got", "CARDS", "what you got in the exchange"),
    )

    @cached_property
    def typed(self) -> TypedCards:
        return TypedCards(self)

    @keyed("hand")
    def whole_hand(self) -> int:
        typed, others = self.deck.wanted(self.text("hand")), 0
        self.own_plays: list[int] = []
        if self.moves:
            others = self.cards_played() ^ int(self.view.played)
        wanted = united(typed, self.own_plays)
        if not len(wanted) == len(typed) >= 13:
            wanted = typed + [
                card for card in self.own_plays if is_rank(card) or card not in typed or card & JOKERS
            ]
        first = self.moves[0].seat if self.moves else None
        leads = (
            "places" not in self.entries
            and self.seat_at("leader", self.seat if first is None else first) == self.seat
        )
        with located("With the cards played"):
            return self.choose_hand(wanted, THREE_OF_CLUBS if leads else ~THREE_OF_CLUBS, ~others)

    def choose_hand(self, wanted: list[int], *likes: int) -> int:
        """Ranks that are typed alone get the suits that agree with the rest of the position."""
        got = self.typed.named("got") & ~self.typed.named("gave")
        return self.deck.choose(wanted, got, ~self.typed.named(), *likes)

    @keyed("sizes")
    def _sizes(self, own: int) -> list[int]:
        """How many cards each seat was dealt."""
        if "sizes" not in self.entries:
            by_turn = [14, 14, 13, 13] if own == 14 else [13, 14, 14, 13]
            sizes = [by_turn[(seat - self.seat) % 4] for seat in range(4)]
            self.assumed.append(f"the seats were dealt {', '.join(map(str, sizes))} cards")
            return sizes
        sizes = self.read_sizes()
        if self.hand and sizes[self.seat] != own:
            raise InputError(f"'sizes' must be {own} for your seat, by the hand.")
        return sizes

    @keyed("sizes")
    def read_sizes(self) -> list[int]:
        sizes = [whole_number(word, "A hand's size", 13, 14) for word in self.items("sizes")]
        if sorted(sizes) != [13, 13, 14, 14]:
            raise InputError("'sizes' must be 13 for two seats and 14 for two.")
        return sizes

    @keyed("gave")
    def note_exchange(self, place: int, is_giving: bool, played: int = 0) -> None:
        """The seat may have `played` some of what it got."""
        gave = self.cards("gave", GIFT_SIZES[place], (~self.hand, ~self.typed.named("got")))
        got = self.cards("got", GIFT_SIZES[place], (self.hand, gave if self.hand and not played else ~gave))
        self.state.gave[self.seat], self.state.got[self.seat] = gave, got
        must_hold, must_lack = (got, gave & ~got) if place >= POOR else (without(got, gave), gave)
        if self.hand and (wrong := must_hold & ~(self.hand | played) | must_lack & self.hand & NATURALS):
            raise InputError(f"The hand does not agree with 'gave' and 'got' about {self.deck.write(wrong)}.")
        if (
            place >= POOR
            and gave
            and (kept := self.hand & ~(got | JOKERS * bool(got & JOKERS)) & ranks_above(gave))
        ):
            raise InputError(
                f"The {PLACES[place]} must give its highest cards, but kept {self.deck.write(kept)}."
            )
        self.view.gives_left = GIFT_SIZES[place] * is_giving

    def _note_usual_leader(self) -> None:
        beggar_leads = self.view.deal and self.view.rules.later_lead != THREE_CLUBS_LEADS
        if self.moves and self.moves[0].seat is None and "leader" not in self.entries and not beggar_leads:
            self.assumed.append("you led first, as no 'leader' is given")

    @keyed("leader")
    def _leader(self) -> int:
        view, first = self.view, self.moves[0].seat if self.moves else None
        if view.deal and view.rules.later_lead != THREE_CLUBS_LEADS:
            first = view.last_places.tolist().index(BEGGAR)
            if self.seat_at("leader", first) != first:
                raise InputError(f"The beggar leads, and that is seat {first}.")
            return first
        leader = self.seat_at("leader", self.seat if first is None else first)
        if self.hand and not view.gives_left and (leader == self.seat) != bool(self.hand & THREE_OF_CLUBS):
            if self.moves or leader != self.seat:
                raise InputError("The seat that holds 3C leads. Name that seat as 'leader'.")
            self.assumed.append("you lead, though without 3C")
        return leader

    def note_places(self) -> int:
        """Gives the seat's own in the last deal, or -1."""
        if "places" in self.entries:
            self.view.deal, self.view.last_places[:] = 1, read_places(self.entries["places"])
        elif "gave" in self.entries or "got" in self.entries:
            raise InputError("An exchange needs the 'places' of the deal before.")
        return int(self.view.last_places[self.seat])

    def set_up(self) -> None:
        view, entries, place = self.view, self.entries, self.note_places()
        is_giving = place in (TYCOON, RICH) and "got" in entries and "gave" not in entries and not self.moves
        extra = GIFT_SIZES[place] if is_giving else 0
        self._note_usual_leader()
        if self.hand:
            self.check_size(13 + extra, 14 + extra)
        self.state.hands[:] = [self.hand * (seat == self.seat) for seat in range(4)]
        self.table.start_deal()
        view.held[:] = self._sizes(self.hand.bit_count() - extra if self.hand else 14)
        if view.deal:
            self.note_exchange(place, is_giving)
        view.seat = view.first_leader = view.last = self._leader()
        if is_giving:
            owed = {RICH: 1, POOR: -1} | ({TYCOON: 2, BEGGAR: -2} if place == TYCOON else {})
            view.held[:] += [owed.get(was, 0) for was in view.last_places.tolist()]
            view.seat, view.first_leader = self.seat, -1

    def _hidden_play(self, wanted: list[int]) -> int:
        view, hand = self.view, int(self.state.hands[self.seat]) * bool(self.hand)
        gave = int(self.state.gave[self.seat]) & ~hand
        is_partner = view.deal and view.seat == trading_partner(view, self.seat)
        return self.deck.choose(
            wanted,
            ~(hand | int(view.played)),
            THREE_OF_SPADES if view.top == JOKER else -1,
            ~self.typed.named(),
            gave if is_partner else ~gave,
            THREE_OF_CLUBS if view.seat == view.first_leader and not view.deal else ~THREE_OF_CLUBS,
        )

    def prepare(self, seen: TypedMove, following: TypedMove | None) -> str:
        view, (kind, wanted) = self.view, read_wanted(seen.text)
        if view.seat == self.seat and self.hand:
            self.table.legal()
            move = read_move(name_suits(view, seen.text, ~self.typed.named("moves")))
        else:
            move = kind | self._hidden_play(wanted)
            self.own_plays += wanted if view.seat == self.seat else []
        if move & GIVE:
            raise InputError(
                "Write the exchange as 'gave' and 'got', and start the moves with the first lead."
            )
        if view.still_in and not (self.hand and view.seat == self.seat):
            hand = int(self.state.hands[self.seat]) * bool(self.hand)
            self.check_unseen(move & DECK, {"played": view.played, "in your hand": hand})
            if (move & DECK).bit_count() > view.held[view.seat]:
                raise InputError(f"Seat {view.seat} has only {view.held[view.seat]} left. Check 'sizes'.")
            self.state.hands[view.seat] = self.deck.tidy(DECK & ~joined(hand, int(view.played)))
        return write_move(move) if any(map(is_rank, wanted)) else seen.text

    def follow(self) -> Table:
        table = super().follow()
        self.assumed += self.typed.assumption(int(self.state.hands[self.seat]), int(self.view.played))
        return table

    def other_readings(self) -> list[dict[str, Any]]:
        every = sorted(set(permutations([13, 13, 14, 14])))
        return [] if "sizes" in self.entries else [{"sizes": sizes} for sizes in every]

    def check_end(self) -> None:
        if not self.view.still_in >> self.seat & 1:
            raise InputError("These moves finish your deal. Leave out those from your decision on.")
