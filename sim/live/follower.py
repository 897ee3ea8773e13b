"""Following one deal of a real game. The real rules run it, and a hidden hand holds whatever it plays.

A deal is a generator that yields each `Prompt` and is sent the `Entry` that answers it.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, ClassVar

from ..cards.deck import singly
from ..core.position import Position
from ..core.table import DealResult, Table, checked_move
from ..notation.positions import typed_position
from ..notation.scores import with_score
from ..runner.match import Ply
from ..runner.views import Sampler, seen_by_mover
from .boards import Board, board_of, every_move
from .prompts import CARDS, CHOICE, MOVE, NUMBERS, PERSON, UNSURE, Entry, Prompt, Steps, Turn

JOIN, FINISH, STANDING = "join", "finish", "standing"  # the actions that every game has
MAX_TURNS = 4  # that are offered at once, so that each seat has one


@dataclass(frozen=True)
class Decision:
    """A free choice that the person made."""

    table: Table  # as it stood before
    move: int
    plies: tuple[Ply, ...]  # those that came before


class Follower:
    CARRIED: ClassVar[tuple[str, ...]] = ("deal", "total")  # the fields that a typed position does not fill

    def __init__(self, table: Table, is_fresh: bool) -> None:
        """Follow the deal that is next on this table. If it `is_fresh`, no deal before says who deals."""
        self.table, self.is_fresh = table, is_fresh
        self.game, self.deck, self.state, self.view = table.game, table.deck, table.state, table.view
        self.state.hands[:] = 0
        self.is_dealt = False
        self.plies: list[Ply] = []
        self.decisions: list[Decision] = []
        self.actions: dict[str, Callable[[], Steps[None]]] = {}  # what may interrupt the current prompt
        self.joined: Position | None = None  # the position from memory, if the deal was joined midway
        self.unsure: set[str] = set()  # the keys of that position which were not given
        self.result: DealResult | None = None  # if the rules scored the deal

    # What a game supplies.

    def open_deal(self) -> Steps[None]:
        """Ask for the cards that the person sees, and start the deal."""
        raise NotImplementedError

    def lend_hand(self, table: Table) -> None:
        """Give the hidden seat that is to move every card that it may hold."""
        raise NotImplementedError

    def hidden_moves(self, table: Table) -> Iterable[int]:
        """Return the moves that the hidden seat may make, with the hand that it was lent."""
        return table.choices()

    def hold(self, table: Table, move: int) -> None:
        """Give the hidden seat that is to move a hand that allows this move."""
        self.lend_hand(table)

    def recall(self) -> Steps[dict[str, Any]]:
        """Ask how the table lies at the person's turn, and return the keys of that position.

        Whatever has been entered in the deal is filled in, since the person may only be catching up.
        """
        raise NotImplementedError

    def ask_carry(self) -> Steps[None]:
        """Ask what the deal before left, besides the score, if a fresh deal does not ask it anyway."""
        yield from ()

    def end_by_hand(self) -> Steps[None]:
        """Ask how the deal ended, and score it."""
        raise NotImplementedError

    def layout(self) -> list[list[str]]:
        """Return the keys of the pad, in the groups in which they are shown."""
        raise NotImplementedError

    def key(self, card: int) -> str:
        """Return what a card is entered as."""
        return self.deck.name(card)

    def pad_key(self, move: int) -> str:
        """Return the key that enters a hidden seat's move, or "" if the move has no card."""
        cards = move & self.deck.mask
        return self.key(cards) if cards else ""

    # The course of a deal.

    def from_start(self) -> Steps[None]:
        self.actions = {JOIN: self.join, STANDING: self.set_standing}
        yield from self.open_deal()
        yield from self.play_on()

    def start_deal(self) -> None:
        self.table.start_deal()
        self.is_dealt = True

    def play_on(self) -> Steps[None]:
        while self.is_going():
            self.actions = self.actions_in_play()
            entry = yield Prompt(MOVE, "move", self.table.seat, find_turns=self.turns)
            for text in entry.moves:
                yield from self.make(self.game.notation.read_move(text))
        yield from self.close()

    def actions_in_play(self) -> dict[str, Callable[[], Steps[None]]]:
        return {JOIN: self.join, FINISH: self.end_by_hand}

    def is_going(self) -> bool:
        return bool(self.ready(self.table).legal())

    def make(self, move: int) -> Steps[None]:
        """Make a move, and ask for whatever it shows."""
        self.apply(move)
        yield from ()

    def apply(self, move: int) -> None:
        table, game = self.table, self.game
        if table.seat != PERSON:
            self.hold(table, move)
        checked_move(table, game.notation.write_move(move))
        if table.seat == PERSON and not self.joined and len(table.choices()) > 1:
            self.decisions.append(Decision(table.copy(), move, tuple(self.plies)))
        before = game.plain_states.one(table.states)
        table.move(move)
        self.plies.append(
            Ply.of(game, before, move, game.plain_states.one(table.states)).seen_by(game, PERSON)
        )

    def close(self) -> Steps[None]:
        self.table.settle()
        self.result = self.table.result()
        yield from ()

    def set_standing(self) -> Steps[None]:
        """Ask how the match stands, and begin the deal again from there."""
        self.is_dealt, self.is_fresh, self.state.hands[:] = False, True, 0
        view, rounds, left = self.view, int(self.table.rules.get("rounds", 0)), None
        if rounds:
            [number] = (yield self.numbers_prompt("deal", [view.deal + 1], 1, rounds)).numbers
            view.deal, left = number - 1, rounds - number
        yield from self.ask_carry()
        total = yield self.numbers_prompt("total", self.table.total, *self.game.match.SCORES)
        self.table.restore(with_score(Position(self.table), total.numbers, left).table.states.tobytes())
        yield from self.from_start()

    def join(self) -> Steps[None]:
        """Take the deal up at the person's turn, from what they remember."""
        keys = yield from self.recall()
        self.unsure = {key for key, value in keys.items() if value is None}
        self.joined, self.is_dealt, self.plies = self._typed(keys), True, []
        self.table.restore(self.joined.table.states.tobytes())
        yield from self.take_up()
        yield from self.play_on()

    def take_up(self) -> Steps[None]:
        """Go on from the table that was laid from memory."""
        yield from ()

    def _typed(self, keys: dict[str, Any]) -> Position:
        position = typed_position({"game": self.game, "seat": PERSON, **keys}, self.table.rules)
        for table in (position.table, *position.alternatives):
            for field in self.CARRIED:
                table.view[field] = self.view[field]
        return replace(position, scored=True)

    # What is known.

    @property
    def hand(self) -> int:
        return int(self.state.hands[PERSON])

    @property
    def gone(self) -> int:
        """The cards that are known to lie on the table."""
        return int(self.game.notation.gone(self.view)) if self.is_dealt else 0

    def board(self) -> Board:
        return board_of(self.table)

    def counts(self) -> list[list[int]]:
        """Return how many cards each seat may hold: one number, unless the person did not see the deal."""
        return [[held] for held in self.board().held]

    def remembered(self) -> dict[str, Any]:
        """Return the keys that replace those which the table only guesses, in a deal that was joined."""
        return {}

    def position(self) -> Position:
        """Return the position of the person, who is to move."""
        if self.joined is None or self.joined.memory is None:
            return Position(self.table.copy(), scored=True)
        self.table.legal()
        keys = self.game.position_builder.keys_from_memory(self.table) | self.remembered()
        return self._typed({key: value for key, value in keys.items() if key not in self.unsure})

    def outlook(self) -> Position | None:
        """Return the position as the person sees it, whoever is to move, if the sampler can deal from it."""
        if not (self.is_dealt and self.hand):
            return None
        if self.table.seat == PERSON:
            return self.position()
        is_guessed = self.joined and self.joined.memory is not None
        return None if is_guessed else Position(turned_to_person(self.table), scored=True)

    def fits(self, table: Table) -> bool:
        """Return whether some dealing of the unseen cards leads to this table."""
        return len(Sampler(self.game, seen_by_mover(turned_to_person(table))).draw(0, 0, 1)) > 0

    def unseen(self, *seen: int) -> list[int]:
        """Return each card that is in none of the masks. Copies are counted, and not matched."""
        left = Counter(self.deck.all_names) - Counter(
            name for cards in seen for name in self.deck.names(cards)
        )
        return [self.deck.card(name) for name in left.elements()]

    # The moves on offer.

    def ready(self, table: Table) -> Table:
        if table.seat != PERSON:
            self.lend_hand(table)
        return table

    def turn(self, table: Table, implied: tuple[str, ...]) -> Turn:
        """Return what the seat to move may do, on a table where the `implied` moves have been made."""
        seat, write = self.ready(table).seat, self.game.notation.write_move
        moves = every_move(table) if seat == PERSON else self.hidden_moves(table)
        return Turn(
            seat, implied, {one: Entry(MOVE, seat=seat, moves=(*implied, write(one))) for one in moves}
        )

    def turns(self) -> list[Turn]:
        reached = self.game.position_builder.pass_round(table := self.table.copy())
        return [self.turn(table, passes) for passes in islice(reached, MAX_TURNS)]

    # Asking.

    def ask_seat(self, topic: str, seats: Iterable[int], ticked: int | None = None) -> Steps[int]:
        """Ask for one of some seats, unless there is no choice."""
        first, *others = choices = tuple(Entry(CHOICE, seat=seat) for seat in seats)
        prompt = Prompt(CHOICE, topic, choices=choices, ticked=(Entry(CHOICE, seat=ticked),))
        entry = (yield prompt) if others else first
        assert entry.seat is not None
        return entry.seat

    def ask_word(
        self, topic: str, words: Iterable[str], seat: int | None = None, ticked: str = ""
    ) -> Steps[str]:
        choices = tuple(Entry(CHOICE, word) for word in words)
        return (yield Prompt(CHOICE, topic, seat, choices=choices, ticked=(Entry(CHOICE, ticked),))).word

    def ask_cards(
        self,
        topic: str,
        pool: list[int],
        least: int,
        most: int = 0,
        *,
        seat: int | None = None,
        picked: int = 0,
        prefer: int = 0,
    ) -> Steps[int]:
        """Ask for some of the pool's cards, of which the `picked` are likely. `prefer` is as in `pick`."""
        keys, likely = tuple(map(self.key, pool)), Counter(map(self.key, singly(picked)))
        cards = tuple((likely & Counter(keys)).elements())
        entry = yield Prompt(CARDS, topic, seat, pool=keys, least=least, most=most or least, cards=cards)
        return self.pick(entry.cards, pool, prefer)

    def pick(self, keys: Iterable[str], pool: list[int], prefer: int = 0) -> int:
        """Return the pool's cards for some keys. Where a key fits several, it takes one that is preferred."""
        left, cards = sorted(pool, key=lambda card: not card & prefer), []
        for key in keys:
            cards.append(next(card for card in left if self.key(card) == key))
            left.remove(cards[-1])
        return self.deck.tidy(self.deck.gather(cards))

    def numbers_prompt(self, topic: str, likely: Iterable[int], least: int, most: int) -> Prompt:
        return Prompt(NUMBERS, topic, numbers=tuple(map(int, likely)), least=least, most=most)

    def optional(self, prompt: Prompt) -> Steps[Entry | None]:
        entry = yield replace(prompt, is_optional=True)
        return None if entry.kind == UNSURE else entry


def turned_to_person(table: Table) -> Table:
    """Return a copy of the table in which the person is to move, so that its view is theirs."""
    turned = table.copy()
    turned.states["seen"]["seat"] = PERSON
    return turned
