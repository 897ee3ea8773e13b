"""The registry of questions.

A game's own are in the module or package with its name, and those for many games in `common`. Each is a
function from a `Study` to an `Answer`, marked with `@question`; nothing else needs to list it.
"""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

from sim.errors import look_up
from sim.game import Game

if TYPE_CHECKING:
    from ..answer import Answer
    from ..study import Study

QUICK_SHARE = 50  # a quick report plays one part in this many


@dataclass(frozen=True)
class Question:
    name: str
    title: str
    answer: "Callable[[Study], Answer]"
    size: int
    whole_match: bool  # whether it needs matches; if not, it takes lone deals or matches
    quick_size: int
    rank: int
    in_report: bool
    games: tuple[str, ...]


def question(
    name: str,
    title: str,
    *,
    deals: int = 0,
    matches: int = 0,
    quick: int = 0,
    rank: int = 9,
    in_report: bool = True,
    games: tuple[str, ...] = (),
) -> "Callable[[Callable[[Study], Answer]], Question]":
    """Mark a function as a question. `title` is the question as a player would put it.

    Give its default size in `deals`, or in `matches` if it needs whole ones, and in `quick` its size in a
    quick report. A game's question of the lowest `rank` is its headline, and the report's chapters come
    in the order of theirs. `games` limits a common question to some games.
    """
    size = matches or deals
    quick = quick or max(size // QUICK_SHARE, 1)
    return lambda answer: Question(name, title, answer, size, bool(matches), quick, rank, in_report, games)


def modules_of(name: str) -> list[ModuleType]:
    """The module of this package with that name, if there is one, and the modules within it."""
    if not find_spec(f"{__name__}.{name}"):
        return []
    top = import_module(f"{__name__}.{name}")
    inner = pkgutil.iter_modules(getattr(top, "__path__", []), f"{top.__name__}.")
    return [top, *(import_module(module.name) for module in inner)]


def questions_of(game: Game) -> dict[str, Question]:
    """By name: the headline first, then the game's own, then the common ones."""
    found = [
        value
        for module in modules_of(game.name) + modules_of("common")
        for value in vars(module).values()
        if isinstance(value, Question) and game.name in (value.games or [game.name])
    ]
    return {value.name: value for value in sorted(found, key=lambda value: value.rank)}


def find_question(game: Game, name: str) -> Question:
    known = questions_of(game)
    return known[look_up("question", name, known, f"about {game.name}")]
