"""Checks of a game's files against the interface, so that a slip does not come out deep in the engine."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from inspect import isfunction
from pathlib import Path
from types import ModuleType
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from ...cards.deck import Deck
from ...core.columns import Column
from ...core.game import Decision, Effect, Strategy
from ...core.match_equity import MatchModel
from ...errors import InputError
from ...kernel.game_files import FILES, GameFile
from ...kernel.interface import FILLED_BY
from ...mistakes.places import place_in
from ...network.features import Encoding
from ...text.shell import readable

# The interface lies below these classes, so it imports them for mypy alone.
HIGHER_TYPES = {one.__name__: one for one in (Column, Decision, Deck, Effect, Encoding, MatchModel, Strategy)}
MAKERS = {np.dtype: "state_type", Deck: "french_deck or Deck", Mapping: "dict", Callable: "def"}
LIKENESS = 0.75  # from which a name that nothing uses is taken for a misspelling


def _wrong_type(name: str, value: Any, wanted: Any) -> str:
    kind, inner = get_origin(wanted) or wanted, next(iter(get_args(wanted)), object)
    if kind is tuple:
        is_right = isinstance(value, tuple | list) and all(isinstance(one, inner) for one in value)
        return "" if is_right else f"must give {name} as a tuple, such as ({inner.__name__}(...),)"
    if kind is type:
        is_right = isinstance(value, type) and issubclass(value, inner)
        return "" if is_right else f"must make its {name} a subclass of {inner.__name__}"
    return "" if isinstance(value, kind) else f"must make its {name} with {MAKERS.get(kind, kind.__name__)}"


def _problems(file: type[GameFile], module: ModuleType, supplied: set[str]) -> Iterator[str]:
    if lacking := [name for name, must in file.names().items() if must and not hasattr(module, name)]:
        yield f"must define {', '.join(lacking)}"
    for name, wanted in get_type_hints(file, localns=HIGHER_TYPES).items():
        if name in file.names() and hasattr(module, name):
            yield _wrong_type(name, getattr(module, name), wanted)
            if name in FILLED_BY and getattr(module, name) and not supplied & {*FILLED_BY[name]}:
                yield f"has {name}, so it must define {' or '.join(FILLED_BY[name])}"


def _place(module: ModuleType, name: str) -> str:
    value = getattr(module, name)
    if isfunction(value):
        return readable(place_in(value.__code__, value.__code__.co_firstlineno))
    return readable(module.__file__)


def refuse_misspellings(modules: Mapping[str, ModuleType], folder: Path) -> None:
    """Refuse a name that is nearly one of the interface's, unless the game's own code uses it as a helper."""
    sources = (path.read_text("utf-8", "replace") for path in folder.glob("*.py"))
    uses = Counter(word for source in sources for word in re.findall(r"\w+", source))
    verbs = {verb.__name__ for file in FILES.values() for verb in file.verbs}
    supplied = _supplied_verbs(modules)
    for name, module in modules.items():
        known = {*FILES[name].names(), *(verbs if FILES[name].verbs else ())}
        absent = {word.lower(): word for word in known - supplied - set(vars(module))}
        for unused in (word for word in vars(module) if uses[word] == 1 and word not in known):
            if nearest := get_close_matches(unused.lower(), absent, 1, LIKENESS):
                raise InputError(
                    f"{_place(module, unused)}: nothing uses '{unused}'. Did you mean '{absent[nearest[0]]}'?"
                )


def with_verbs(modules: Mapping[str, ModuleType]) -> list[ModuleType]:
    """Return the modules in which verbs are looked up."""
    return [module for name, module in modules.items() if FILES[name].verbs]


def _supplied_verbs(modules: Mapping[str, ModuleType]) -> set[str]:
    verbs = [verb.__name__ for file in FILES.values() for verb in file.verbs]
    return {name for name in verbs if any(hasattr(module, name) for module in with_verbs(modules))}


def check_definitions(modules: Mapping[str, ModuleType]) -> None:
    """Refuse a game that lacks a required name, or has a constant or a verb of the wrong form."""
    supplied = _supplied_verbs(modules)
    for name, module in modules.items():
        if problem := next(filter(None, _problems(FILES[name], module, supplied)), ""):
            raise InputError(f"{readable(module.__file__)} {problem}.")
    for verb in (verb for file in FILES.values() for verb in file.verbs):
        wanted = verb.__code__.co_varnames[: verb.__code__.co_argcount]
        for module in with_verbs(modules):
            own = getattr(module, verb.__name__, None)
            if isfunction(own) and own.__code__.co_argcount != len(wanted):
                call = f"{verb.__name__}({', '.join(wanted)})"
                raise InputError(f"{_place(module, verb.__name__)}: the engine calls this as {call}.")
