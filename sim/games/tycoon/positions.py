"""Typed positions of Tycoon. The hand is the one after the exchange."""

from collections.abc import Mapping
from itertools import permutations
from typing import Any

from ...cards.deck import is_rank, singly
from ...core.game import Game
from ...core.keys import GONE, LEADER, PLAYED_BY, Key, TypedMove, refusal, split_items
from ...core.rules import Rules
from ...core.table import Table
from ...errors import InputError, keyed, located, look_up
from ...kernel import interface
from ...kernel.bits import count
from ...kernel.verbs import implements
from ...search.memory import PLAYED, Memory, played_before
from ...text.values import Setting, whole_number
from ..common.position_builder import Plies
from ..common.position_memory import MemoryBuilder
from .cards import DECK, JOKER, JOKERS, NATURALS, THREE_OF_SPADES, joined, ranks_above, tidied
from .features import PLACES
from .notation import name_suits, read_move, read_wanted, write_move
from .rules import GIVE, PASS, cards_to_give, must_give_highest, pass_turn
from .sampling import trading_partner, without
from .state import View
from .suits import TypedCards, with_played

REVOLUTION = Setting("revolution", False, "a revolution is on")
CARDS_A_TRICK = 5  # on average


@implements(interface.recall)
def recall(view: View, memory: Memory, key: int) -> None:
    view.played = joined(tidied(played_before(memory)), view.top)
    for seat in range(4):
        view.played_by[seat] = joined(tidied(memory.piles[PLAYED + seat]), view.top * (seat == view.last))


@keyed("places")
def read_places(given: Any) -> list[int]:
    places = [PLACES.index(look_up("place", word, PLACES)) for word in split_items(given, "places")]
    if sorted(places) != list(range(4)):
        raise InputError(f"'places' must give each seat's place in the last deal: {', '.join(PLACES)}.")
    return places


