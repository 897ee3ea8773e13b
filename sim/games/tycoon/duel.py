"""Tycoon with two seats left, where the first to go out wins: a search of every play.

The rival has a *pool* of cards that it may hold, and may play any of them up to the size of its hand. Unless
a seat went bankrupt, the pool is just its hand, and the search is exact.

Here a hand has no suits: n cards of a rank are its lowest n bits, and a play of n cards is its nth bit. The
ranks are reversed whenever the order flips, so that the higher bit is always the stronger.
"""

from ...kernel.bits import (
    NIBBLES,
    as_key,
    count,
    deposit,
    highest,
    index,
    least_byte,
    lowest,
    nibble_counts,
    nibble_of,
    nibbles_with,
    only,
    prefer,
    unless,
    when,
)
from ...kernel.engine import make_move
from ...kernel.jit import kernel, outlined
from ...kernel.recursion import recurse
from ...kernel.rng import GOLDEN
from ...kernel.scratch import copy_record, prefetch, record_after, record_at, scratch_record
from ...kernel.state import Row, record
from ...search.proofs import MEMO_WORDS, memo_at
from ...search.sampling import scratch_states
from .cards import DECK, JOKER, JOKERS, NATURALS, tidied
from .choices import first_of
from .rules import PASS, in_revolution, joker_catcher, revolts, stoppers, turners
from .state import State, View

