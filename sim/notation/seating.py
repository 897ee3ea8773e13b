"""The `players` of a record that a person played, in which the person's side is named "you"."""

import re
from dataclasses import dataclass

from ..core.table import Table
from .writer import Record

PERSON = re.compile(r"you(?: in seat (\d))?(?: and (.+))?")


@dataclass(frozen=True)
class Seating:
    """Where a person sits, and the names of the players in the other seats."""

    seat: int
    players: list[str | None]  # by side; None for the person's side if no partner is named

    def write(self) -> list[str | None]:
        """Return the value of a record's `players`."""
        names, side = [*self.players], self.seat % len(self.players)
        names[side] = f"you in seat {self.seat} and {names[side]}" if names[side] else "you"
        return names

    @classmethod
    def read(cls, record: Record, table: Table) -> "Seating | None":
        """Return the seating of a record that stops at this table, or None if no person played it."""
        names = list(map(str, record["players"])) if isinstance(record.get("players"), list) else []
        for side, name in enumerate(names):
            if person := PERSON.fullmatch(name):
                is_to_move = record["rounds"] and table.legal() and table.seat % len(names) == side
                seat = int(person[1]) if person[1] else table.seat if is_to_move else side
                return cls(seat, [*names[:side], person[2], *names[side + 1 :]])
        return None
