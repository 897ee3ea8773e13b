"""Naming players, and compiling users' own: a function is captured with all that it uses, and checked."""

from ..games.common.tips import difference_tip, with_tips
from ..search.learned import trained_player
from .naming import short_names, told_apart
from .specs import PlayerLike, PlayersLike, each_spec, list_players, list_tips, read_player
from .spelling import bare_spec, split_specs
from .starter import example_tip, list_fields, list_words, starter_of, starter_text, vocabulary_of

__all__ = [
    "PlayerLike",
    "PlayersLike",
    "bare_spec",
    "difference_tip",
    "each_spec",
    "example_tip",
    "list_fields",
    "list_players",
    "list_tips",
    "list_words",
    "read_player",
    "short_names",
    "split_specs",
    "starter_of",
    "starter_text",
    "told_apart",
    "trained_player",
    "vocabulary_of",
    "with_tips",
]
