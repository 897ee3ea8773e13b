"""What a game's notation says where it gives nothing of its own. The moves are then single cards."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

from ...cards.deck import remarked, singly
from ...kernel.state import State, View
from ...text.values import Value


class _Plain:
    def __init__(self, notation: Any, seats: Callable[[dict[str, Value]], int]) -> None:
        self._own, self._deck, self._seats = notation, notation.DECK, seats

    def read_move(self, text: str) -> int:
        return self._deck.card(text)

    def write_move(self, move: int) -> str:
        return self._deck.write(move)

    def seats_in_play(self, rules: dict[str, Value], dealer: int) -> list[int]:
        return list(range(self._seats(rules)))

    def lay_out(self, state: State, hands: list[int], stock: list[int]) -> None:
        """Any stock is the last pile, and has no order."""
        state.hands[: len(hands)] = hands
        if stock:
            state.hands[-1] = self._deck.gather(stock)

    def stock_of(self, state: State) -> list[int]:
        return singly(state.hands[-1])

    def heading(self, view: View) -> str:
        return "Play"

    def remark(self, before: State, move: int, after: State) -> str:
        return ""

    def witness(self, before: State, move: int, after: State, seat: int) -> str:
        return remarked(self._own.write_move(move), self._own.remark(before, move, after))

    def situation(self, view: View) -> str:
        return ""

    def standing(self, view: View) -> str:
        return ""

    def arrange(self, view: View, cards: int) -> list[list[int]]:
        """By the last sign of their names, which is the suit."""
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
    plain = _Plain(notation, seats)
    for name in dir(plain):
        if not name.startswith("_"):
            vars(notation).setdefault(name, getattr(plain, name))
