"""What a game is: its rules, columns and players, and a table to play it on."""

from ..cards.deck import Deck
from ..kernel.cache import cache_folder
from .columns import HAND_COLUMNS, NTH_DEAL, Column, hand_columns, spread
from .game import Chart, Effect, Game, Solvable, Tip
from .keys import Key
from .player import Lineup, Player, built_in
from .player_file import PlayerFile
from .rules import Rules, RulesLike, changed_rules, read_rules, title_with_rules
from .table import WHOLE_WIN, Table, checked_move, read_dealer

__all__ = [
    "HAND_COLUMNS",
    "NTH_DEAL",
    "WHOLE_WIN",
    "Chart",
    "Column",
    "Deck",
    "Effect",
    "Game",
    "Key",
    "Lineup",
    "Player",
    "PlayerFile",
    "Rules",
    "RulesLike",
    "Solvable",
    "Table",
    "Tip",
    "built_in",
    "cache_folder",
    "changed_rules",
    "checked_move",
    "hand_columns",
    "read_dealer",
    "read_rules",
    "spread",
    "title_with_rules",
]
