"""Naming players, and compiling users' own: a function is captured with all that it uses, and checked."""

from ..games.common.tips import difference_tip, situation_tip, with_tips
from ..search.learned import trained_player, trained_rules
from .naming import short_names
from .specs import PlayerLike, PlayersLike, each_spec, list_players, list_tips, read_player
from .spelling import bare_spec, split_specs
from .starter import example_tip, list_fields, list_words, starter_text, vocabulary_of
from .views import turn_rows
