"""What a user starts from: a game's vocabulary, and a working player."""

import inspect
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ..errors import InputError
from ..game import Game
from .program import HandBack


def vocabulary_of(game: Game) -> ModuleType:
    return import_module(f"..games.{game.name}.vocabulary", __package__)


def list_words(game: Game) -> tuple[dict[str, str], list[str], list[str]]:
    """The vocabulary's calls with what each gives, its constants, and the fields of the view."""
    vocabulary, view = vocabulary_of(game), game.state["table"]
    functions, constants = {}, []
    for name in sorted(vocabulary.__all__):
        word = getattr(vocabulary, name)
        if isinstance(word, HandBack):
            functions[f"{name}(view, moves)"] = f"The move that the built-in {name} player makes."
        elif callable(word):
            call = f"{name}({', '.join(inspect.signature(word).parameters)})"
            functions[call] = " ".join((inspect.getdoc(word) or "").split())
        else:
            constants.append(name)
    fields = [name + "".join(f"[{size}]" for size in view[name].shape) for name in view.names or ()]
    options = [f"rules.{option.name}" for option in game.options]
    return functions, constants, [field for field in fields if field != "rules"] + options


def write_starter(game: Game, path: Path) -> None:
    """Write a working player to start from. A file that exists is left alone."""
    if path.suffix != ".py":
        raise InputError(f"The name of a player's file must end in .py, unlike {path}.")
    text = Path(str(vocabulary_of(game).__file__)).with_name("starter.py").read_text(encoding="utf-8")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{path} exists already. Choose another name.") from None
