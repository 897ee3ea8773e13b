"""The rules of Mpourloto's book for the tricks. Each returns its card, or 0 where it does not apply."""

from ...cards.french import singletons, suits_of
from ...kernel.bits import count, either, highest, lowest, only, prefer, unless, when
from ...kernel.jit import kernel
from ...kernel.state import Settings
from ..common.counting import above, cards_out, partner_holds_trick
from ..common.lengths import longest_suits
from ..common.trick_tips import with_signal
from ..common.tricks import next_seat, partner, previous_seat
from .cards import DECK, EIGHTS, JACKS, NINES, QUEENS, SEVENS, TENS
from .heuristic import FAT, strongest, top_trumps, weakest
from .state import View

OVER_THE_ACE = 24  # so many bits lift the nine and the jack above the other ranks


@kernel
def _may_hold(view: View, seat: int) -> int:
    """Return the cards that another seat may hold, by its play and by the cards that have been shown."""
    shown = view.shown[0] | view.shown[1] | view.shown[2] | view.shown[3]
    return cards_out(view, DECK) & ~(view.lacks[seat] | shown & ~view.shown[seat])


@kernel
def _opponents_may_hold(view: View) -> int:
    return _may_hold(view, next_seat(view)) | _may_hold(view, previous_seat(view))


@kernel
def _above(view: View, cards: int) -> int:
    """Return every card that is higher than all of these in its suit, with trumps in their own order."""
    lifted = top_trumps(view)
    higher = above(cards & ~lifted | (cards & lifted) << OVER_THE_ACE)
    return higher & DECK & ~lifted | higher >> OVER_THE_ACE & lifted


@kernel
def _threats(view: View) -> int:
    possible = unless(view.place == 3, _may_hold(view, next_seat(view)))
    return either(possible & view.led, possible & view.trumps)


@kernel
def top_cards(view: View) -> int:
    return view.hand & _above(view, cards_out(view, DECK))


@kernel
def safe_cards(view: View, moves: int) -> int:
    """Return the cards after which the side is sure of the trick."""
    danger = _threats(view)
    winners = view.beaters & _above(view, danger) & when(danger & view.trumps, view.trumps, DECK)
    return when(partner_holds_trick(view, danger), moves, moves & winners)


@kernel
def their_trumps(view: View) -> int:
    """Return how many trumps the opponents may have."""
    return count(_opponents_may_hold(view) & view.trumps)


@kernel
def _trumps_held(view: View) -> int:
    return count(view.hand & view.trumps)


@kernel
def _jack_is_out(view: View) -> int:
    return cards_out(view, view.trumps & JACKS)


@kernel
def _ruffed_by(view: View, seat: int) -> int:
    """Return the suits in which a seat is void, if it may have a trump."""
    possible = _may_hold(view, seat)
    return only(possible & view.trumps, DECK & ~suits_of(possible))


@kernel
def help_taker(view: View, moves: int) -> int:
    helps = only(view.taker == partner(view), _jack_is_out(view))
    return only(helps, highest(moves & view.trumps & ~NINES))


@kernel
def _top_trump(view: View, moves: int, tops: int) -> int:
    return strongest(view, moves & tops & view.trumps)


@kernel
def draw_with_nine(view: View, moves: int, tops: int) -> int:
    both = only(
        _may_hold(view, next_seat(view)) & view.trumps, _may_hold(view, previous_seat(view)) & view.trumps
    )
    return only(both, only(view.hand & view.trumps & NINES, _top_trump(view, moves, tops)))


@kernel
def draw_trumps(view: View, moves: int, tops: int, theirs: int) -> int:
    return only(_trumps_held(view) >= theirs, only(tops & ~view.trumps, _top_trump(view, moves, tops)))


@kernel
def same_suit(view: View, moves: int) -> int:
    return unless(view.played & view.trumps, lowest(moves & ~FAT & suits_of(view.played)))


@kernel
def cash_long(view: View, moves: int, tops: int) -> int:
    plain = view.hand & ~view.trumps
    under_highest = plain & ~above(plain >> 4)
    threes = suits_of(under_highest & ~singletons(under_highest))
    return only(_trumps_held(view) >= 2, highest(moves & tops & threes))


@kernel
def force_trump(view: View, moves: int) -> int:
    return lowest(moves & (_ruffed_by(view, next_seat(view)) | _ruffed_by(view, previous_seat(view))))


@kernel
def drive_out_jack(view: View, moves: int) -> int:
    applies = only(_trumps_held(view) >= 4, _opponents_may_hold(view) & view.trumps & JACKS)
    return only(applies, lowest(moves & view.trumps & ~(FAT | top_trumps(view))))


@kernel
def cash(view: View, moves: int, tops: int, theirs: int) -> int:
    return unless(theirs, highest(moves & tops & ~view.trumps))


@kernel
def long_suit(view: View, moves: int, tops: int) -> int:
    cards = moves & ~view.trumps & ~suits_of(tops) & suits_of(_may_hold(view, partner(view)))
    return lowest(longest_suits(view.hand, cards))


@kernel
def cash_longest(view: View, moves: int, tops: int) -> int:
    return highest(longest_suits(view.hand, moves & tops & ~view.trumps))


@kernel
def cheapest(view: View, moves: int) -> int:
    return weakest(view, prefer(moves, ~view.trumps))


@kernel
def spare_trumps(view: View, moves: int) -> int:
    return when(partner_holds_trick(view, _threats(view)), prefer(moves, ~view.trumps), moves)


@kernel
def dead_suit(view: View, safe: int) -> int:
    return highest(safe & ~view.trumps & ~suits_of(_opponents_may_hold(view)))


@kernel
def save_nine(view: View, safe: int) -> int:
    return only(_trumps_held(view) <= 2, only(_jack_is_out(view), safe & view.trumps & NINES))


@kernel
def bank_points(view: View, tops: int, safe: int) -> int:
    return highest(safe & ~top_trumps(view) & ~suits_of(tops))


@kernel
def keep_top_card(view: View, tops: int, safe: int) -> int:
    return highest(safe & ~view.trumps & ~singletons(tops))


@kernel
def take_trick(view: View, safe: int) -> int:
    return weakest(view, safe & view.led)


@kernel
def guard_ten(view: View, moves: int, tops: int) -> int:
    return lowest(moves & ~view.trumps & ~tops & ~suits_of(view.hand & TENS & ~tops))


def with_high_discards(view: View, moves: int, settings: Settings) -> int:
    return with_signal(view, moves, settings, DECK, SEVENS | EIGHTS, NINES | JACKS | QUEENS)
