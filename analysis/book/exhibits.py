"""The book's examples and problems: positions from real deals, each of which shows one tip at work.

`picking` chose them once. They are kept in positions/GAME.jsonl, as records that stop at the decision.
A preset under which those deals cannot be played has its own, in positions/GAME-PRESET.jsonl.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim.core import Game, Lineup, Rules, Table, Tip, built_in, changed_rules
from sim.errors import InputError
from sim.notation import Position, Record, read_position

from ..experiments.tips.worth import BOOK, without

FOLDER = Path(__file__).with_name("positions")
EXAMPLE, PROBLEM = "example", "problem"
READER = 0  # the seat to move in every exhibit


@dataclass(frozen=True)
class Exhibit:
    use: str  # EXAMPLE or PROBLEM
    tip: Tip
    record: Record
    position: Position
    move: int  # the book's move
    slip: int  # the book's move without this tip

    def spelt(self, move: int) -> str:
        return self.position.table.game.notation.write_move(move)

    def entry(self) -> dict[str, Any]:
        """Return the exhibit's line of the file."""
        moves = {"move": self.spelt(self.move), "slip": self.spelt(self.slip)}
        return {"use": self.use, "tip": self.tip.switch} | moves | {"record": self.record}


class BookPlayers:
    """The player of the whole book, and for each tip a player without it."""

    def __init__(self, game: Game) -> None:
        book = built_in(game, BOOK)
        self.tips = {tip.switch: tip for tip in book.strategy.tips}
        self._book = Lineup([book])
        self._skipping = {tip: Lineup([without(book, [tip])]) for tip in book.strategy.tips}

    def moves(self, table: Table, tip: Tip) -> tuple[int, int] | None:
        """Return the moves with the tip and without it, if they differ here."""
        move, slip = (table.ask(lineup) for lineup in (self._book, self._skipping[tip]))
        if move == slip:
            return None
        move, slip = table.canonical_move(move), table.canonical_move(slip)
        return (
            None if move == slip or table.game.notation.are_equal(table.look(), move, slip) else (move, slip)
        )


def path_of(game: Game, preset: str = "") -> Path:
    return FOLDER / f"{game.name}{preset and f'-{preset}'}.jsonl"


def entries(game: Game, rules: Rules) -> list[dict[str, Any]]:
    """Return the exhibits of a preset that these rules include, or else the game's. A user's has none."""
    presets = [name for name, options in game.presets.items() if options.items() <= rules.items()]
    for path in (path_of(game, preset) for preset in [*presets, ""]):
        if path.exists():
            return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    return []


def exhibits(game: Game, rules: Rules) -> Iterator[Exhibit]:
    """Yield the exhibits that these rules allow, and in which the tip still makes the same move."""
    players = BookPlayers(game)
    for entry in entries(game, rules):
        record, tip = entry["record"] | {"rules": changed_rules(game, rules)}, players.tips.get(entry["tip"])
        try:
            position = read_position(record)
        except InputError:
            continue
        if tip and position.table.seat == READER and (moves := players.moves(position.table, tip)):
            exhibit = Exhibit(entry["use"], tip, record, position, *moves)
            if exhibit.spelt(exhibit.move) == entry["move"]:
                yield exhibit
