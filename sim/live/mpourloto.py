"""Following a real deal of Mpourloto."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..cards.deck import union
from ..cards.french import suit_of
from ..core.table import Table
from ..errors import InputError
from ..games.mpourloto import rules
from ..games.mpourloto.rules import ANY_TAKE, KEEP, LATER, PLAYING, SWAP, TURNED
from ..kernel.state import View, bank
from .prompts import CHOICE, PERSON, Entry, Prompt, Steps
from .tricks import TrickFollower

MELD = "meld"  # the action for a meld that is shown late
OTHERS = (1, 2, 3)
FULL_HAND = 8
ANSWERS = {"swapped": SWAP, "kept": KEEP}


def _melders(topic: str, seats: Iterable[int], melds: Sequence[int]) -> Prompt:
    """Return the prompt for one more seat with a meld."""
    choices = {Entry(CHOICE, seat=seat): melds[seat] for seat in seats}
    return Prompt(
        CHOICE, topic, choices=(Entry(CHOICE, "done"), *choices), ticked=tuple(filter(choices.get, choices))
    )


class MpourlotoFollower(TrickFollower):
    CARRIED = (*TrickFollower.CARRIED, "deals_owed")

    def __init__(self, table: Table, is_fresh: bool) -> None:
        super().__init__(table, is_fresh)
        self.later = [0] * 4  # what each seat is known to have had once the bidding was over
        self.last_bid = b"", 0, 0  # the state before it, and how many plies and decisions came before

    def is_playing(self, view: View) -> bool:
        return view.phase == PLAYING

    def known_cards(self, view: View) -> list[int]:
        # A turned card that was not remembered is only a guess.
        return list(map(int, view.melded if "turned" in self.unsure else view.shown))

    def _ask_dealer(self) -> Steps[None]:
        if self.is_fresh:
            self.view.dealer, self.is_fresh = (yield from self.ask_seat("dealer", range(4))), False

    def open_deal(self) -> Steps[None]:
        yield from self._ask_dealer()
        self.state.hands[PERSON] = yield from self.ask_cards("hand", self.unseen(), *self.game.hand_sizes)
        self.state.hands[TURNED] = yield from self.ask_cards("turned", self.unseen(self.hand), 1)
        self.start_deal()

    def make(self, move: int) -> Steps[None]:
        if self.is_playing(self.view):
            return self.apply(move)
        answer = (yield from self._ask_seven(move)) if move & ANY_TAKE else 0
        for bid in filter(None, (move, answer)):
            self.last_bid = self.table.states.tobytes(), len(self.plies), len(self.decisions)
            self.apply(bid)
        if self.is_playing(self.view):
            self.actions = {}
            pool, due = self.unseen(self.hand, *self.view.shown), FULL_HAND - self.hand.bit_count()
            self.later[PERSON] = yield from self.ask_cards("later_cards", pool, due)
            self._deal_on()
            while (seat := (yield _melders("melds", OTHERS, self.view.melded)).seat) is not None:
                yield from self._ask_meld(seat)

    def _ask_seven(self, bid: int) -> Steps[int]:
        """Ask whether a hidden seat was offered the swap. Give it the seven, and return its answer."""
        view, trumps = self.view, suit_of(bid) & self.deck.mask
        sevens = {seat: int(rules.swappable_seven(view, seat, trumps)) for seat in OTHERS}
        seats = [seat for seat, seven in sevens.items() if seven & ~(self.hand | view.turned)]
        if not seats:
            return 0
        choices = (
            Entry(CHOICE, "nobody"),
            *(Entry(CHOICE, word, seat) for seat in seats for word in ANSWERS),
        )
        entry = yield Prompt(CHOICE, "seven", choices=choices, cards=(self.deck.name(sevens[seats[0]]),))
        if entry.seat is not None:
            self.state.hands[entry.seat] = sevens[entry.seat]
        return ANSWERS.get(entry.word, 0)

    def _deal_on(self) -> None:
        """Make the last bid and any plays again, now that more of the later cards are known."""
        state, plies, decisions = self.last_bid
        moves = [ply.move for ply in self.plies[plies:]]
        del self.plies[plies:], self.decisions[decisions:]
        self.table.restore(state)
        self.state.hands[LATER : LATER + 4] = self.later
        for move in moves:
            self.apply(move)

    def _ask_meld(self, seat: int) -> Steps[None]:
        view = self.view
        theirs = union(view.shown[other] | view.played_by[other] for other in range(4) if other != seat)
        pool = self.unseen(self.hand | theirs)
        cards = yield from self.ask_cards("meld", pool, 2, FULL_HAND, seat=seat, picked=view.melded[seat])
        self.later[seat] = cards
        self._deal_on()
        if strays := cards & ~view.melded[seat]:
            raise InputError(f"Under these rules, {self.deck.write(strays)} would be in no meld.")
        if not self.fits(self.table):
            raise InputError("That seat cannot have held those cards, by what it has shown and played.")

    def actions_in_play(self) -> dict[str, Callable[[], Steps[None]]]:
        may_meld = self.is_playing(self.view) and not self.joined
        return ({MELD: self.late_meld} if may_meld else {}) | super().actions_in_play()

    def late_meld(self) -> Steps[None]:
        yield from self._ask_meld((yield from self.ask_seat("melder", OTHERS)))
        yield from self.play_on()

    def close(self) -> Steps[None]:
        yield from self.end_by_hand() if self.joined and not self.joined.knows_standing else super().close()

    def end_by_hand(self) -> Steps[None]:
        self.actions, view = {}, self.view
        view.score[:2] = (yield self.numbers_prompt("score", [0, 0], *self.game.match.SCORES)).numbers
        bank(view)
        model = self.game.match(self.table.rules, total := tuple(self.table.total))
        view.over = model.is_over(total)
        model.enter(view, total)

    def recall(self) -> Steps[dict[str, Any]]:
        yield from self._ask_dealer()
        view, write = self.view, self.deck.write
        keys: dict[str, Any] = {"dealer": int(view.dealer), "trumps": (yield from self.ask_trumps())}
        keys["taker"] = yield from self.ask_seat(
            "taker", range(4), int(view.taker) if self.is_under_way else None
        )
        keys |= dict.fromkeys(["turned", "round", *ANSWERS])
        keys |= yield from self.recall_play([*range(4)], rules.CARD_POINTS)
        melds = view.melded.tolist() if self.is_under_way else [0] * 4
        while (seat := (yield _melders("past_melds", range(4), melds)).seat) is not None:
            melds[seat] = yield from self.ask_cards(
                "meld", self.unseen(), 0, FULL_HAND, seat=seat, picked=melds[seat]
            )
        return keys | {"melds": {seat: write(cards) for seat, cards in enumerate(melds) if cards}}
