"""A player is a strategy with its settings. A lineup is players compiled for the engine."""

import re
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache
from time import perf_counter
from typing import Any

import numpy as np

from ..errors import PlayerError, look_up, quoted
from ..kernel.engine import LINEUP_SIZE
from ..kernel.jit import address_of, compiled
from ..kernel.lanes.players import HANDLE, LaneCode, LanePlayers, Member, ranked
from ..kernel.state import record
from ..progress import watcher
from ..text.values import Value, read_pairs, read_settings
from ..text.wording import spell_all
from .game import NEEDED_BY, Game, Strategy

USUAL = ("learned", "tuned", "heuristic", "greedy")  # from the strongest down
LABEL = r"[^=:,]+"

# While a list is set here, each new lineup that has a plain Python player is added to it.
WITH_PYTHON_PLAYERS: ContextVar[list["Lineup"]] = ContextVar("with_python_players")


@dataclass(frozen=True, eq=False)
class Player:
    """A way to play a game, with its `settings` and the `name` that it is shown by."""

    game: Game
    strategy: Strategy
    settings: dict[str, Value]
    name: str
    spec: str = ""  # if the name is a label, the player that it stands for, as that is typed

    @classmethod
    def of(cls, game: Game, strategy: Strategy, name: str = "") -> "Player":
        """Return the strategy with its default settings."""
        defaults = {setting.name: setting.default for setting in strategy.settings}
        return cls(game, strategy, defaults, name or strategy.name)

    def with_settings(self, /, **changes: object) -> "Player":
        """Return this player with some settings changed."""
        changed = read_settings(self.strategy.settings, changes, "setting", f"of {self.name}")
        if not changed:
            return self
        words = spell_all(changed, ",")
        spec = f"{self.unlabelled}{',' if '=' in self.unlabelled.rpartition('+')[2] else ':'}{words}"
        changed_player = replace(self, settings=self.settings | changed)
        return replace(changed_player, spec=spec) if self.spec else replace(changed_player, name=spec)

    def labelled(self, label: str) -> "Player":
        """Return this player, shown by another name."""
        return replace(self, name=label, spec=self.unlabelled)

    @property
    def unlabelled(self) -> str:
        return self.spec or self.name

    @property
    def typed(self) -> str:
        """The player as a command names it, with its label if that can be typed."""
        return f"{self.name}={self.spec}" if self.spec and re.fullmatch(LABEL, self.name) else self.unlabelled

    @property
    def identity(self) -> tuple[str, str, dict[str, Value]]:
        """All that decides the player's moves: its code, any weights, and its settings."""
        return self.strategy.salt or self.strategy.name, self.strategy.weights_hash, self.settings

    @property
    def codes(self) -> dict[str, int]:
        """The settings as compiled code reads them."""
        return {setting.name: setting.code(self.settings[setting.name]) for setting in self.strategy.settings}

    def in_order(self) -> list["Player"]:
        """Return the separately compiled tips that the player asks, and then its base or itself."""
        return [one for part in self.strategy.parts(self.settings) for one in part.in_order()] or [self]

    def _other_rules(self, rules: dict[str, Value]) -> tuple[str, dict[str, Value]]:
        """Return the command that made the player, and the options that it had at other values than these."""
        command, own = self.strategy.made_under(self.game, rules)
        return command, {name: value for name, value in own.items() if rules.get(name) != value}

    def note_other_rules(self, rules: dict[str, Value]) -> None:
        """Tell the user if the player was made for other rules, once for each set of options that differ."""
        if others := self._other_rules(rules)[1]:
            base = self.in_order()[-1].strategy
            watcher().note(self.rules_mismatch(rules), f"{base.name} under {spell_all(others)}")

    def rules_mismatch(self, rules: dict[str, Value]) -> str:
        """Return a sentence if the player was tuned or trained for other rules than these."""
        command, others = self._other_rules(rules)
        if not others:
            return ""
        return (
            f"{self.name} was {command.removesuffix('e')}ed with {spell_all(others)}, so it may play less "
            f"well under these rules. `tefuda {command}` makes a player for them."
        )


def _substitute(game: Game, wanted: str) -> str:
    """Name the next best player to a default one that the game lacks, and tell the user."""
    usual = (name for name in USUAL[USUAL.index(wanted) :] if name in game.fast_players)
    found = next(usual, "random" if wanted == "greedy" else game.fast_players[-1])
    file = game.missing.get("learned" if wanted == "learned" else "players")
    cause = f"it needs {file}" if file else "players.py lists none"
    watcher().note(f"{game.title} has no player {wanted}, as {cause}. So {found} stands in.", wanted)
    return found


def built_in(game: Game, name: str) -> Player:
    strategies, wanted = {strategy.name: strategy for strategy in game.strategies}, name.strip().lower()
    if wanted in USUAL and (wanted not in strategies or wanted in game.missing):
        name = _substitute(game, wanted)
    elif wanted == "master":
        game.needs("learned", "The player master")
    for part in NEEDED_BY.get(wanted, () if name.strip().lower() in strategies else ("players",)):
        game.needs(part, f"The player {quoted(name)}")
    return Player.of(game, strategies[look_up("player", name, strategies, f"of {game.name}")])


def with_typed_settings(player: Player, settings: str) -> Player:
    pairs = read_pairs([pair for pair in re.split("[,:;]", settings) if pair.strip()], "setting")
    return player.with_settings(**pairs)


