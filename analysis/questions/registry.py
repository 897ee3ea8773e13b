"""The registry of questions.

A game's own are in the module or package with its name, and those for many games in `common`. An outside
game's are in its `questions.py`. Each is a function from a `Study` to an `Answer`, marked with `@question`;
nothing else needs to list it.
"""

import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

from sim.core import Game
from sim.errors import InputError, look_up

from .subjects import Subject

if TYPE_CHECKING:
    from ..answer import Answer

QUICK_SHARE = 50  # a quick report plays one part in this many


@dataclass(frozen=True)
class Question:
    name: str
    title: str
    answer: "Callable[..., Answer]"  # takes a study, and any arguments that only this question has
    size: int
    whole_match: bool  # whether it needs matches; if not, it takes lone deals or matches
    quick_size: int
    rank: int
    in_report: bool
    suits: Callable[[Game], object]
    about: tuple[Subject, ...]
    players: str


def question(
    name: str,
    title: str,
    *,
    deals: int = 0,
    matches: int = 0,
    quick: int = 0,
    rank: int = 9,
    in_report: bool = True,
    suits: Callable[[Game], object] = lambda _game: True,
    about: Sequence[Subject] = (),
    players: str = "heuristic",
) -> "Callable[[Callable[..., Answer]], Question]":
    """Make a question for `ask` of a function from a `Study` to an `Answer`.

    Args:
        name: A short name, which saved files get.
        title: The question as a player would put it.
        deals: Its default size, in lone deals.
        matches: Its default size instead, if it needs whole matches.
        quick: Its size in a quick report. By default, a fiftieth.
        rank: A game's question of the lowest rank is its headline. Chapters come in the order of theirs.
        in_report: Whether the report holds it, if it is built in.
        suits: For a built-in question about many games: whether it can be asked of this one.
        about: For a built-in question: its subjects. If the rules remove one, the answer only says so.
        players: Who plays, unless `ask` is told.

    >>> @question("turns", "How long is a deal?", deals=2000)
    ... def turns(study):
    ...     table = summarise(study.deals(), "dealer", "turns")
    ...     words = f"A deal lasts {amount(table, 'turns')} turns."
    ...     return Answer(words, {"turns": table}, lambda: dots(table, "dealer", "turns"), alt="Turns.")
    >>> ask("kanpai", turns).source.account
    'From 2,000 deals by heuristic. Seed 0. Intervals are 95%.'
    """
    if bool(deals) == bool(matches):
        raise InputError("Give a question's usual size as either `deals` or `matches`.")
    size = matches or deals
    quick = quick or max(size // QUICK_SHARE, 1)
    return lambda answer: Question(
        name, title, answer, size, bool(matches), quick, rank, in_report, suits, tuple(about), players
    )


def _modules(name: str) -> list[ModuleType]:
    """Import the module with that name, if there is one, and the modules within it."""
    if not find_spec(name):
        return []
    top = import_module(name)
    inner = pkgutil.iter_modules(getattr(top, "__path__", []), f"{top.__name__}.")
    return [top, *(import_module(module.name) for module in inner)]


def modules_of(game: Game) -> list[ModuleType]:
    """Return the modules with a game's own questions. A copy gets its original's too, if it has features."""
    if not game.version:
        return _modules(f"{__package__}.{game.name}")
    lent = _modules(f"{__package__}.{game.like}") if game.like and game.has("features") else []
    return [*lent, *_modules(f"sim.games.{game.name}.questions")]


def questions_of(game: Game) -> dict[str, Question]:
    """Return a game's questions by name: the headline first, then the game's own, then the common ones."""
    found = [
        value
        for module in modules_of(game) + _modules(f"{__package__}.common")
        for value in vars(module).values()
        if isinstance(value, Question) and value.suits(game)
    ]
    return {value.name: value for value in sorted(found, key=lambda value: value.rank)}


def find_question(game: Game, name: str | Question) -> Question:
    if isinstance(name, Question):
        return name
    known = questions_of(game)
    if game.like and name not in known:
        game.needs("features", f"A question of {game.like}")
    return known[look_up("question", name, known, f"about {game.name}")]