class Builder(MemoryBuilder):
    KEYS = (
        LEADER,
        Key("sizes", "A,B,C,D", "how many cards each seat was dealt"),
        Key("places", "A,B,C,D", "each seat's place in the last deal"),
        Key("gave", "CARDS", "what you gave in the exchange"),
        Key("got", "CARDS", "what you got in the exchange"),
    )
    MEMORY_KEYS = (
        Key("held", "A,B,C,D", "how many cards each seat has now"),
        Key("top", "CARDS", "the play to beat"),
        Key("by", "N", "the seat that made that play"),
        Key("passed", "A,B", "with pass_locks, the seats that passed before it in this trick"),
        Key(REVOLUTION.name, "", REVOLUTION.about),
        GONE,
        PLAYED_BY,
    )

    def __init__(self, game: Game, rules: Rules, given: Mapping[str, Any]) -> None:
        super().__init__(game, rules, given)
        self.typed, self.own_plays = TypedCards(self.entries, self.moves), list[int]()
        self.sizes = sorted(map(count, self.dealt[:4]))
        if "places" in given:
            self.view.deal, self.view.last_places[:] = 1, read_places(given["places"])
        elif "gave" in given or "got" in given:
            raise InputError("An exchange needs the 'places' of the deal before.")
        # The rules give the first lead either to the holder of some card, or to a seat whatever it holds.
        leaders = {self._leader_if(seat, DECK) for seat in (1, 2)}
        self.fixed_leader = leaders.pop() if len(leaders) == 1 else -1
        cards = singly(DECK) if self.fixed_leader < 0 else []
        self.lead_card = next((card for card in cards if self._leader_if(1, card) == 1), 0)

    def _leader_if(self, seat: int, cards: int) -> int:
        """Return the seat that the rules put on lead, if this one holds these cards and the others none."""
        trial = self.table.copy()
        trial.state.hands[seat] = cards
        trial.start_deal()
        while trial.view.gives_left:
            trial.move(GIVE)
        return trial.seat

    def _choose_hand(self, wanted: list[int], *preferred: int) -> int:
        """Give the ranks that are typed alone the suits that agree with the rest of the position."""
        got = self.typed.named("got") & ~self.typed.named("gave")
        return self.deck.choose(wanted, got, ~self.typed.named(), *preferred)

    def _read_sizes(self) -> list[int]:
        sizes = self.entries.numbers("sizes", self.sizes[0], self.sizes[-1])
        if sorted(sizes) != self.sizes:
            raise refusal("sizes", f"'sizes' must be {', '.join(map(str, self.sizes))}, in any order.")
        return sizes

    def _start(self, may_give: bool = False) -> None:
        """Start the deal and play its exchange; with `may_give`, only until the seat chooses its gift."""
        view, self.state.hands[:] = self.view, 0
        self.table.start_deal()
        while view.gives_left:
            if view.seat == self.seat:
                self.gift_size, self.gives_highest = int(cards_to_give(view)), must_give_highest(view)
                if may_give and not self.gives_highest:
                    break
            self.table.move(GIVE | (1 << int(cards_to_give(view))) - 1)  # any cards will do
        self.state.hands[:] = self.state.gave[:] = self.state.got[:] = 0
        self.state.hands[self.seat] = self.hand

    @keyed("gave")
    def _note_exchange(self, played: int = 0) -> tuple[int, int]:
        """Return what the seat gave and got. It may have `played` some of what it got."""
        hand, entries, write = self.hand, self.entries, self.deck.write
        gave = entries.cards("gave", ~hand, ~self.typed.named("got"), size=self.gift_size)
        got = entries.cards("got", hand, gave if hand and not played else ~gave, size=self.gift_size)
        self.state.gave[self.seat], self.state.got[self.seat] = gave, got
        must_hold, must_lack = (got, gave & ~got) if self.gives_highest else (without(got, gave), gave)
        if hand and (wrong := must_hold & ~(hand | played) | must_lack & hand & NATURALS):
            raise InputError(f"The hand does not agree with 'gave' and 'got' about {write(wrong)}.")
        kept = hand & ~(got | JOKERS * bool(got & JOKERS)) & ranks_above(gave)
        if self.gives_highest and gave and kept:
            place = PLACES[self.view.last_places[self.seat]]
            raise InputError(f"The {place} must give its highest cards, but kept {write(kept)}.")
        return gave, got

    def _first_leader(self, default: int) -> int:
        if (fixed := self.fixed_leader) >= 0 and self.entries.seat("leader", fixed) != fixed:
            raise refusal(
                "leader", f"The {PLACES[self.view.last_places[fixed]]} leads, and that is seat {fixed}."
            )
        return fixed if fixed >= 0 else self.entries.seat("leader", default)

    def finish(self) -> None:
        if not self.view.still_in >> self.seat & 1:
            raise InputError("These moves finish your deal. Leave out those from your decision on.")
        gone = self.memory.gone if self.from_memory else self.view.played
        self.position.assumed += self.typed.assumption(int(self.state.hands[self.seat]), int(gone))

    # From the moves.

    @property
    def _first_mover(self) -> int:
        return self.moves[0].seat if self.moves and self.moves[0].seat is not None else self.seat

    @keyed("hand")
    def whole_hand(self) -> int:
        typed, others = (
            self.deck.wanted(self.entries.text("hand")),
            self.cards_played() ^ int(self.view.played),
        )
        wanted = with_played(typed, self.own_plays)
        if not len(wanted) == len(typed) >= self.sizes[0]:
            wanted = typed + [
                card for card in self.own_plays if is_rank(card) or card not in typed or card & JOKERS
            ]
        leads = self._first_leader(self._first_mover) == self.seat
        with located("With the cards played"):
            return self._choose_hand(wanted, self.lead_card if leads else ~self.lead_card, ~others)

    def _dealt_sizes(self, own: int) -> list[int]:
        if "sizes" not in self.entries:
            others = self.sizes[::-1]
            others.remove(own)
            sizes = [[own, *others][(seat - self.seat) % 4] for seat in range(4)]
            self.assume(f"the seats were dealt {', '.join(map(str, sizes))} cards")
        elif (sizes := self._read_sizes())[self.seat] != own and self.hand:
            raise refusal("sizes", f"'sizes' must be {own} for your seat, by the hand.")
        return sizes

    def open_deal(self) -> None:
        view, entries = self.view, self.entries
        self._start(may_give="got" in entries and "gave" not in entries and not self.moves)
        if self.moves and self.moves[0].seat is None and "leader" not in entries and self.lead_card:
            self.assume("you led first, as no 'leader' is given")
        extra = int(view.held[self.seat])  # what it got, while it has yet to give
        self.check_size(*(size + extra for size in sorted(set(self.sizes))))
        view.held[:] += self._dealt_sizes(count(self.hand) - extra if self.hand else self.sizes[-1])
        if view.deal:
            self._note_exchange()
        leader = self._first_leader(whole_number(self._first_mover, "The seat", 0, 3))
        if view.gives_left:
            return
        view.seat = view.first_leader = view.last = leader
        if self.hand and self.lead_card and (leader == self.seat) != bool(self.hand & self.lead_card):
            name = self.deck.name(self.lead_card)
            if self.moves or leader != self.seat:
                raise refusal("leader", f"The seat that holds {name} leads. Name that seat as 'leader'.")
            self.assume(f"you lead, though without {name}")

    def prepare(self, move: TypedMove, following: TypedMove | None) -> str:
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

    def other_readings(self) -> list[dict[str, Any]]:
        return (
            []
            if "sizes" in self.entries
            else [{"sizes": one} for one in sorted(set(permutations(self.sizes)))]
        )

    # From memory.

    def lay_table(self) -> None:
        view, entries, self.position.stage = self.view, self.entries, "From memory"
        leader = self._first_leader(-1)
        unnamed = ~self.typed.named() & ~(self.lead_card * (leader >= 0))
        self.hand = self._choose_hand(self.deck.wanted(entries.text("hand")), unnamed)
        if count(self.hand) > self.sizes[-1]:
            raise refusal(
                "hand", f"The 'hand' must have from 1 to {self.sizes[-1]} cards, not {count(self.hand)}."
            )
        top = entries.cards("top", ~self.hand, ~self.typed.named(), unnamed)
        with keyed("top"):
            self.check_unseen(top, {"in your hand": self.hand})
            if not top and ("by" in entries or "passed" in entries):
                raise InputError("'by' and 'passed' go with the play to beat. Give that as 'top'.")
        on_table = self.deck.gather(singly(top), self.hand)
        self.read_past(on_table, ~self.typed.named())
        held = self._read_held(count(self.cards_in_play & ~(self.hand | on_table | self.gone)))
        self._start()
        last = self._lay_trick(held, top)
        self.state.hands[:] = [self.hand * (seat == self.seat) for seat in range(4)]
        view.seat, view.last, view.first_leader, view.held[:] = self.seat, last, leader, held
        view.revolutions, view.step = view.flipped, count(self.cards_in_play) - sum(held)
        view.tricks = (view.step - count(top) + CARDS_A_TRICK - 1) // CARDS_A_TRICK
        self.remember(on_table, held, self._shed_before(held, top), [0] * 4)
        self._note_known_cards()

    @keyed("held")
    def _read_held(self, unseen: int) -> list[int]:
        own = count(self.hand)
        if "held" not in self.entries:
            others = min(unseen, 3 * own if own < self.sizes[0] else sum(self.sizes[1:]))
            held = [(others + (seat - self.seat - 1) % 4 % 3) // 3 for seat in range(4)]
            held[self.seat] = own
            self.assume(f"the seats hold {', '.join(map(str, held))} cards, as no 'held' is given")
            return held
        if len(held := self.entries.numbers("held", 0, self.sizes[-1])) != 4:
            raise InputError("'held' must be four numbers, one for each seat from 0, as in 5,3,6,2.")
        if held[self.seat] != own:
            raise InputError(
                f"By 'held' seat {self.seat} has {held[self.seat]} cards, but the hand has {own}. It lists "
                "the seats from 0: check it, or give your 'seat'."
            )
        if sum(held) - own > unseen:
            raise InputError(
                f"'held' gives the others {sum(held) - own} cards, but only {unseen} are unseen."
            )
        return held

    def _lay_trick(self, held: list[int], top: int) -> int:
        """Let the rules put the empty hands out, make the play to beat and pass it on. Return its seat."""
        view, entries, last = self.view, self.entries, self.entries.seat("by", -1)
        if last == self.seat:
            raise refusal(
                "by", "Nobody has beaten your own play, so you lead. Leave 'top' out, or check 'by'."
            )
        view.held[:] = held
        for seat in sorted(range(4), key=view.last_places.__getitem__):
            if not held[seat] and seat != last:
                view.seat, view.held[seat] = seat, 1
                self.table.move(1)  # any card will do
        pass_turn(view, 0)
        view.played = view.played_by[:] = 0
        self._check_still_in()
        with keyed("revolution"):
            flipped = REVOLUTION.read(entries.get("revolution", False))
            if flipped and not view.rules.revolution:
                raise InputError("These rules have no 'revolution'. Leave it out.")
        if not top:
            view.flipped, last = flipped, self.seat
        else:
            if last < 0:
                last = next(
                    seat % 4 for seat in range(self.seat + 3, self.seat, -1) if view.still_in >> seat % 4 & 1
                )
                self.assume(f"seat {last} made the play to beat, as no 'by' is given")
            self._play_top(top, last, held[last], flipped)
        if held.count(0) > 1:
            self.assume(f"seat {view.places.tolist().index(0)} went out first")
        return last

    def _check_still_in(self) -> None:
        if self.view.bankrupt == self.seat:
            raise refusal("held", "By 'held' another seat is out, so as the last tycoon you are bankrupt.")
        if count(self.view.still_in) < 2:
            raise refusal("held", "By 'held' no other seat is still in, so the deal is over.")

    @keyed("top")
    def _play_top(self, top: int, last: int, left: int, flipped: Any) -> None:
        view = self.view
        if last == view.bankrupt:
            raise refusal("by", f"Seat {last} went bankrupt when a seat went out, and has not played since.")
        view.seat, view.held[last], self.state.hands[last] = last, left + count(top), top
        trial = self.table.copy()
        trial.move(top)
        if "revolution" in self.entries:
            view.flipped = flipped ^ trial.view.flipped
        elif trial.view.flipped:
            self.assume("the four to beat has begun a revolution")
        with located("top"):
            self.play(self.deck.write(top))
        self._check_still_in()
        if not view.top:
            raise InputError("Eights end the trick, so there is no play to beat. Put them in 'gone'.")
        for seat in self.entries.numbers("passed", 0, 3):
            if view.rules.pass_locks and seat in (self.seat, last):
                raise refusal(
                    "passed", f"Seat {seat} cannot have passed: it would be locked out of this trick."
                )
            view.passed |= view.rules.pass_locks << seat
        while view.top and view.seat != self.seat:
            self.table.move(PASS)

    def _shed_before(self, held: list[int], top: int) -> list[int]:
        """Return how many cards each seat played before the play to beat."""
        had = [size + count(top) * (seat == self.view.last) for seat, size in enumerate(held)]
        order = sorted(range(4), key=lambda seat: had[seat] + count(self.played[seat]))
        dealt = (
            self._read_sizes() if "sizes" in self.entries else [self.sizes[order.index(s)] for s in range(4)]
        )
        if over := [seat for seat in range(4) if had[seat] > dealt[seat]]:
            raise refusal(
                "held",
                f"By 'held', seat {over[0]} has had {had[over[0]]} cards. The seats are dealt "
                f"{', '.join(map(str, self.sizes))}, in any order.",
            )
        return [size - used for size, used in zip(dealt, had, strict=True)]

    def _note_known_cards(self) -> None:
        """Note what the first lead and the exchange say of who had which cards."""
        view = self.view
        if view.first_leader >= 0:
            with keyed("leader"), located("leader"):
                self.restrict(self.lead_card, [view.first_leader])
        if view.deal:
            gave, got = self._note_exchange(DECK * (count(self.hand) < self.sizes[-1]))
            partner = trading_partner(view, self.seat)
            with keyed("gave"), located("By 'gave' and 'got'"):
                self.restrict(without(gave, got * self.gives_highest) & NATURALS, [partner])
                self.restrict(got & ~gave & NATURALS, [self.seat])
            if got and not self.gives_highest:
                self.memory.may[partner] &= ~ranks_above(got) | gave | JOKERS * bool(gave & JOKERS)

    def other_tables(self) -> list[Table] | None:
        """Return the worst case: every forgotten card is still out, and any hand of unknown size is full."""
        worst = self.table.copy()
        worst.view.played = self.deck.tidy(self.memory.gone)
        worst.view.played_by[:] &= worst.view.played
        if "held" not in self.entries:
            worst.view.held[:] = [
                count(self.hand) if seat == self.seat else self.sizes[-1] for seat in range(4)
            ]
        if self.forgotten or worst.state.gave[self.seat] & JOKERS:  # then it is not known if the gift is gone
            worst.state.gave[:] = worst.state.got[:] = 0
        return [worst]

    @classmethod
    def keys_from_moves(cls, table: Table, plies: Plies) -> dict[str, Any]:
        first = (plies[0][0] if plies else table).look()
        return super().keys_from_moves(table, plies) | {"sizes": first.held, "leader": first.seat}

    @classmethod
    def keys_from_memory(cls, table: Table) -> dict[str, Any]:
        view, write = table.look(), table.game.deck.write
        if view.gives_left:
            return {}
        keys = {"seat": table.seat, "hand": write(view.hand), "gone": write(view.played), "held": view.held}
        keys |= {"revolution": bool(view.flipped)} | (
            {"top": write(view.top), "by": view.last} if view.top else {}
        )
        places = [PLACES[was] for was in view.last_places]
        return keys | (
            {"places": places, "gave": write(view.gave), "got": write(view.got)} if view.deal else {}
        )
