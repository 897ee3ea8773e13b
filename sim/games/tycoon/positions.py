"""Typed positions of Tycoon. The hand is the one after the exchange."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations, product
from typing import Any

from ...cards.deck import is_rank, singly, union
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
from ...text.wording import counted
from ..common.position_builder import Plies, PositionBuilder
from ..common.position_memory import MemoryBuilder
from .cards import (
    DECK,
    JOKER,
    JOKERS,
    NATURALS,
    THREE_OF_SPADES,
    THREES,
    joined,
    ranks_above,
    stronger_than,
    tidied,
)
from .features import PLACES
from .history import has_history
from .notation import name_suits, read_move, read_wanted, write_move
from .rules import (
    BEGGAR,
    GIVE,
    PASS,
    cards_to_give,
    in_eleven_back,
    in_revolution,
    must_give_highest,
    pass_turn,
    revolts,
    turners,
)
from .sampling import trading_partner, without
from .state import View
from .suits import TypedCards, with_played

REVOLUTION = Setting("revolution", False, "a revolution is on")
ELEVEN_BACK = Setting("eleven_back", False, "jacks before the play to beat have flipped this trick's order")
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
        Key(ELEVEN_BACK.name, "", ELEVEN_BACK.about),
        GONE,
        PLAYED_BY,
    )

    def __init__(self, game: Game, rules: Rules, given: Mapping[str, Any]) -> None:
        super().__init__(game, rules, given)
        self.typed, self.own_plays = TypedCards(self.entries, self.moves), list[int]()
        self.sizes = sorted(map(count, self.dealt[:4]))
        self.default_sizes: Sequence[int] = ()  # how many cards each seat was dealt, if 'sizes' is not given
        if "places" not in given and ("gave" in given or "got" in given):
            raise InputError("An exchange needs the 'places' of the deal before.")
        self._set_places(read_places(given["places"]) if "places" in given else [])

    def _set_places(self, places: list[int]) -> None:
        """Note the last deal's places, if any, and ask the rules who then has the first lead."""
        if places:
            if self.rules["rounds"] == 1:
                raise refusal("places", "With rounds=1 there is no deal before. Leave 'places' out.")
            self.view.deal, self.view.last_places[:] = 1, places
        # It goes either to a seat whatever it holds, or to the holder of some card.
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
    def _note_exchange(self, played: int = 0) -> None:
        """Read what the seat gave and got. It may have `played` some of what it got."""
        hand, entries, write = self.hand, self.entries, self.deck.write
        free = ~self.typed.named(), ~union(self.view.played_by)
        gave = entries.cards("gave", ~hand, ~self.typed.named("got"), *free, size=self.gift_size)
        got = entries.cards("got", hand, gave if hand and not played else ~gave, *free, size=self.gift_size)
        if got and not (gave or self.gives_highest or self.view.gives_left):
            got = 0  # the other seat may hold higher cards after all: those that it was given
            self.assume("'got' says nothing of the other hands, as no 'gave' is given")
        if self.gives_highest and not got:  # then any card in the hand may have come back
            gave = without(gave, hand | (self.played[self.seat] if self.from_memory else 0))
        self.state.gave[self.seat], self.state.got[self.seat] = gave, got
        must_hold, must_lack = (got, gave & ~got) if self.gives_highest else (without(got, gave), gave)
        if hand and (wrong := must_hold & ~(hand | played) | must_lack & hand & NATURALS):
            raise InputError(f"The hand does not agree with 'gave' and 'got' about {write(wrong)}.")
        kept = hand & ~(got | JOKERS * bool(got & JOKERS)) & ranks_above(gave)
        if self.gives_highest and gave and got and kept:
            place = PLACES[self.view.last_places[self.seat]]
            raise InputError(f"The {place} must give its highest cards, but kept {write(kept)}.")

    def _place_known_cards(self) -> None:
        """Hold the cards to what the first lead and the exchange say of who had them."""
        view, gave, got = self.view, int(self.state.gave[self.seat]), int(self.state.got[self.seat])
        if view.first_leader >= 0:
            with keyed("leader"), located(f"Seat {view.first_leader} led first"):
                self.restrict(self.lead_card, [view.first_leader])
        if view.deal and not view.gives_left:
            partner = trading_partner(view, self.seat)
            with keyed("gave"), located("By 'gave' and 'got'"):
                self.restrict((given := without(gave, got * self.gives_highest)) & NATURALS, [partner])
                self.restrict(got & ~gave & NATURALS, [self.seat])
                if got and not self.gives_highest:
                    higher = ranks_above(got) & ~(gave | JOKERS * bool(gave & JOKERS))
                    self.restrict(higher, set(range(4)) - {partner})
            if self.from_memory:
                self._lend_jokers(partner, count(given & JOKERS))

    def _lend_jokers(self, partner: int, given: int) -> None:
        """Make the first past one in which the partner has the jokers that it was given.

        Either joker may be one of those, so `finish` lifts this, and the sampler keeps to the number.
        """
        given -= count(self.played[partner] & JOKERS) + count(self.view.played_by[partner] & JOKERS)
        free = self.memory.movable & JOKERS & ~union(self.played)
        likeliest = ~self.gone if self.view.held[partner] else self.gone
        jokers = union((singly(free & likeliest) + singly(free & ~likeliest))[: max(given, 0)])
        self.may_hold = self.memory.may.copy()
        self.restrict(jokers, [partner])

    def _first_leader(self, default: int) -> int:
        if (fixed := self.fixed_leader) >= 0 and self.entries.seat("leader", fixed) != fixed:
            raise refusal(
                "leader", f"The {PLACES[self.view.last_places[fixed]]} leads, and that is seat {fixed}."
            )
        return fixed if fixed >= 0 else self.entries.seat("leader", default)

    def finish(self) -> None:
        if not self.view.still_in >> self.seat & 1:
            raise InputError("These moves finish your deal. Leave out those from your decision on.")
        if not self.from_memory:
            self._place_known_cards()
        elif self.view.deal:
            self.memory.may[:] = self.may_hold
        gone = self.memory.gone if self.from_memory else self.view.played
        self.position.assumed += self.typed.assumption(
            self.table.deck.special, int(self.state.hands[self.seat]), int(gone)
        )

    def other_readings(self) -> Iterator[PositionBuilder]:
        for sizes in () if "sizes" in self.entries else sorted(set(permutations(self.sizes))):
            other = type(self)(self.game, self.rules, self.entries)
            other.default_sizes = sizes
            yield other

    # From the moves.

    @property
    def _first_mover(self) -> int:
        return self.moves[0].seat if self.moves and self.moves[0].seat is not None else self.seat

    @keyed("hand")
    def whole_hand(self) -> int:
        typed = self.deck.wanted(self.entries.text("hand"))
        others = self.cards_played() ^ int(self.view.played)
        wanted = with_played(typed, self.own_plays)
        # A hand of 13 that lists a joker or a rank which was played may be whole, or be what is left of 14.
        sizes = self._read_sizes() if "sizes" in self.entries else self.default_sizes
        if not len(wanted) == len(typed) >= (sizes[self.seat] if sizes else self.sizes[0]):
            wanted = typed + [
                card for card in self.own_plays if is_rank(card) or card not in typed or card & JOKERS
            ]
        leads = self._first_leader(self._first_mover) == self.seat
        with located("With the cards played"):
            return self._choose_hand(wanted, self.lead_card if leads else ~self.lead_card, ~others)

    def _dealt_sizes(self, own: int) -> Sequence[int]:
        if "sizes" in self.entries:
            sizes: Sequence[int] = self._read_sizes()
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
        if is_open and self.lead_card & ~self.hand and self._first_leader(self.seat) == self.seat:
            self._set_places([(seat - self.seat + BEGGAR) % 4 for seat in range(4)])
            places = ", ".join(PLACES[was] for was in view.last_places)
            self.assume(
                f"this is a later deal, as you could not lead the first, and the places were {places}"
            )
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
            raise refusal(
                "leader",
                f"The seat that holds {self.deck.name(self.lead_card)} leads. Name that seat as 'leader' and "
                f"give the moves{'' if view.deal else ', or give the places of the deal before'}.",
            )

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
            if self._is_on(ELEVEN_BACK) and not top:
                raise InputError("An 'eleven_back' ends with its trick. Give the play to beat as 'top'.")
            if not top and ("by" in entries or "passed" in entries):
                raise InputError("'by' and 'passed' go with the play to beat. Give that as 'top'.")
        on_table = self.deck.gather(singly(top), self.hand)
        self.read_past(on_table, ~self.typed.named())
        options = self._read_held(count(self.cards_in_play & ~(self.hand | on_table | self.gone)))
        self._start()
        last = self._lay_trick(options[0], top)
        self.state.hands[:] = [self.hand * (seat == self.seat) for seat in range(4)]
        view.seat, view.last, view.first_leader = self.seat, last, leader
        was_flipped = in_revolution(view) != revolts(view, count(top))  # before the play to beat
        held, shed = self._choose_counts(options, was_flipped)
        view.revolutions, view.step = in_revolution(view), count(self.cards_in_play) - sum(held)
        view.tricks = (view.step - count(top) + CARDS_A_TRICK - 1) // CARDS_A_TRICK
        self.remember(on_table, held, shed, [0] * 4)
        if was_flipped and not self._may_have_had_four():
            raise refusal("revolution", "No four of a rank can have gone, so there was no 'revolution'.")
        jacks = turners(view) & (self.memory.movable if self.forgotten else self.gone)
        if in_eleven_back(view) and not (jacks or top & turners(view)):
            raise refusal("eleven_back", "No jack can have gone, so there is no 'eleven_back'.")
        if view.deal:
            self._note_exchange(DECK * (count(self.hand) < self.sizes[-1]))
        self._place_known_cards()

    @keyed("held")
    def _read_held(self, unseen: int) -> list[list[int]]:
        """Return how many cards each seat holds; or if that is not given, the guesses from the best down."""
        own = count(self.hand)
        if "held" not in self.entries:
            most = min(unseen, 3 * own if own < self.sizes[0] else sum(self.sizes[1:]))
            return [
                [
                    own if seat == self.seat else (others + (seat - self.seat - 1) % 4) // 3
                    for seat in range(4)
                ]
                for others in range(most, min(most, 3) - 1, -1)
            ]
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
        return [held]

    def _lay_trick(self, held: list[int], top: int) -> int:
        """Let the rules put the empty hands out, make the play to beat and pass it on. Return its seat."""
        view, last = self.view, self.entries.seat("by", -1)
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
        flipped = self._is_on(REVOLUTION)
        if not top:
            view.flipped, view.revolutions, last = flipped, flipped, self.seat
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

    def _is_on(self, switch: Setting) -> bool:
        """Read a key that says whether the rule of the same name is now in force."""
        with keyed(switch.name):
            is_on = bool(switch.read(self.entries.get(switch.name, False)))
            if is_on and not self.rules[switch.name]:
                raise InputError(
                    f"These rules have no '{switch.name}'. Leave it out, or add the rule {switch.name}=true."
                )
        return is_on

    def _check_still_in(self) -> None:
        if self.view.bankrupt == self.seat:
            raise refusal("held", "By 'held' another seat is out, so as the last tycoon you are bankrupt.")
        if count(self.view.still_in) < 2:
            raise refusal("held", "By 'held' no other seat is still in, so the deal is over.")

    @keyed("top")
    def _play_top(self, top: int, last: int, left: int, flipped: bool) -> None:
        view = self.view
        if last == view.bankrupt:
            raise refusal("by", f"Seat {last} went bankrupt when a seat went out, and has not played since.")
        view.seat, view.held[last], self.state.hands[last] = last, left + count(top), top
        flips = revolts(view, count(top))
        if "revolution" in self.entries:
            view.flipped = view.revolutions = flipped ^ flips
        elif flips:
            self.assume("the four to beat has begun a revolution")
        if turners(view) and not top & turners(view):
            self._flip_for_earlier_jacks(top, flips)
        with located("top"):
            self.play(self.deck.write(top))
        self._check_still_in()
        if not view.top:
            raise InputError("Eights end the trick, so there is no play to beat. Put them in 'gone'.")
        for seat in self.entries.numbers("passed", 0, 3):
            if not view.rules.pass_locks:
                raise refusal(
                    "passed",
                    "Under these rules a seat that has passed may play again. Leave 'passed' out, or add the "
                    "rule pass_locks=true.",
                )
            if seat in (self.seat, last) or view.held[seat] == 0:
                raise refusal(
                    "passed", f"Seat {seat} cannot have passed: it has played since, or is to play."
                )
            view.passed |= 1 << seat
        while view.top and view.seat != self.seat:
            self.table.move(PASS)

    def _flip_for_earlier_jacks(self, top: int, flips: int) -> None:
        view = self.view
        beats_jacks = flips or not top & NATURALS or top & stronger_than(turners(view), view.flipped ^ 1)
        if self._is_on(ELEVEN_BACK):
            if not beats_jacks:
                raise InputError(f"In an 'eleven_back', {self.deck.write(top)} cannot have beaten jacks.")
            view.flipped ^= 1
        elif beats_jacks and ELEVEN_BACK.name not in self.entries:
            self.assume("no jacks were played in this trick, as no 'eleven_back' is given")

    def _may_have_had_four(self) -> bool:
        unknown = self.memory.movable & ~self.gone
        sets = (THREES << 4 * rank | JOKERS for rank in range(13))
        return any(count(self.gone & one) + min(count(unknown & one), self.forgotten) >= 4 for one in sets)

    def _choose_counts(self, options: list[list[int]], was_flipped: bool) -> tuple[list[int], list[int]]:
        """Return counts that some play leads to: each seat's cards, and those it shed before the top."""
        view, locked = self.view, self.entries.numbers("passed", 0, 3)
        every: Sequence[Sequence[int]]
        every = [self._read_sizes()] if "sizes" in self.entries else sorted(set(permutations(self.sizes)))
        every = [self.default_sizes] if self.default_sizes else every
        fitting = []
        for held in options:
            had = [size + count(view.top) * (seat == view.last) for seat, size in enumerate(held)]
            # The seats that are known to have had the most are the likeliest to have been dealt the most.
            order = sorted(range(4), key=lambda seat: had[seat] + count(self.played[seat]))
            for dealt in sorted(every, key=lambda sizes: [sizes[seat] for seat in order]):
                shed = [size - used for size, used in zip(dealt, had, strict=True)]
                if all(count(cards) <= size for cards, size in zip(self.played, shed, strict=True)):
                    fitting.append((held, shed))
        if not fitting:
            raise refusal(
                "held",
                "By 'held', 'top' and 'played', a seat has had too many cards. The seats are dealt "
                f"{', '.join(map(str, self.sizes))}, in any order.",
            )
        for flipped, (held, shed) in product((was_flipped, not was_flipped), fitting):
            view.held[:] = held
            if not has_history(view, shed, flipped, locked):
                continue
            if flipped != was_flipped:
                raise refusal(
                    "revolution",
                    f"With {counted(sum(shed), 'card')} played before, no plays of four can have left a "
                    f"'revolution' {'on' if in_revolution(view) else 'off'}. Check 'held'.",
                )
            if "held" not in self.entries:
                self.assume(f"the seats hold {', '.join(map(str, held))} cards, as no 'held' is given")
            return held, shed
        turn = f"seat {view.last} cannot have made the play to beat" if view.top else "it cannot be your lead"
        raise refusal(
            "held",
            f"By the cards that the seats still hold, {turn}: no order of plays leads to it. Check 'held', "
            "'top', 'by' and your 'seat'.",
        )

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
        keys |= {"revolution": bool(in_revolution(view)), "eleven_back": bool(in_eleven_back(view))}
        keys |= {"top": write(view.top), "by": view.last} if view.top else {}
        places = [PLACES[was] for was in view.last_places]
        return keys | (
            {"places": places, "gave": write(view.gave), "got": write(view.got)} if view.deal else {}
        )
