"""The double-dummy solver: exact play of a trick game with all four hands open.

Alpha-beta with a null window answers whether a pair can reach a margin, and a few such questions find the
rung of the ladder that it can reach. What they learn at the start of each trick goes into a
transposition table.
"""

from typing import Any

from ...kernel.bits import count, either, highest, index, lowest, only, unless, when
from ...kernel.jit import kernel
from ...kernel.recursion import recurse
from ...kernel.rng import GOLDEN
from ...kernel.scratch import scratch_array
from .ordering import follow_promise, lead_promise
from .position import (
    BEYOND,
    POINT,
    TRUMPS,
    WALLS,
    Position,
    beaters_of,
    restated,
    set_position,
    total_weight,
    weight_of,
    whole_suit,
)

NO_GUESS = -1


@kernel
def _legal(position: Position, hand: int, led: int, beaters: int, ahead: int) -> int:
    following = either(hand & led & beaters & position.must_beat, hand & led)
    trumping = either(hand & beaters & position.must_overtrump, hand & position.must_undertrump)
    return either(following, either(unless(ahead & position.partner_exempt, trumping), hand))


@kernel
def _bonus(position: Position, sweepers: int, pair: int) -> int:
    """Return what the last trick adds for the pair that takes it."""
    return when(sweepers >> pair & 1, position.sweep_bonus[pair & 1], POINT * position.last_trick)


@kernel
def _last_trick(position: Position, live: int, leader: int, sweepers: int) -> int:
    winner, beaters = leader, beaters_of(position, live & position.hands[leader & 3])
    for seat in range(leader + 1, leader + 4):
        card = live & position.hands[seat & 3]
        winner = when(card & beaters, seat, winner)
        beaters = when(card & beaters, beaters_of(position, card), beaters)
    gain = total_weight(position, live) + _bonus(position, sweepers, winner & 1)
    return when((winner ^ leader) & 1, -gain, gain)


@kernel
def _unbeatable(position: Position, ours: int, theirs: int) -> int:
    """Return those of a pair's cards that end in its tricks however anyone plays."""
    top_trumps = TRUMPS & -highest(theirs & TRUMPS | 1)
    return ours & (unless(theirs & position.boss, top_trumps) | position.boss)


@kernel
def _plain_bounds(position: Position, live: int, pair: int, sweepers: int) -> tuple[int, int]:
    """Return the least and the most that the pair's margin can be, without a search."""
    ours = live & (position.hands[pair & 1] | position.hands[(pair & 1) + 2])
    our_sure, their_sure = _unbeatable(position, ours, live ^ ours), _unbeatable(position, live ^ ours, ours)
    cards = total_weight(position, live)
    stake, sure = cards + POINT * position.last_trick, 2 * total_weight(position, our_sure | their_sure)
    low, high = only(our_sure, sure) - stake, stake - only(their_sure, sure)
    if sweepers:
        we_sweep = when(unless(their_sure, sweepers >> pair & 1), cards + position.sweep_bonus[pair & 1], low)
        they_sweep = when(
            unless(our_sure, sweepers >> 1 - pair & 1), -cards - position.sweep_bonus[~pair & 1], low
        )
        return min(low, we_sweep, they_sweep), max(high, we_sweep, they_sweep)
    return low, high


@kernel
def _neighbours(position: Position, card: int, others: int) -> int:
    """Return the cards that no card of `others` separates from this one: they take the same tricks."""
    walls = others | WALLS | position.boss
    return unless(card == position.boss, lowest(walls & -card) - 2 * highest(walls & card - 1))


@kernel
def _drop_neighbours(
    position: Position, moves: int, card: int, others: int, sign: int, margin: int, need: int
) -> tuple[int, int]:
    """After a card has failed, return the moves that may still succeed, and a bound for the others.

    A neighbour does better by at most moving the difference in points to our side. `sign` is 1 or -1 if
    the trick is known to be ours or theirs, else 0.
    """
    rest, bound = moves & _neighbours(position, card, others), margin
    while rest:
        other = lowest(rest)
        rest ^= other
        difference = weight_of(position, other) - weight_of(position, card)
        at_most = margin + 2 * when(sign, max(sign * difference, 0), abs(difference))
        moves ^= only(at_most < need, other)
        bound = when(at_most < need, max(bound, at_most), bound)
    return moves, bound


@kernel
def _slot(position: Position, key: int) -> int:
    return 2 * (key * GOLDEN >> 40 & position.last_slot)


@kernel
def _probe(position: Position, key: int, low: int, high: int) -> tuple[int, int, int]:
    """Return the bounds and the best lead from the transposition table, or else the bounds given."""
    if position.transpositions[_slot(position, key)] != key:
        return low, high, 0
    known = position.transpositions[_slot(position, key) + 1]
    return (known >> 24) - BEYOND, (known >> 8 & 0xFFFF) - BEYOND, 1 << (known & 63)


