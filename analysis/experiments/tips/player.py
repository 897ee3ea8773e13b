"""Players that are made of tips."""

from collections.abc import Collection

import sim.players
from sim.core import Game, Player, Tip, built_in
from sim.games import find_game
from sim.players import PlayerLike, PlayersLike, list_tips, read_player


def usual_base(game: Game) -> Player:
    """Return the first built-in player but `book` that has tips, or else `heuristic`."""
    tipped = (one.name for one in game.strategies if one.tips and one.name != "book")
    return built_in(game, next(tipped, "heuristic"))


def following(player: Player, tips: Collection[Tip]) -> Player:
    """Return the player with these of its tips switched on, and the others off."""
    switches = {tip.switch: tip in tips for tip in player.strategy.tips}
    return player.with_settings(**{name: on for name, on in switches.items() if player.settings[name] != on})


def with_tips(game: str, tips: PlayersLike, base: PlayerLike = "heuristic") -> Player:
    """Return a player that follows the first of these tips to have an opinion, and otherwise `base`.

    Each tip has a switch, which is a setting with its function's name. The result can be given wherever
    a player is wanted.

    Args:
        game: One of `sim.GAMES`, or the folder of your own.
        tips: In order: functions, or "file.py:function". Each gives a move, or 0 for no opinion.
        base: The player under the tips.

    >>> from sim.games.kanpai.vocabulary import DRAW
    >>> def never_takes(view, moves):
    ...     return moves & DRAW
    >>> compare("kanpai", with_tips("kanpai", [never_takes]), "heuristic", deals=2000).verdict
    'worse'
    """
    found = find_game(game)
    return sim.players.with_tips(list_tips(found, tips), read_player(found, base))
