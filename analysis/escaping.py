"""Users' text, made safe for a terminal or a plot."""


def plain(text: object, keep_lines: bool = False) -> str:
    """The text with control characters spelt out."""
    return "".join(
        letter if letter.isprintable() or (keep_lines and letter == "\n") else ascii(letter)[1:-1]
        for letter in str(text)
    )
