"""Forced ways out in Tycoon: a run of plays that nothing unseen can beat, and then any last one."""

from typing import TypeAlias

from ...kernel import interface
from ...kernel.bits import count, nibble_of, nibbles_with, only, top_index, unless, when
from ...kernel.jit import kernel
from ...kernel.recursion import recurse
from ...kernel.scratch import scratch_record
from ...kernel.state import Row, record
from ...kernel.verbs import implements
from .cards import DECK, JOKER, JOKERS, NATURALS, in_sets, joined, ranks_above, set_sizes
from .choices import first_of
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
    able = cards & NATURALS & nibbles_with(set_sizes(cards), size)
    weaker = only(able, when(flipped, ranks_above(able), (1 << (top_index(able) & 60)) - 1))
    return only(held >= size, when(count(cards & JOKERS) >= size, DECK, weaker) & NATURALS)


@kernel
def _outranked(rivals: Rivals, size: int, flipped: int) -> int:
    return _beaten_by(rivals[0], rivals[1], size, flipped) | _beaten_by(rivals[2], rivals[3], size, flipped)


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


@kernel
def _goes_out_from_the_lead(view: View, hand: int, flipped: int) -> bool:
    risks, rivals = scratch_risks(), _rivals(view, view.still_in)
    risks.joker_is_safe, risks.revolution = _joker_is_safe(view, rivals), view.rules.revolution
    for order in range(2):
        for size in range(4):
            risks.beatable[order, size] = _beatable(view, rivals, size + 1, order)
    return _goes_out(risks, hand, flipped, 0) == 1


@kernel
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


@implements(interface.reaches)
def reaches(view: View, move: int, need: int, surely: bool, effort: int) -> bool:
    return need <= best_possible(view) and (not surely or forces_way_out(view, move))


@implements(interface.claim_effort)
def claim_effort(view: View, moves: int) -> int:
    """Return 0 unless jokers can cover all beatable singles but one, or a revolution gets round them."""
    hand, jokers = view.hand, count(view.hand & JOKERS)
    if count(moves) == 1 or view.gives_left:
        return 0
    if in_sets(hand, 4 - jokers) or view.passed & -view.rules.pass_locks or in_eleven_back(view):
        return 1
    weak = hand & ~in_sets(hand, 2) & _beatable(view, _rivals(view, view.still_in), 1, view.flipped)
    return int(count(weak) <= jokers + 1 + (view.top == JOKER))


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
