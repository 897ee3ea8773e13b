"""What a user starts from: a game's vocabulary, and a working player."""

import inspect
import re
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ..core.game import Game
from ..core.player import BuiltinCall
from ..text.values import Setting


def vocabulary_of(game: Game) -> ModuleType:
    return import_module(f"..games.{game.name}.vocabulary", __package__)


def list_words(game: Game) -> tuple[dict[str, str], list[str]]:
    """Return the vocabulary's calls, each with what it gives, and its constants."""
    vocabulary = vocabulary_of(game)
    functions, constants = {}, []
    for name in sorted(vocabulary.__all__):
        word = getattr(vocabulary, name)
        if isinstance(word, BuiltinCall):
            functions[f"{name}(view, moves)"] = f"The built-in {name} player's move. Settings go by name."
        elif callable(word):
            call = f"{name}({', '.join(inspect.signature(word).parameters)})"
            functions[call] = " ".join((inspect.getdoc(word) or "").split())
        else:
            constants.append(name)
    return functions, constants


def list_fields(game: Game) -> dict[str, str]:
    """Return each field of the view, as in "total[4]", with its meaning."""
    view = game.state["seen"]
    sizes = {name: "".join(f"[{size}]" for size in view[name].shape) for name in game.view_fields}
    fields = {name + sizes[name]: about for name, about in game.view_fields.items()}
    return fields | {f"rules.{option.name}": option.about + _coding(option) for option in game.options}


def _coding(option: Setting) -> str:
    words = [
        f"{place} for {choice}" for place, choice in enumerate(option.choices) if isinstance(choice, str)
    ]
    return f" ({', '.join(words)})" if words else ""


def starter_of(game: Game) -> Path:
    """Return the file of a working player and a working tip, to start from."""
    game.needs("starter", "A player to start from")
    return game.folder / "starter.py"


def starter_text(game: Game) -> str:
    """Return the starter's source. It imports this game's vocabulary even if the folder was renamed."""
    return re.sub(
        r"sim\.games\.\w+\.vocabulary", vocabulary_of(game).__name__, starter_of(game).read_text("utf-8")
    )


def example_tip(game: Game) -> str:
    """Return the spec of the starter's tip, which is its last function."""
    return f"{starter_of(game)}:{re.findall(r'def (.*?)[(]', starter_of(game).read_text('utf-8'))[-1]}"
