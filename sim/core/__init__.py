"""What a game is: its rules, columns and players, and a table to play it on."""

from ..cards.deck import Deck
from ..kernel.cache import cache_folder
from ..kernel.state import MAX_SEATS, WHOLE_WIN
from .columns import (
    DEAL_RESULTS,
    HAND_COLUMNS,
    NTH_DEAL,
    PREFERENCE,
    TRICK_RESULTS,
    Column,
    copy_columns,
    hand_columns,
    row_type,
    spread,
)
from .game import Chart, Effect, Game, Solvable, Tip, under
from .keys import Key
from .player import Lineup, Player, built_in
from .player_file import PlayerFile
from .reasons import LIKELY, VERY_LIKELY, Change, Contrast, Fact, Reason, Topic
from .rules import Rules, RulesLike, changed_rules, names_own_preset, read_rules, title_with_rules
from .table import DealResult, Table, checked_move, read_dealer
