"""The check that positions from real play, typed as their seat would type them, are read as they were."""

from typing import Any

from ..core.game import Game
from ..core.position import Position
from ..core.rules import RulesLike
from ..core.table import Table
from ..errors import InputError
from ..notation.positions import typed_position
from ..runner.match import Match
from ..runner.spec import make_spec
from .tables import fail, require, usual_lineup

MATCHES = 8
EVERY = 3  # of so many positions, one is read
UNTYPED = ("dice", "deal")  # the fields of a view that no position tells


def _read(table: Table, keys: dict[str, Any]) -> Position:
    try:
        return typed_position({"game": table.game, "rules": table.rules, **keys})
    except InputError as error:
        fail(f"A real position is refused: {str(error).rstrip('.')}", table)


def _check_from_moves(table: Table, keys: dict[str, Any]) -> None:
    (typed := _read(table, keys).table).legal()
    ours, theirs = table.states["seen"], typed.states["seen"]
    fields = (name for name in ours.dtype.names or () if name not in UNTYPED)
    wrong = " and ".join(f"`view.{name}`" for name in fields if ours[name].tolist() != theirs[name].tolist())
    require(not wrong, f"A position that is typed from the moves is read with the wrong {wrong}", table)


def _check_from_memory(table: Table, keys: dict[str, Any]) -> None:
    position = _read(table, keys)
    is_same = position.table.choices() == table.choices() and position.situation == Position(table).situation
    require(is_same, f"A position from memory is misread, as: {position.situation.rstrip('.')}", table)


def real_positions_are_read_back(game: Game, rules: RulesLike) -> int:
    """Check first deals as typed from the moves, and the first two as typed from memory."""
    if {"positions", "sampling"} & set(game.missing):
        return 0
    builder, lineup, tried = game.position_builder, usual_lineup(game, rules), 0
    for number in range(MATCHES):
        match = Match.start(make_spec(game, "random", rules=rules).new_table(), 13, number)
        while match.deal_on(2):
            match.play_deal(lineup)
            plies = list(match.deals[-1].positions())
            for place, (table, _) in list(enumerate(plies))[number % EVERY :: EVERY]:
                table.legal()
                view = table.look()
                if view.hand and not view.deal:
                    _check_from_moves(table, builder.keys_from_moves(table, plies[:place]))
                if keys := builder.keys_from_memory(table):
                    _check_from_memory(table, keys)
                tried += 1
    return tried
