"""The registry. A game is a folder: one here with its name in this list, or a user's own (see `outside`)."""

import copyreg
import re
import unicodedata
from importlib import import_module
from pathlib import Path

from ..core.game import Game
from ..errors import InputError, quoted, unknown
from ..kernel.cache import OUTSIDE, version_of
from ..mistakes.games import in_any_game
from ..text.shell import user_path
from .common.books import Book as Book
from .common.books import Rule as Rule
from .common.books import book_in as book_in
from .common.books import the_book as the_book
from .common.inheritance import doubted_words as doubted_words
from .common.inheritance import outdated_tips as outdated_tips
from .outside.copying import write_copy as write_copy
from .outside.loader import load, load_folder
from .outside.places import find_folder, installed_games, is_game_folder, is_path, is_trusted, name_for

GAMES = ("kakeya", "kanpai", "tycoon", "mpourloto")
OTHER_NAMES = {
    "kakeya": ("kakeya toranpu", "kakeya trump", "toranpu", "掛合トランプ", "掛合", "かけや", "whist"),
    "kanpai": ("kampai", "乾杯", "かんぱい", "カンパイ", "hanafuda", "花札", "gin", "hanafuda gin"),
    "tycoon": ("daifugo", "daifugou", "daihinmin", "大富豪", "大貧民", "president", "millionaire"),
    "mpourloto": ("belote", "belot", "greek belote", "bourloto", "burloto", "μπουρλότο", "белот"),
}


def _bare(name: str) -> str:
    """Return a name without case, accents, spaces or hyphens."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name.casefold()))


def _unknown_game(word: str) -> InputError:
    for game, names in OTHER_NAMES.items():
        if _bare(word) in map(_bare, names):
            return InputError(
                f"Unknown game {quoted(word)}. Did you mean '{game}'? That is the game of its kind here. "
                f"Choose from: {', '.join(GAMES)}."
            )
    return unknown("game", word, [*GAMES, *installed_games()])


def names_a_game(word: object) -> bool:
    """Return whether a word is meant as a game and not as a file, even if no game has that name."""
    path = user_path(text := str(word).strip())
    return text.lower() in GAMES or is_game_folder(path) or not (path.suffix or path.exists())


def find_game(name: str | Path | Game) -> Game:
    """Return the game with this name, or in this folder. Only the games that are used get imported."""
    if isinstance(name, Game):
        return name
    word = str(name).strip()
    if isinstance(name, Path) or is_path(word):
        return load_folder(word)
    if word.lower() in GAMES:
        return import_module(f".{word.lower()}", __name__).GAME
    if is_game_folder(Path(word)) and not version_of(name_for(word)):
        return load_folder(word)
    if found := find_folder(word):
        return load(*found)
    raise _unknown_game(word)


def game_on_file(name: object) -> Game:
    """Return the game that a record, position or run names. Code is never run on a file's word alone."""
    if isinstance(name, Game):
        return name
    word = str(name).strip()
    if word.lower() in GAMES or (is_path(word) and is_trusted(word)):
        return find_game(word)
    if not is_path(word) and (found := find_folder(word)):
        return load(*found)
    hint = "If it is your own, show tefuda its folder once, as in `tefuda rules ./DIR`."
    raise InputError(f"{_unknown_game(word)} {hint}")


def as_mistake(error: Exception) -> InputError | None:
    """Word an exception as a mistake in a user's game, if it came through the code of one."""
    return in_any_game(error, OUTSIDE.values())


def _rejoin(name: str, folder: str, version: str) -> Game:
    """Find an outside game again in another process, in the same folder or installed."""
    if version_of(name) != version:
        find_game(folder if is_game_folder(Path(folder)) else name)
    if version_of(name) != version:
        raise InputError(f"The files of the game {name} are not the same here as where the work began.")
    return find_game(name)


def _by_name(game: Game) -> tuple[object, ...]:
    if game.version:
        return _rejoin, (game.name, str(game.folder), game.version)
    return find_game, (game.name,)


copyreg.pickle(Game, _by_name)  # type: ignore[arg-type]
