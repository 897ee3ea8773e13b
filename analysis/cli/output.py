"""Printing tables and JSON. Users' text stays text: it cannot move the cursor or set a colour."""

import codecs
import io
import json
import math
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from shutil import get_terminal_size
from typing import Any

from ..escaping import plain

STAND_INS = dict(zip("♣♦♥♠−–—×·’", "CDHS---x.'", strict=True)) | {"±": "+/-", "…": "...", "→": "->"}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    return STAND_INS.get(letter, ascii(letter)[1:-1]), error.start + 1


def fit_to_encoding() -> None:
    """Where the terminal has no ± or ♠, print +/- and S."""
    codecs.register_error("tefuda", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tefuda")


def _finite(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_json(value: Any) -> None:
    """One line of strict JSON: a number that is not finite becomes null."""
    print(json.dumps(_finite(value), default=lambda number: _finite(number.item())))


def say(text: str) -> None:
    """A paragraph, wrapped to the terminal."""
    print(
        textwrap.fill(
            plain(text), min(get_terminal_size().columns, 110), break_on_hyphens=False, break_long_words=False
        )
    )


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns of figures are set to the right. A last column of words wraps."""
    cells = [[plain(cell) for cell in row] for row in rows]
    columns = list(zip(map(plain, headings), *cells, strict=True))
    widths = [max(map(len, column)) for column in columns]
    figures = [all(not any(map(str.isalpha, cell)) for cell in column[1:]) for column in columns]
    indent = sum(widths[:-1]) + 2 * len(widths[:-1])
    if not figures[-1]:
        widths[-1] = min(widths[-1], max(get_terminal_size().columns - indent, 30))
    for row in [[column[0] for column in columns], ["-" * width for width in widths], *cells]:
        last = ("\n" + " " * indent).join(textwrap.wrap(row[-1], widths[-1] or 1))
        fitted = zip([*row[:-1], last], widths, figures, strict=True)
        print(
            "  ".join(
                cell.rjust(width) if right else cell.ljust(width) for cell, width, right in fitted
            ).rstrip()
        )