@kernel
def _store(position: Position, key: int, low: int, high: int, lead: int) -> None:
    position.transpositions[_slot(position, key)] = key
    position.transpositions[_slot(position, key) + 1] = (
        low + BEYOND << 24 | high + BEYOND << 8 | index(lead) & 63
    )


@kernel
def _most_promising(moves: int, promises: Any) -> int:
    best = -BEYOND << 6
    while moves:
        best = max(best, promises[index(moves) & 63] << 6 | index(moves))
        moves &= moves - 1
    return 1 << (best & 63)


@kernel
def _margin(
    position: Position,
    live: int,
    seat: int,
    led: int,
    top: int,
    winner: int,
    pot: int,
    sweepers: int,
    need: int,
) -> int:
    """Bound the margin of the pair to move: from below if it is `need` or more, else from above.

    `top` is the card that is winning the trick, for the seat `winner`, and `pot` the trick's weight so far.
    `sweepers` has a bit for each pair that has lost no trick.
    """
    moves = hand = live & position.hands[seat & 3]
    ahead, beaters = ~(winner ^ seat) & 1, when(led, beaters_of(position, top), -1)
    low = high = key = favourite = 0
    if live == position.live:
        moves = position.moves
    elif led:
        moves = _legal(position, hand, led, beaters, ahead)
    elif count(live) == 4:
        return _last_trick(position, live, seat, sweepers)
    else:
        low, high = _plain_bounds(position, live, seat & 1, sweepers)
        key = live | seat << 14 | sweepers << 30  # in the gaps between the suits
        if (low < need) & (need <= high):
            low, high, favourite = _probe(position, key, low, high)
        if (low >= need) | (high < need):
            return when(low >= need, low, high)

    promises, rest = scratch_array(64), only(moves & moves - 1, moves)
    while rest:
        card = lowest(rest)
        rest ^= card
        if led:
            promises[index(card) & 63] = follow_promise(position, live, seat, led, beaters, ahead, card)
        else:
            promises[index(card) & 63] = when(
                card == favourite, BEYOND, lead_promise(position, live, seat, card)
            )

    best, ends_trick = -BEYOND, count(live) & 3 == 1
    while moves:
        card = _most_promising(moves, promises) if moves & moves - 1 else moves
        gain, taker = pot + weight_of(position, card), when(card & beaters, seat, winner)
        sign, still = only(ends_trick, when((taker ^ seat) & 1, -1, 1)), sweepers & 1 << (taker & 1)
        if not ends_trick:
            suit, new_top = either(led, whole_suit(card)), when(card & beaters, card, top)
            margin = -recurse(
                position, live ^ card, (seat + 1) & 3, suit, new_top, taker, gain, sweepers, 1 - need
            )
        elif live == card:
            margin = sign * (gain + _bonus(position, still, taker & 1))
        else:
            taker_needs = when(sign > 0, need, 1 - need) - gain
            margin = sign * (gain + recurse(position, live ^ card, taker, 0, 0, 0, 0, still, taker_needs))
        if margin >= need:
            best, low, favourite = margin, margin, card
            break
        moves, bound = _drop_neighbours(position, moves ^ card, card, live ^ hand | top, sign, margin, need)
        best = max(best, bound)
    if key:
        _store(position, key, low, when(best >= need, high, best), favourite)
    return best


@kernel
def best_rung(position: Position, moves: int, guess: int) -> int:
    """Return the rung that the best of these cards reaches, by a galloping search from the guess."""
    position.moves = restated(position, moves)
    low, high, rung = 0, position.rungs - 1, when(guess == NO_GUESS, position.rungs // 2, guess)
    stride = when(guess == NO_GUESS, position.rungs, 1)
    while low < high:
        need = position.margins[min(max(rung, low + 1), high)]
        trick = (position.led, position.top, position.winner, position.pot)
        margin = _margin(position, position.live, position.seat, *trick, position.sweepers, need)
        if margin >= need:
            while low < high and position.margins[low + 1] <= margin:
                low += 1
            rung = min(low + stride, (low + high + 1) // 2)
        else:
            while high > low and position.margins[high] > margin:
                high -= 1
            rung = max(high + 1 - stride, (low + high + 1) // 2)
        stride = 2 * stride + 1
    return low


def solve(states: Any, positions: Any, options: Any, worths: Any) -> int:
    """For each set of legal cards in `options`, write the exact worth of its best to the side to move."""
    position, rung = positions[0], NO_GUESS
    set_position(states[0], position)
    for place in range(len(options)):
        rung = best_rung(position, options[place], rung)
        worths[place] = position.worths[rung]
    return 0
