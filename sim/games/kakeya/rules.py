"""Kakeya Toranpu: whist for the 16 face cards, with blind trumps and one card that wins any trick.

Seats here are the four in play, 0 to 3. With six at the table, `view.seats` says who they are.
"""

from ...cards.french import suit_number
from ...kernel import interface
from ...kernel.bits import NIBBLES, count, deposit, either, index, only, unless, when
from ...kernel.interface import in_round
from ...kernel.jit import in_lanes, kernel
from ...kernel.rng import below, choose
from ...kernel.state import bank, from_classes, honour_pins
from ...kernel.verbs import implements
from ...text.values import Value
from ..common.tricks import beaters_table, begin_trick, clear_tricks, play_card, suit_if_winning
from .state import State, View

OPTIONS, FIELDS, STATE = from_classes(__name__, State, piles=4)
PRESETS: dict[str, dict[str, Value]] = {"traditional": {"rensho": "off-trump", "payout": "underdog"}}
MATCHING, OFF_TRUMP, NO_RENSHO = range(3)
UNDERDOG = 1

DECK = (1 << 52) - 1
CLUBS, DIAMONDS, HEARTS, SPADES = (NIBBLES << suit & DECK for suit in range(4))
JACKS, QUEENS, KINGS, ACES = (15 << 4 * rank for rank in range(9, 13))
FACES = JACKS | QUEENS | KINGS | ACES
TRUMP_CLUBS, TRUMP_DIAMONDS, TRUMP_HEARTS, TRUMP_SPADES = (1 << 52 + suit for suit in range(4))
ANY_TRUMP = 15 << 52
LEAD, PARTNER = 1 << 56, 1 << 57
NAMING_TRUMPS, NAMING_LEADER = 0, 1  # the first two steps of a deal


@kernel
def rensho_for(option: int, trumps: int) -> int:
    spade = (trumps == SPADES) == (option == MATCHING)
    return unless(option == NO_RENSHO, ACES & when(spade, SPADES, CLUBS))


@kernel
def _beaters(card: int, suit: int, trumps: int, rensho: int) -> int:
    return unless(card & rensho, DECK & suit & -2 * card | trumps & ~suit | rensho)


_ORDERS = [(CLUBS << suit, rensho_for(option, CLUBS << suit)) for option in range(3) for suit in range(4)]
BEATERS = beaters_table(_ORDERS, 52, _beaters)


@kernel
def beaters_of(view: View, card: int) -> int:
    """Return the cards that beat this one when it is winning a trick."""
    return BEATERS[(view.order + index(card)) & 1023]


@in_lanes(beaters_of)
def _without_table(view: View, card: int) -> int:
    return _beaters(card, suit_if_winning(view, card), view.trumps, view.rensho)


@kernel
def _set_trumps(view: View, suit: int) -> None:
    view.trumps = CLUBS << suit
    view.rensho = rensho_for(view.rules.rensho, view.trumps)
    view.order = (view.rules.rensho * 4 + suit) * 64


@implements(interface.begin_match)
def begin_match(view: View, bits: int) -> None:
    view.sides = view.rules.players >> 1
    view.dealer = below(bits, view.sides)
    for team in range(3):
        view.total[team] = only(team < view.sides, view.rules.stones)
    _set_trumps(view, suit_number(SPADES))


@implements(interface.shuffle)
def shuffle(state: State, key: int) -> None:
    deck = DECK
    for seat in range(3):
        state.hands[seat] = deposit(choose(key, 16 * seat, 52 - 13 * seat, 13), deck)
        deck ^= state.hands[seat]
    state.hands[3] = deck
    honour_pins(state, key)


@implements(interface.begin_deal)
def begin_deal(state: State) -> None:
    view = state.seen
    if view.deal == 0:
        view.leaders = when(view.dealer + 1 == view.sides, 0, view.dealer + 1)
    if view.sides == 3:
        first, second = when(view.dealer == 0, 1, 0), when(view.dealer == 2, 1, 2)
        view.seats[0], view.seats[1], view.seats[2], view.seats[3] = first, second, first + 3, second + 3
    clear_tricks(view)
    view.first_leader = view.winners = -1
    view.seat = view.leaders == view.seats[0]  # the lower seat of the other team


@kernel
def is_playing(view: View) -> bool:
    """Return whether trumps and the leader have been named."""
    return in_round() or view.step > NAMING_LEADER


@implements(interface.legal)
def legal(state: State) -> int:
    view = state.seen
    view.hand = state.hands[view.seat]
    if is_playing(view):
        return either(view.hand & view.led, view.hand)
    if view.step == NAMING_LEADER:
        return LEAD | PARTNER
    view.hand = 0  # trumps are named before anyone looks
    return ANY_TRUMP


@implements(interface.apply)
def apply(state: State, move: int) -> None:
    view = state.seen
    if is_playing(view):
        view.lacks[view.seat] |= unless(move & view.led, view.led)
        play_card(state, move, beaters_of(view, move))
    elif view.step == NAMING_LEADER:
        view.seat = view.first_leader = view.seat + only(move == PARTNER, 2)
    else:
        _set_trumps(view, suit_number(move))
        view.seat ^= 1


@implements(interface.in_step)
def in_step(view: View) -> bool:
    return (view.place == 0) & is_playing(view)


@implements(interface.begin_round)
def begin_round(view: View) -> int:
    return begin_trick(view)


@kernel
def dealt_to(view: View, pair: int) -> int:
    """Return the cards that the even or the odd seats have played: in the end, all 26 of theirs."""
    return view.played_by[pair & 1] | view.played_by[(pair & 1) + 2]


@kernel
def payment(view: View, dealt: int, faces: int) -> int:
    """Return the stones due to winners who were dealt these cards and took this many face cards."""
    has_top_ace = dealt & (view.rensho | ACES & view.trumps) != 0
    for_cards = when(dealt & ACES, 1 + (has_top_ace != (view.rules.payout == UNDERDOG)), 4)
    return max(for_cards, when(faces == 16, 4, only(faces >= 12, 2)))


@kernel
def pay(view: View, pair: int, due: int) -> None:
    """Pay the stones that are due to the even or the odd seats, who have won."""
    winners, losers = view.seats[pair & 1] & 3, view.seats[~pair & 1] & 3
    stones = min(due, view.total[losers])
    view.score[winners], view.score[losers] = stones, -stones
    view.winners = winners
    bank(view)
    view.over = view.total[losers] == 0


@implements(interface.settle)
def settle(state: State) -> None:
    view = state.seen
    odd_faces = count(view.won[1] & FACES)
    tie_breaker = either(view.rensho, ACES & view.trumps)
    pair = when(odd_faces == 8, dealt_to(view, 0) & tie_breaker != 0, odd_faces > 8)
    pay(view, pair, payment(view, dealt_to(view, pair), when(pair, odd_faces, 16 - odd_faces)))


@implements(interface.pass_deal)
def pass_deal(view: View) -> None:
    view.leaders = view.winners
    view.dealer = view.seats[0] + view.seats[1] - view.winners
