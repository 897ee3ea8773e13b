"""Certain results in Tycoon.

A forced way out is a run of plays that nothing unseen can beat, and then any last one. With two seats left,
`duel.py` finds the other ways too.
"""

from typing import TypeAlias

from ...kernel import interface
from ...kernel.bits import count, either, nibble_of, nibbles_with, only, top_index, unless, when
from ...kernel.jit import kernel, outlined
from ...kernel.recursion import recurse
from ...kernel.scratch import scratch_array, scratch_record
from ...kernel.state import MAX_CHOICES, Row, record
from ...kernel.verbs import implements
from ...search.proofs import memo_at
from ..common.rounds import forget_match as forget_match
from .cards import (
    DECK,
    JOKER,
    JOKERS,
    NATURALS,
    in_sets,
    joined,
    ranks_above,
    ranks_beyond,
    ranks_with,
    set_sizes,
)
from .choices import canonical_move, first_of, list_choices
from .duel import ANY_MOVE, scratch_duel, start_duel, wins_duel
from .rules import (
    BEGGAR,
    GIVE,
    PASS,
    TYCOON,
    deck_of,
    distance,
    flips_trick,
    in_eleven_back,
    in_revolution,
    joker_catcher,
    revolts,
    seat_that_was,
    settle,
    stoppers,
    turners,
)
from .sampling import partners_cards, trading_partner
from .state import State, View

# The cards that rivals may hold, and the most that one holds: the trading partner's, and the other two's.
Rivals: TypeAlias = tuple[int, int, int, int]

# `beatable[flipped, size - 1]` has the natural ranks whose sets of that size may be beaten.
scratch_risks = scratch_record(record({"beatable": ("i8", (2, 4)), "joker_is_safe": 1, "revolution": 1}))
# In a set of ways to shed, bit n is a way that uses n jokers. Bit n + WITH_LAST also uses the last play.
WITH_LAST = 8
SHORT_DUEL = 13  # after a bankruptcy, the most unplayed cards that a quick player searches
DUEL_EFFORT = 2_000_000  # the most steps, which take up to about 25 ms
DUEL_STEPS = 40  # for each step of a proof's effort. Few duels need them, and then they give an exact answer


@kernel
def _rivals(view: View, seats: int) -> Rivals:
    unseen, partner, sure, partners, held, longest = (
        deck_of(view) & ~joined(view.hand, view.played),
        -1,
        0,
        0,
        0,
        0,
    )
    if view.deal:
        partner = trading_partner(view, view.seat)
        sure, may = partners_cards(view, unseen)
        partners = sure | only(view.held[partner] > count(sure), unseen & may)
    for seat in range(4):
        size = only(seats >> seat & 1, unless(seat == view.seat, view.held[seat]))
        held, longest = when(seat == partner, size, held), max(longest, unless(seat == partner, size))
    return only(held, partners), held, only(longest, unseen & ~sure), longest


@kernel
def _beaten_by(cards: int, held: int, size: int, flipped: int) -> int:
    """Return the natural ranks whose sets of this size may lose to a hand with `held` of these cards."""
    able = cards & NATURALS & when(size == 1, DECK, nibbles_with(set_sizes(cards), size))
    weaker = only(able, when(flipped, ranks_above(able), (1 << (top_index(able) & 60)) - 1))
    return only(held >= size, when(count(cards & JOKERS) >= size, DECK, weaker) & NATURALS)


@kernel
def _outranked(rivals: Rivals, size: int, flipped: int) -> int:
    by_partner = _beaten_by(rivals[0], rivals[1], size, flipped) if rivals[1] else 0
    return by_partner | _beaten_by(rivals[2], rivals[3], size, flipped)


@kernel
def _beatable(view: View, rivals: Rivals, size: int, flipped: int) -> int:
    """Return the natural ranks whose sets may be beaten. `flipped` is the order but for their own jacks."""
    beaten = _outranked(rivals, size, flipped)
    if view.rules.eleven_back:
        beaten ^= (beaten ^ _outranked(rivals, size, flipped ^ 1)) & turners(view)
    return beaten & ~stoppers(view)


@kernel
def _joker_is_safe(view: View, rivals: Rivals) -> bool:
    return (rivals[0] | rivals[2]) & joker_catcher(view) == 0


@kernel
def _sheds(risks: Row, hand: int, flipped: int, either_order: int) -> bool:
    """Return whether the hand goes out from the lead with no revolution.

    Rank by rank, it shares out the jokers.
    """
    jokers, largest, ways, cards = count(hand & JOKERS), 4 - risks.revolution, 1, hand & NATURALS
    while cards and ways:
        rank = cards & nibble_of(cards)
        cards ^= rank
        smallest, before, ways = 1, ways, 0  # the smallest safe set of this rank
        for size in range(largest):
            other_order = when(either_order, risks.beatable[flipped ^ 1, size], DECK)
            smallest += rank & risks.beatable[flipped, size] & other_order != 0
        for wild in range(jokers + 1):
            total = count(rank) + wild
            if smallest <= largest and total >= smallest * (1 + (total > largest)):  # in one set, or two
                ways |= before << wild
            if total <= 4 or smallest <= largest:  # the last play, after a safe set if there are too many
                ways |= (before & 7) << wild + WITH_LAST
        ways &= ((2 << jokers) - 1) * (1 + (1 << WITH_LAST))
    # Two jokers left over are a safe pair. One needs to be safe, or to be the last play.
    return ways & ~unless(risks.joker_is_safe, 1 << jokers >> 1 << WITH_LAST) != 0


