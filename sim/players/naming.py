"""Naming players that are shown together, so that each name is distinct and short."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..core.player import Player
from ..text.values import Value
from ..text.wording import spell_all

TRAILING_SETTINGS = re.compile(r":\w+=[^:]*$")


def _closed_over(player: Player) -> dict[str, Value]:
    """Return the plain values that a factory put into a user's function."""
    if not (program := getattr(player.strategy, "program", None)):
        return {}
    function = program.functions[-1]
    values = dict(zip(function.code.co_freevars, function.cells, strict=True)) | function.defaults
    return {name: value for name, value in values.items() if isinstance(value, int | str)}


def _differing(each: Sequence[dict[str, Value]]) -> list[str]:
    return [name for name in each[0] if any(other.get(name) != each[0][name] for other in each)]


def _labels(namesakes: Sequence[Player]) -> list[str]:
    """Label players of one name: "play (limit=3)" for closures, or else "play #1"."""
    values = [_closed_over(player) for player in namesakes]
    names = [name for name in _differing(values) if all(name in own for own in values)]
    marks = [f"({spell_all({name: own[name] for name in names})})" for own in values]
    if len(set(marks)) < len(marks):
        marks = [f"#{number}" for number in range(1, len(marks) + 1)]
    return [f"{namesakes[0].name} {mark}" for mark in marks]


def told_apart(players: Sequence[Player]) -> tuple[Player, ...]:
    """Return the players, with labels for those that have one name but play differently."""
    by_name: dict[str, dict[str, Player]] = defaultdict(dict)
    for player in players:
        by_name[player.name].setdefault(repr(player.identity), player)
    labels = {
        (name, identity): label
        for name, namesakes in by_name.items()
        if len(namesakes) > 1
        for identity, label in zip(namesakes, _labels(list(namesakes.values())), strict=True)
    }
    return tuple(
        player.labelled(label) if (label := labels.get((player.name, repr(player.identity)))) else player
        for player in players
    )


def _spelt(base: str, settings: dict[str, Value]) -> str:
    return f"{base}:{spell_all(settings, ',')}" if settings else base


def short_names(players: Iterable[Player]) -> tuple[dict[str, str], str]:
    """Shorten the names of a player that comes with several settings to the settings that differ.

    Return the short names by the full ones, and a sentence with what they leave out.
    """
    families: dict[str, dict[str, Player]] = defaultdict(dict)
    for player in players:
        if not player.spec:
            families[TRAILING_SETTINGS.sub("", player.name)][player.name] = player
    names, notes = {}, []
    for base, family in families.items():
        first, differing = next(iter(family.values())), _differing([p.settings for p in family.values()])
        usual = Player.of(first.game, first.strategy).settings
        shared = {k: v for k, v in first.settings.items() if k not in differing and v != usual[k]}
        if base in family or len({repr(p.identity) for p in family.values()}) < max(len(family), 2):
            continue
        for name, player in family.items():
            own = {key: player.settings[key] for key in differing}
            changed = {key: value for key, value in own.items() if value != usual[key]}
            names[name] = _spelt(base, own if len(own) == 1 else changed)
        notes += [f"Every {base} here also has {spell_all(shared)}."] if shared else []
    return {name: short for name, short in names.items() if len(short) < len(name)}, " ".join(notes)
