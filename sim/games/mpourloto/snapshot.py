"""A position of Mpourloto from memory, once the bidding is over."""

from ...cards.french import read_suit, suit_number
from ...core.position import Key
from ...core.table import Table
from ...errors import InputError, keyed, located
from ...kernel.bits import count, only, prefer
from ...kernel.jit import kernel
from ...kernel.rng import pick
from ...kernel.state import View
from ...search.memory import PLAYED, Memory
from ...text.values import whole_number
from ..common.trick_snapshot import TRICK_KEYS, TrickSnapshot, misfit_in_tricks, recall_tricks, won_by
from . import positions
from .cards import CLUBS, DECK, points
from .melds import king_and_queen, runs_and_fours
from .rules import PLAYING, first_seat, show_melds, swappable_seven

GUESS_TURNED, GUESS_DEALER, NO_BLANK_TRICKS, FIRST_ROUND, SECOND_ROUND = 1, 2, 4, 8, 16


@kernel
def _dealt(view: View, memory: Memory, seat: int) -> int:
    held = memory.piles[seat] | only(seat == view.seat, view.hand)
    return held | memory.piles[PLAYED + seat] | view.played_by[seat] & view.trick


@kernel
def misfits(view: View, memory: Memory) -> tuple[int, int]:
    in_melds = 0
    for seat in range(4):
        cards = _dealt(view, memory, seat)
        in_melds += 2 * count(
            (runs_and_fours(view, cards)[1] | king_and_queen(view, cards)) ^ view.melded[seat]
        )
    even, odd = points(view, won_by(memory, 0)), points(view, won_by(memory, 1))
    followers = (view.seat - view.place + 1) & 1
    blanks = only(memory.guesses & NO_BLANK_TRICKS, count(won_by(memory, followers)))
    return misfit_in_tricks(view, memory, even, odd) + blanks, in_melds


@kernel
def recall(view: View, memory: Memory, key: int) -> None:
    """The dealer had the card that lay face up, so either gives the other."""
    recall_tricks(view, memory)
    if memory.guesses & GUESS_TURNED:
        cards = DECK if memory.guesses & GUESS_DEALER else _dealt(view, memory, view.dealer & 3)
        view.turned = view.face_up = pick(key, prefer(cards, only(memory.guesses & FIRST_ROUND, view.trumps)))
    for seat in range(4):
        has_it = only(
            memory.guesses & (GUESS_TURNED | GUESS_DEALER), _dealt(view, memory, seat) & view.face_up
        )
        view.dealer = seat if has_it else view.dealer
    for seat in range(4):
        swapped = only(seat == view.swapper, view.turned ^ view.face_up ^ swappable_seven(view))
        view.shown[seat] = view.melded[seat] | swapped | only(seat == view.dealer, view.face_up)
    is_late = memory.guesses & SECOND_ROUND != 0 or not view.turned & view.trumps
    view.passes = ((view.taker - first_seat(view)) & 3) + only(is_late, 4)


