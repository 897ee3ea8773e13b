"""What a game outside the package imports. It is provisional: a release may change it.

These names are enough for rules, notation, players, features and sampling.
"""

from ...cards.deck import Deck
from ...cards.french import french_deck, suit_of
from ...core.columns import Column
from ...core.game import Decision, Strategy
from ...errors import InputError
from ...kernel import interface
from ...kernel.bits import (
    NIBBLES,
    count,
    either,
    highest,
    index,
    is_single,
    lowest,
    only,
    prefer,
    unless,
    when,
)
from ...kernel.jit import kernel
from ...kernel.records import Fields, Ints, field, option
from ...kernel.rng import below, draw, pick
from ...kernel.state import (
    CommonState,
    CommonView,
    Row,
    Settings,
    State,
    View,
    bank,
    from_classes,
    honour_pins,
    side_of,
    state_type,
    view_type,
)
from ...kernel.verbs import implements
from ...search.constraints import Constraints, count_ways, note_hand, other_seat, share, some_of
from ...text.values import Setting
from ..common.assembly import make_game
