"""The base of the classes in `interface.py`, each of which describes one of a game's files."""

import re
from collections.abc import Callable
from types import ModuleType
from typing import Any, ClassVar, TypeVar

from .verbs import verb

F = TypeVar("F", bound=Callable[..., Any])

FILES: dict[str, type["GameFile"]] = {}  # by module name, in the order of their declaration


class GameFile:
    """A file of a game. An instance has all that the game's module defines, over the class's defaults."""

    module_name: ClassVar[str]
    file_name: ClassVar[str]
    is_required: ClassVar[bool]
    is_imported: ClassVar[bool]  # with the game; other files are read only when they are wanted
    opens: ClassVar[str]  # what cannot work without the file, in the words of `tefuda games --check`
    verbs: ClassVar[dict[Any, bool]]  # whether each of the file's verbs is required

    def __init_subclass__(
        cls, required: bool = False, imported: bool = True, opens: str = "", suffix: str = ".py"
    ) -> None:
        cls.module_name = re.sub(r"\B(?=[A-Z])", "_", cls.__name__).lower()
        cls.file_name = cls.module_name + suffix
        cls.is_required, cls.is_imported, cls.opens, cls.verbs = required, imported, opens, {}
        FILES[cls.module_name] = cls

    def __init__(self, module: ModuleType | None) -> None:
        vars(self).update(vars(module) if module else {})

    @classmethod
    def required(cls, declaration: F) -> F:
        """Declare a verb that this file must define."""
        cls.verbs[declaration] = True
        return verb(declaration)

    @classmethod
    def optional(cls, default: F) -> F:
        """Declare a verb whose body serves the games that do not give their own."""
        cls.verbs[default] = False
        return verb(default)

    @classmethod
    def names(cls) -> dict[str, bool]:
        """Return each constant, function and verb that the file may define, and whether it must."""
        members = [name for name in [*cls.__annotations__, *vars(cls)] if not name.startswith("_")]
        found = {name: not hasattr(cls, name) for name in members if name not in GameFile.__annotations__}
        return found | {function.__name__: is_required for function, is_required in cls.verbs.items()}
