"""Kakeya Toranpu's players."""

from ...game import Strategy
from ...kernel.bits import count, either, highest, lowest, only, prefer, when
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...values import Setting
from ..baseline import RANDOM
from ..french import at_or_below, suit_number
from ..tricks import next_seat, partner_is_winning
from .rules import ANY_TRUMP, DECK, FACES, LEAD, PARTNER, TRUMP_CLUBS


@kernel
def keep_trumps(view: View) -> int:
    return TRUMP_CLUBS << suit_number(view.trumps)


@kernel
def greedy(view: View, moves: int, settings: Settings) -> int:
    if moves & ~DECK:
        return keep_trumps(view) if moves & ANY_TRUMP else LEAD
    return either(highest(moves & view.beaters), lowest(moves))


@kernel
def heuristic(view: View, moves: int, settings: Settings) -> int:
    if moves & ~DECK:
        if moves & ANY_TRUMP:
            return keep_trumps(view)
        return when(count(view.hand & FACES) >= settings.lead_at, LEAD, PARTNER)
    masters = ~at_or_below(DECK & ~(view.hand | view.played))
    cheap = prefer(moves, ~(view.trumps | view.rensho))
    if view.place == 0:
        return either(highest(moves & masters & ~view.lacks[next_seat(view)]), lowest(cheap))
    winners = moves & view.beaters
    sure = when(view.place == 3, winners, winners & (masters | ~view.led))
    gift = only(view.place == 3, lowest(cheap & FACES & ~masters))
    if partner_is_winning(view):
        return either(gift, lowest(cheap))
    return either(lowest(sure), lowest(cheap))


STRATEGIES = (
    RANDOM,
    Strategy("greedy", "Plays its highest card if that wins the trick so far, else its lowest.", greedy),
    Strategy(
        "heuristic",
        "Counts cards, cashes masters, and gives face cards to its partner's tricks.",
        heuristic,
        (Setting("lead_at", 4, "face cards needed to lead rather than let the partner", 0, 14),),
    ),
)
