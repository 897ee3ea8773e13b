"""Which of a player's settings, or of a game's rules, to vary, and over which values."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from math import floor
from typing import Any, TypeAlias

from sim.core import Game, Player
from sim.errors import InputError, by_name, quoted
from sim.text import MAX_UNITS, Setting, Value, whole_number

Ranges: TypeAlias = dict[str, Sequence[Value]]
RangesLike: TypeAlias = str | Sequence[str] | Mapping[str, Any] | None

MAX_RANGE = 10**9  # A setting of a user's function has no range of its own, so it needs this limit.
FINE_STEPS, MAX_DECIMALS = 1000, 100_000  # The usual and the most steps in a range of floats.


def _all_values(setting: Setting) -> Sequence[Value]:
    if isinstance(setting.default, bool):
        return (False, True)
    return setting.choices or range(setting.low, setting.high + 1)


def _decimals(setting: Setting, low: str, high: str, step: str, steps: int) -> list[float]:
    """Return a range of floats. The default step is the smallest round one that gives at most `steps`."""
    first, last = (Decimal(str(setting.read(end))) for end in (low, high))
    wanted = abs(last - first) / steps or Decimal(1)
    rounded = (Decimal(times).scaleb(wanted.adjusted()) for times in (1, 2, 5, 10))
    stride = Decimal(str(setting.read(step))) if step else next(one for one in rounded if one >= wanted)
    if stride <= 0 or (last - first) / stride > MAX_DECIMALS:
        raise InputError(
            f"The step of {setting.name} must be above 0, and give at most {MAX_DECIMALS:,} values."
        )
    return [float(first + place * stride) for place in range(floor((last - first) / stride) + 1)]


def _values(setting: Setting, given: Any, least: int = 2, steps: int = FINE_STEPS) -> Sequence[Value]:
    if given is None or (isinstance(given, str) and not given.strip()):
        if len(_all_values(setting)) > MAX_RANGE:
            raise InputError(f"Give the range of '{setting.name}', as in {setting.name}=0..100.")
        return _all_values(setting)
    if isinstance(given, str) and ".." in given and isinstance(_all_values(setting), range):
        low, _, rest = given.partition("..")
        high, _, step = rest.partition("..")
        if isinstance(setting.default, float):
            values: Sequence[Value] = _decimals(setting, low, high, step, steps)
        else:
            stride = whole_number(step or 1, f"The step of {setting.name}", 1, MAX_UNITS)
            values = range(int(setting.read(low)), int(setting.read(high)) + 1, stride)
    else:
        each = given.split("/") if isinstance(given, str) else given if hasattr(given, "__len__") else [given]
        values = list(dict.fromkeys(map(setting.read, each)))
    if len(values) < least:
        raise InputError(
            f"{quoted(given)} is {'fewer than two values' if values else 'no value'} of {setting.name}. "
            "Write LOW..HIGH, LOW..HIGH..STEP or ONE/OTHER."
        )
    return values


def _named(player: Player, given: RangesLike) -> dict[str, Any]:
    """Return the values that were given for each setting, not yet parsed."""
    settings = [setting.name for setting in player.strategy.settings]
    if not settings:
        raise InputError(f"{player.name} has no settings. See `tefuda players {player.game.name}`.")
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        text = given if isinstance(given, str) else ",".join(settings if given is None else given)
        pairs = [part.partition("=")[::2] for part in re.split(r"\s*,\s*", text) if part]
    if not pairs:
        raise InputError(f"Name a setting to vary. Choose from: {', '.join(settings)}.")
    return by_name("setting", pairs, settings, f"of {player.name}")


def read_ranges(player: Player, given: RangesLike, steps: Sequence[int] = (FINE_STEPS,)) -> Ranges:
    """Read "take_at", "take_at=40..70", "take_at=40..70..5", "take_at=40/50", a list of these, or a mapping.

    A bare name stands for all its values, and None for all the settings. A range of floats without a step
    gets about so many `steps`: the first if one setting is named, the second if two are, and so on.
    """
    settings = {setting.name: setting for setting in player.strategy.settings}
    named = _named(player, given)
    each = steps[min(len(named), len(steps)) - 1]
    return {name: _values(settings[name], values, steps=each) for name, values in named.items()}


def without_step(player: Player, given: RangesLike) -> list[str]:
    """Return the settings that were given as a bare name or as LOW..HIGH, which leaves the step open."""
    return [
        name
        for name, values in _named(player, given).items()
        if values is None or (isinstance(values, str) and not re.search(r"/|\.\..+\.\..", values))
    ]


def is_several(given: Any) -> bool:
    """Return whether a rule's value is written as a list or a range."""
    return bool(re.search(r"/|\.\.", given)) if isinstance(given, str) else hasattr(given, "__len__")


def read_rule_ranges(game: Game, given: Mapping[str, Any]) -> Ranges:
    """Return the values, one or several, that were given for each rule option."""
    options = {option.name: option for option in game.options}
    named = by_name("option", given.items(), options, f"of {game.name}")
    return {name: _values(options[name], values, least=1) for name, values in named.items()}


def column_of(option: str) -> str:
    """Return the column for a varied rule. Kakeya's `players` would clash with the tables' own column."""
    return f"rule_{option}" if option == "players" else option
