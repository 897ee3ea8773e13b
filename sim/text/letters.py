"""Characters that look like plain ones, as phones and other keyboards type them."""

import unicodedata

FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
GREEK = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧϹͿ", "ABEZHIKMNOPTYXCJ")
CYRILLIC = str.maketrans("АВЕКМНОРСТХЅЈ", "ABEKMHOPCTXSJ")
SIGNS = str.maketrans("\u3000\xa0、､。−–—ー‐‑", "  ,,.------")
EMOJI = str.maketrans({"🔟": "10", "🅰": "A"})
# Emoji selectors, the keycap, joiners and direction marks.
INVISIBLE = dict.fromkeys(
    [0xAD, 0x2060, 0x20E3, 0xFE0E, 0xFE0F, 0xFEFF, *range(0x200B, 0x2010), *range(0x202A, 0x202F)]
)
# NFKC normalisation will not do: it reads 10² as 102.
LOOK_ALIKES = {**FULL_WIDTH, **GREEK, **CYRILLIC, **SIGNS, **EMOJI, **INVISIBLE}


def as_ascii(text: str) -> str:
    """Return the text with ASCII characters in place of their look-alikes."""
    return text if text.isascii() else text.translate(LOOK_ALIKES)


def named(letter: str) -> str:
    """Return a character with its Unicode name, such as "'Σ' (U+03A3, Greek capital letter sigma)"."""
    if letter.isascii():
        return repr(letter)
    return f"{letter!r} (U+{ord(letter):04X}, {unicodedata.name(letter, 'unnamed').capitalize()})"


def odd_letter(text: str) -> str:
    """Return a sentence that names the text's first character with no ASCII look-alike, if there is one."""
    return next((f" It holds {named(letter)}." for letter in as_ascii(text) if not letter.isascii()), "")
