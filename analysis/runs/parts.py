"""A part: the rows of a range of deals or matches, as one Parquet file. pandas is never imported here."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from inspect import signature
from itertools import accumulate
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sim.core import Column, copy_columns, row_type, spread
from sim.notation import move_writer
from sim.runner import ListMoves, Play, Totals

RowTask: TypeAlias = Play | ListMoves  # what plays a run's rows: one for each deal, or for each move

PART_NAME = re.compile(r"part-\d{12}\.parquet")
GROUP_ROWS = 125_000  # played and encoded at a time, so that a part is never in memory uncompressed
PAGE_ROWS = 1 << 17  # a whole group, since each page costs a fresh start of the compression
PAGE_LIMIT = "max_rows_per_page"  # which only newer releases of pyarrow have
WORDS = "str"  # the kind of the column of moves, whose labels are not known ahead


@dataclass(frozen=True)
class Field:
    """A stored column."""

    name: str
    kind: str  # a numpy type, or WORDS
    labels: tuple[str, ...] = ()

    @property
    def is_text(self) -> bool:
        return bool(self.labels) or self.kind == WORDS

    @property
    def held_as(self) -> str:
        """The numpy type of its values, before any are put into words."""
        return "int64" if self.kind == WORDS else self.kind

    @property
    def arrow(self) -> pa.Field:
        kind = pa.int32() if self.kind == WORDS else pa.from_numpy_dtype(np.dtype(self.kind))
        if self.is_text:
            return pa.field(self.name, pa.dictionary(kind, pa.string()))
        return pa.field(self.name, kind, nullable=False)

    @property
    def widened(self) -> "Field":
        """The field as int64 if it holds integers. A narrow type overflows in DuckDB, and wraps in pandas."""
        return self if self.labels or np.dtype(self.kind).kind not in "iu" else replace(self, kind="int64")


@dataclass(frozen=True)
class Part:
    first: int
    totals: Totals
    size: int
    sha256: str
    moves: int | None = None  # how many rows it has, in a table of moves

    @property
    def rows(self) -> int:
        return self.totals.deals if self.moves is None else self.moves

    @property
    def end(self) -> int:
        return self.first + self.totals.units

    @property
    def name(self) -> str:
        return f"part-{self.first:012d}.parquet"

    def read(self, folder: Path) -> bytes | None:
        """Return the file's bytes, or None if it is missing or damaged."""
        path = folder / self.name
        if not path.is_file() or path.stat().st_size != self.size:
            return None
        data = path.read_bytes()
        return data if hashlib.sha256(data).hexdigest() == self.sha256 else None


def _spread(task: RowTask, rows: np.ndarray) -> Iterator[tuple[str, Column, np.ndarray]]:
    return spread(rows, task.columns, task.spec.sides)


def columns_of(task: RowTask, rows: np.ndarray) -> dict[str, np.ndarray]:
    return {name: values for name, _, values in _spread(task, rows)}


def _played_fields(task: RowTask) -> list[Field]:
    return [
        Field(
            name,
            WORDS if name == "move" and isinstance(task, ListMoves) else values.dtype.name,
            column.labels,
        )
        for name, column, values in _spread(task, np.zeros(0, row_type(task.columns)))
    ]


def fields_of(task: RowTask) -> tuple[Field, ...]:
    """Return the columns of a new run. A resumed run keeps its own, so that its parts make one table."""
    return tuple(field.widened for field in _played_fields(task))


def can_fill(task: RowTask, field: Field) -> bool:
    """Return whether the game still has this column, with values that fit its stored type."""
    return any(
        (played.name, played.labels) == (field.name, field.labels) and np.can_cast(played.kind, field.kind)
        for played in _played_fields(task)
    )


def _bits(flags: np.ndarray) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))


