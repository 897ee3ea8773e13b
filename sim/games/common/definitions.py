"""What a game's files must define. A slip there would otherwise come out deep in the engine."""

from collections.abc import Iterator
from inspect import isfunction
from types import ModuleType

import numpy as np

from ...cards.deck import Deck
from ...core.columns import Column
from ...core.game import Decision, Strategy
from ...errors import InputError
from ...kernel.verbs import VERBS
from ...mistakes.places import place_in
from ...text.shell import readable
from ...text.values import Setting

REQUIRED = {
    "rules": ("STATE", "begin_match", "shuffle", "begin_deal", "legal", "apply", "settle", "pass_deal"),
    "notation": ("DECK", "why_illegal"),
}
SINGLE = {"rules": ("STATE", np.dtype, "state_type"), "notation": ("DECK", Deck, "french_deck or Deck")}
SEVERAL: dict[str, dict[str, type]] = {
    "rules": {"OPTIONS": Setting},
    "players": {"STRATEGIES": Strategy},
    "features": {"COLUMNS": Column, "FEATURES": Column, "DECISIONS": Decision},
}


def _wrong_values(part: str, module: ModuleType) -> Iterator[str]:
    if lacking := [name for name in REQUIRED.get(part, ()) if not hasattr(module, name)]:
        yield f"must define {', '.join(lacking)}"
    if part in SINGLE:
        name, kind, maker = SINGLE[part]
        if not isinstance(getattr(module, name), kind):
            yield f"must make its {name} with {maker}"
    for name, each in SEVERAL.get(part, {}).items():
        given = getattr(module, name, ())
        if not (isinstance(given, tuple | list) and all(isinstance(one, each) for one in given)):
            yield f"must give {name} as a tuple, such as ({each.__name__}(...),)"


def check_definitions(part: str, module: ModuleType, has_verbs: bool) -> None:
    if problem := next(_wrong_values(part, module), ""):
        raise InputError(f"{readable(module.__file__)} {problem}.")
    for verb in VERBS if has_verbs else ():
        own, wanted = getattr(module, verb.__name__, None), verb.__code__
        if isfunction(own) and own.__code__.co_argcount != wanted.co_argcount:
            call = f"{verb.__name__}({', '.join(wanted.co_varnames[: wanted.co_argcount])})"
            place = readable(place_in(own.__code__, own.__code__.co_firstlineno))
            raise InputError(f"{place}: the engine calls this as {call}.")
