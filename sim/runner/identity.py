"""Whether stored results are sure to be what today's code would give. Nothing is reused unless they are."""

from collections.abc import Sequence

from ..core.player import Player
from ..kernel.cache import cache_is_trusted, digest, source_hash
from ..kernel.hosting import ask_python

FROZEN_PLAYERS = ("random", "greedy", "heuristic", "tuned")  # every release keeps their exact play


def runs_python(player: Player) -> bool:
    """Return whether the player, or any of its tips, runs as plain Python."""
    return any(part.strategy.play is ask_python for part in player.in_order())


def code_identity(players: Sequence[Player]) -> str | None:
    """Return a text that changes whenever these players or their game could play otherwise.

    Rules and settings are left to the caller. The text is empty for frozen players of a built-in game.
    It is None if there is no telling: plain Python can read any file, at any time.
    """
    game, strategies = players[0].game, [player.strategy for player in players]
    if not game.version and all(one.name in FROZEN_PLAYERS and not one.salt for one in strategies):
        return ""
    if any(map(runs_python, players)) or not cache_is_trusted(game.name):
        return None
    weights = game.folder / "learned.weights"  # a user's code may ask `learned`
    network = digest(weights.read_bytes()) if weights.is_file() else ""
    return digest(repr((source_hash(game.name), network, [one.identity[:2] for one in players])).encode())
