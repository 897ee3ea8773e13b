"""What the typed positions of the two trick games share."""

import re

from ...cards.french import suit_of
from ...core.position import PositionReader
from ...core.typed import TypedMove
from ...errors import InputError
from .trick_notation import suit_name


class TrickReader(PositionReader):
    OWN_MOVE = re.compile(r"\b((?:pass|p|swap|keep|lead|partner)\b|(?:take|trump)\b\s*\S+)", re.IGNORECASE)

    def split(self, seen: TypedMove) -> list[TypedMove]:
        """Cards need no commas between them."""
        try:
            first, *rest = map(self.deck.name, self.deck.sequence(seen.text))
        except (InputError, ValueError):
            return [seen]
        return [TypedMove(first, seen.seat), *map(TypedMove, rest)]

    def whole_hand(self) -> int:
        return self.hand | self.cards_played()

    def known_elsewhere(self) -> dict[str, int]:
        """The cards that seats other than the one to move are known to hold, by words that say so."""
        return {}

    def hold(self, card: int) -> None:
        """Give the seat to move this card, if its hand is hidden and can hold it."""
        view, name = self.view, self.deck.write(card)
        if self.hand and self.table.seat == self.seat:
            return self.check_unseen(card, {"played": view.played})
        self.check_unseen(
            card,
            {"played": view.played, "in your hand": self.hand & ~int(view.played), **self.known_elsewhere()},
        )
        if card & view.lacks[view.seat]:
            is_void = not suit_of(card) & self.deck.mask & ~int(view.lacks[view.seat])
            reason = (
                f"it has shown out of {suit_name(card)}" if is_void else "it would have had to play it before"
            )
            raise InputError(f"Seat {self.table.seat} cannot hold {name}: {reason}.")
        self.state.hands[view.seat] = card

    def check_not_over(self) -> None:
        if self.view.played == self.deck.mask:
            raise InputError("These moves finish the deal. Leave out those from your decision on.")
