"""Certain results in Mpourloto, once the bidding is over and the melds are shown."""

from ...cards.french import suit_of
from ...kernel import interface
from ...kernel.bits import count, index, only, when
from ...kernel.jit import in_lanes, kernel
from ...kernel.verbs import implements
from ..common import trick_hooks
from ..common.trick_claims import SHORT_HAND
from ..common.trick_claims import best_possible as best_possible
from ..common.trick_claims import claim_effort as claim_effort
from ..common.trick_claims import has_hope as has_hope
from ..common.trick_claims import priority_in_line as priority_in_line
from ..common.trick_claims import reaches as reaches
from ..common.trick_endings import better_move as better_move
from ..common.trick_endings import is_short_ending as is_short_ending
from .cards import BEATERS, DECK, EIGHTS, NINES, SEVENS, beaters_under, points
from .heuristic import master_trump
from .rules import CARD_POINTS, LAST_TRICK, PLAYING, score_deal, takers_score
from .sampling import melds_fit
from .state import State, View

CHEAPEST = 2  # the points of a plain jack


@implements(trick_hooks.deck_of)
def deck_of(view: View) -> int:
    return DECK


@implements(trick_hooks.cards_beating)
def cards_beating(view: View, card: int) -> int:
    return BEATERS[(view.order + (index(card) & 63)) & 1023]


@in_lanes(cards_beating)
def _without_table(view: View, card: int) -> int:
    return beaters_under(card, suit_of(card), view.trumps)


@implements(trick_hooks.shown_by)
def shown_by(view: View, seat: int) -> int:
    return view.shown[seat]


@implements(trick_hooks.hand_fits)
def hand_fits(view: View, seat: int, hand: int) -> bool:
    return melds_fit(view, seat, hand)


@kernel
def _blanks(view: View) -> int:
    """Return the cards that count nothing."""
    return SEVENS | EIGHTS | NINES & ~view.trumps


@implements(trick_hooks.equal_in_points)
def equal_in_points(view: View, card: int) -> int:
    return only(card & _blanks(view), _blanks(view))


@implements(trick_hooks.fewest_points)
def fewest_points(view: View, cards: int, size: int) -> int:
    return CHEAPEST * max(size - count(cards & _blanks(view)), 0)


@implements(trick_hooks.is_worth_counting)
def is_worth_counting(view: View, moves: int, hopes: int, out: int) -> bool:
    """Return whether the whole hand may win, the top trump with it: the best result is every point left."""
    losers, has_trumps = (
        count(view.hand ^ hopes),
        not out & view.trumps or view.hand & master_trump(view) != 0,
    )
    return (losers <= (view.place > 0)) & (
        count(view.hand) <= SHORT_HAND or (has_trumps and moves & view.beaters != 0)
    )


@kernel
def worth_of_points(view: View, team: int, ours: int, theirs: int) -> int:
    """Return the deal's worth to a team, if the two take this much in cards and the last trick."""
    ours, theirs = ours + view.melds[team], theirs + view.melds[team ^ 1]
    if team != view.taker & 1:
        return ours + theirs - 2 * takers_score(view, theirs, ours)
    return 2 * takers_score(view, ours, theirs) - ours - theirs


@implements(trick_hooks.worst_worth)
def worst_worth(view: View, seat: int, hand: int, sure: int, extra: int, last: bool) -> int:
    team, everything = seat & 1, CARD_POINTS + view.rules.sweep
    we_sweep, they_sweep = (
        worth_of_points(view, team, everything, 0),
        worth_of_points(view, team, 0, everything),
    )
    if sure == DECK or view.won[team ^ 1] == DECK:
        return we_sweep if sure else they_sweep
    ours = points(view, sure) + extra + only(last, LAST_TRICK)
    least = worth_of_points(view, team, ours, CARD_POINTS + LAST_TRICK - ours)
    # House rules can make a sweep worth less than a near miss.
    return min(least, when(view.won[team ^ 1], least, we_sweep), when(sure, least, they_sweep))


@implements(trick_hooks.best_worth)
def best_worth(view: View, seat: int, hand: int) -> int:
    them = (seat + 1) & 1
    return -worst_worth(view, them, 0, view.won[them], 0, view.played == DECK and view.winner & 1 == them)


@implements(trick_hooks.final_worth)
def final_worth(view: View, pair: int, won: int, dealt: int, last: bool) -> int:
    bonus, ours = when(won == 0 or won == DECK, view.rules.sweep, LAST_TRICK), points(view, won)
    return worth_of_points(view, pair, ours + only(last, bonus), CARD_POINTS - ours + only(not last, bonus))


@kernel
def _has_won_match(view: View, team: int) -> bool:
    least = worst_worth(view, team, 0, view.won[team], 0, False)
    # The two scores add up to all the points, and the worth is their difference.
    everything = CARD_POINTS + min(LAST_TRICK, view.rules.sweep) + view.melds[0] + view.melds[1]
    total = view.total[team]
    return total + (everything + least) // 2 >= view.rules.target and total + least > view.total[team ^ 1]


@implements(interface.is_match_decided)
def is_match_decided(view: View) -> bool:
    most = CARD_POINTS + max(LAST_TRICK, view.rules.sweep) + view.melds[0] + view.melds[1]
    if max(view.total[0], view.total[1]) + most < view.rules.target:
        return False
    return (
        view.phase == PLAYING
        and view.deals_owed <= 1
        and (_has_won_match(view, 0) or _has_won_match(view, 1))
    )


@implements(interface.end_as)
def end_as(state: State, number: int) -> bool:
    """Settle the deal with the even seats taking `number` points. The two numbers after those are sweeps."""
    view, sweeper = state.seen, number - CARD_POINTS - LAST_TRICK - 1
    if view.phase != PLAYING or sweeper > 1:
        return False
    if sweeper >= 0:
        score_deal(view, only(sweeper == 0, CARD_POINTS), sweeper, True)
    else:
        score_deal(view, number, 1, False)
    return True