@kernel
def _goes_out(risks: Row, hand: int, flipped: int, either_order: int) -> int:
    """Return whether the hand goes out from the lead.

    Round a revolution, each set can go in its better order.
    """
    if _sheds(risks, hand, flipped, either_order):
        return 1
    jokers = count(hand & JOKERS)
    fours = only(risks.revolution, in_sets(hand, 4 - jokers) & ~risks.beatable[flipped ^ 1, 3])
    while fours:
        rank = fours & nibble_of(fours)
        fours ^= rank
        for wild in range(4 - count(rank), jokers + 1):
            four = first_of(rank, 4 - wild) | first_of(hand & JOKERS, wild)
            if recurse(risks, hand ^ four, flipped ^ 1, 1):
                return 1
    return 0


@outlined
def _goes_out_from_the_lead(view: View, hand: int, flipped: int) -> bool:
    risks, rivals = scratch_risks(), _rivals(view, view.still_in)
    risks.joker_is_safe, risks.revolution = _joker_is_safe(view, rivals), view.rules.revolution
    order, jokers, losers = flipped & 1, count(hand & JOKERS), 0
    for size in range(4):
        risks.beatable[order, size] = _beatable(view, rivals, size + 1, order)
        losers |= risks.beatable[order, size] & ranks_with(hand, size + 1) & ~ranks_beyond(hand, size + 1)
    # With no revolution, each whole set that may be beaten needs a joker, or must be the last play.
    may_revolt = only(risks.revolution, in_sets(hand, 4 - jokers))
    if not may_revolt and (count(losers) > jokers + 1 or not jokers):
        return count(losers) <= 1
    for size in range(4):
        risks.beatable[order ^ 1, size] = _beatable(view, rivals, size + 1, order ^ 1)
    return _goes_out(risks, hand, flipped, 0) == 1


@outlined
def _stands(view: View, play: int, flipped: int, seats: int) -> bool:
    """Return whether none of these seats can beat a play."""
    rivals = _rivals(view, seats)
    if play & NATURALS:
        return play & _beatable(view, rivals, count(play), flipped) == 0
    return play == JOKERS or _joker_is_safe(view, rivals)


@kernel
def _gets_the_lead(view: View, move: int, flipped: int) -> bool:
    if move == PASS:  # the lead falls to the next seat after one that has gone out
        is_next = (view.last + distance(view.last, view.still_in)) & 3 == view.seat
        before = flipped ^ flips_trick(view, view.top)
        return is_next and _stands(view, view.top, before, view.still_in & ~view.passed)
    locked = view.passed & -view.rules.pass_locks
    return view.top == JOKER or _stands(view, move, flipped, view.still_in & ~locked)  # 3♠ ends the trick


@kernel
def forces_way_out(view: View, move: int) -> bool:
    """Return whether the seat is sure to go out next, starting with this move."""
    if move & GIVE:
        return False
    rest, flips = view.hand & ~move, revolts(view, count(move))
    if not rest:
        return True
    if not _gets_the_lead(view, move, view.flipped ^ flips):
        return False
    return _goes_out_from_the_lead(view, rest, in_revolution(view) ^ flips)


@implements(interface.best_possible)
def best_possible(view: View) -> int:
    return 10 * (BEGGAR - view.gone_out)


@kernel
def _pool(view: View) -> tuple[int, int]:
    """Return the cards that the only rival may hold, or none if there is no duel; and how many it has."""
    if count(view.still_in) != 2:
        return 0, 0
    partners, partner_holds, others, other_holds = _rivals(view, view.still_in)
    pool, held = partners | others, partner_holds + other_holds
    return only(count(pool) >= held, pool), held  # a typed position's worst case may have too few cards


@kernel
def _is_quick_duel(view: View) -> bool:
    """Return whether two seats are left with every card known, or with few cards in doubt."""
    is_short = count(deck_of(view)) - count(view.played) <= SHORT_DUEL
    return count(view.still_in) == 2 and (view.bankrupt < 0 or is_short)


@implements(interface.reaches)
def reaches(view: View, move: int, need: int, surely: bool, effort: int) -> bool:
    if need > best_possible(view) or not surely:
        return need <= best_possible(view)
    if forces_way_out(view, move):
        return True
    pool, steps = _pool(view)[0] if effort > 1 else 0, min(DUEL_STEPS * effort, DUEL_EFFORT)
    return pool != 0 and wins_duel(view, start_duel(view, pool, steps, scratch_duel(), 0), move)


