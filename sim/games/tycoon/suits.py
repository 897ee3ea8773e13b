"""Cards that are typed by rank alone. Any suit will do, but for one that the position names elsewhere."""

from contextlib import suppress

from ...cards.deck import is_rank, union
from ...core.position import PositionReader
from ...errors import InputError
from .cards import THREE_OF_CLUBS, THREE_OF_SPADES
from .notation import DECK, read_wanted


class TypedCards:
    """All the cards of a position, by key. What cannot be read is left for the reader to refuse."""

    def __init__(self, reader: PositionReader) -> None:
        self.wanted: dict[str, list[int]] = {"moves": []}
        for key in ("hand", "top", "gone", "gave", "got"):
            with suppress(InputError):
                self.wanted[key] = DECK.wanted(reader.text(key))
        with suppress(InputError):
            self.wanted["played"] = DECK.wanted(reader.by_seat("played", "").values())
        for seen in reader.moves:
            with suppress(InputError):
                self.wanted["moves"] += read_wanted(seen.text)[1]

    def named(self, *keys: str) -> int:
        """The cards that are typed with their suits: under these keys, or under any."""
        return union(
            card for key in keys or self.wanted for card in self.wanted.get(key, []) if not is_rank(card)
        )

    def assumption(self, hand: int, gone: int) -> list[str]:
        if not any(is_rank(card) for cards in self.wanted.values() for card in cards):
            return []
        threes = (
            f"{DECK.name(card)} {'in your hand' if card & hand else 'gone' if card & gone else 'not seen'}"
            for card in (THREE_OF_SPADES, THREE_OF_CLUBS)
        )
        return [f"ranks that were typed alone have any free suit, with {' and '.join(threes)}"]


def united(hand: list[int], played: list[int]) -> list[int]:
    """The cards of a hand that includes those played, as far as it can. Either may name a suit."""
    rest, found = sorted(hand, key=is_rank, reverse=True), []
    for card in sorted(played, key=lambda card: (is_rank(card), card not in hand)):
        same = card if card in rest else next((held for held in rest if held & card), 0)
        found.append(card & same or card)
        if same:
            rest.remove(same)
    return found + rest
