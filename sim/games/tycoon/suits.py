"""Cards that are typed by rank alone, which may get any suit that the position does not name elsewhere."""

from contextlib import suppress

from ...cards.deck import is_rank, singly, union
from ...core.keys import Entries, TypedMove
from ...errors import InputError
from .notation import DECK, read_wanted


class TypedCards:
    """All the cards of a position, by key. What cannot be read is left for the builder to refuse."""

    def __init__(self, entries: Entries, moves: list[TypedMove]) -> None:
        self.wanted: dict[str, list[int]] = {"moves": []}
        for key in ("hand", "top", "gone", "gave", "got"):
            with suppress(InputError):
                self.wanted[key] = DECK.wanted(entries.text(key))
        with suppress(InputError):
            self.wanted["played"] = DECK.wanted(entries.by_seat("played", "").values())
        for move in moves:
            with suppress(InputError):
                self.wanted["moves"] += read_wanted(move.text)[1]

    def named(self, *keys: str) -> int:
        """Return the cards that are typed with their suits: under these keys, or under any."""
        return union(
            card for key in keys or self.wanted for card in self.wanted.get(key, []) if not is_rank(card)
        )

    def assumption(self, special: int, hand: int, gone: int) -> tuple[str, ...]:
        """Return where the `special` threes were put, if any rank was typed alone."""
        if not any(is_rank(card) for cards in self.wanted.values() for card in cards):
            return ()
        threes = (
            f"{DECK.name(card)} {'in your hand' if card & hand else 'gone' if card & gone else 'not seen'}"
            for card in reversed(singly(special))
        )
        return (f"ranks that were typed alone have any free suit, with {' and '.join(threes)}",)


def with_played(hand: list[int], played: list[int]) -> list[int]:
    """Return the hand, plus the played cards that it does not list. Either list may supply a card's suit."""
    rest, found = sorted(hand, key=is_rank, reverse=True), []
    for card in sorted(played, key=lambda card: (is_rank(card), card not in hand)):
        same = card if card in rest else next((held for held in rest if held & card), 0)
        found.append(card & same or card)
        if same:
            rest.remove(same)
    return found + rest
