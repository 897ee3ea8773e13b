"""What the two trick games share of a position from memory."""

from ...cards.deck import union
from ...cards.french import read_suits, suit_of
from ...core.position import Key
from ...core.table import Table, checked_move
from ...errors import InputError, keyed, located
from ...kernel.bits import count, top_index
from ...kernel.jit import kernel
from ...kernel.state import View
from ...search.memory import PLAYED, WON, Memory, played_before
from ...text.values import whole_number
from ...text.wording import counted
from .snapshot import GONE, PLAYED_BY, Snapshot
from .trick_positions import TrickReader

TRICK_KEYS = (
    Key("trick", "CARDS", "the cards on the table, in order"),
    GONE,
    PLAYED_BY,
    Key("void", "SEAT=SUITS", "suits that a seat has shown out of", repeatable=True),
)


@kernel
def won_by(memory: Memory, pair: int) -> int:
    return memory.piles[WON] ^ played_before(memory) * (pair & 1)


@kernel
def misfit_in_tricks(view: View, memory: Memory, even: int, odd: int) -> int:
    """If the even and the odd seats have so many points. The seat that leads now won the last trick."""
    misfit = (0, 1, 2, 1)[count(memory.piles[WON]) & 3]
    misfit += 2 * (played_before(memory) != 0 and not won_by(memory, view.seat - view.place))
    for pair, found in enumerate((even, odd)):
        wanted = memory.points[pair]
        if wanted >= 0 and found != wanted:
            misfit += 1 + top_index((found - wanted) ** 2)
    return misfit


@kernel
def recall_tricks(view: View, memory: Memory) -> None:
    view.played = played_before(memory) | view.trick
    view.won[0], view.won[1] = won_by(memory, 0), won_by(memory, 1)
    for seat in range(4):
        view.played_by[seat] = memory.piles[PLAYED + seat] | view.played_by[seat] & view.trick


class TrickSnapshot(Snapshot, TrickReader):
    SIZE = 0  # of a hand at the first trick
    POINTS = ""  # what `won` counts

    def points(self, cards: int) -> int:
        raise NotImplementedError

    def set_up(self) -> None:
        """Bring the deal to its first lead, with `self.trick` read."""
        raise NotImplementedError

    @property
    def tricks(self) -> int:
        """How many are finished."""
        return self.SIZE - self.hand.bit_count()

    @keyed("trick")
    def _read_trick(self) -> list[int]:
        with located("trick"):
            trick = self.deck.sequence(self.text("trick"))
            self.check_unseen(self.deck.gather(trick), {"in your hand": self.hand})
        if len(trick) > 3:
            raise InputError(f"'trick' has {len(trick)} cards, but at your turn the table has at most 3.")
        return trick

    @keyed("void")
    def _note_voids(self) -> None:
        for seat, text in self.by_seat("void", "1=D").items():
            with located("void"):
                suits = union(suit_of(1 << suit) for suit in read_suits(text)) & self.deck.mask
            if seat == self.seat and suits & self.hand:
                raise InputError(
                    f"Seat {seat} is yours, and is not void: it holds {self.deck.write(suits & self.hand)}."
                )
            self.view.lacks[self.place_of(seat)] |= suits

    @keyed("won")
    def _read_won(self, gone: int) -> list[int]:
        """By the even seats and the odd."""
        view, words = self.view, self.items("won")
        if len(words) not in (2, view.sides):
            raise InputError(f"'won' must be two numbers: each team's {self.POINTS} so far, as in 5,4.")
        won = [whole_number(word, "Each number in 'won'", 0, self.points(self.deck.mask)) for word in words]
        won = won if len(won) == 2 else [won[team] for team in view.seats[:2]]
        unknown = self.deck.mask & ~(self.hand | union(self.trick) | gone)
        each = sorted(self.points(1 << bit) for bit in range(unknown.bit_length()) if unknown >> bit & 1)
        least, most = (self.points(gone) + sum(cards[: self.forgotten]) for cards in (each, each[::-1]))
        if not least <= sum(won) <= most:
            span = least if least == most else f"from {least} to {most}"
            raise InputError(
                f"'won' adds up to {sum(won)}, but the {counted(self.tricks, 'finished trick')} held {span} "
                f"{self.POINTS}, by the hand, the table and what has gone."
            )
        return won

    def follow(self) -> Table:
        view = self.view
        if not 0 < self.hand.bit_count() <= self.SIZE:
            with keyed("hand"):
                raise InputError(
                    f"The 'hand' must have from 1 to {self.SIZE} cards, not {self.hand.bit_count()}."
                )
        self.trick = self._read_trick()
        self.table.start_match()
        self.set_up()
        gone, played = self.read_past(union(self.trick))
        own = self.place_of(self.seat)
        self.state.hands[:] = 0
        self.state.hands[own], view.seat = self.hand, (own - len(self.trick)) % 4
        view.step += 4 * self.tricks
        for card in self.trick:
            with keyed("trick"), located("trick"):
                self.hold(card)
                self.table.move(checked_move(self.table, self.deck.name(card)))
        self._note_voids()
        held = [self.hand.bit_count() - bool(cards) for cards in view.played_by]
        may = [~lacks for lacks in view.lacks.tolist()]
        self.remember(int(view.trick), gone, played, held + [self.tricks] * 4, may + [-1] * 4)
        assert self.memory is not None
        if "won" in self.entries:
            self.memory["points"] = self._read_won(gone)
        elif self.tricks:
            self.assumed.append("either team may have won each trick, as no 'won' is given")
        self.knows_standing = "won" in self.entries or not self.tricks
        self.finish()
        return self.table

    def finish(self) -> None:
        """Note in the memory what else is known."""

    def other_tables(self) -> list[Table] | None:
        return [] if self.knows_standing and not self.forgotten else None