def read_built_in(game: Game, spec: str) -> Player:
    name, _, settings = spec.partition(":")
    return with_typed_settings(built_in(game, name), settings)


@dataclass(frozen=True)
class BuiltinCall:
    """A built-in player, which a user's function can call as `player(view, moves, setting=value)`."""

    spec: str

    def __call__(self, view: Any, moves: int, **settings: int) -> int:
        return engine_behind(view, self.spec).call_builtin(self.spec, view, moves, settings)


def engine_behind(view: Any, word: str) -> Any:
    """Return what runs the vocabulary for a plain Python player: see sim/players/views.py."""
    if not hasattr(view, "_engine"):
        raise PlayerError(f"{word} can only be called by a player while it plays, with its view first.")
    return view._engine


@cache
def _settings_type(*fields: str) -> np.dtype:
    return record(dict.fromkeys(fields or ["_none"], 1))


class Lineup:
    """The compiled players round a table. The handles are valid while this object lives."""

    def __init__(self, players: Sequence[Player], eager: bool = False) -> None:
        """Compile the players. With `eager`, their lanes are compiled at once too."""
        self.blocks: list[np.ndarray] = []
        self.python_players: dict[Any, Any] = {}  # the players that run as plain Python
        self.stops: list[BaseException] = []  # what was raised while compiled code had called Python
        self.batcher: Any = None  # gathers decisions for the Python players that take batches
        self._lanes: list[LaneCode] = []
        self._given, self._eager = players, eager
        self.players = [players[seat % len(players)] for seat in range(LINEUP_SIZE)]
        self.handles = np.resize([self.handle(player) for player in players], LINEUP_SIZE)

    def handle(self, player: Player) -> int:
        game, strategy = player.game, player.strategy
        if composed := strategy.compose(player.settings, self):
            return composed
        helpers = {name: self.handle(read_built_in(game, spec)) for name, spec in strategy.helpers}
        fields = player.codes | helpers | strategy.links(game, self)
        return self.link(game, strategy.play, fields, strategy.salt)

    def admit(self, key: Any, player: Any) -> None:
        self.python_players[key] = player
        WITH_PYTHON_PLAYERS.get([]).append(self)

    @property
    def memories(self) -> list[Any]:
        """The memories of those plain Python players that have any."""
        return [player.memories for player in self.python_players.values() if player.memories]

    def check(self) -> None:
        """Raise what compiled code could not, such as Ctrl-C in a plain Python player."""
        if self.stops:
            stop, self.stops[:] = self.stops[0], []
            raise stop

    def link(self, game: Game, play: Callable[..., int], fields: dict[str, int], salt: str = "") -> int:
        """Return the handle of a kernel function, compiled for settings with these fields."""
        code = address_of(play, game.name, game.state["seen"], int, _settings_type(*fields), salt=salt)
        return self.keep(np.array([code, *fields.values(), 0], np.int64))

    def lanes(self, views: np.ndarray | None, players: Sequence[Player] = ()) -> int:
        """Return the address of the table's lanes, or of these players'; or 0 if they cannot have any.

        They may serve only the rules that these views hold. With None, they serve any.
        """
        table = players or self._given
        game = table[0].game
        is_default = views is not None and all(
            (views["rules"][one.name] == one.code(one.default)).all() for one in game.options
        )
        if all(player.strategy.runs_in_lanes for player in table):
            members = []
            for side, player in enumerate(table):
                seats = sum(1 << seat for seat in range(side, LINEUP_SIZE, len(table)))
                members += ranked(self._parts_in_lanes(player, seats))
            lanes: LaneCode = LanePlayers(game.name, game.state, members, self._eager, is_default)
        elif not players and (network := self.encoded_in_lanes):
            lanes = network.lanes(self, self._eager, is_default)
        else:
            return 0
        self._lanes.append(lanes)
        return lanes.address

    @property
    def encoded_in_lanes(self) -> Any:
        """The strategy of a network whose encoder can run in lanes at this table, or None.

        The other seats then move one deal at a time. Beside a slow one, Ctrl-C would wait for many deals.
        """
        strategies = [part.strategy for player in self._given for part in player.in_order()]
        if any(one.slow or (one.salt and not one.runs_in_lanes) for one in strategies):
            return None
        return next((player.strategy for player in self._given if player.strategy.encodes_in_lanes), None)

    def _parts_in_lanes(self, player: Player, seats: int) -> list[Member]:
        """Return a player's tips and its base. A tip that is off has no seats, and needs no other code."""
        strategy = player.strategy
        if parts := strategy.switched_parts(player.settings):
            return [member for part, is_on in parts for member in self._parts_in_lanes(part, seats * is_on)]
        handle = {HANDLE: self.handle(player)} if strategy.salt else {}
        return [Member(strategy.play_in_lanes, player.codes | handle, seats)]

    def run(self, loop: Callable[..., int], *arguments: Any) -> int:
        """Call a loop that these players play in. Its time tells when to compile their lanes."""
        code, start = compiled(loop, self.players[0].game.name, *arguments), perf_counter()
        status = code(*arguments)
        self.check()
        for lanes in self._lanes:
            lanes.note_play(perf_counter() - start)
        return status

    def keep(self, block: np.ndarray) -> int:
        """Return the address of an array, which now lives as long as the handles."""
        self.blocks.append(block)
        return block.ctypes.data
