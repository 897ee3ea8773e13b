"""The registry. A game is a folder here, with `GAME` in its `__init__`, and its name in this list."""

import copyreg
from importlib import import_module
from pathlib import Path

from ..core.game import Game
from ..errors import look_up

GAMES = ("kakeya", "kanpai", "tycoon", "mpourloto")


def names_a_game(word: object) -> bool:
    """Where a file may stand too: whether a game is meant, even if there is none of that name."""
    text = str(word).strip()
    return text.lower() in GAMES or not (Path(text).suffix or Path(text).exists())


def find_game(name: str | Path | Game) -> Game:
    """The game with this name. Only the games that are used get imported."""
    if isinstance(name, Game):
        return name
    return import_module(f".{look_up('game', name, GAMES)}", __name__).GAME


copyreg.pickle(Game, lambda game: (find_game, (game.name,)))  # a game travels by name
