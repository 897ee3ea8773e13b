"""Reading files of records, one at a time."""

import json
from collections.abc import Iterator
from pathlib import Path

from .errors import InputError
from .files import open_text
from .recording import Record


def read_records(path: str | Path) -> Iterator[tuple[str, Record]]:
    """Each record of a file, with words that say where it is."""
    number = 0
    with open_text(path) as file:
        for line_number, line in enumerate(file, 1):
            if line.strip():
                number += 1
                where = f"{path}, line {line_number}: record {number}"
                try:
                    yield where, json.loads(line)
                except json.JSONDecodeError as error:
                    raise InputError(f"{where} is not valid JSON: {error.msg}.") from None
    if not number:
        raise InputError(f"{path} holds no records. Write some with `tefuda simulate GAME --record FILE`.")
