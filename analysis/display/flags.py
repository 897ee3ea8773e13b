"""Rules and fixed cards as they are typed, for the commands that repeat a result."""

from collections.abc import Iterable

from sim.core import Game, Rules, changed_rules
from sim.runner import Fixed
from sim.text import spell


def fixed_texts(fixed: Fixed) -> dict[str, str]:
    """Return each fixed place with its cards or seat, both as text."""
    return {
        str(place): " ".join(given)
        if isinstance(given, Iterable) and not isinstance(given, str)
        else str(given)
        for place, given in (fixed or {}).items()
    }


def fix_flags(fixed: Fixed) -> list[str]:
    return [word for place, cards in fixed_texts(fixed).items() for word in ("--fix", f"{place}={cards}")]


def rule_flags(game: Game, rules: Rules, flag: str = "--rule") -> list[str]:
    """Return a flag and its value for each option that is not at its default."""
    changes = changed_rules(game, rules).items()
    return [word for name, value in changes for word in (flag, f"{name}={spell(value)}")]
