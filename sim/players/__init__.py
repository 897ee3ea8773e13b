"""Naming players, and compiling users' own: a function is captured with all that it uses, and checked."""

from ..search.learned import trained_player
from .specs import PlayerLike, PlayersLike, bare_spec, list_players, read_player, split_specs
from .starter import list_fields, list_words, starter_of, vocabulary_of

__all__ = [
    "PlayerLike",
    "PlayersLike",
    "bare_spec",
    "list_fields",
    "list_players",
    "list_words",
    "read_player",
    "split_specs",
    "starter_of",
    "trained_player",
    "vocabulary_of",
]
