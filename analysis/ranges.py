"""Which of a player's settings to vary, and over which values."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from sim.errors import InputError, look_up, quoted
from sim.players import Player
from sim.values import MOST_UNITS, Setting, Value, whole_number

Ranges: TypeAlias = dict[str, Sequence[Value]]
RangesLike: TypeAlias = str | Sequence[str] | Mapping[str, Any] | None

WIDEST_RANGE = 10**9  # a setting of a user's function has no range of its own


def _all_values(setting: Setting) -> Sequence[Value]:
    if isinstance(setting.default, bool):
        return (False, True)
    return setting.choices or range(setting.low, setting.high + 1)


def _values(setting: Setting, given: Any) -> Sequence[Value]:
    if given is None or (isinstance(given, str) and not given.strip()):
        if len(_all_values(setting)) > WIDEST_RANGE:
            raise InputError(f"Give the range of '{setting.name}', as in {setting.name}=0..100.")
        return _all_values(setting)
    if isinstance(given, str) and ".." in given and isinstance(_all_values(setting), range):
        low, _, rest = given.partition("..")
        high, _, step = rest.partition("..")
        stride = whole_number(step or 1, f"The step of {setting.name}", 1, MOST_UNITS)
        values: Sequence[Value] = range(int(setting.read(low)), int(setting.read(high)) + 1, stride)
    else:
        listed = (
            given.split("/") if isinstance(given, str) else given if hasattr(given, "__len__") else [given]
        )
        values = list(dict.fromkeys(map(setting.read, listed)))
    if len(values) < 2:
        raise InputError(
            f"{quoted(given)} is fewer than two values of {setting.name}. "
            "Write LOW..HIGH, LOW..HIGH..STEP or ONE/OTHER."
        )
    return values


def read_ranges(player: Player, given: RangesLike) -> Ranges:
    """Read "take_at", "take_at=40..70", "take_at=40..70..5", "take_at=40/50", a list of these, or a mapping.

    A bare name stands for all its values, and None for all the settings.
    """
    settings = {setting.name: setting for setting in player.strategy.settings}
    if not settings:
        raise InputError(f"{player.name} has no settings. See `tefuda players {player.game.name}`.")
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        text = given if isinstance(given, str) else ",".join(settings if given is None else given)
        pairs = [part.partition("=")[::2] for part in re.split(r"\s*,\s*", text) if part]
    ranges: Ranges = {}
    for word, values in pairs:
        name = look_up("setting", word, settings, f"of {player.name}")
        if name in ranges:
            raise InputError(f"The setting '{name}' is given twice. Keep one.")
        ranges[name] = _values(settings[name], values)
    if not ranges:
        raise InputError(f"Name a setting to vary. Choose from: {', '.join(settings)}.")
    return ranges
