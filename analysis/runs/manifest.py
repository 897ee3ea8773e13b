"""A run's manifest: what is played, by which code, and the parts that are done."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sim.errors import InputError, located
from sim.runner import Totals
from sim.text import check_format_in, open_text, write_atomically

from ..outputs import MANIFEST
from .parts import Field, Part
from .setup import Setup, StoredPlayer

RUN_FORMAT = 1
MAX_MANIFEST = 1 << 29  # characters: over a million parts


@dataclass(frozen=True)
class Code:
    """The playing code, known by what it does: an upgrade that changes no result is the same code."""

    version: str  # of tefuda, only to be shown
    dealing: int
    probe_units: int
    probe_sha256: str  # of the rows of the run's first units


@dataclass
class Manifest:
    setup: Setup
    code: Code
    columns: tuple[Field, ...]
    planned: int  # units
    seconds: float = 0
    parts: list[Part] = field(default_factory=list)  # in order

    @property
    def totals(self) -> Totals:
        return sum((part.totals for part in self.parts), Totals())

    def gaps(self) -> list[range]:
        """The planned units that no part holds."""
        ends = [0, *(part.end for part in self.parts)]
        starts = [*(part.first for part in self.parts), self.planned]
        return [range(end, start) for end, start in zip(ends, starts, strict=True) if end < start]

    def write(self, folder: Path) -> None:
        entries = {"format": RUN_FORMAT} | vars(self.setup) | vars(self)
        del entries["setup"]
        entries["players"] = [
            {key: value for key, value in vars(player).items() if value or key != "weights"}
            for player in self.setup.players
        ]
        entries["check"] = _check(entries)
        write_atomically(folder / MANIFEST, json.dumps(entries, default=vars, indent=1).encode() + b"\n")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        path = folder / MANIFEST
        if not path.is_file():
            cause = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
            raise InputError(
                f"{folder} is not a stored run: {cause}. Make one with `tefuda simulate GAME --out DIR`."
            )
        with open_text(path) as file:
            text = file.read(MAX_MANIFEST)
        try:
            entries = json.loads(text)
            with located(str(path)):
                check_format_in(entries, RUN_FORMAT, "a stored run")
            if entries.pop("check") == _check(entries):
                return _from_entries(entries)
        except InputError:
            raise
        except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
            pass
        raise InputError(
            f"{path} is damaged or has been edited. Put back a copy, or play the run again in a new folder. "
            "Its parts can still be opened as plain Parquet."
        )


def _check(entries: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(entries, default=vars, sort_keys=True).encode()).hexdigest()


def _with_tuples(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()}


def _from_entries(entries: dict[str, Any]) -> Manifest:
    players = tuple(StoredPlayer(**player) for player in entries["players"])
    rules, fixed = dict(entries["rules"]), dict(entries["fixed"])
    return Manifest(
        Setup(entries["game"], rules, players, entries["seed"], entries["units"], fixed),
        Code(**entries["code"]),
        tuple(Field(**_with_tuples(column)) for column in entries["columns"]),
        entries["planned"],
        entries["seconds"],
        [Part(**part | {"totals": Totals(**_with_tuples(part["totals"]))}) for part in entries["parts"]],
    )
