"""What analysts get to see of Kanpai: a deal's columns, and a decision's features."""

from collections.abc import Sequence
from typing import Any

from ...core.columns import Column
from ...core.game import Decision
from ...kernel import interface
from ...kernel.bits import count, index, nibble_of
from ...kernel.state import Row
from ...kernel.verbs import implements
from .cards import DECK, HIKARI, RIBBONS, TANE, face_value, paired, points
from .ending import ending_move
from .evaluation import points_added
from .rules import DRAW, END, ENDED, TAKE, is_drawing
from .state import State, View

COLUMNS = (
    Column("ending", "how the deal stopped", labels=("ended", "stock", "capped")),
    Column("ender", "the seat that ended, or -1"),
    Column("turns", "turns played, by both seats", "i2"),
    Column("stock_left", "cards left in the stock"),
    Column("points", "points of the paired cards at the end", "i2", per="side"),
)
DECISIONS = (
    Decision("take-or-draw", "whether to take the top discard or draw from the stock"),
    Decision("discard", "which card to throw, to discard or to end"),
    Decision("end", "whether to end, when the seat may", ("end", "play on")),
)
TAKE_OR_DRAW, DISCARD, END_OR_NOT = range(3)
FEATURES = (
    Column("turn", "the turn, from 1, counting both seats'", "i2"),
    Column("stock_left", "cards left in the stock"),
    Column("pairs", "pairs in hand"),
    Column("points", "points of the paired cards in hand", "i2"),
    Column("top_value", "the top discard's face value"),
    Column("top_month_held", "cards in hand of the top discard's month"),
    Column("top_gain", "points that the top discard would add to the pairs in hand"),
    Column("their_known", "cards that the other seat is known to hold"),
    Column("move_month", "the month of the card that the option throws or takes, or 0"),
    Column("move_kind", "that card's kind", labels=("K", "R", "T", "H")),
    Column("move_points", "that card's face value"),
    Column("top", "the top discard, as a mask", "i8"),
    Column("gone", "the discards, the top one too, as a mask", "i8"),
)


@implements(interface.describe)
def describe(state: State, row: Row) -> None:
    view = state.seen
    row.ending, row.ender = view.ending - ENDED, 1 - view.seat if view.ending == ENDED else -1
    row.turns, row.stock_left = view.step // 2, view.stock_left
    for seat in range(2):
        row.points[seat] = points(state.hands[seat])


@implements(interface.is_decision)
def is_decision(view: View, moves: int, kind: int) -> bool:
    return moves & END != 0 if kind == END_OR_NOT else is_drawing(view) == (kind == TAKE_OR_DRAW)


@implements(interface.singled_out)
def singled_out(view: View, moves: int, kind: int) -> int:
    return ending_move(view) if kind == END_OR_NOT else 0


@implements(interface.observe)
def observe(view: View, moves: int, row: Row) -> None:
    hand, top = view.hand, view.top
    row.turn, row.stock_left = view.step // 2 + 1, view.stock_left
    row.pairs, row.points = count(paired(hand)) // 2, points(hand)
    row.top_value, row.top_month_held = face_value(top), count(hand & nibble_of(top)) if top else 0
    row.top_gain = points_added(hand, top)
    row.their_known = count(view.known[1 - view.seat])
    card = top if row.move == TAKE else row.move & DECK
    row.move_month, row.move_points = index(card) // 4 + 1 if card else 0, face_value(card)
    row.move_kind = 3 if card & HIKARI else 2 if card & TANE else 1 if card & RIBBONS else 0 if card else -1
    row.top, row.gone = top, view.pile


def contradiction(columns: dict[str, Any], states: Sequence[State], moves: Sequence[int]) -> str:
    ender = next((state.seen.seat for state, move in zip(states, moves, strict=False) if move & END), -1)
    real = {"ender": ender, "turns": sum(move in (DRAW, TAKE) for move in moves)}
    wrong = (name for name in real if columns[name] != real[name])
    return next(
        (f"`{name}` is {columns[name]} in a deal where it should be {real[name]}" for name in wrong), ""
    )
