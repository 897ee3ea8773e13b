"""Reading a stored run: as DataFrames, as CSV, or one deal played again."""

import warnings
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sim.batches import Play
from sim.drafts import write_lines
from sim.errors import InputError, look_up
from sim.players import PlayersLike
from sim.progress import watcher
from sim.recording import Record, Recording
from sim.values import MOST_UNITS, counted, whole_number

from .manifest import Manifest
from .parts import Field, Part, columns_of


class StoredRun:
    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder)
        self.manifest = Manifest.read(self.folder)

    def _way_on(self) -> str:
        return self.manifest.setup.command(self.folder)

    def fields(self, names: str | Sequence[str] | None) -> list[Field]:
        known = {field.name: field for field in self.manifest.columns}
        listed = list(known) if names is None else names.split(",") if isinstance(names, str) else names
        return list(dict.fromkeys(known[look_up("column", name, known, "of this run")] for name in listed))

    def table(self, part: Part, fields: Sequence[Field]) -> pa.Table:
        data = part.read(self.folder)
        if data is None:
            raise InputError(
                f"{self.folder / part.name} is missing or damaged. To play it again: {self._way_on()}"
            )
        return pq.ParquetFile(pa.BufferReader(data)).read([field.name for field in fields])

    def without_damage(self) -> tuple[Manifest, list[Part]]:
        """The manifest of the sound parts, and the parts that are missing or damaged."""
        sound: list[Part] = []
        damaged: list[Part] = []
        with watcher().task("Checking", len(self.manifest.parts)) as advance:
            for part in self.manifest.parts:
                (sound if part.read(self.folder) else damaged).append(part)
                advance(1)
        return replace(self.manifest, parts=sound), damaged

    def shortfall(self) -> str:
        """A sentence if the run is not finished."""
        done, planned = self.manifest.totals.units, self.manifest.planned
        units = self.manifest.setup.units
        return f"The run in {self.folder} has only {done:,} of its {planned:,} {units}." * (done < planned)

    def write_csv(self, path: Path, fields: Sequence[Field], most_rows: int | None = None) -> int:
        """Write the first rows, or all, and return how many."""
        from pyarrow import csv

        deals = self.manifest.totals.deals
        rows = left = min(most_rows or deals, deals)
        with write_lines(path) as write, watcher().task("Exporting", rows) as advance:
            write(",".join(field.name for field in fields).encode() + b"\n")
            for part in self.manifest.parts:
                if not left:
                    break
                for batch in self.table(part, fields).slice(0, left).to_batches(1 << 16):
                    sink = pa.BufferOutputStream()
                    csv.write_csv(batch, sink, csv.WriteOptions(include_header=False))
                    write(sink.getvalue().to_pybytes())
                    left -= len(batch)
                    advance(len(batch))
        return rows

    def _not_stored(self, what: str) -> InputError:
        totals, gaps = self.manifest.totals, self.manifest.gaps()
        held = f"{counted(totals.units, 'match')} with " * self.manifest.setup.whole_match
        return InputError(
            f"There is no {what} in {self.folder}, which holds {held}{counted(totals.deals, 'deal')}, "
            f"numbered from 0.{f' To finish the run: {self._way_on()}' if gaps else ''}"
        )

    def find_deal(self, given: int | str) -> tuple[int, int]:
        """The `number` and `deal` of the run's row with this index."""
        wanted = row = whole_number(given, "The deal", 0, MOST_UNITS)
        if not self.manifest.setup.whole_match:
            return wanted, 0
        end = 0
        for part in self.manifest.parts:
            if part.first != end:  # nobody knows how many deals the gap holds
                break
            if row < part.totals.deals:
                [found] = self.table(part, self.fields(["number", "deal"])).slice(row, 1).to_pylist()
                return found["number"], found["deal"]
            row, end = row - part.totals.deals, part.end
        raise self._not_stored(f"deal {wanted:,}")

    def record(self, number: int, players: PlayersLike | None = None) -> Record:
        """Play one lone deal or match again, and check it against its stored rows."""
        spec = self.manifest.setup.playable_spec(players)
        part = next((part for part in self.manifest.parts if part.first <= number < part.end), None)
        if part is None:
            raise self._not_stored(f"{spec.unit} {number:,}")
        played = columns_of(spec, Play(spec, rows=True)(number, 1).rows)
        fields = [field for field in self.manifest.columns if field in played]
        table = self.table(part, fields)
        first, end = _rows_of(table["number"], number)
        stored = table.slice(first, end - first).to_pydict()
        if any(stored[field.name] != field.as_stored(played[field]) for field in fields):
            raise InputError(
                f"Played again, {spec.unit} {number:,} does not end as it did in {self.folder}: the playing "
                f"code has changed since tefuda {self.manifest.code.version}. Replay it with that version."
            )
        return Recording(spec)(number, 1)[0]


def _rows_of(numbers: pa.ChunkedArray, number: int) -> list[int]:
    return [bisect_left(numbers, start, key=lambda cell: cell.as_py()) for start in (number, number + 1)]


def _frame(tables: list[pa.Table], fields: list[Field]) -> Any:
    empty = pa.schema([field.arrow for field in fields]).empty_table()
    frame = pa.concat_tables(tables or [empty]).to_pandas()
    for field in fields:
        if field.labels:  # all of them and in the game's order, whichever happened to occur
            frame[field.name] = frame[field.name].cat.set_categories(field.labels)
    return frame


def load_run(folder: str | Path, columns: Sequence[str] | None = None, *, batches: bool = False) -> Any:
    """A stored run as the DataFrame that `simulate` gives, or only some of its columns.

    With `batches`, an iterator of DataFrames instead: about a million rows at most, and never half a match.
    Each part is checked as it is read. An unfinished run gives the rows that it has, with a warning.
    """
    run = StoredRun(folder)
    fields = run.fields(columns)
    if shortfall := run.shortfall():
        warnings.warn(shortfall, stacklevel=2)
    tables: Iterator[pa.Table] = (run.table(part, fields) for part in run.manifest.parts)
    return (_frame([table], fields) for table in tables) if batches else _frame(list(tables), fields)
