"""What the built-in games use besides the kit, mostly in their optional files. It is provisional too."""

from ...cards import french
from ...cards.deck import is_rank, remarked, singly, split_move, union
from ...cards.french import (
    SUIT_LETTERS,
    SUIT_NAMES,
    at_or_below,
    read_suit,
    singletons,
    suit_number,
    suits_of,
)
from ...cards.reader import Spelling
from ...core.game import Chart, Effect, Tip
from ...core.match import MAX_SCORE, MatchModel, Score, Tables
from ...core.player_file import tuned_strategy
from ...core.position import DEALER, LEADER, SCORE, Key, PositionReader
from ...core.table import Table, checked_move, read_dealer
from ...core.typed import TypedMove, split_items
from ...errors import keyed, located, look_up, quoted, unknown
from ...kernel.bits import deposit, nibble_counts, nibble_of, nibbles_with, top_index
from ...kernel.calls import ask, call_at
from ...kernel.jit import in_lanes
from ...kernel.recursion import recurse
from ...kernel.rng import choose, decision_bits, subkey
from ...kernel.scratch import scratch_array, scratch_record
from ...kernel.state import MAX_CHOICES, WHOLE_WIN, has_pins, record, win_share
from ...kernel.verbs import allows, in_round
from ...network.sheet import OPTION_ROWS, Encoding, Sheet, case, flag, offer, put, roughly, signed
from ...search.beliefs import CERTAIN
from ...search.double_dummy.player import SOLVER
from ...search.double_dummy.position import TRUMPS, Position
from ...search.memory import PLAYED, Memory, played_before
from ...search.proofs import MAY_REACH, SECURES
from ...text.values import Value, whole_number
from ...text.wording import counted, sentences
from ..common import trick_claims, trick_encoder, vocabulary
from ..common.baseline import RANDOM, search_strategy
from ..common.counting import above, cards_out, opposing_trumps, outranking, partner_holds_trick, threats
from ..common.lengths import longest_suits, shortest_suits
from ..common.priorities import USUAL, best_of, idea, priority
from ..common.snapshot import GONE, PLAYED_BY, Snapshot
from ..common.trick_claims import SHORT_HAND
from ..common.trick_effects import TRICK_EFFECTS, finished_trick, trumped_by_opponent
from ..common.trick_encoder import OPENING, distinct_cards, offer_cards, packed, put_suits
from ..common.trick_notation import (
    TrickWords,
    are_touching,
    by_suit,
    on_the_table,
    suit_name,
    trick_heading,
    trick_remark,
)
from ..common.trick_odds import possible_hands
from ..common.trick_positions import TrickReader
from ..common.trick_snapshot import TRICK_KEYS, TrickSnapshot, misfit_in_tricks, recall_tricks, won_by
from ..common.trick_solving import last_tricks, lay_cards
from ..common.tricks import (
    TRICK_FIELDS,
    beaters_table,
    begin_trick,
    clear_tricks,
    next_seat,
    partner,
    partner_is_winning,
    play_card,
    previous_seat,
    suit_if_winning,
)
from ..common.words import wrapping
