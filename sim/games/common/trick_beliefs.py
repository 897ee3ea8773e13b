"""Replaying the tricks of a world, as far back as their order is known."""

from ...cards.french import suit_of
from ...kernel import interface
from ...kernel.bits import count, either, highest, only
from ...kernel.jit import kernel
from ...kernel.verbs import implements
from ...search.constraints import Guess, other_seat, swap_unseen
from ...search.likelihood import Tally, follow_move
from .move_history import BYTE, noted_move
from .trick_hooks import equal_in_points
from .tricks import TrickState, TrickView, begin_trick


@implements(interface.offered_as)
def offered_as(view: TrickView, offered: int, move: int) -> int:
    """Of cards that count alike, the network may be offered only the lowest."""
    alike = offered & suit_of(move) & equal_in_points(view, move)
    return either(only(move & view.hand, highest(alike & 2 * move - 1)), move)


@kernel
def swap_cards(world: TrickState, guess: Guess, key: int) -> bool:
    """Do `swap_unseen` in a world."""
    fits = swap_unseen(guess, key)
    for place in range(3):
        world.hands[other_seat(world.seen, place)] = guess.hands[place]
    return fits


@kernel
def card_at(view: TrickView, step: int) -> int:
    """Return the card that was played at a step, if that is known."""
    return 1 << noted_move(view, step, BYTE) >> 1


@kernel
def take_back_tricks(past: TrickState) -> None:
    """Undo the cards whose order is known. From memory, those are just the cards on the table."""
    view, cards, first = past.seen, 0, 0
    for _ in range(count(view.played)):
        card = card_at(view, view.step - 1)
        if not card:
            break
        cards, first, view.step = cards | card, card, view.step - 1
    view.played &= ~cards
    view.won[0], view.won[1] = view.won[0] & ~cards, view.won[1] & ~cards
    for seat in range(4):
        if view.played_by[seat] & first:
            view.seat = seat
        past.hands[seat] |= view.played_by[seat] & cards
        view.played_by[seat] &= ~cards
        view.lacks[seat] = only(view.played, view.lacks[seat])
    begin_trick(view)


@kernel
def replay_tricks(past: TrickState, now: TrickView, tally: Tally) -> None:
    """Weigh and play again the cards that were taken back."""
    for step in range(past.seen.step, now.step):
        if not follow_move(past, card_at(now, step), tally):
            return
