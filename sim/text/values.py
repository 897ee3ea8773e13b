"""Numbers and named values as people type them."""

import re
import struct
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Real

from ..errors import InputError, by_name, each_once, keyed, look_up, quoted
from .letters import as_ascii, odd_letter

MAX_UNITS = 10**12
MAX_MINUTES = 100_000
MAX_SEED = 2**63 - 1
SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}
TRUTH = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}
NUMBER = re.compile(r"([+-]?\d{1,30}(?:\.\d{1,30})?(?:e\+?\d{1,2})?) ?([kmbg]?)", re.ASCII)
GROUPED = re.compile(r"\d{1,3}(,\d{3})+", re.ASCII)
AMBIGUOUS = re.compile(r"[+-]?[1-9]\d*(\.\d{3})+ ?[kmbg]?", re.ASCII)  # 1.000 is a thousand in much of Europe

DECIMAL = re.compile(r"[+-]?(\d{1,30}\.?\d{0,30}|\.\d{1,30})(e[+-]?\d{1,3})?", re.ASCII)

Value = int | bool | float | str


def read_decimal(text: str) -> float | str:
    """Read a number with a point from a file. An ambiguous one stays text, for `whole_number` to refuse."""
    return text if AMBIGUOUS.fullmatch(text.replace("_", "")) else float(text)


def whole_number(given: object, name: str, low: int, high: int) -> int:
    """Read 1000000, "1_000_000", "1,000,000", "1e6" or "1M"."""
    readable = isinstance(given, str) or (isinstance(given, Real) and given < 1e30 and not given < -1e30)
    text = as_ascii(str(given)).strip().lower().replace("_", "") if readable else ""
    if AMBIGUOUS.fullmatch(text):
        raise InputError(
            f"{name} must be a whole number, and {quoted(given)} is ambiguous: a point before three digits "
            "may mark thousands or decimals. Do without the point."
        )
    match = NUMBER.fullmatch(text.replace(",", "") if GROUPED.fullmatch(text) else text)
    number = Fraction(match[1]) * SUFFIXES[match[2]] if match else None
    if number is None or number.denominator != 1 or not low <= number <= high:
        shown = quoted(given) if readable or not isinstance(given, int) else "a number that large"
        raise InputError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {shown}.{odd_letter(text)}"
        )
    return int(number)


def decimal_number(given: object, name: str, low: int, high: int) -> float:
    """Read 0.5, ".5" or "5e-1"."""
    text = str(given).strip().lower().replace("_", "") if isinstance(given, str | Real) else ""
    if not (DECIMAL.fullmatch(text) and low <= float(text) <= high):
        raise InputError(
            f"{name} must be a number such as 0.5, from {low:,} to {high:,}, not {quoted(given)}."
        )
    return float(text)


def read_count(given: object, name: str) -> int:
    """Read a count of deals or matches."""
    try:
        return whole_number(given, name, 1, MAX_UNITS)
    except InputError as error:
        raise InputError(f"{error} Write it like 1000000, 1_000_000, 1e6 or 1M.") from None


def read_minutes(given: object) -> float:
    """Read a number of minutes, such as 10, "0.5" or "10 min"."""
    text = re.sub(r"\s*m(in(ute)?s?)?$", "", as_ascii(str(given)).strip().lower())
    if not (re.fullmatch(r"\d{0,6}\.?\d{1,20}", text, re.ASCII) and 0 < float(text) <= MAX_MINUTES):
        raise InputError(
            f"The minutes must be a number such as 10 or 0.5, up to {MAX_MINUTES:,}, not {quoted(given)}."
        )
    if isinstance(given, str) and AMBIGUOUS.fullmatch(text):
        raise InputError(f"{quoted(given)} minutes is ambiguous: the point may mark thousands or decimals.")
    return float(text)


def read_pairs(texts: list[str], kind: str) -> dict[str, str]:
    """Read `name=value` texts. Names come back in lower case, with `_` for `-`. Exact repeats are fine."""
    pairs = []
    for text in texts:
        name, equals, value = (part.strip() for part in text.replace("＝", "=").partition("="))
        if not (name and equals and value):
            raise InputError(f"Write a {kind} as name=value, not {quoted(text)}.")
        pairs.append((name.lower().replace("-", "_"), value))
    return each_once(kind, dict.fromkeys(pairs))


@dataclass(frozen=True)
class Setting:
    """A rule option or a player's setting: a switch, one of some words, or a number in a range."""

    name: str
    default: Value
    about: str
    low: int = 0
    high: int = 0
    choices: tuple[int, ...] | tuple[str, ...] = ()

    def read(self, given: object) -> Value:
        if isinstance(self.default, bool):
            word = as_ascii(str(given)).strip().lower()
            return TRUTH[
                word if word in TRUTH else look_up("value", given, ["true", "false"], f"for {self.name}")
            ]
        if self.choices:
            words = [str(choice) for choice in self.choices]
            return self.choices[words.index(look_up("value", given, words, f"for {self.name}"))]
        read = decimal_number if isinstance(self.default, float) else whole_number
        return read(given, self.name, self.low, self.high)

    def code(self, value: Value) -> int:
        """Return the value as the kernel's integer: a word's index among the choices, or a float's bits."""
        if isinstance(self.default, float):
            return struct.unpack("q", struct.pack("d", value))[0]
        return self.choices.index(value) if isinstance(value, str) else int(value)

    def with_default(self, given: object) -> "Setting":
        return replace(self, default=self.read(given))

    @property
    def allowed(self) -> str:
        if isinstance(self.default, bool):
            return "true, false"
        return ", ".join(map(str, self.choices)) or f"{self.low} to {self.high}"


def read_settings(
    settings: tuple[Setting, ...], given: Mapping[str, object], kind: str, where: str
) -> dict[str, Value]:
    """Check the given values, and return them by the names of their settings."""
    known, values = {setting.name: setting for setting in settings}, {}
    for name, value in by_name(kind, given.items(), known, where).items():
        with keyed(name):
            values[name] = known[name].read(value)
    return values
