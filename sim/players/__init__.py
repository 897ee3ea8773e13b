"""Naming players, and compiling users' own: a function is captured with all that it uses, and checked."""

from .specs import PlayerLike, PlayersLike, list_players, read_player, split_specs
from .starter import list_fields, list_words, vocabulary_of, write_starter

__all__ = [
    "PlayerLike",
    "PlayersLike",
    "list_fields",
    "list_players",
    "list_words",
    "read_player",
    "split_specs",
    "vocabulary_of",
    "write_starter",
]
