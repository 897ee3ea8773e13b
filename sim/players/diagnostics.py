"""numba's complaints, in a player's words."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from textwrap import shorten
from types import ModuleType

import numpy as np

from ..errors import PlayerError, unknown
from .program import Function

NO_WRITES = "compiled code can only read."
NO_COLLECTIONS = "compiled code cannot build lists, sets or dicts."
NO_MEMORY = "compiled code cannot build an array, a dict or a text."
NO_GENERATOR_EXPRESSIONS = "compiled code cannot use `... for ... in ...` within a call."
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
    r"attribute '(bit_count|bit_length)'": "compiled code has count, lowest and highest instead.",
    r"Unknown attribute '(\w+)' of type (.*)": r"compiled code has no '\1' in \2.",
    r">>> (\w+\(.*\))": r"\1 cannot be compiled.",
    r"unify return type from the following types: (.*)": r"it returns values of different kinds: \1.",
    r"Cannot unify (.*) for '(\w+)": r"'\2' holds values of different kinds: \1.",
    r"(missing a required argument: '\w+'|too many positional arguments)": r"the call does not fit: \1.",
}


def undefined(name: str, known: Iterable[str], vocabulary: ModuleType) -> str:
    if name in vocabulary.__all__:
        return f"'{name}' is not imported. Add: from {vocabulary.__name__} import {name}"
    nearest = get_close_matches(name, [*known, *vocabulary.__all__], n=1)
    return f"'{name}' is not defined." + (f" Did you mean '{nearest[0]}'?" if nearest else "")


def unknown_field(name: str, view: np.dtype, is_option: bool) -> str:
    fields = [known for known in view.names or () if not known.startswith("_")]
    return str(
        unknown("option", name, view["rules"].names or ()) if is_option else unknown("field", name, fields)
    )


def plain_words(error: Exception, source: Function, view: np.dtype) -> PlayerError:
    """An error of the compiler's, with its line: a mistake, or else what keeps the code from compiling."""
    text = re.sub(r"\x1b\[[\d;]*m", "", str(error))
    file = re.escape(source.code.co_filename.replace("\\", "/").rpartition("/")[2])
    lines = re.findall(rf'{file}(?:", line | \()(\d+)|Raised from .*?line (\d+)', text)
    line = int("".join(lines[0])) if lines else getattr(getattr(error, "loc", None), "line", None)
    if field := re.search(r"^'(\w+)'$|Field '(\w+)' was not found", text):
        name = field[1] or field[2]
        is_option = "rules." + name in "".join(source.lines.values())
        return source.fault(source.line_of(name) or line, unknown_field(name, view, is_option))
    if missing := re.search(r"module 'module' has no attribute '(\w+)'", text):
        return source.limit(source.line_of(missing[1]) or line, f"compiled code cannot use '{missing[1]}'.")
    text = re.sub(r"(?<=type=)Record\(.*?;\d+;\w+\)", "", text)
    for pattern, word in KINDS.items():
        text = re.sub(pattern, word, text)
    for pattern, words in TRANSLATIONS.items():
        if found := re.search(pattern, text):
            return source.limit(line, shorten(found.expand(words), MAX_WORDS, placeholder=" …"))
    first = next(
        (part for part in text.splitlines() if part.strip() and not part.startswith("Failed in")), ""
    )
    return source.limit(line, f"this cannot be compiled ({first.strip()[:160].rstrip('.')}).")
