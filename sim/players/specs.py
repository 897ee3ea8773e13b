"""Reading the ways to name a player: a built-in one, a file or a function, each with any settings."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

from ..core.game import Game
from ..core.player import HandBack, Player, built_in, read_built_in, with_typed_settings
from ..core.player_file import PlayerFile
from ..errors import InputError, keyed, look_up, quoted
from ..network.weights import SUFFIX, Weights
from ..search.learned import trained_player
from ..text.files import located_in_toml
from ..text.shell import readable, user_path

FILE_SPEC = re.compile(r"(.+?\.(?:toml|py|weights))(?::(.*))?", re.IGNORECASE | re.DOTALL)
FILE_NAME = re.compile(r"\s*(.{1,4096}?\.(?:toml|py|weights))\s*(?=[:,]|$)", re.IGNORECASE)
NEXT_PLAYER = re.compile(r",(?!\s*[\w-]+\s*=)")


PlayerLike: TypeAlias = str | Path | Player | Callable[..., int]
PlayersLike: TypeAlias = PlayerLike | Sequence[PlayerLike]


def _suffix(file: str) -> str:
    return file[file.rindex(".") :].lower()


def _name_and_settings(rest: str) -> tuple[str, str]:
    """From what follows a file's name. Either may be left out."""
    name, *settings = re.split("[,:;]", rest, maxsplit=1)
    return ("", rest) if "=" in name else (name.strip(), "".join(settings))


def _from_python(game: Game, path: Path, rest: str) -> Player:
    from .loader import from_file

    name, settings = _name_and_settings(rest)
    strategy = from_file(game, path, name or "play")
    return with_typed_settings(Player.of(game, strategy, f"{readable(path)}:{strategy.name}"), settings)


def _from_weights(game: Game, path: Path, rest: str) -> Player:
    kind, settings = _name_and_settings(rest)
    weights = Weights.read(path, game.name, built_in(game, "learned").strategy.encoding.name)
    kind = look_up("player", kind or "learned", ["learned", "master"], "with a network")
    return with_typed_settings(trained_player(game, weights, path, kind), settings)


FROM_FILE = {".py": _from_python, SUFFIX: _from_weights}  # what a player file can name, too


def _from_toml(game: Game, path: Path) -> Player:
    file = PlayerFile.read(path)
    with located_in_toml(path):
        with keyed("game"):
            if file.game and file.game.strip().lower() != game.name:
                raise InputError(f"The game of this player is {quoted(file.game)}, not {game.name}.")
        with keyed("player"):
            if (named := FILE_SPEC.fullmatch(file.player)) and (read := FROM_FILE.get(_suffix(named[1]))):
                base = read(game, path.parent / named[1], named[2] or "")
            else:
                base = read_built_in(game, file.player)
        return replace(base.with_settings(**file.settings), name=readable(path))


def read_player(game: Game, spec: PlayerLike) -> Player:
    """The player that is meant by "heuristic:take_at=52", "mine.toml", "my.py:play" or a function."""
    if isinstance(spec, Player):
        if spec.game is not game:
            raise InputError(f"The player {spec.name} plays {spec.game.name}, not {game.name}.")
        return spec
    if isinstance(spec, partial) and not spec.args:
        return read_player(game, spec.func).with_settings(**spec.keywords)
    if isinstance(spec, HandBack):
        return read_built_in(game, spec.spec)
    if callable(spec):
        from .loader import from_function

        return Player.of(game, from_function(game, spec))
    if not (file := FILE_SPEC.fullmatch(str(spec).strip())):
        return read_built_in(game, str(spec).strip())
    path, rest = user_path(file[1]), file[2] or ""
    read = FROM_FILE.get(_suffix(file[1]))
    return read(game, path, rest) if read else with_typed_settings(_from_toml(game, path), rest)


def split_specs(text: str) -> list[str]:
    """The specs in "a:x=1,y=2,b". A comma before `name=value`, or in the name of a file, divides nothing."""
    specs: list[str] = []
    start = 0
    while True:
        file = FILE_NAME.match(text, start)
        comma = NEXT_PLAYER.search(text, file.end() if file and os.path.isfile(user_path(file[1])) else start)
        if not comma:
            return [*specs, text[start:]]
        specs.append(text[start : comma.start()])
        start = comma.end()


def bare_spec(name: str, function: str) -> str:
    """The name of a user's player without its settings."""
    if not (file := FILE_SPEC.fullmatch(name)):
        return function
    return f"{file[1]}:{function}" if _suffix(file[1]) in FROM_FILE else file[1]


def list_players(game: Game, specs: PlayersLike) -> tuple[Player, ...]:
    """The players in a list of specs, or in one text with commas."""
    each = split_specs(specs) if isinstance(specs, str) else specs if isinstance(specs, Sequence) else [specs]
    return tuple(read_player(game, spec) for spec in each)


def read_players(game: Game, specs: PlayersLike, sides: int) -> tuple[Player, ...]:
    """A player for each side, from one spec for each or one for all."""
    players = list_players(game, specs)
    if len(players) not in (1, sides):
        raise InputError(
            f"{game.title} has {sides} sides, but {len(players)} players are named. "
            "Name one for each side, or one for all."
        )
    return players * (sides // len(players))