class Reader(TrickSnapshot, positions.Reader):
    OWN_KEYS = (
        Key("trumps", "SUIT", "the trump suit"),
        Key("taker", "N", "the seat that took"),
        Key("round", "1|2", "the round of bidding in which it took"),
        Key("swapped", "N", "the seat that swapped the seven"),
        Key("kept", "N", "the seat that was offered the swap, and kept the seven"),
        *TRICK_KEYS,
        Key("won", "A,B", "each team's card points so far"),
    )
    SIZE, POINTS = 8, "card points"

    def points(self, cards: int) -> int:
        return int(points(self.view, cards))

    def _note_contract(self, turned: int) -> None:
        view, entries = self.view, self.entries
        if "taker" not in entries or not ("trumps" in entries or turned):
            missing = "taker" if "taker" not in entries else "trumps"
            raise InputError(f"After the bidding, a position of Mpourloto needs the '{missing}'.")
        with keyed("trumps"):
            suit = read_suit(str(entries["trumps"])) if "trumps" in entries else suit_number(turned)
        if "trumps" not in entries:
            self.assumed.append("the turned suit is trumps")
        view.phase, view.taker, view.trumps, view.order = (
            PLAYING,
            self.seat_at("taker", 0),
            CLUBS << suit,
            64 * suit,
        )

    @keyed("dealer")
    def _note_dealer(self) -> bool:
        """Gives whether it is known. The first trick tells it."""
        before_leader = (self.seat - len(self.trick) - 1) % 4
        self.view.dealer = self.seat_at("dealer", before_leader)
        if not self.tricks and self.view.dealer != before_leader:
            raise InputError(
                f"Seat {first_seat(self.view)} leads after this 'dealer', which does not fit a 'trick' of "
                f"{len(self.trick)} before seat {self.seat}."
            )
        return "dealer" in self.entries or not self.tricks

    @keyed("swapped")
    def _note_swap(self, turned: int, knows_dealer: bool) -> None:
        view = self.view
        if given := [key for key in ("swapped", "kept") if key in self.entries]:
            if given[1:] or not turned:
                raise InputError("Give one of 'swapped' and 'kept', and the 'turned' card too.")
            view.swapper = self.seat_at(given[0], 0)
        elif turned & self.hand and knows_dealer and view.dealer != self.seat:
            view.swapper = self.seat
            self.assumed.append("you swapped the seven for the turned card")
        else:
            return
        seven = swappable_seven(view)
        view.face_up = turned if "kept" in self.entries else seven
        if seven == turned or (knows_dealer and view.swapper == view.dealer):
            raise InputError(
                f"Seat {view.swapper} cannot have been offered a swap for {self.deck.write(turned)}."
            )

    @keyed("round")
    def _round(self, turned: int) -> int:
        if "round" not in self.entries:
            return 0
        if whole_number(self.entries["round"], "The round", 1, 2) == 2:
            return SECOND_ROUND
        if turned & ~self.view.trumps:
            raise InputError("In 'round' 1, only the turned suit can be taken.")
        return FIRST_ROUND

    @keyed("melds")
    def _note_melds(self) -> None:
        view, melds, write = self.view, self.read_melds(), self.deck.write
        own = self.hand | melds.get(self.seat, 0)
        self.state.hands[:4] = [own if seat == self.seat else melds.get(seat, 0) for seat in range(4)]
        show_melds(self.state)
        for seat, cards in melds.items():
            if cards & ~view.melded[seat] and not (seat == self.seat and view.melded[seat]):
                shown = write(view.melded[seat]) or "nothing"
                raise InputError(
                    f"Of {write(cards)}, these rules have seat {seat} meld {shown}. "
                    "Give just that in 'melds'."
                )
        if view.melded[self.seat] != melds.get(self.seat, 0):
            self.assumed.append(f"you melded {write(view.melded[self.seat])}")
        if not melds:
            self.assumed.append(f"no {'other ' * bool(view.melded[self.seat])}seat showed a meld")

    def set_up(self) -> None:
        view, turned = self.view, self.cards("turned", 1)
        self.table.start_deal()
        view.turned = view.face_up = turned
        self._note_contract(turned)
        knows_dealer = self._note_dealer()
        self._note_swap(turned, knows_dealer)
        self._note_melds()
        self.guesses = GUESS_TURNED * (not turned) | GUESS_DEALER * (not knows_dealer) | self._round(turned)
        if unknown := [
            words
            for flag, words in ((GUESS_TURNED, "the turned card"), (GUESS_DEALER, "the dealer"))
            if self.guesses & flag
        ]:
            self.assumed.append(
                f"{' and '.join(unknown)} may have been any that fit{'s' * (len(unknown) == 1)} the bidding"
            )
        if view.swapper >= 0:
            view.shown[view.swapper] |= turned ^ view.face_up ^ swappable_seven(view)
        if knows_dealer:
            view.shown[view.dealer] |= view.face_up

    def finish(self) -> None:
        view, memory = self.view, self.memory
        assert memory is not None
        for seat, cards in enumerate(view.shown.tolist()):
            with keyed("turned"), located(f"Seat {seat} had {self.deck.write(cards)}"):
                self.check_unseen(cards, {"in your hand": self.hand * (seat != self.seat)})
            self.keep_with(seat, cards)
        memory["guesses"] = self.guesses
        followers = (int(view.seat) - len(self.trick) + 1) % 2
        if self.tricks and memory["points"][0, followers] == 0:
            memory["guesses"] |= NO_BLANK_TRICKS
            self.assumed.append(f"team {followers} has won no trick")
        self.known = view.shown.copy()

    def other_tables(self) -> list[Table] | None:
        self.view.shown[:] = self.known  # and not what was made up
        return super().other_tables()
