"""Escaping and aligning text for a terminal, a table or a plot."""

from collections.abc import Iterable


def plain(text: object, keep_lines: bool = False) -> str:
    """Return the text with its control characters written as escapes."""
    return "".join(
        letter if letter.isprintable() or (keep_lines and letter == "\n") else ascii(letter)[1:-1]
        for letter in str(text)
    )


def is_figures(cells: Iterable[str]) -> bool:
    """Return whether a column holds only figures and ranges, and so is aligned to the right."""
    return not any(letter.isalpha() for cell in cells for letter in cell.replace(" to ", ""))
