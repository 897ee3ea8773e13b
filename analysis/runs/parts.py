"""A part: the rows of a range of deals or matches, as one Parquet file. pandas is never imported here."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from sim.core import Column, spread
from sim.runner import Play, Spec, Totals

PART_NAME = re.compile(r"part-\d{12}\.parquet")
GROUP_ROWS = 125_000  # played and encoded at a time, so that a part is never in memory uncompressed


@dataclass(frozen=True)
class Field:
    """A stored column."""

    name: str
    kind: str  # a numpy type
    labels: tuple[str, ...] = ()

    @property
    def arrow(self) -> pa.Field:
        kind = pa.from_numpy_dtype(np.dtype(self.kind))
        if self.labels:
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


def _spread(spec: Spec, rows: np.ndarray) -> Iterator[tuple[str, Column, np.ndarray]]:
    return spread(rows, spec.game.deal_columns, spec.sides)


def columns_of(spec: Spec, rows: np.ndarray) -> dict[str, np.ndarray]:
    return {name: values for name, _, values in _spread(spec, rows)}


def _played_fields(spec: Spec) -> list[Field]:
    columns = _spread(spec, np.zeros(0, spec.game.deal_row))
    return [Field(name, values.dtype.name, column.labels) for name, column, values in columns]


def fields_of(spec: Spec) -> tuple[Field, ...]:
    """Return the columns of a new run. A resumed run keeps its own, so that its parts make one table."""
    return tuple(field.widened for field in _played_fields(spec))


def can_fill(spec: Spec, field: Field) -> bool:
    """Return whether the game still has this column, with values that fit its stored type."""
    return any(
        (played.name, played.labels) == (field.name, field.labels) and np.can_cast(played.kind, field.kind)
        for played in _played_fields(spec)
    )


def _bits(flags: np.ndarray) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))


def _array(field: Field, values: np.ndarray) -> pa.Array:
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


def holds_rows(stored: pa.Table, spec: Spec, fields: Sequence[Field], rows: np.ndarray) -> bool:
    """Return whether a stored table has just these rows of the kernel's, in these fields."""
    columns = columns_of(spec, rows)

    def is_same(field: Field) -> bool:
        kind = pa.string() if field.labels else field.arrow.type
        played = _array(field, columns[field.name])
        return stored[field.name].cast(kind).combine_chunks().equals(played.cast(kind))

    return all(map(is_same, fields))


@dataclass(frozen=True)
class Encoded:
    part: Part
    data: bytes


@dataclass(frozen=True)
class Encode:
    """The task of playing a part and encoding it, so that both are shared out among the workers."""

    spec: Spec
    fields: tuple[Field, ...]
    group: int  # units in a row group

    def _writer(self, sink: pa.NativeFile) -> pq.ParquetWriter:
        numbers = [field.name for field in self.fields if pa.types.is_integer(field.arrow.type)]
        return pq.ParquetWriter(
            sink,
            pa.schema([field.arrow for field in self.fields]),
            compression="zstd",
            use_dictionary=[field.name for field in self.fields if field.labels],
            # Deltas are packed into a few bits each, in half the time that a dictionary takes.
            column_encoding=dict.fromkeys(numbers, "DELTA_BINARY_PACKED"),
            write_statistics=["number"],
            write_batch_size=1 << 14,
        )

    def __call__(self, first: int, count: int) -> Encoded:
        play, sink = Play(self.spec, rows=True), pa.BufferOutputStream()
        totals = play(first, 0).totals
        with self._writer(sink) as writer:
            for start in range(first, first + count, self.group):
                batch = play(start, min(self.group, first + count - start))
                columns = columns_of(self.spec, batch.rows)
                arrays = [_array(field, columns[field.name]) for field in self.fields]
                writer.write_table(pa.Table.from_arrays(arrays, schema=writer.schema))
                totals += batch.totals
        data = sink.getvalue().to_pybytes()
        return Encoded(Part(first, totals, len(data), hashlib.sha256(data).hexdigest()), data)