ANY_MOVE = 0
# The transposition table has the results of positions on lead. A memo's is larger, and is never cleared.
# An entry has its `_key`, with the result above the other hand, and the effort that it took.
ENTRY = record({"own": 1, "other": 1, "marks": 1, "steps": 1})
ENTRY_WORDS = ENTRY.itemsize // 8
SLOTS, MEMO_SLOTS = 1 << 11, highest(MEMO_WORDS // ENTRY_WORDS)
DUEL = record(
    {"pool": 1, "effort": 1, "marks": 2}
    | {"revolting": 1, "stoppers": 2, "turners": 2, "catcher": 2}  # the special plays, in each order
    | {"table": 1, "last_slot": 1, "own_table": SLOTS * ENTRY_WORDS}  # `table` is an address
)
scratch_duel, _entry_at = scratch_record(DUEL), record_at(ENTRY)

SINGLES, PAIRS = NIBBLES & DECK, NIBBLES << 1 & DECK
LOW_NIBBLES = 0x0F0F0F0F0F0F0F0F
HAS_CATCHER, HELD = 1 << 56, 57  # above a hand's cards: whether 3♠ is among them, and how many it holds
# The flags of a position. With `TURNS` its ranks are yet to be reversed. With `ENDS_TRICK` any play does.
FLIPPED, REVOLUTION, TURNS, ENDS_TRICK = (1 << bit for bit in range(4))
# The flags of a result. A win also has the ranks that the winning play would beat. If the winner's line
# has a revolution, or a play of its own in an eleven-back, the loser might do better with weaker cards.
WON, RESTS_ON_A_FLIP = 1 << 61, 1 << 62


@kernel
def _reversed(cards: int) -> int:
    ranks = (cards & 0x0F0F0F0F0F0F0F) << 4 | cards >> 4 & 0x0F0F0F0F0F0F
    ranks = (ranks & 0xFF00FF00FF00FF) << 8 | ranks >> 8 & 0xFF00FF00FF
    ranks = (ranks & 0xFFFF0000FFFF) << 16 | ranks >> 16 & 0xFFFF0000FFFF
    return ((ranks & 0xFFFFFFFF) << 20 | ranks >> 44 & 0xFFFFF) & NATURALS | cards & ~NATURALS


@kernel
def _without_suits(cards: int) -> int:
    hand, counts = 0, nibble_counts(cards)
    for size in range(4):
        hand |= nibbles_with(counts, size + 1) & SINGLES << size
    return hand


@kernel
def _plays(hand: int) -> int:
    """Return every play that a hand can lead."""
    wild = only(hand & JOKER, hand << 1 & NIBBLES * 14) | only(hand & JOKER << 1, hand << 2 & NIBBLES * 12)
    return (hand | wild & NATURALS) & SINGLES * ((1 << min(hand >> HELD, 4)) - 1)


@kernel
def _whole_sets(hand: int) -> int:
    return hand & ~(hand >> 1 & NIBBLES * 7) & NATURALS


@kernel
def _without(hand: int, play: int) -> int:
    size, rank = (index(play) & 3) + 1, nibble_of(play)
    return (hand & ~rank | (hand & rank) >> size & rank) - (size << HELD)


@kernel
def _stronger(play: int) -> int:
    """Return the stronger plays of this size."""
    return (SINGLES << 4) * play & DECK


@kernel
def _weaker_ranks(play: int) -> int:
    return (1 << (index(play) & 60)) - 1


@kernel
def _catcher(duel: Row, hand: int, flipped: int) -> int:
    """Return the play that beats a lone joker, if the hand has it. 3♠ is the last three to be played."""
    return only(hand & HAS_CATCHER, hand & duel.catcher[flipped])


@kernel
def _beaten(plays: int) -> int:
    """Return every play that one of these beats."""
    beaten = plays >> 4 | plays >> 8
    beaten |= beaten >> 8
    beaten |= beaten >> 16
    return beaten | beaten >> 32


@kernel
def _beaten_by_best(cards: int, number: int) -> int:
    """Return the ranks that the strongest `number` of these cards all beat."""
    spare = count(cards) - number
    return only(spare >= 0, _weaker_ranks(deposit(1 << max(spare, 0), cards)))


@kernel
def _matching(cards: int, targets: int) -> int:
    """Return the most targets that can each be beaten by a different one of the cards.

    By König's theorem that is the least, at any rank, of the targets below it plus the cards above it.
    """
    below = nibble_counts(targets) * (NIBBLES << 4)  # running totals, in each rank's four bits
    above = ~(nibble_counts(cards) * NIBBLES)  # each too large by the amount that is taken off at the end
    even = (below & LOW_NIBBLES) + (above & LOW_NIBBLES)
    odd = (below >> 4 & LOW_NIBBLES) + (above >> 4 & LOW_NIBBLES)
    return least_byte(even, odd) - (15 - count(cards))


@kernel
def _is_sure(duel: Row, own: int, other: int, flipped: int, other_leads: int) -> bool:
    """Return whether counting shows that a hand goes out first, if it passes in every eleven-back.

    Each time that it loses the lead, it needs an entry. The other hand must offer some: of its singles, it
    can keep only one for last, and hide one with each joker and one in an eleven-back.
    """
    threats, stopping, turning = _plays(other), duel.stoppers[flipped], duel.turners[flipped]
    sets, catcher = _whole_sets(own), only(own & JOKER, _catcher(duel, other, flipped))
    risky = _beaten(threats) & ~stopping | duel.revolting | turning
    losers = sets & risky | only(catcher, only(own & JOKERS == JOKER, JOKER))
    entries = max(count(losers) - 1, 0) + other_leads
    if not entries:
        return True
    if (threats | sets) & duel.revolting | count(other & DECK) - (other >> HELD):
        return False

    # Every loser may lose the lead, and the entries are singles and pairs that nothing beats.
    safe = own & (unless(catcher, JOKERS) | NATURALS & ~((risky & SINGLES) * 15))
    offers = _whole_sets(other) & ~(stopping | turning | catcher * 15)
    withheld = 1 + count(other & JOKERS | sets & turning)
    taken = SINGLES & _beaten_by_best(safe, entries) | PAIRS & _beaten_by_best(safe & PAIRS, entries)
    if count(offers & taken) - withheld >= entries:
        return True

    # Or any single that beats an offer is an entry. The other hand needs a card for each that it beats.
    singles, offers = sets & SINGLES & ~turning | safe, offers & SINGLES
    larger, offers = count(losers & ~singles), offers ^ first_of(offers, withheld)
    last = unless(larger | only(other_leads, own & DECK ^ singles), lowest(singles))
    lost = _matching(other & DECK, singles & ~(last | stopping)) + max(larger - 1, 0) + other_leads
    return _matching(singles, offers) >= lost


@kernel
def _orders_after(duel: Row, play: int, flags: int) -> tuple[int, int]:
    """Return the flags of the order once a play is made, and once its trick has ended."""
    order = flags & (FLIPPED | REVOLUTION) ^ only(play & duel.revolting, FLIPPED | REVOLUTION)
    now, later = order ^ only(play & duel.turners[flags & FLIPPED], FLIPPED), order & REVOLUTION | order >> 1
    return now | ((now ^ flags) & FLIPPED) * TURNS, later | ((later ^ flags) & FLIPPED) * TURNS


@kernel
def _with_jokers(hand: int, wild: int, may_split: int) -> int:
    """Return the plays of so many jokers, alone or with some of a hand."""
    naturals = when(may_split, hand & NATURALS, _whole_sets(hand)) & NIBBLES * (15 >> wild)
    return naturals << wild | JOKER << wild - 1


@kernel
def _key(duel: Row, own: int, other: int, flipped: int) -> tuple[int, int, int]:
    """Return the hands and the `marks`, without the ranks that nobody holds. Only their order matters."""
    ranks = ((own | other) & SINGLES & NATURALS) * 15 | ~NATURALS
    return as_key(own, ranks), as_key(other, ranks), as_key(duel.marks[flipped], ranks)


@kernel
def _entry(duel: Row, slot: int) -> Row:
    return record_after(_entry_at(duel.table), slot & duel.last_slot)


@kernel
def _search(duel: Row, own: int, other: int, top: int, flags: int) -> int:
    """Return `WON` if some play on `top` goes out first. Once the effort is spent, a result means nothing.

    A result from the table costs all its steps again. So no answer depends on what the table holds.
    """
    if flags & TURNS:
        own, other, top = _reversed(own), _reversed(other), _reversed(top)
    flipped, held = flags & FLIPPED, own >> HELD
    plays = _plays(own) & when(top, _stronger(top), DECK)
    if top == JOKER:
        plays, own, flags = _catcher(duel, own, flipped), own & ~HAS_CATCHER, flags | ENDS_TRICK
    last = only(held <= 4, plays & SINGLES << held - 1)
    if last:
        return WON | _weaker_ranks(highest(last))
    key, entry, effort, first = (0, 0, 0), _entry(duel, 0), duel.effort, 0
    if not top:
        key = _key(duel, own, other, flipped)
        entry = _entry(duel, ((key[0] + 2 * key[2]) * GOLDEN + key[1]) * GOLDEN >> 44)
        prefetch(entry)
        if _is_sure(duel, own, other, flipped, 0):
            return WON
        if _is_sure(duel, other, own, flipped, 1):
            return 0
        if (entry.own, entry.other & WON - 1, entry.marks) == key:
            duel.effort -= entry.steps
            return entry.other & -WON
        first = _beaten(_plays(other)) & ~SINGLES
    duel.effort -= 1
    if duel.effort <= 0:
        return 0

    # Whole sets go first and from the weakest, then parts of sets from the strongest, then jokers.
    untried, stage, wild, result, open_plays = _whole_sets(own), 0, 0, 0, plays
    special, threats = duel.stoppers[flipped] | duel.turners[flipped], _plays(other)
    own_catcher, catcher = only(other & JOKER, _catcher(duel, own, flipped)), _catcher(duel, other, flipped)
    while True:
        if not untried & open_plays:
            if not stage:
                untried = own & NATURALS ^ _whole_sets(own)
            elif own & JOKER:  # a joker is worth any other card, unless 3♠ may beat one
                wild, own, open_plays = wild + 1, _without(own, JOKER), when(catcher, plays, open_plays)
                untried = _with_jokers(own, wild, own_catcher | catcher)
            else:
                break
            stage += 1
            continue
        play = when(stage == 1, highest(untried & open_plays), lowest(prefer(untried & open_plays, first)))
        untried ^= play
        rest, reply = when(play & JOKERS, own, _without(own, play >> wild)), 0
        now, later = _orders_after(duel, play, flags)
        revolution = only((later ^ flags) & REVOLUTION, RESTS_ON_A_FLIP)
        flips = revolution | only((now | later) & TURNS, RESTS_ON_A_FLIP)
        may_be_beaten = threats & _stronger(play) | flips | only(play == JOKER, catcher)
        if unless(play & duel.stoppers[flipped] | flags & ENDS_TRICK, may_be_beaten):
            reply = recurse(duel, other, rest, play, now)
        refuted = reply & ~special
        if not reply & WON:
            lead = recurse(duel, rest, other, 0, later)
            if lead & WON:
                result = WON | _weaker_ranks(play) | flips | (lead | reply) & RESTS_ON_A_FLIP
                break
            reply, refuted = lead, DECK & ~duel.turners[flipped]  # by a pass
        result |= revolution | reply & RESTS_ON_A_FLIP
        # A stronger play than a whole set keeps worse cards, so the same reply refutes it, if that is legal.
        is_exception = stage | flips | reply & RESTS_ON_A_FLIP | play & (special | own_catcher * 15)
        open_plays &= ~unless(is_exception, refuted & _stronger(play))
    if not top and duel.effort > 0:
        entry.own, entry.other, entry.marks = key[0], key[1] | result & -WON, key[2]
        entry.steps = effort - duel.effort
    return result


@outlined
def start_duel(view: View, pool: int, effort: int, duel: Row, memo: int) -> Row:
    """Prepare to search the moves of a view, in so many steps for them all, with the table of any memo."""
    duel.pool, duel.effort, duel.revolting = tidied(pool), effort, 0
    for size in range(4):
        duel.revolting |= only(revolts(view, size + 1), SINGLES << size)
    catcher = _without_suits(joker_catcher(view))
    duel.catcher[0], duel.catcher[1] = catcher, _reversed(catcher)
    duel.stoppers[0], duel.stoppers[1] = stoppers(view), _reversed(stoppers(view))
    duel.turners[0], duel.turners[1] = turners(view), _reversed(turners(view))
    for order in range(2):  # The rules are in the marks, so one memo serves any.
        special = duel.stoppers[order] & SINGLES | duel.turners[order] & PAIRS | duel.catcher[order] << 2
        duel.marks[order] = special | JOKER | view.rules.revolution * JOKER << 1
    if memo:
        duel.table, duel.last_slot = memo_at(memo).results.ctypes.data, MEMO_SLOTS - 1
        return duel
    duel.table, duel.last_slot = duel.own_table.ctypes.data, min(SLOTS, 2 << count(view.hand | pool) // 2) - 1
    for slot in range(duel.last_slot + 1):
        _entry(duel, slot).own = 0
    return duel


@kernel
def _rival(view: View) -> int:
    return index(view.still_in ^ 1 << view.seat) & 3


@kernel
def _hand_of(state: State, seat: int) -> int:
    view, cards = state.seen, state.hands[seat]
    return _without_suits(cards) | only(cards & joker_catcher(view), HAS_CATCHER) | view.held[seat] << HELD


@kernel
def _has_winning_play(state: State, duel: Row) -> bool:
    view, rival = state.seen, _rival(state.seen)
    top = only(view.size, nibble_of(view.top) & SINGLES << (view.size - 1 & 3))
    flags = only(view.flipped, FLIPPED | TURNS) | only(in_revolution(view), REVOLUTION)
    flags |= only(view.passed >> rival & view.rules.pass_locks, ENDS_TRICK)
    return _search(duel, _hand_of(state, view.seat & 3), _hand_of(state, rival), top, flags) & WON != 0


@outlined
def wins_duel(view: View, duel: Row, move: int) -> bool:
    """Return whether a move, or `ANY_MOVE`, is sure to go out first. False is exact if effort is left."""
    state = scratch_states(view, 1)[0]
    copy_record(state.seen, view)
    state.hands[view.seat & 3], state.hands[_rival(view)] = view.hand, duel.pool
    while True:
        if move != ANY_MOVE:
            make_move(state, move)
        if not state.seen.still_in:
            return True
        is_won = _has_winning_play(state, duel)
        if is_won or not state.seen.size:
            return duel.effort > 0 and is_won == (state.seen.seat == view.seat)
        move = PASS  # in a trick that began with more seats, this may leave the lead to either seat
