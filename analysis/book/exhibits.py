"""The book's examples and problems: positions from real deals, each of which shows one rule at work.

`picking` chose them once. They are kept in positions/GAME.jsonl, as records that stop at the decision.
Rules under which those deals cannot be played may have their own, in positions/GAME-RULES.jsonl.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from sim.core import Game, Rules, Tip, changed_rules, checked_move
from sim.errors import InputError
from sim.games import the_book
from sim.notation import Position, Record, read_position

FOLDER = Path(__file__).with_name("positions")
EXAMPLE, PROBLEM = "example", "problem"
READER = 0  # the seat to move in every exhibit


@dataclass(frozen=True, eq=False)
class Exhibit:
    use: str  # EXAMPLE or PROBLEM
    tip: Tip
    record: Record
    position: Position
    move: int  # the book's move
    slip: int  # the move of a player who lacks this rule

    def spelt(self, move: int) -> str:
        return self.position.table.game.notation.write_move(move)

    def entry(self) -> dict[str, Any]:
        """Return the exhibit's line of the file."""
        moves = {"move": self.spelt(self.move), "slip": self.spelt(self.slip)}
        return {"use": self.use, "tip": self.tip.switch} | moves | {"record": self.record}


def path_of(game: Game, variant: str = "") -> Path:
    return FOLDER / f"{game.name}{variant and f'-{variant}'}.jsonl"


@cache
def _entries_in(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def entries(game: Game, rules: Rules) -> list[dict[str, Any]]:
    """Return the exhibits that were picked under the most options that these rules include, if any were."""

    def options(found: list[dict[str, Any]]) -> Rules:
        return found[0]["record"].get("rules", {})

    paths = (path for path in sorted(FOLDER.glob("*.jsonl")) if path.stem.partition("-")[0] == game.name)
    fitting = (found for found in map(_entries_in, paths) if options(found).items() <= rules.items())
    return max(fitting, key=lambda found: len(options(found)), default=[])


def exhibits(game: Game, rules: Rules) -> Iterator[Exhibit]:
    """Yield the exhibits that these rules allow, and in which the same rule still makes the same move."""
    book = the_book(game)
    for entry in entries(game, rules):
        record = entry["record"] | {"rules": changed_rules(game, rules)}
        try:
            table = (position := read_position(record)).table
            move, slip = (table.canonical_move(checked_move(table, entry[key])) for key in ("move", "slip"))
        except InputError:
            continue
        tip, found = (table.seat == READER and book.deciding(table)) or (None, 0)
        if tip and (tip.switch, table.canonical_move(found)) == (entry["tip"], move):
            yield Exhibit(entry["use"], tip, record, position, move, slip)
