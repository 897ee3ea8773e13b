"""Saved games that are ordinary records, and reading them safely."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from sim.errors import InputError
from sim.notation import Record, Seating, new_record, read_match, record_fields, write_rounds
from sim.runner import Match

from .catalogue import built_in_game
from .seats import Seats
from .store import Saved

MAX_SEED = 2**63 - 1


def match_of(record: Mapping[str, Any]) -> Match:
    """Return a record's match. Its game must be built in, so that it names no code."""
    fields = record_fields(record)
    seed = fields["seed"] if type(fields.get("seed")) is int and 0 <= fields["seed"] <= MAX_SEED else 0
    return read_match(fields | {"game": built_in_game(fields["game"]).name}, seed)


def parse_record(saved: Saved) -> Record:
    try:
        return record_fields(msgspec.json.decode(saved.data))
    except msgspec.MsgspecError as error:
        raise InputError(f"This game's file is damaged: {error}.") from None


def record_of(match: Match, **fields: Any) -> Record:
    return (
        new_record(match.game, match.rules)
        | fields
        | {"rounds": write_rounds(match), "total": match.table.total}
    )


def as_line(record: Record) -> bytes:
    return json.dumps(record).encode() + b"\n"


@dataclass(frozen=True)
class Recorded:
    """A saved record, with its match."""

    saved: Saved
    record: Record
    match: Match
    seating: Seating | None  # if a person played it

    @classmethod
    def of(cls, saved: Saved) -> "Recorded":
        match = match_of(record := parse_record(saved))
        seating = Seating.read(record, match.table)
        is_seated = seating and seating.seat < match.game.seats(match.rules)
        return cls(saved, record, match, seating if is_seated else None)

    def seats(self, viewer: int) -> Seats:
        return Seats.cast(
            self.match.game, self.match.rules, viewer, self.seating.seat if self.seating else None
        )
