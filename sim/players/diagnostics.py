"""numba's complaints, in a player's words."""

import re
from textwrap import shorten

import numpy as np

from ..errors import unknown
from .program import Function

ALLOWED = "It can use numbers, tuples, arrays of numbers, plain functions, math, and the game's vocabulary."
NO_WRITES = "a player can only read. The view, tuples and arrays cannot be changed; use a variable."
NO_COLLECTIONS = "a player cannot build lists, sets or dicts. Keep cards in a mask; loop with each(cards)."
NO_MEMORY = "a player cannot build an array, a dict or a text while it plays. Work with single numbers."
NO_GENERATOR_EXPRESSIONS = "a player cannot use `... for ... in ...` within a call. Write a loop with `for`."
MAX_WORDS = 240  # characters
KINDS = {
    r"\w+ generator\(func=.*?has_finalizer=\w+\)": "generator",
    r"Function\(<[^<>]*(?:<\w+>[^<>]*)*>\)|type\(CPUDispatcher\(.*?>\)\)": "function",
    r"Record\(.*?;\d+;(?:True|False)\)(?!\[)": "the view",
    r"(?:Integer)?Literal\[int\]\(-?\d+\)|\bu?int(?:32|64)\b": "int",
    r"Literal\[str\]\(.*?\)|unicode_type": "text",
    r"(?:readonly |nested)?array\((?:[^()]|\([^()]*\))*\)": "array",
    r"(?:Uni)?Tuple\(.*?\)": "tuple",
    r"\bfloat64\b": "float",
}
# What numba says, and what to say instead.
TRANSLATIONS = {
    r"setitem|setattr|Cannot resolve .*\] = ": NO_WRITES,
    r"list\(undefined\)|attribute '(append|extend|add|pop)'|yield in a closure": NO_COLLECTIONS,
    r"NRT|returning of array": NO_MEMORY,
    r"attribute '(bit_count|bit_length)'": "use count(cards), lowest(cards) or highest(cards).",
    r"Unknown attribute '(\w+)' of type (.*)": r"there is no '\1' in \2.",
    r">>> (\w+\(.*\))": r"\1 cannot be done: check how many values it takes, and of what kinds.",
    r"unify return type from the following types: (.*)": r"it returns values of different kinds: \1.",
    r"Cannot unify (.*) for '(\w+)": r"'\2' holds values of different kinds: \1.",
    r"(missing a required argument: '\w+'|too many positional arguments)": r"the call does not fit: \1.",
}


def plain_words(error: Exception, source: Function, view: np.dtype) -> tuple[int | None, str]:
    """The line that an error of the compiler's is about, and what is wrong with it."""
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    file = re.escape(source.code.co_filename.replace("\\", "/").rpartition("/")[2])
    lines = re.findall(rf'{file}(?:", line | \()(\d+)|Raised from .*?line (\d+)', text)
    line = int("".join(lines[0])) if lines else getattr(getattr(error, "loc", None), "line", None)
    if field := re.search(r"^'(\w+)'$|Field '(\w+)' was not found", text):
        name, options = field[1] or field[2], view["rules"].names or ()
        fields = [known for known in view.names or () if not known.startswith("_")]
        is_option = "rules." + name in "".join(source.lines.values())
        problem = unknown("option", name, options) if is_option else unknown("field", name, fields)
        return source.line_of(name) or line, str(problem)
    if missing := re.search(r"module 'module' has no attribute '(\w+)'", text):
        return source.line_of(missing[1]) or line, f"a player cannot use '{missing[1]}'. {ALLOWED}"
    text = re.sub(r"(?<=type=)Record\(.*?;\d+;\w+\)", "", text)
    for pattern, word in KINDS.items():
        text = re.sub(pattern, word, text)
    for pattern, words in TRANSLATIONS.items():
        if found := re.search(pattern, text):
            return line, shorten(found.expand(words), MAX_WORDS, placeholder=" …")
    first = next(
        (part for part in text.splitlines() if part.strip() and not part.startswith("Failed in")), ""
    )
    return line, f"this cannot be compiled: {first.strip()[:160]}"
