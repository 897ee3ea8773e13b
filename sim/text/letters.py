"""Characters that look like plain ones, as phones and other keyboards type them."""

import unicodedata

FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
GREEK, CYRILLIC = (
    str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧϹͿ", "ABEZHIKMNOPTYXCJ"),
    str.maketrans("АВЕКМНОРСТХЅЈ", "ABEKMHOPCTXSJ"),
)
SIGNS = str.maketrans("\u3000\xa0、､。−–—ー‐‑", "  ,,.------")
EMOJI = str.maketrans({"🔟": "10", "🅰": "A"})
# Emoji selectors, the keycap, joiners and direction marks.
UNSEEN = dict.fromkeys(
    [0xAD, 0x2060, 0x20E3, 0xFE0E, 0xFE0F, 0xFEFF, *range(0x200B, 0x2010), *range(0x202A, 0x202F)]
)
# Not NFKC, which would read 10² as 102.
LOOK_ALIKES = {**FULL_WIDTH, **GREEK, **CYRILLIC, **SIGNS, **EMOJI, **UNSEEN}


def as_ascii(text: str) -> str:
    """The text with plain characters for those that look like them."""
    return text if text.isascii() else text.translate(LOOK_ALIKES)


def named(letter: str) -> str:
    """Such as "'Σ' (U+03A3, Greek capital letter sigma)"."""
    if letter.isascii():
        return repr(letter)
    return f"{letter!r} (U+{ord(letter):04X}, {unicodedata.name(letter, 'unnamed').capitalize()})"


def odd_letter(text: str) -> str:
    """A sentence that names the text's first character that looks like no plain one, if it has any."""
    return next((f" It holds {named(letter)}." for letter in as_ascii(text) if not letter.isascii()), "")
