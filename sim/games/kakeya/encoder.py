"""What the network sees of Kakeya Toranpu, besides the tricks: face cards, aces and stones."""

from ...cards.french import at_or_below, lowest_of_suits
from ...kernel import interface
from ...kernel.bits import count, either, is_single, only, when
from ...kernel.jit import kernel
from ...kernel.verbs import implements
from ...network.features import Encoding, Features, add, category, flag, offer
from ..common import trick_hooks
from ..common.counting import cards_out
from ..common.trick_encoder import OPENING, add_suits, distinct_cards, offer_cards, packed
from ..common.trick_odds import possible_hands
from ..common.tricks import partner
from .rules import (
    ACES,
    DECK,
    FACES,
    LEAD,
    NAMING_LEADER,
    NAMING_TRUMPS,
    PARTNER,
    UNDERDOG,
    dealt_to,
    payment,
)
from .state import View

ENCODING = Encoding("kakeya-1", spread=2, width=32, is_guided=False)
OPENING_ROWS = 4000


@implements(trick_hooks.honours)
def honours(view: View, cards: int, suit: int) -> int:
    return packed(cards >> 36 + suit)


@implements(trick_hooks.tally)
def tally(view: View, cards: int) -> int:
    return count(cards & FACES)


@implements(trick_hooks.shortfall)
def shortfall(view: View, pair: int, amount: int) -> int:
    return 9 - count(view.won[pair & 1] & FACES) - amount


@kernel
def _place_of(view: View, card: int) -> tuple[int, int]:
    """Return where a card is: out, in hand, on the table, or played by this team or the other."""
    played = when(card & view.trick, 2, when(card & dealt_to(view, view.seat), 3, 4))
    return category(when(card & view.played, played, only(card & view.hand, 1)), 5)


@kernel
def _add_stakes(view: View, out: int, features: Features) -> None:
    us, them = view.seat & 1, ~view.seat & 1
    ours, theirs = count(view.won[us] & FACES), count(view.won[them] & FACES)
    add(features, category(ours, 13), category(theirs, 13))
    add(features, category(ours + count(view.trick & FACES), 17))
    add(features, category(theirs + count(view.trick & FACES), 17))
    add(features, category(count(view.hand & FACES), 6), category(count(out & FACES), 12))
    trump_ace = ACES & view.trumps
    tie_breaker = _place_of(view, either(view.rensho, trump_ace))
    add(features, tie_breaker, _place_of(view, trump_ace), flag(view.rensho & ~view.trumps))
    our_aces, their_aces = (dealt_to(view, us) | view.hand) & ACES, dealt_to(view, them) & ACES
    add(features, flag(our_aces), flag(their_aces), category(count(out & ACES), 4))
    add(features, category(view.total[view.seats[us]] - 1, 4), category(view.total[view.seats[them]] - 1, 4))


@implements(interface.rule_flags)
def rule_flags(view: View) -> int:
    return only(view.rules.players == 6, 1) | only(view.rules.payout == UNDERDOG, 2)


@implements(interface.is_decided)
def is_decided(view: View) -> bool:
    """Return whether a team has won, and the face cards that are left cannot change its payment."""
    even, odd = count(view.won[0] & FACES), count(view.won[1] & FACES)
    least, most = max(even, odd), 16 - min(even, odd)
    if least <= 8:
        return False
    low_aces = ACES & ~(view.rensho | view.trumps)  # winners with these or with all are paid the least
    is_fixed = payment(view, low_aces, least) == payment(view, low_aces, most)
    return is_fixed and payment(view, ACES, least) == payment(view, ACES, most)


@implements(interface.shortlist)
def shortlist(view: View, moves: int) -> int:
    """Of a suit's small losers, or small leads that are no masters, keep the lowest.

    Once the trick is lost, do the same with the face cards.
    """
    is_lost = (view.place >= 2) & (view.winner != partner(view))
    losers = when(view.place, ~view.beaters, at_or_below(cards_out(view, DECK)))
    alike = moves & losers & when(is_lost, DECK, DECK & ~FACES)
    return moves ^ alike | lowest_of_suits(alike)


@implements(interface.encode)
def encode(view: View, moves: int, usual: int, features: Features) -> None:
    if view.step == NAMING_TRUMPS:
        return  # trumps are named blind
    cards = distinct_cards(view, moves & DECK)
    if is_single(cards):
        offer(features, cards, usual, 0)
        return
    out = cards_out(view, DECK)
    may = possible_hands(view, out)
    add_suits(view, out, may, features)
    _add_stakes(view, out, features)
    if view.step > NAMING_LEADER:
        offer_cards(view, cards, usual, out, may, features)
        return
    features.stage = OPENING
    for move in (LEAD, PARTNER):
        offer(features, move, usual, OPENING_ROWS)
        add(features, flag(move == LEAD), flag(move == usual))
