"""The defaults for whatever a game's notation leaves out. They take each move to be a single card."""

from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from ...cards.deck import singly
from ...core.events import BY_NUMBER, Event, SeatNames
from ...kernel.state import State, View
from ...text.values import Value


class _Defaults:
    def __init__(self, notation: Any, seats: Callable[[dict[str, Value]], int]) -> None:
        self._own, self._deck, self._seats = notation, notation.DECK, seats

    def read_move(self, text: str) -> int:
        return self._deck.card(text)

    def write_move(self, move: int) -> str:
        return self._deck.write(move)

    def seats_in_play(self, rules: dict[str, Value], dealer: int) -> list[int]:
        return list(range(self._seats(rules)))

    def lay_out(self, state: State, hands: list[int], stock: list[int]) -> None:
        """Put the hands into the first piles, and any stock into the last, where it has no order."""
        state.hands[: len(hands)] = hands
        if stock:
            state.hands[-1] = self._deck.gather(stock)

    def stock_of(self, state: State) -> list[int]:
        return singly(state.hands[-1])

    def heading(self, view: View) -> str:
        return "Play"

    def events(self, before: State, move: int, after: State) -> list[Event]:
        return []

    def witnesses(self, before: State, move: int, after: State) -> tuple[int, ...] | None:
        return None

    def tell_events(self, events: Sequence[Event], seat: int | None, names: SeatNames) -> str:
        return ""

    def situation(self, view: View, names: SeatNames = BY_NUMBER) -> str:
        return ""

    def standing(self, view: View) -> str:
        return ""

    def arrange(self, view: View, cards: int) -> list[list[int]]:
        """Group the cards by suit, which is the last letter of their names."""
        groups: dict[str, list[int]] = {}
        for card in reversed(singly(cards)):
            groups.setdefault(self._deck.name(card)[-1], []).append(card)
        return [groups[suit] for suit in sorted(groups, reverse=True)]

    def gone(self, view: View) -> int:
        return getattr(view, "played", 0)

    def piles(self, state: State) -> list[int]:
        return [*state.hands, self._own.gone(state.seen)]

    def are_equal(self, view: View, move: int, other: int) -> bool:
        return False

    def outcome(self, columns: dict[str, Any]) -> str:
        return "The deal is over."


def complete(notation: ModuleType, seats: Callable[[dict[str, Value]], int]) -> None:
    """Add to a game's notation the default of each function that it lacks."""
    defaults = _Defaults(notation, seats)
    for name in dir(defaults):
        if not name.startswith("_"):
            vars(notation).setdefault(name, getattr(defaults, name))
