"""Players: a strategy with its settings, read from a spec and compiled for the engine."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

import numpy as np

from .custom.program import HandBack
from .errors import InputError, look_up, quoted
from .files import located_in_toml
from .game import Game, Strategy
from .kernel.jit import address_of
from .kernel.state import record
from .player_files import PlayerFile
from .values import Value, read_pairs, read_settings, spell

LINEUP_SIZE = 8
FILE_SPEC = re.compile(r"(.+?\.(?:toml|py))(?::(.*))?", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True, eq=False)
class Player:
    game: Game
    strategy: Strategy
    settings: dict[str, Value]
    name: str  # as it is shown

    @classmethod
    def of(cls, game: Game, strategy: Strategy, name: str = "") -> "Player":
        """The strategy with its default settings."""
        defaults = {setting.name: setting.default for setting in strategy.settings}
        return cls(game, strategy, defaults, name or strategy.name)

    def with_settings(self, /, **changes: object) -> "Player":
        """This player with some settings changed."""
        where = f"of {self.name}"
        named = {look_up("setting", word, self.settings, where): value for word, value in changes.items()}
        if len(named) < len(changes):
            raise InputError(f"A setting {where} is given twice. Keep one.")
        settings = read_settings(self.strategy.settings, self.settings | named, "setting", where)
        words = ",".join(f"{name}={spell(settings[name])}" for name in named)
        joint = "," if "=" in self.name else ":"
        return Player(
            self.game, self.strategy, settings, f"{self.name}{joint}{words}" if words else self.name
        )


PlayerLike: TypeAlias = str | Path | Player | Callable[..., int]
PlayersLike: TypeAlias = PlayerLike | Sequence[PlayerLike]


def built_in(game: Game, name: str) -> Player:
    strategies = {strategy.name: strategy for strategy in game.strategies}
    return Player.of(game, strategies[look_up("player", name, strategies, f"of {game.name}")])


def _with_words(player: Player, settings: str) -> Player:
    pairs = read_pairs([pair for pair in re.split("[,:;]", settings) if pair.strip()], "setting")
    return player.with_settings(**pairs)


def read_built_in(game: Game, spec: str) -> Player:
    name, _, settings = spec.partition(":")
    return _with_words(built_in(game, name), settings)


def _from_python(game: Game, path: Path, rest: str) -> Player:
    from .custom.loading import from_file

    name, *settings = re.split("[,:;]", rest, maxsplit=1)
    if "=" in name:
        name, settings = "", [rest]
    strategy = from_file(game, path, name.strip() or "play")
    return _with_words(Player.of(game, strategy, f"{path}:{strategy.name}"), "".join(settings))


def _from_toml(game: Game, path: Path) -> Player:
    file = PlayerFile.read(path)
    with located_in_toml(path):
        if file.game and file.game.strip().lower() != game.name:
            raise InputError(f"The game of this player is {quoted(file.game)}, not {game.name}.")
        if (named := FILE_SPEC.fullmatch(file.player)) and named[1].lower().endswith(".py"):
            base = _from_python(game, path.parent / named[1], named[2] or "")
        else:
            base = read_built_in(game, file.player)
        return replace(base.with_settings(**file.settings), name=str(path))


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
        from .custom.loading import from_function

        return Player.of(game, from_function(game, spec))
    if not (file := FILE_SPEC.fullmatch(str(spec).strip())):
        return read_built_in(game, str(spec).strip())
    path, rest = Path(file[1]).expanduser(), file[2] or ""
    return (
        _from_python(game, path, rest)
        if path.suffix.lower() == ".py"
        else _with_words(_from_toml(game, path), rest)
    )


def split_specs(text: str) -> list[str]:
    """The specs in "a:x=1,y=2,b". A comma before `name=value` goes on with the same player's settings."""
    return re.split(r",(?!\s*[\w-]+\s*=)", text)


def list_players(game: Game, specs: PlayersLike) -> tuple[Player, ...]:
    """The players in a list of specs, or in one text with commas."""
    listed = (
        split_specs(specs) if isinstance(specs, str) else specs if isinstance(specs, Sequence) else [specs]
    )
    return tuple(read_player(game, spec) for spec in listed)


def read_players(game: Game, specs: PlayersLike, sides: int) -> tuple[Player, ...]:
    """A player for each side, from one spec for each or one for all."""
    players = list_players(game, specs)
    if len(players) not in (1, sides):
        raise InputError(
            f"{game.title} has {sides} sides, but {len(players)} players are named. "
            "Name one for each side, or one for all."
        )
    return players * (sides // len(players))


class Lineup:
    """The compiled players round a table. The handles are valid while this object lives."""

    def __init__(self, players: Sequence[Player]) -> None:
        self._blocks: list[np.ndarray] = []
        self.players = [players[seat % len(players)] for seat in range(LINEUP_SIZE)]
        self.handles = np.resize([self._handle(player) for player in players], LINEUP_SIZE)

    def _handle(self, player: Player) -> int:
        game, strategy = player.game, player.strategy
        fields = {setting.name: setting.code(player.settings[setting.name]) for setting in strategy.settings}
        fields |= {name: self._handle(read_player(game, spec)) for name, spec in strategy.helpers}
        settings = record(dict.fromkeys(fields or ["_none"], 1))
        code = address_of(strategy.play, game.name, game.state["table"], int, settings, salt=strategy.salt)
        self._blocks.append(np.array([code, *fields.values(), 0], np.int64))
        return self._blocks[-1].ctypes.data
