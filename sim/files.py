"""The one place that reads users' text files."""

import codecs
import tomllib
from pathlib import Path
from typing import Any, TextIO

from .errors import InputError

MOST_SMALL_FILE = 1 << 20  # characters in a rule or player file


def open_text(path: str | Path) -> TextIO:
    """Open a file saved as UTF-8 or UTF-16, with or without a BOM, and with any line ends."""
    try:
        with open(path, "rb") as file:
            start = file.read(2)
        return open(
            path, encoding="utf-16" if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
        )
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def read_text(path: str | Path) -> str:
    """A small text file, whole."""
    with open_text(path) as file:
        try:
            text = file.read(MOST_SMALL_FILE + 1)
        except UnicodeError:
            raise InputError(f"{path} is not text. Save it as UTF-8.") from None
    if len(text) > MOST_SMALL_FILE:
        raise InputError(f"{path} is larger than {MOST_SMALL_FILE:,} characters. Is it the right file?")
    return text


def read_toml(path: str | Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None


def check_format(found: object, newest: int, what: str) -> None:
    """Refuse a stored format's version unless this code knows it."""
    if type(found) is not int or found < 1:
        raise InputError(f"The format of {what} must be a whole number such as {newest}.")
    if found > newest:
        raise InputError(
            f"This is {what} of format {found}, newer than this tefuda reads ({newest}). Upgrade tefuda."
        )
