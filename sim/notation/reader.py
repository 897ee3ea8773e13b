"""Reading files of records, one record at a time: one on each line, pretty-printed, or in a JSON list."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from ..errors import InputError, each_once, located, quoted
from ..kernel.state import MAX_DEALS
from ..text.files import MAX_DIGITS, TOO_DEEP, TOO_LONG, check_limits, check_text, open_text
from ..text.values import read_decimal
from .writer import Record

MAX_RECORD = 1 << 25  # characters; twice what the longest match takes when it is pretty-printed
MAX_LISTS, MAX_VALUES = 10 * MAX_DEALS, 100 * MAX_DEALS  # in one record; objects count as lists
LEAST_READ, MAX_READ = 1 << 16, 1 << 20  # characters at a time
BLANK = re.compile(r"[\s\ufeff\x1a]*")  # files that were joined have a BOM, or an end mark, in the middle


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise InputError(TOO_LONG)
    return int(digits)


DECODER = json.JSONDecoder(
    object_pairs_hook=partial(each_once, "key"), parse_int=_integer, parse_float=read_decimal
)


def _check_size(start: str, where: str) -> None:
    """Refuse a record whose start is already too large, before all of it has been built in memory."""
    if len(start) >= MAX_RECORD:
        raise InputError(f"{where} is longer than {MAX_RECORD:,} characters. Is it the right file?")
    if start.count("{") + start.count("[") > MAX_LISTS or start.count(",") > MAX_VALUES:
        raise InputError(f"{where} holds more than a match of {MAX_DEALS:,} deals can. Is it the right file?")


class _Window:
    """The part of a file that is being read. `line` is the number of the line at `start`."""

    def __init__(self, file: TextIO, path: str | Path) -> None:
        self.file, self.path = file, path
        self.text, self.start, self.line = "", 0, 1

    def _widen(self) -> bool:
        rest = self.text[self.start :]
        more = self.file.read(min(max(LEAST_READ, len(rest)), MAX_READ))
        check_text(more, self.path, self.line + rest.count("\n"))
        self.text, self.start = rest + more, 0
        return bool(more)

    def _move_to(self, end: int) -> None:
        self.line += self.text.count("\n", self.start, end)
        self.start = end

    def next_sign(self) -> str:
        """Return the next character that is not blank, or an empty text at the end of the file."""
        while True:
            self._move_to(BLANK.match(self.text, self.start).end())  # type: ignore[union-attr]
            if self.start < len(self.text) or not self._widen():
                return self.text[self.start : self.start + 1]

    def skip(self, sign: str) -> bool:
        found = self.next_sign() == sign
        self.start += found
        return found

    def _parse(self) -> Any:
        try:
            value, end = DECODER.raw_decode(self.text, self.start)
        except RecursionError:
            raise InputError(TOO_DEEP) from None
        check_limits(value)
        self._move_to(end)
        return value

    def value(self, where: str) -> Any:
        while True:
            try:
                with located(where):
                    return self._parse()
            except json.JSONDecodeError as error:
                before, after = self.text[self.start : error.pos], self.text[error.pos :]
                cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
            # No JSON token spans lines, so an error with a line end after it is not for want of more text.
            if "\n" not in after:
                _check_size(before + after, where)
                if self._widen():
                    continue
            if not after or cause == "unterminated string":
                raise InputError(f"{where} is cut short: the file ends in the middle of it.")
            line, near = self.line + before.count("\n"), quoted(after.partition("\n")[0][:20])
            raise InputError(f"{where} is not valid JSON: {cause} on line {line}, at {near}.")


def read_records(path: str | Path) -> Iterator[tuple[str, Record]]:
    """Yield each record of a file, with words that say where it is, for messages."""
    number = 0
    with open_text(path) as file:
        window = _Window(file, path)
        in_list = window.skip("[")
        while sign := window.next_sign():
            if in_list and window.skip("]"):
                in_list = window.skip("[")
                continue
            number += 1
            where = f"{path}, line {window.line}: record {number}"
            if sign != "{":
                raise InputError(
                    f"{where} must be a JSON object, which starts with '{{', not {quoted(sign)}."
                )
            yield where, window.value(where)
            window.skip(",")
    if in_list:
        raise InputError(f"{path} is cut short: its list of records has no closing ']'.")
    if not number:
        raise InputError(f"{path} holds no records. Write some with `tefuda simulate GAME --record FILE`.")


def only_record(path: str | Path, cure: str) -> tuple[str, Record]:
    """Return a file's one record, as `read_records` gives it. `cure` says what to do if there are more."""
    found, *more = islice(read_records(path), 2)
    if more:
        raise InputError(f"{path} holds several records. {cure}")
    return found
