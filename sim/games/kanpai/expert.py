"""Kanpai by weighing each loose card: what it may bring this hand, and what it may give the other."""

from ...kernel.bits import count, index, lowest, nibble_counts, only, prefer, when
from ...kernel.jit import kernel
from ...kernel.state import Settings
from ...text.values import Setting
from . import ending
from .cards import DECK, face_value, month_value, odd_months, paired, points
from .ending import ending_move, should_end
from .evaluation import loose_cards, makes_a_pair, months_of, points_added, points_behind, unseen_cards
from .rules import DRAW, TAKE, is_drawing, is_last_deal
from .state import View

SETTINGS = (
    Setting("upgrade_at", 8, "the points that a discard must add to a pair to be taken", 1, 25),
    Setting("upgrade_late_at", 10, "the same with four pairs in hand", 1, 25),
    Setting("gamble_at", 21, "the face value from which to take a card of a new month", 1, 25),
    Setting("per_out", 80, "a loose card's worth for each unseen card of its month", 0, 200),
    Setting("per_point", 4, "for each of its own points, times those cards", 0, 10),
    Setting("per_unseen_point", 3, "for each point of those cards", 0, 10),
    Setting("as_third", 0, "for each of its points if it is the third of a month", -10, 10),
    Setting("taken", 0, "more if the other seat is known to hold an odd card of its month", -200, 200),
    Setting("thrown", 0, "more for each of those cards if the other seat has thrown its month", -150, 50),
    Setting("left", 0, "the same if it has left the month lying", -150, 50),
    Setting(
        "per_turn", 0, "more for each of those cards and each turn gone, if it has done neither", -20, 20
    ),
    Setting("last_out", 0, "more if only one card of its month is unseen", -200, 200),
    Setting("gift", 0, "for each of its points, if the other seat has taken a card of its month", -20, 20),
    Setting("chase", 0, "in a match's last deal, tenths of the points behind needed to end", 0, 10),
    *ending.SETTINGS,
)
NEVER = 1 << 40


@kernel
def wants_top(view: View, settings: Settings) -> bool:
    hand, top = view.hand, view.top
    needed = when(count(paired(hand)) >= 8, settings.upgrade_late_at, settings.upgrade_at)
    gambles = (face_value(top) >= settings.gamble_at) & (top & months_of(hand) == 0)
    return makes_a_pair(hand, top) | (points_added(hand, top) >= needed) | gambles


@kernel
def would_lose_match(view: View, settings: Settings) -> bool:
    behind = only(is_last_deal(view), points_behind(view))
    return 10 * points(view.hand) < settings.chase * behind and view.stock_left > 2


@kernel
def least_useful(view: View, cards: int, settings: Settings) -> int:
    other, unseen, pairs = 1 - view.seat, unseen_cards(view), months_of(paired(view.hand))
    wanted, seen_taken = odd_months(view.known[other]) * 15, months_of(view.known[other])
    thrown, left = months_of(view.discarded[other]), months_of(view.declined[other])
    waited = settings.per_turn * (view.step >> 2)
    worst, least = 0, NEVER
    while cards:
        card = lowest(cards)
        cards ^= card
        month = index(card) & 60
        outs, value = nibble_counts(unseen) >> month & 15, month_value(card, month)
        signs = when(card & thrown, settings.thrown, when(card & left, settings.left, waited))
        worth = outs * (settings.per_out + settings.per_point * value + signs)
        worth += only(outs == 1, settings.last_out) + only(card & seen_taken, settings.gift * value)
        worth += only(card & wanted, settings.taken) + only(card & pairs, settings.as_third * value)
        worth += settings.per_unseen_point * month_value(unseen, month)
        worst, least = when(worth < least, card, worst), min(worth, least)
    return worst


@kernel
def expert(view: View, moves: int, settings: Settings) -> int:
    if is_drawing(view):
        return when(wants_top(view, settings), TAKE, DRAW)
    if should_end(view, moves, settings) and not would_lose_match(view, settings):
        return ending_move(view)
    return least_useful(view, prefer(moves & DECK, loose_cards(view.hand)), settings)