@implements(interface.is_refuted)
def is_refuted(view: View, move: int, need: int, effort: int) -> bool:
    pool, held = _pool(view)
    if not pool or count(pool) > held or need < best_possible(view):
        return False
    duel = start_duel(view, pool, min(DUEL_STEPS * effort, DUEL_EFFORT), scratch_duel(), 0)
    return not wins_duel(view, duel, move) and duel.effort > 0


@implements(interface.is_short_ending)
def is_short_ending(view: View, moves: int, thorough: bool) -> bool:
    return count(moves) > 1 and (_is_quick_duel(view) or (thorough and count(view.still_in) == 2))


@kernel
def _winning_move(view: View, duel: Row, moves: int, usual: int) -> int:
    """Return a move that is sure to win the duel, the usual one if possible; or 0."""
    choices = scratch_array(MAX_CHOICES)
    if wins_duel(view, duel, usual):
        return usual
    if wins_duel(view, duel, ANY_MOVE):
        for place in range(list_choices(view, moves, choices)):
            if choices[place] != canonical_move(view, usual) and wins_duel(view, duel, choices[place]):
                return choices[place]
    return 0


@implements(interface.better_move)
def better_move(view: View, moves: int, usual: int, memo: int) -> int:
    """The memo's `deal_note` has the bit of a seat that has proved its win. Its rival need not search."""
    pool, own = _pool(view)[0], 1 << view.seat
    if not pool or (memo and memo_at(memo).deal_note & ~own):
        return usual
    winning = _winning_move(view, start_duel(view, pool, DUEL_EFFORT, scratch_duel(), memo), moves, usual)
    if memo:
        memo_at(memo).deal_note = only(winning, own)
    return either(winning, usual)


@implements(interface.claim_effort)
def claim_effort(view: View, moves: int) -> int:
    """Return 0 unless jokers can cover all but one of the singles that may be beaten in either order."""
    hand, jokers = view.hand, count(view.hand & JOKERS)
    if count(moves) == 1 or view.gives_left or _is_quick_duel(view):
        return 0
    # Of two rivals or more, one is not the trading partner, and may hold any card that was not given away.
    given = view.gave | only(view.gave & JOKERS, JOKERS)
    unseen = only(count(view.still_in) > 2, deck_of(view) & ~(joined(hand, view.played) | given))
    may_flip = in_sets(hand, 4 - jokers) | in_eleven_back(view)
    weak = _beaten_by(unseen, 1, 1, view.flipped) & _beaten_by(unseen, 1, 1, view.flipped ^ (may_flip != 0))
    weak &= hand & ~(in_sets(hand, 2) | stoppers(view) | turners(view))
    is_safe_now = view.top == JOKER or view.passed & -view.rules.pass_locks != 0
    return int(count(weak) <= jokers + 1 + is_safe_now)


@implements(interface.has_hope)
def has_hope(view: View, moves: int, need: int) -> bool:
    """Return whether the hand goes out from the lead, or the position is an exception.

    A play that is safe now would be safe on lead, but for 3♠ on a joker, with a rival locked out, or in an
    eleven-back.
    """
    is_special = view.top == JOKER or view.passed & -view.rules.pass_locks != 0 or in_eleven_back(view) != 0
    return is_special or _goes_out_from_the_lead(view, view.hand, view.flipped)


@implements(interface.priority_in_line)
def priority_in_line(view: View, move: int) -> int:
    """Rank large sets first, which makes the line short."""
    return count(move)


@implements(interface.is_match_decided)
def is_match_decided(view: View) -> bool:
    if 2 * (view.deal + 1) <= view.rules.rounds:  # half the points are still to come
        return False
    later, seat = 10 * BEGGAR * (view.rules.rounds - view.deal - 1), view.seat & 3
    best = best_possible(view)
    worst = best - 10 * (count(view.still_in) - 1)
    has_won, has_lost = True, False
    for step in range(1, 4):
        other = (seat + step) & 3
        place, lead = view.places[other], view.total[seat] - view.total[other]
        has_won &= lead + worst - when(place < 0, best, 10 * (BEGGAR - place)) > later
        has_lost |= lead + best - when(place < 0, worst, 10 * (BEGGAR - place)) < -later
    return has_won | has_lost


@implements(interface.end_as)
def end_as(state: State, number: int) -> bool:
    """Settle the deal with the places in `number`, which has two bits for each seat."""
    view, taken = state.seen, 0
    for seat in range(4):
        place = number >> 2 * seat & 3
        taken |= only(view.places[seat] < 0 or view.places[seat] == place, 1 << place)
        view.places[seat] = place
    settle(state)
    fell_to = view.places[seat_that_was(view, TYCOON)]
    return taken == 0b1111 and not (view.deal and view.rules.bankruptcy and TYCOON < fell_to < BEGGAR)


@implements(interface.carried)
def carried(view: View) -> int:
    was = view.last_places
    return was[0] | was[1] << 2 | was[2] << 4 | was[3] << 6
