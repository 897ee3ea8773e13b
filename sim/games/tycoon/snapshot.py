"""A position of Tycoon from memory."""

from ...cards.deck import singly
from ...core.position import Key
from ...core.table import Table, checked_move
from ...errors import InputError, keyed, located
from ...kernel.jit import kernel
from ...kernel.state import View
from ...search.memory import PLAYED, Memory, played_before
from ...text.values import Setting, whole_number
from ..common.snapshot import GONE, PLAYED_BY, Snapshot
from . import positions
from .cards import DECK, JOKERS, NATURALS, THREE_OF_CLUBS, joined, ranks_above, tidied
from .rules import BEGGAR, EVERYONE, POOR, THREE_CLUBS_LEADS, TYCOON, seat_that_was
from .sampling import trading_partner, without

REVOLUTION = Setting("revolution", False, "a revolution is on")
CARDS_A_TRICK = 5  # about


@kernel
def recall(view: View, memory: Memory, key: int) -> None:
    view.played = joined(tidied(played_before(memory)), view.top)
    for seat in range(4):
        view.played_by[seat] = joined(tidied(memory.piles[PLAYED + seat]), view.top * (seat == view.last))


class Reader(Snapshot, positions.Reader):
    OWN_KEYS = (
        Key("held", "A,B,C,D", "how many cards each seat has now"),
        Key("top", "CARDS", "the play to beat"),
        Key("by", "N", "the seat that made that play"),
        Key("passed", "A,B", "with pass_locks, the seats that passed before it in this trick"),
        Key(REVOLUTION.name, "", REVOLUTION.about),
        GONE,
        PLAYED_BY,
    )
    stage = "From memory"

    def choose(self, wanted: list[int], taken: int) -> int:
        return self.deck.choose(wanted, ~self.hand, ~taken, ~self.typed.named())

    @keyed("held")
    def _read_held(self, unseen: int) -> list[int]:
        own = self.hand.bit_count()
        if "held" not in self.entries:
            others = min(unseen, 3 * own if own < 13 else unseen, 41)
            held = [(others + (seat - self.seat - 1) % 4 % 3) // 3 for seat in range(4)]
            held[self.seat] = own
            self.assumed.append(f"the seats hold {', '.join(map(str, held))} cards, as no 'held' is given")
            return held
        held = [whole_number(word, "Each number in 'held'", 0, 14) for word in self.items("held")]
        if len(held) != 4:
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

    @keyed("by")
    def _read_last(self, held: list[int]) -> int:
        """The seat that made the play to beat."""
        view, before = self.view, [(self.seat - back) % 4 for back in (1, 2, 3)]
        ousted = seat_that_was(view, TYCOON) if view.deal and view.rules.bankruptcy and 0 in held else -1
        last = self.seat_at("by", next((seat for seat in before if held[seat] and seat != ousted), before[0]))
        if last == self.seat:
            raise InputError("Nobody has beaten your own play, so you lead. Leave 'top' out, or check 'by'.")
        if "by" not in self.entries:
            self.assumed.append(f"seat {last} made the play to beat, as no 'by' is given")
        return last

    def _note_who_is_out(self, held: list[int], last: int) -> None:
        view = self.view
        out = sorted(
            (seat for seat in range(4) if not held[seat]),
            key=lambda seat: (seat == last, view.last_places[seat]),
        )
        view.gone_out, view.still_in = len(out), EVERYONE & ~sum(1 << seat for seat in out)
        view.places[out] = range(len(out))
        if len(out) > 1:
            self.assumed.append(f"seat {out[0]} went out first")
        if out and view.deal and view.rules.bankruptcy and (tycoon := seat_that_was(view, TYCOON)) not in out:
            view.bankrupt, view.places[tycoon], view.still_in = tycoon, BEGGAR, view.still_in ^ 1 << tycoon
        with keyed("held"):
            if view.bankrupt == self.seat:
                raise InputError("By 'held' another seat is out, so as the last tycoon you are bankrupt.")
            if int(view.still_in).bit_count() < 2:
                raise InputError("By 'held' no other seat is still in, so the deal is over.")

    @keyed("top")
    def _play_top(self, top: int, last: int) -> None:
        """Let the real rules make the play, and the passes since."""
        view, size = self.view, top.bit_count()
        still_in, view.seat = view.still_in, last
        view.flipped ^= size == 4 and view.rules.revolution
        view.held[last], view.still_in, self.state.hands[last] = size + 1, still_in | 1 << last, top
        with located("top"):
            self.table.move(checked_move(self.table, self.deck.write(top)))
        if not view.top:
            raise InputError("Eights end the trick, so there is no play to beat. Put them in 'gone'.")
        view.still_in = still_in
        for seat in (whole_number(word, "A seat in 'passed'", 0, 3) for word in self.items("passed")):
            if view.rules.pass_locks and seat in (self.seat, last):
                raise InputError(f"Seat {seat} cannot have passed: it would be locked out of this trick.")
            view.passed |= view.rules.pass_locks << seat
        for step in range(1, (self.seat - last) % 4):
            view.passed |= still_in & 1 << (last + step) % 4

    @keyed("held")
    def _sizes_before(self, held: list[int], played: list[int], top: int, last: int) -> list[int]:
        """How many cards each seat played before the play to beat."""
        had = [size + top.bit_count() * (seat == last) for seat, size in enumerate(held)]
        longest = sorted(range(4), key=lambda seat: had[seat] + played[seat].bit_count())[2:]
        dealt = (
            self.read_sizes() if "sizes" in self.entries else [13 + (seat in longest) for seat in range(4)]
        )
        if over := [seat for seat in range(4) if had[seat] > dealt[seat]]:
            raise InputError(
                f"By 'held', seat {over[0]} has had {had[over[0]]} cards. Two seats are dealt 14, and two 13."
            )
        return [size - used for size, used in zip(dealt, had, strict=True)]

    def _note_known_cards(self, place: int) -> None:
        """What the exchange and the first lead say of who had which cards."""
        view = self.view
        assert self.memory is not None
        view.first_leader = self.seat_at("leader", 0) if "leader" in self.entries else -1
        if view.first_leader >= 0 and (not view.deal or view.rules.later_lead == THREE_CLUBS_LEADS):
            self.keep_with(view.first_leader, THREE_OF_CLUBS)
        if view.deal:
            self.note_exchange(place, False, DECK * (self.hand.bit_count() < 14))
            gave, got = int(self.state.gave[self.seat]), int(self.state.got[self.seat])
            partner, kept = trading_partner(view, self.seat), without(gave, got * (place >= POOR))
            self.keep_with(partner, kept & NATURALS)
            self.keep_with(self.seat, got & ~gave & NATURALS)
            if got and place < POOR:
                self.memory["may"][0, partner] &= ~ranks_above(got) | gave | JOKERS * bool(gave & JOKERS)

    def follow(self) -> Table:
        view, entries = self.view, self.entries
        with keyed("hand"):
            self.hand = self.choose_hand(self.deck.wanted(self.text("hand")))
            if not 0 < self.hand.bit_count() <= 14:
                raise InputError(f"The 'hand' must have from 1 to 14 cards, not {self.hand.bit_count()}.")
        top = self.cards("top", likes=(~self.hand, ~self.typed.named()))
        with keyed("top"):
            self.check_unseen(top, {"in your hand": self.hand})
            if not top and ("by" in entries or "passed" in entries):
                raise InputError("'by' and 'passed' go with the play to beat. Give that as 'top'.")
        self.table.start_match()
        place = self.note_places()
        self.table.start_deal()
        with keyed("revolution"):
            view.gives_left, view.flipped = 0, REVOLUTION.read(entries.get("revolution", False))
            if view.flipped and not view.rules.revolution:
                raise InputError("These rules have no 'revolution'. Leave it out.")
        if top.bit_count() == 4 and view.rules.revolution and "revolution" not in entries:
            view.flipped = 1
            self.assumed.append("the four to beat has begun a revolution")
        on_table = self.deck.gather(singly(top), self.hand)
        gone, played = self.read_past(on_table)
        held = self._read_held((DECK & ~(self.hand | on_table | gone)).bit_count())
        last = self._read_last(held) if top else self.seat
        self._note_who_is_out(held, last)
        if top:
            self._play_top(top, last)
        self.state.hands[:] = [self.hand * (seat == self.seat) for seat in range(4)]
        view.seat, view.last, view.held[:], view.revolutions = self.seat, last, held, view.flipped
        view.step = 54 - sum(held)
        view.tricks = (view.step - top.bit_count() + CARDS_A_TRICK - 1) // CARDS_A_TRICK
        self.remember(on_table, gone, played, held + self._sizes_before(held, played, top, last), [-1] * 8)
        self._note_known_cards(place)
        self.assumed += self.typed.assumption(self.hand, gone | top)
        return self.table

    def other_tables(self) -> list[Table] | None:
        """The worst case: every forgotten card is still out, and any hand of unknown size is full."""
        assert self.memory is not None
        worst = self.table.copy()
        worst.view.played = self.deck.tidy(self.memory["gone"][0])
        worst.view.played_by[:] &= worst.view.played
        if "held" not in self.entries:
            worst.view.held[:] = [self.hand.bit_count() if seat == self.seat else 14 for seat in range(4)]
        if self.forgotten or worst.state.gave[self.seat] & JOKERS:  # then it is not known if the gift is gone
            worst.state.gave[:] = worst.state.got[:] = 0
        return [worst]
