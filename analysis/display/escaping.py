"""Text that is fit for a terminal, a table or a plot."""

from collections.abc import Iterable


def plain(text: object, keep_lines: bool = False) -> str:
    """The text with control characters spelt out."""
    return "".join(
        letter if letter.isprintable() or (keep_lines and letter == "\n") else ascii(letter)[1:-1]
        for letter in str(text)
    )


def is_figures(cells: Iterable[str]) -> bool:
    """Whether a column holds only figures and ranges, and so is set to the right."""
    return not any(letter.isalpha() for cell in cells for letter in cell.replace(" to ", ""))
