"""Following a real deal of Tycoon. Cards are entered by rank, and get any suits that fit."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import Any

from ..cards.deck import singly
from ..core.table import Table
from ..games.tycoon.cards import JOKERS, NATURALS, THREES, joined, tidied
from ..games.tycoon.features import PLACES
from ..games.tycoon.rules import (
    BEGGAR,
    GIVE,
    PASS,
    cards_to_give,
    joker_catcher,
    later_lead_card,
    lead_card,
    pass_turn,
)
from ..games.tycoon.sampling import partners_cards, trading_partner, without
from ..kernel.bits import count
from ..runner.match import Ply
from .follower import Follower, turned_to_person
from .prompts import CHOICE, PERSON, Entry, Prompt, Steps

SEATS, OTHERS = (0, 1, 2, 3), (1, 2, 3)


class TycoonFollower(Follower):
    def __init__(self, table: Table, is_fresh: bool) -> None:
        super().__init__(table, is_fresh)
        self.sizes = [(count(self.deck.mask) + seat) // 4 for seat in SEATS]
        # How many cards each seat may have been dealt. The table goes by the first of these.
        self.dealings: list[tuple[int, ...]] = []

    # Keys.

    @property
    def _special(self) -> int:
        """The cards whose suit matters now."""
        view = self.table.look()
        is_exchanging = view.deal and (view.gives_left or not self.is_dealt)
        return (joker_catcher(view) if view.rules.jokers else 0) | (
            later_lead_card(view) if is_exchanging else 0
        )

    def key(self, card: int) -> str:
        name = self.deck.name(card)
        return name if card & JOKERS or (card & THREES and card & self._special) else name[:-1]

    def pad_key(self, move: int) -> str:
        cards = move & self._special or move & NATURALS or move & JOKERS
        return self.key(cards & -cards) if cards else ""

    def layout(self) -> list[list[str]]:
        return [sorted(dict.fromkeys(map(self.key, singly(self.deck.mask))), key=lambda key: key != "3")]

    # The deal and the exchange.

    def ask_carry(self) -> Steps[None]:
        left, self.view.last_places[:] = [*SEATS], -1
        for place, name in enumerate(PLACES if self.view.deal else ()):
            left.remove(seat := (yield from self.ask_seat(f"was_{name}", left)))
            self.view.last_places[seat] = place

    def open_deal(self) -> Steps[None]:
        least, most = self.sizes[0], self.sizes[-1]
        hand = yield from self.ask_cards("hand", self.unseen(), least, most, prefer=lead_card(self.view))
        self.state.hands[PERSON] = hand
        self.dealings = sorted({sizes for sizes in permutations(self.sizes) if sizes[PERSON] == count(hand)})
        if self.dealings[1:]:
            odd_size = Counter(self.dealings[0][1:]).most_common()[-1][0]
            choices = tuple(Entry(CHOICE, seat=seat) for seat in OTHERS)
            if odd := (
                yield from self.optional(Prompt(CHOICE, "odd_hand", choices=choices, numbers=(odd_size,)))
            ):
                self.dealings = [sizes for sizes in self.dealings if sizes[odd.seat or 0] == odd_size]
        self.start_deal()
        self.view.held[:] = self.dealings[0]
        yield from self._go_on_exchanging()

    def _go_on_exchanging(self) -> Steps[None]:
        """Make the hidden seats' gifts up to the person's own, and after the last, find who leads."""
        view = self.view
        while view.gives_left and view.seat != PERSON:
            gift = (1 << int(cards_to_give(view))) - 1  # any cards will do where the person sees none
            if trading_partner(view, view.seat) == PERSON:
                pool, gave = self.unseen(self.hand), int(self.state.gave[PERSON])
                gift = yield from self.ask_cards("got", pool, count(gift), seat=self.table.seat, prefer=gave)
            self.apply(GIVE | gift)
        if not view.gives_left and (card := int(lead_card(view))):
            yield from self._ask_leader(card)

    def _ask_leader(self, card: int) -> Steps[None]:
        view, is_held = self.view, bool(self.hand & card)
        # A three that was entered by rank alone may be another one.
        spare = 0 if view.deal else THREES & ~(self.hand | self._special)
        seats = [*[PERSON] * is_held, *(OTHERS if spare or not is_held else ())]
        if card & self.state.gave[PERSON] and not is_held:
            seats = [int(trading_partner(view, PERSON))]
        leader = yield from self.ask_seat("leader", seats)
        if is_held and leader != PERSON:
            self.state.hands[PERSON] ^= card | spare & -spare
        view.seat = view.first_leader = view.last = leader

    # The hidden hands.

    def _hidden_cards(self, table: Table) -> tuple[int, int]:
        """Return the cards that the seat to move may hold, and those of them that it surely does."""
        turned = turned_to_person(table)
        turned.legal()
        seat, view = table.seat, turned.look()
        may = unseen = self.deck.mask & ~joined(view.hand, view.played)
        sure = {view.first_leader: lead_card(view) & unseen} if view.first_leader >= 0 else {}
        if view.deal and not self.joined:
            partner, (given, allowed) = trading_partner(view, PERSON), partners_cards(view, unseen)
            sure[partner] = sure.get(partner, 0) | given & unseen
            may &= sure[partner] | allowed if seat == partner else may
        for other, cards in sure.items():
            may &= may if other == seat else ~cards
        return tidied(may), sure.get(seat, 0)

    def lend_hand(self, table: Table) -> None:
        table.states["hands"][0, table.seat] = self._hidden_cards(table)[0]

    def hold(self, table: Table, move: int) -> None:
        if move & GIVE:
            self.state.hands[self.view.seat] = move ^ GIVE
        else:
            self.lend_hand(table)

    def hidden_moves(self, table: Table) -> Iterable[int]:
        return list(dict.fromkeys(self._plays(table)))

    def _plays(self, table: Table) -> Iterator[int]:
        (may, sure), most = self._hidden_cards(table), max(self.counts()[table.seat])
        pool, is_exact = singly(may), not (self.joined or self.dealings[1:])
        for choice in table.choices():
            move = choice if choice == PASS else self.pick(map(self.key, singly(choice)), pool, sure)
            if move == PASS:
                yield move
            elif count(move) + count(without(sure, move)) <= most:
                (trial := table.copy()).move(move)
                if not is_exact or self.fits(trial):
                    yield move

    def counts(self) -> list[list[int]]:
        held, used = self.board().held, self.dealings[:1]
        return [
            sorted({held[seat] + sizes[seat] - used[0][seat] for sizes in self.dealings} or {held[seat]})
            for seat in SEATS
        ]

    def make(self, move: int) -> Steps[None]:
        if self.dealings[1:] and not move & (PASS | GIVE):
            yield from self._narrow_dealings(self.table.seat, count(move))
        self.apply(move)
        if move & GIVE:
            yield from self._go_on_exchanging()

    def _narrow_dealings(self, seat: int, size: int) -> Steps[None]:
        """Keep the dealings in which a seat can play so many cards. Ask if it is out, where they differ."""
        used = self.dealings[0]
        left = {sizes: self.view.held[seat] + sizes[seat] - used[seat] - size for sizes in self.dealings}
        self.dealings = [sizes for sizes in left if left[sizes] >= 0] or self.dealings
        if len({left[sizes] == 0 for sizes in self.dealings}) > 1:
            is_out = (yield from self.ask_word("is_out", ("yes", "no"), seat)) == "yes"
            self.dealings = [sizes for sizes in self.dealings if (left[sizes] == 0) == is_out]
        self.view.held[:] += [new - old for new, old in zip(self.dealings[0], used, strict=True)]

    # The end of the deal.

    def is_going(self) -> bool:
        return bool(self.view.still_in >> PERSON & 1)

    def close(self) -> Steps[None]:
        """Ask only for the order in which the rest go out, since no more advice is wanted."""
        view, self.actions = self.view, {}
        while view.still_in:
            seat = yield from self.ask_seat("next_out", [seat for seat in SEATS if view.still_in >> seat & 1])
            pass_turn(view, 0)
            view.gives_left, view.seat, view.held[seat], self.state.hands[seat] = 0, seat, 1, 1
            played, self.plies = int(view.played), []
            self.table.move(1)  # any card will do
            view.played = played
        yield from super().close()

    def end_by_hand(self) -> Steps[None]:
        yield from self.close()

    # From memory.

    def recall(self) -> Steps[dict[str, Any]]:
        view, write, earlier, most = self.view, self.deck.write, self.gone, self.sizes[-1]
        hand = yield from self.ask_cards("hand_now", self.unseen(), 1, most, picked=self.hand)
        conditions = self.board().conditions if self.plies else ()
        counts = self.board().held[1:] if self.plies else [count(hand)] * len(OTHERS)
        held = yield self.numbers_prompt("held", counts, 0, most)
        keys: dict[str, Any] = {
            "hand": write(hand),
            "held": [count(hand), *held.numbers],
            "gave": None,
            "got": None,
        }
        choices = (Entry(CHOICE, "lead"), *(Entry(CHOICE, seat=seat) for seat in OTHERS))
        by, top = (yield Prompt(CHOICE, "top_by", choices=choices)).seat, 0
        if by is not None:
            top = yield from self.ask_cards("top", self.unseen(hand), 1, 4, seat=by)
            keys |= {"top": write(top), "by": by}
            if by == view.last and sorted(map(self.key, singly(top))) == sorted(
                map(self.key, singly(view.top))
            ):
                earlier = without(earlier, view.top)  # or its ranks would count twice
            for seat in range(1, by) if view.rules.pass_locks else ():
                if (
                    keys["held"][seat]
                    and (yield from self.ask_word("has_passed", ("yes", "no"), seat)) == "yes"
                ):
                    keys["passed"] = [*keys.get("passed", []), seat]
        for rule in ("revolution", "eleven_back") if top else ("revolution",):
            if self.table.rules[rule]:
                keys[rule] = (
                    yield from self.ask_word(rule, ("no", "yes"), ticked="yes" * (rule in conditions))
                ) == "yes"
        if shed := max(count(self.deck.mask) - sum(keys["held"]) - count(top), 0):
            gone = yield from self.ask_cards("gone", self.unseen(hand, top), 0, shed, picked=earlier)
            keys["gone"] = write(joined(gone, top))
        return keys | ({"places": [PLACES[was] for was in view.last_places]} if view.deal else {})

    def take_up(self) -> Steps[None]:
        assert self.joined
        view, self.dealings = self.view, []
        view.played, view.played_by[:] = self.joined.known.played, 0
        if view.top:
            self.plies.append(Ply(int(view.last), self.game.notation.heading(view), int(view.top), None, []))
        if len(out := [seat for seat in SEATS if 0 <= view.places[seat] < BEGGAR]) > 1:
            first = yield from self.ask_seat("first_out", out)
            view.places[out] = [seat != first for seat in out]

    def remembered(self) -> dict[str, Any]:
        view = self.table.look()
        earlier = [
            without(cards, view.top * (seat == view.last)) for seat, cards in enumerate(view.played_by)
        ]
        is_locking = view.top and view.rules.pass_locks
        passed = (
            [seat for seat in OTHERS if view.passed >> seat & 1 and view.held[seat]] if is_locking else None
        )
        return {"played": dict(enumerate(map(self.deck.write, earlier))), "passed": passed or None}
