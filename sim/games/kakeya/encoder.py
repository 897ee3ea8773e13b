"""What the network sees of Kakeya Toranpu, besides the tricks: face cards, aces and stones."""

from ...kernel.bits import count, either, is_single, only, when
from ...kernel.jit import kernel
from ...kernel.state import View
from ...network.sheet import Encoding, Sheet, case, flag, offer, put
from ..common.counting import cards_out
from ..common.trick_encoder import OPENING, distinct_cards, offer_cards, packed, put_suits
from ..common.trick_odds import possible_hands
from .rules import ACES, DECK, FACES, LEAD, NAMING_LEADER, NAMING_TRUMPS, PARTNER, dealt_to

ENCODING = Encoding("kakeya-1", spread=2)
OPENING_ROWS = 4000


@kernel
def honours(view: View, cards: int, suit: int) -> int:
    return packed(cards >> 36 + suit)


@kernel
def stake(view: View, cards: int) -> int:
    return count(cards & FACES)


@kernel
def shortfall(view: View, pair: int, cards: int) -> int:
    return 9 - count((view.won[pair & 1] | cards) & FACES)


@kernel
def role_of(view: View, seat: int) -> int:
    """Whether it chose to lead, or to let its partner."""
    return only(seat == view.first_leader & 1, 1 + (seat == view.first_leader))


@kernel
def _place_of(view: View, card: int) -> tuple[int, int]:
    """Out, in hand, on the table, or played by this team or the other."""
    played = when(card & view.trick, 2, when(card & dealt_to(view, view.seat), 3, 4))
    return case(when(card & view.played, played, only(card & view.hand, 1)), 5)


@kernel
def _put_stakes(view: View, out: int, sheet: Sheet) -> None:
    us, them = view.seat & 1, ~view.seat & 1
    ours, theirs = count(view.won[us] & FACES), count(view.won[them] & FACES)
    put(sheet, case(ours, 13), case(theirs, 13))
    put(sheet, case(ours + count(view.trick & FACES), 17))
    put(sheet, case(theirs + count(view.trick & FACES), 17))
    put(sheet, case(count(view.hand & FACES), 6), case(count(out & FACES), 12))
    trump_ace = ACES & view.trumps
    tie_breaker = _place_of(view, either(view.rensho, trump_ace))
    put(sheet, tie_breaker, _place_of(view, trump_ace), flag(view.rensho & ~view.trumps))
    our_aces, their_aces = (dealt_to(view, us) | view.hand) & ACES, dealt_to(view, them) & ACES
    put(sheet, flag(our_aces), flag(their_aces), case(count(out & ACES), 4))
    put(sheet, case(view.total[view.seats[us]] - 1, 4), case(view.total[view.seats[them]] - 1, 4))


@kernel
def encode(view: View, moves: int, usual: int, sheet: Sheet) -> None:
    if view.step == NAMING_TRUMPS:
        return  # it is blind
    cards = distinct_cards(view, moves & DECK)
    if is_single(cards):
        offer(sheet, cards, usual, 0)
        return
    out = cards_out(view, DECK)
    may = possible_hands(view, out)
    put_suits(view, out, may, sheet)
    _put_stakes(view, out, sheet)
    if view.step > NAMING_LEADER:
        offer_cards(view, cards, usual, out, may, sheet)
        return
    sheet.stage = OPENING
    for move in (LEAD, PARTNER):
        offer(sheet, move, usual, OPENING_ROWS)
        put(sheet, flag(move == LEAD), flag(move == usual))
