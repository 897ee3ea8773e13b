"""CSV that is safe to open in a spreadsheet: text is never taken for a formula."""

from typing import Any

import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@")


def as_text(cell: Any) -> Any:
    """Return a cell with an apostrophe in front, if it is text that could be taken for a formula."""
    risky = isinstance(cell, str) and (cell[:1] in ("\t", "\r") or cell.lstrip().startswith(FORMULA_STARTS))
    return f"'{cell}" if risky else cell


def csv_bytes(frame: pd.DataFrame) -> bytes:
    safe = frame.copy(deep=False)
    for name in frame.select_dtypes(exclude=["number", "bool"]):
        safe[name] = frame[name].map(as_text)
    text = safe.rename(columns=as_text).to_csv(index=False, lineterminator="\r\n")
    # Excel needs the byte order mark to read suit symbols. Other readers are better off without it.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
