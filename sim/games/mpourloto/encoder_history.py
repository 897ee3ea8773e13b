"""What the network sees of how the other seats have bid and played.

It reads only the cards whose order is known, because a position from memory makes up who played the others.
"""

from ...cards.french import at_or_below, suit_number, suit_of
from ...kernel.bits import count, only, unless, when
from ...kernel.jit import kernel
from ...kernel.verbs import implements
from ...network.features import Features, add, category, flag, has_rows
from ...network.layout import ROWS
from ..common import trick_hooks
from ..common.move_history import BYTE, four_bytes
from ..common.trick_encoder import kind_of_suit
from ..common.trick_hooks import honours, top_of
from ..common.trick_odds import Hands, holders
from .cards import CLUBS, JACKS, NINES, QUEENS
from .claims import cards_beating
from .rules import in_second_round
from .state import View

History = tuple[
    Hands,  # the other seats' played cards whose order is known
    int,  # the leads
    int,  # the cards of another suit than was led
    int,  # the cards that were played under a partner's
    Hands,  # what the other seats may still hold, if each plays its lowest under an opponent's card
]

SUIT_ROWS, HISTORY_END = ROWS + 1152, ROWS + 8576  # where the rows of an option's suit start, and end


@kernel
def _by_others(view: View, cards: int) -> Hands:
    """Split some played cards by who played them."""
    seat, played = view.seat & 3, view.played_by
    return cards & played[(seat + 1) & 3], cards & played[(seat + 2) & 3], cards & played[(seat + 3) & 3]


@kernel
def _likely(view: View, may: int, lost: int) -> int:
    return may & (view.trumps & (JACKS | NINES) | ~at_or_below(lost))


@kernel
def _card_in(view: View, codes: int) -> int:
    """Return the card with the lowest byte's code, if it has been played. A replay's history goes further."""
    return view.played & only(codes & 63, 1 << (codes - 1 & 31))


@kernel
def read_history(view: View, may: Hands) -> History:
    known = leads = thrown = fed = lost = 0
    for trick in range((count(view.played) + 3) >> 2):
        first = view.step - count(view.played) + 4 * trick
        codes = four_bytes(view, first)
        lead = _card_in(view, codes)
        known, leads, beaters, winner = known | lead, leads | lead, cards_beating(view, lead), 0
        for place in range(1, 4):
            card = only(lead, _card_in(view, codes >> BYTE * place))
            wins, is_ours = card & beaters, (place ^ winner) & 1 == 0
            known, thrown = known | card, thrown | card & ~suit_of(lead)
            fed, lost = fed | only(is_ours, card ^ wins), lost | unless(is_ours, card ^ wins)
            winner, beaters = when(wins, place, winner), when(wins, cards_beating(view, card), beaters)
    low = _by_others(view, lost)
    likely = _likely(view, may[0], low[0]), _likely(view, may[1], low[1]), _likely(view, may[2], low[2])
    return _by_others(view, known), leads, thrown, fed, likely


@kernel
def add_history(view: View, history: History, out: int, features: Features) -> None:
    if not has_rows(features, HISTORY_END):
        return
    known, leads, _, _, likely = history
    features.next_row, trumps, taker = ROWS, suit_number(view.trumps), (view.taker - view.seat) & 3
    for turn in range(3):
        played = known[turn]
        spent = category(honours(view, played, trumps) >> 2, 4), category(count(played & view.trumps), 4)
        led = flag(played & leads & view.trumps), flag(played & leads & ~view.trumps)
        add(features, spent[0], spent[1], flag(taker == turn + 1), led[0], led[1])
    dealer, took_turned = category((view.dealer - view.seat) & 3, 4), flag(view.turned & view.trumps)
    add(features, dealer, category(taker, 4), took_turned, flag(in_second_round(view)))
    shown = honours(view, view.shown[view.taker & 3] & out, trumps)
    add(features, category(taker, 4), category(shown, 16), flag(view.swapper >= 0))
    first_row, led_by = features.next_row, _by_others(view, leads)
    for suit in range(4):
        cards, features.next_row = CLUBS << suit, first_row
        mine = only(view.hand & cards, 1 + (view.hand & top_of(view, (view.hand | out) & cards) != 0))
        seats = category(holders(likely, cards), 8), category(holders(led_by, cards), 8)
        add(features, kind_of_suit(view, cards), seats[0], seats[1], category(mine, 3))


@implements(trick_hooks.add_history_of_suit)
def add_history_of_suit(view: View, history: History, suit: int, features: Features) -> None:
    if not has_rows(features, HISTORY_END):
        return
    known, leads, thrown, fed, likely = history
    cards, features.next_row = CLUBS << suit, SUIT_ROWS
    is_trump, follows = flag(cards & view.trumps), flag(view.place)
    for turn in range(3):
        played = known[turn] & cards
        has_led_high = honours(view, played & leads, suit) >> 2 != 0
        add(
            features,
            is_trump,
            follows,
            category(honours(view, played, suit) >> 2, 4),
            category(count(played), 3),
            category((known[turn] & leads != 0) + (played & leads != 0) + has_led_high, 4),
            category((known[turn] & thrown & ~view.trumps != 0) + (played & thrown != 0), 3),
            flag(played & fed & at_or_below(QUEENS)),
            flag(likely[turn] & cards),
        )
    taker, may_ruff = category((view.taker - view.seat) & 3, 4), category(holders(likely, view.trumps), 8)
    add(features, is_trump, follows, taker, flag(cards & view.turned), flag(in_second_round(view)), may_ruff)