def _array(task: RowTask, field: Field, values: np.ndarray) -> pa.Array:
    if field.kind == WORDS:
        moves, codes = np.unique(values, return_inverse=True)
        texts, places = np.unique(
            [*map(move_writer(task.spec.game), moves.tolist())] or [""], return_inverse=True
        )
        field, values = Field(field.name, "int32", tuple(texts.tolist())), places[codes]
    # It is built from buffers, because `pa.array` imports pandas.
    values = np.ascontiguousarray(values, field.kind)
    present = _bits(values >= 0) if field.labels else None
    data = _bits(values) if values.dtype == bool else pa.py_buffer(values)
    array = pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [present, data])
    if not field.labels:
        return array
    words = [label.encode() for label in field.labels]
    ends = np.array([0, *accumulate(map(len, words))], np.int32)
    labels = pa.StringArray.from_buffers(len(words), pa.py_buffer(ends), pa.py_buffer(b"".join(words)))
    return pa.DictionaryArray.from_arrays(array, labels, safe=False)


def read_table(data: bytes, fields: Sequence[Field]) -> pa.Table:
    return pq.ParquetFile(pa.BufferReader(data)).read([field.name for field in fields])


def holds_rows(stored: pa.Table, task: RowTask, fields: Sequence[Field], rows: np.ndarray) -> bool:
    """Return whether a stored table has just these rows of the kernel's, in these fields."""
    columns = columns_of(task, rows)

    def is_same(field: Field) -> bool:
        kind = pa.string() if field.is_text else field.arrow.type
        played = _array(task, field, columns[field.name])
        return stored[field.name].cast(kind).combine_chunks().equals(played.cast(kind))

    return all(map(is_same, fields))


@dataclass(frozen=True)
class Encoded:
    part: Part
    data: bytes


@dataclass(frozen=True)
class Encode:
    """The task of playing a part and encoding it, so that both are shared out among the workers."""

    task: RowTask
    fields: tuple[Field, ...]
    group: int  # units in a row group
    constant: frozenset[str] = frozenset()  # the columns that seem to have one value throughout

    def _writer(self, sink: pa.NativeFile) -> pq.ParquetWriter:
        numbers = [field.name for field in self.fields if pa.types.is_integer(field.arrow.type)]
        # Deltas are packed into a few bits each, in half the time that a dictionary takes.
        encodings = dict.fromkeys(numbers, "DELTA_BINARY_PACKED")
        # A constant takes a third of that time as plain values under LZ4. zstd would miss its repeats.
        plain = self.constant.intersection(numbers)
        return pq.ParquetWriter(
            sink,
            pa.schema([field.arrow for field in self.fields]),
            compression={field.name: "lz4" if field.name in plain else "zstd" for field in self.fields},
            use_dictionary=[field.name for field in self.fields if field.is_text],
            column_encoding=encodings | dict.fromkeys(plain, "PLAIN"),
            write_statistics=["number"],
            write_batch_size=PAGE_ROWS,
            **({PAGE_LIMIT: PAGE_ROWS} if PAGE_LIMIT in signature(pq.ParquetWriter).parameters else {}),
        )

    def __call__(self, first: int, count: int) -> Encoded:
        play, sink, rows = self.task, pa.BufferOutputStream(), 0
        totals, room = play(first, 0).totals, np.empty((len(self.fields), 0), np.int64)
        with self._writer(sink) as writer:
            for start in range(first, first + count, self.group):
                batch = play(start, min(self.group, first + count - start))
                size, columns = len(batch.rows), columns_of(play, batch.rows)
                if size > room.shape[1]:  # it is used again, because fresh memory is slow to touch
                    room = np.empty((len(self.fields), size), np.int64)
                pairs = [
                    (columns[field.name], line.view(field.held_as)[:size])
                    for field, line in zip(self.fields, room, strict=True)
                ]
                copy_columns(pairs)
                arrays = [
                    _array(play, field, pair[1]) for field, pair in zip(self.fields, pairs, strict=True)
                ]
                writer.write_table(pa.Table.from_arrays(arrays, schema=writer.schema))
                totals, rows = totals + batch.totals, rows + len(batch.rows)
        data = sink.getvalue().to_pybytes()
        moves = rows if isinstance(play, ListMoves) else None
        return Encoded(Part(first, totals, len(data), hashlib.sha256(data).hexdigest(), moves), data)
