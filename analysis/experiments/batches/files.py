"""A batch's table as a CSV or Parquet file, which people may have edited. Only what is asked for changes."""

import csv
import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from io import BytesIO, StringIO
from typing import Any, Protocol, TypeAlias

import pandas as pd

from sim.errors import InputError

from ...display.csv import as_text

Row: TypeAlias = dict[str, Any]

DELIMITERS = ",;\t|"
DECIMAL_COMMA = re.compile(r"\s*\d+,\d+\s*%?\s*")


class TableFile(Protocol):
    """The contents of a table's file. `rows` holds the cells under the headings that were asked for."""

    rows: list[Row]

    @property
    def columns(self) -> Collection[str]: ...

    def edited(self, changes: Mapping[int, Row], place: int, added: Sequence[Row]) -> bytes:
        """Return the file with these cells of these rows changed, and new rows put before row `place`."""


def _heading(cell: str) -> str:
    return "_".join(cell.lower().split())


def _names_in(changes: Mapping[int, Row], added: Sequence[Row]) -> Iterable[str]:
    return dict.fromkeys(name for row in [*added, *changes.values()] for name in row)


def _records(text: str, delimiter: str, strict: bool) -> list[tuple[list[str], str]]:
    """Return each record's cells, with the text that they were read from."""
    lines, records, start = StringIO(text, newline="").readlines(), [], 0
    reader = csv.reader(lines, delimiter=delimiter, strict=strict)
    try:
        for cells in reader:
            records.append((cells, "".join(lines[start : reader.line_num])))
            start = reader.line_num
    except csv.Error as error:
        raise InputError(f"The row at line {start + 1:,} is not valid CSV ({error}).") from None
    return records


class CsvFile:
    """A CSV file in any spreadsheet's dialect. Rows that are not changed keep their very text."""

    def __init__(self, data: bytes, names: Collection[str]) -> None:
        # Bytes of an older encoding, as in a note that Excel saved, pass through as surrogates.
        self._encoding, self._was_ascii = json.detect_encoding(data), data.isascii()
        try:
            text = data.decode(self._encoding, "surrogateescape")
        except UnicodeError:
            raise InputError("It is not text.") from None
        self._newline = next((end for end in ("\r\n", "\n", "\r") if end in text), "\r\n")

        def known(cells: Iterable[str]) -> int:
            return len(set(map(_heading, cells)) & set(names))

        start = text[: 1 << 16]
        self._delimiter = max(
            DELIMITERS, key=lambda one: max((known(row) for row, _ in _records(start, one, False)), default=0)
        )
        records = _records(text, self._delimiter, True) or [([], "")]
        top = max(range(len(records)), key=lambda place: known(records[place][0]))
        self._title = "".join(text for _, text in records[:top])
        self._header, *self._body = records[top:]
        self.columns: dict[str, int] = {}
        for place, name in enumerate(map(_heading, self._header[0])):
            if name in names and self.columns.setdefault(name, place) != place:
                raise InputError(f"Two of its columns are named '{name}'.")
        self.rows = [
            {name: cells[place].strip() for name, place in self.columns.items() if place < len(cells)}
            for cells, _ in self._body
        ]
        self._has_decimal_commas = any(
            DECIMAL_COMMA.fullmatch(row[name]) for row in self.rows for name in row if "win_rate" in name
        )

    def _cell(self, value: Any) -> str:
        if isinstance(value, float):
            return "" if pd.isna(value) else repr(value).replace(".", ".,"[self._has_decimal_commas])
        return str(as_text(value))

    def edited(self, changes: Mapping[int, Row], place: int, added: Sequence[Row]) -> bytes:
        # New columns go to the right of every cell, so that formulas keep their references.
        new = [name for name in _names_in(changes, added) if name not in self.columns]
        first_new = max(len(cells) for cells, _ in [self._header, *self._body])
        columns = self.columns | {name: first_new + number for number, name in enumerate(new)}
        width = first_new + len(new) if new else len(self._header[0])

        def line(cells: list[str], text: str, change: Row | None) -> str:
            if not change:
                padding = self._delimiter * (width - len(cells)) if new and cells else ""
                return text.rstrip("\r\n") + padding + self._newline
            cells = cells + [""] * (width - len(cells))
            for name, value in change.items():
                cells[columns[name]] = self._cell(value)
            csv.writer(written := StringIO(), delimiter=self._delimiter).writerow(cells)
            return written.getvalue().removesuffix("\r\n") + self._newline

        lines = [line(*record, changes.get(number)) for number, record in enumerate(self._body)]
        lines[place:place] = [line([], "", row) for row in added]
        text = "".join([self._title, line(*self._header, {name: name for name in new}), *lines])
        # Excel needs the byte order mark to read UTF-8.
        encoding = "utf-8-sig" if self._was_ascii and not text.isascii() else self._encoding
        return text.encode(encoding, "surrogateescape")


class ParquetFile:
    """A Parquet file, whose columns keep their types."""

    def __init__(self, data: bytes, names: Collection[str]) -> None:
        import pyarrow as pa
        import pyarrow.parquet as pq

        try:
            self._table = pq.read_table(BytesIO(data)) if data else pa.table({})
        except (pa.ArrowException, OSError):
            raise InputError("It is not a whole Parquet file.") from None
        self.columns = [name for name in self._table.column_names if name in names]
        self.rows = self._table.select(self.columns).to_pylist()

    def edited(self, changes: Mapping[int, Row], place: int, added: Sequence[Row]) -> bytes:
        import pyarrow as pa
        import pyarrow.parquet as pq

        old, names = self._table, _names_in(changes, added)
        rows = [row | changes.get(number, {}) for number, row in enumerate(self.rows)]
        rows[place:place] = added
        order = pa.array([*range(place), *[None] * len(added), *range(place, len(old))], pa.int64())
        columns = dict(zip(old.column_names, old.take(order).columns, strict=True))
        for name in names:
            try:
                values = [row.get(name) for row in rows]
                columns[name] = pa.array(values, pa.infer_type(values), from_pandas=True)  # NaN becomes null.
            except pa.ArrowException:
                raise InputError(f"Its column '{name}' has been given another type.") from None
        pq.write_table(pa.table(columns, metadata=old.schema.metadata), file := BytesIO())
        return file.getvalue()
