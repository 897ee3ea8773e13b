"""Reading the ways to name a player: a built-in one, a file or a function, each with any settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from ..core.game import Game
from ..core.player import BuiltinCall, Player, built_in, read_built_in, with_typed_settings
from ..core.player_file import PlayerFile
from ..core.rules import changed_rules, read_rules
from ..errors import InputError, keyed, look_up, quoted
from ..games.common.tips import with_tips
from ..network.weights import SUFFIX, Weights
from ..search.learned import trained_player
from ..text.files import located_in_toml
from ..text.shell import readable, user_path
from .naming import told_apart
from .signature import further_defaults, is_setting
from .spelling import FILE_SPEC, name_and_settings, split_label, split_specs, split_tips

PlayerLike: TypeAlias = str | Path | Player | Callable[..., Any] | Mapping[str, Any]
PlayersLike: TypeAlias = PlayerLike | Sequence[PlayerLike]


def _from_toml(game: Game, path: Path) -> Player:
    file = PlayerFile.read(path)
    with located_in_toml(path):
        with keyed("game"):
            if file.game and not game.answers_to(file.game):
                raise InputError(f"The game of this player is {quoted(file.game)}, not {game.name}.")
        with keyed("player"):
            player = _from_text(game, file.player, path.parent).with_settings(**file.settings)
        if file.tuned_under is not None:
            rules = changed_rules(game, read_rules(game, file.tuned_under))
            player = replace(player, strategy=replace(player.strategy, tuned_under=rules))
        return replace(player, name=readable(path))


def _one_part(game: Game, text: str, folder: Path | None, is_tip: bool) -> tuple[Player, str]:
    """Read a player or a tip, and return the settings typed after it too. Paths start from any `folder`."""
    file = FILE_SPEC.fullmatch(text)
    suffix = file[1][file[1].rindex(".") :].lower() if file else ""
    if is_tip and suffix != ".py":
        raise InputError(f"A tip is a function in a file, named as in mine.py:my_tip, not {quoted(text)}.")
    if not file or (folder and suffix == ".toml"):
        name, _, settings = text.partition(":")
        return built_in(game, name), settings
    path = folder / file[1] if folder else user_path(file[1])
    if suffix == ".toml":
        return _from_toml(game, path), file[2] or ""
    name, settings = name_and_settings(file[2] or "")
    if suffix == SUFFIX:
        weights = Weights.read(path, game.name, game.encoding.name)
        kind = look_up("player", name or "learned", ["learned", "master"], "with a network")
        return trained_player(game, weights, path, kind), settings
    from .loader import from_file

    strategy = from_file(game, path, name or ("tip" if is_tip else "play"), is_tip)
    return Player.of(game, strategy, f"{readable(path)}:{strategy.name}"), settings


def _from_text(game: Game, text: str, folder: Path | None = None, is_tip: bool = False) -> Player:
    tips, last = ([], text) if is_tip else split_tips(text)
    base, settings = _one_part(game, last, folder, is_tip)
    return with_typed_settings(
        with_tips([_from_text(game, tip, folder, True) for tip in tips], base), settings
    )


def _labelled(player: Player, label: object) -> Player:
    if not (text := readable(label).strip()):
        raise InputError(f"The label of {player.name} is empty. Write it as LABEL=PLAYER, or leave it out.")
    return player.labelled(text)


def _gives_only_settings(spec: "partial[Any]") -> bool:
    defaults = further_defaults(spec.func)
    return not spec.args and all(is_setting(defaults.get(name, 0)) for name in spec.keywords)


def read_player(game: Game, spec: PlayerLike, is_tip: bool = False) -> Player:
    """Return the player or tip that is meant by "heuristic:take_at=52", "Mine=my.py:play" or a function."""
    if isinstance(spec, Mapping):
        if len(spec) != 1:
            raise InputError(f"One player is wanted here, and the dict has {len(spec)}.")
        [(label, given)] = spec.items()
        return _labelled(read_player(game, given, is_tip), label)
    if isinstance(spec, partial) and _gives_only_settings(spec):
        return read_player(game, spec.func, is_tip).with_settings(**spec.keywords)
    if isinstance(spec, Player | BuiltinCall) and is_tip:
        raise InputError("A tip is a function that gives a move or 0, and this is a whole player.")
    if isinstance(spec, Player):
        if spec.game is not game:
            raise InputError(f"The player {spec.name} plays {spec.game.name}, not {game.name}.")
        return spec
    if isinstance(spec, BuiltinCall):
        return read_built_in(game, spec.spec)
    if callable(spec):
        from .loader import from_function

        return Player.of(game, from_function(game, spec, is_tip))
    label, text = split_label(str(spec).strip())
    player = _from_text(game, text, is_tip=is_tip)
    return _labelled(player, label) if label else player


def each_spec(specs: PlayersLike) -> Sequence[PlayerLike]:
    """Return the specs from a list, from one text with commas, or from a dict by their labels."""
    if isinstance(specs, Mapping):
        return [{label: spec} for label, spec in specs.items()]
    return split_specs(specs) if isinstance(specs, str) else specs if isinstance(specs, Sequence) else [specs]


def list_players(game: Game, specs: PlayersLike) -> tuple[Player, ...]:
    """Return the players that are named. No two different ones have the same name."""
    return told_apart([read_player(game, spec) for spec in each_spec(specs)])


def list_tips(game: Game, specs: PlayersLike) -> tuple[Player, ...]:
    return told_apart([read_player(game, spec, is_tip=True) for spec in each_spec(specs)])


def read_players(game: Game, specs: PlayersLike, sides: int) -> tuple[Player, ...]:
    """Return a player for each side, from one spec for each or one for all."""
    players = list_players(game, specs)
    if len(players) not in (1, sides):
        raise InputError(
            f"{game.title} has {sides} sides, but {len(players)} players are named. "
            "Name one for each side, or one for all."
        )
    return players * (sides // len(players))
