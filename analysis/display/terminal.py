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

from .escaping import is_figures, plain

RULE_UNDER_HEADINGS = "    \n    \n -- \n    \n    \n    \n    \n    \n"  # a box in rich's notation
MIN_WRAPPED = 30  # letters across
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


def wrapped(text: str, indent: str = "", bullet: str = "") -> str:
    return textwrap.fill(
        plain(text),
        max(min(get_terminal_size().columns, 110), len(indent + bullet) + 1),
        initial_indent=indent + bullet,
        subsequent_indent=indent + " " * len(bullet),
        break_on_hyphens=False,
        break_long_words=False,
    )


def say(text: str, bullet: str = "") -> None:
    """A paragraph, or an item of a list, wrapped to the terminal."""
    print(wrapped(text, bullet=bullet))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns of figures are set to the right. A last column of words wraps, and nothing is ever cut."""
    from rich.box import Box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table

    cells = [[plain(cell) for cell in row] for row in [headings, *rows]]
    table = Table(
        box=Box(RULE_UNDER_HEADINGS, ascii=True), show_edge=False, padding=(0, 1, 0, 0), pad_edge=False
    )
    left = get_terminal_size().columns
    for place, column in enumerate(zip(*cells, strict=True), 1):
        figures = is_figures(column[1:])
        wraps = place == len(headings) and not figures
        table.add_column(
            column[0],
            justify="right" if figures else "left",
            overflow="fold",
            max_width=max(left, MIN_WRAPPED) if wraps else None,
        )
        left -= max(map(cell_len, column)) + 2
    for row in cells[1:]:
        table.add_row(*row)
    console = Console(
        file=(text := io.StringIO()),
        width=sys.maxsize,
        color_system=None,
        markup=False,
        emoji=False,
        force_jupyter=False,
    )
    console.print(table)
    print("\n".join(map(str.rstrip, text.getvalue().splitlines())))
