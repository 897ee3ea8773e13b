"""Kakeya Toranpu by rules of thumb. Only face cards count, so a trick without one is worth little."""

from ...cards.french import suit_number
from ...kernel.bits import count, either, lowest, only, prefer, unless, when
from ...kernel.jit import kernel
from ...kernel.state import Settings
from ...text.values import Setting
from ..common.counting import above, cards_out, opposing_trumps, outranking, partner_holds_trick, threats
from ..common.tricks import next_seat, partner, previous_seat
from .rules import ACES, ANY_TRUMP, DECK, FACES, LEAD, PARTNER, TRUMP_CLUBS, is_playing
from .state import View

LEAD_AT = Setting("lead_at", 2, "face cards needed to lead rather than let the partner", 0, 14)
SETTINGS = (
    LEAD_AT,
    Setting("draw_at", 50, "trumps needed to draw trumps, per hundred that the opponents may hold", 0, 400),
)


@kernel
def keep_trumps(view: View) -> int:
    return TRUMP_CLUBS << suit_number(view.trumps)


@kernel
def open_deal(view: View, moves: int, settings: Settings) -> int:
    if moves & ANY_TRUMP:
        return keep_trumps(view)
    return when(count(view.hand & FACES) >= settings.lead_at, LEAD, PARTNER)


@kernel
def plain(view: View) -> int:
    """Return every card but the trumps and the Rensho."""
    return ~(view.trumps | view.rensho)


@kernel
def open_to_ruff(view: View, their_trumps: int) -> int:
    """Return the suits that an opponent has shown out of, while the opponents may have trumps."""
    return only(their_trumps, view.lacks[next_seat(view)] | view.lacks[previous_seat(view)])


@kernel
def lead(view: View, moves: int, settings: Settings) -> int:
    """Draw trumps with small ones if long in them.

    Else cash a master, or lead small from a suit with no face card to guard.
    """
    out = cards_out(view, DECK)
    their_trumps = opposing_trumps(view, out)
    has_length = 100 * count(view.hand & view.trumps) >= settings.draw_at * count(their_trumps)
    draw = only(their_trumps, only(has_length, moves & view.trumps & ~FACES))
    cash = moves & above(out) & plain(view) & ~open_to_ruff(view, their_trumps)
    small = prefer(moves, above(moves & FACES))
    return lowest(either(either(draw, cash), small))


@kernel
def cheapest(view: View, moves: int) -> int:
    return lowest(prefer(moves, plain(view)))


@kernel
def gifts(view: View, moves: int) -> int:
    """Return the face cards to put on the partner's trick. An ace or a trump can win a trick of its own."""
    return moves & FACES & ~ACES & plain(view)


@kernel
def follow(view: View, moves: int) -> int:
    """Feed a trick that the partner will win, win with a card that cannot be beaten, or else play low."""
    danger = threats(view, cards_out(view, DECK))
    unbeatable = unless(danger & ~view.led, outranking(danger)) | ~view.led
    saved = unless(view.trick & FACES, ACES | FACES & view.trumps)
    winners = moves & view.beaters & unbeatable & ~saved
    wanted = when(partner_holds_trick(view, danger), gifts(view, moves), winners)
    return either(lowest(wanted), cheapest(view, moves))


@kernel
def play_last(view: View, moves: int) -> int:
    """Feed the partner's trick, or take it: with a face card if it can, with a trump only to gain one."""
    winners = moves & view.beaters
    take = either(winners & FACES & plain(view), winners & when(view.trick & FACES, DECK, plain(view)))
    wanted = when(view.winner == partner(view), gifts(view, moves), take)
    return either(lowest(wanted), cheapest(view, moves))


@kernel
def heuristic(view: View, moves: int, settings: Settings) -> int:
    if view.place == 3:
        return play_last(view, moves)
    if view.place:
        return follow(view, moves)
    return lead(view, moves, settings) if is_playing(view) else open_deal(view, moves, settings)
