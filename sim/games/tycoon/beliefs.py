"""Replaying Tycoon: the exchange, the plays and the passes.

A gift that came back to the beggar or the poor is `marked` in that seat's cards, unless the view shows it.
"""

from math import comb, log

import numpy as np

from ...kernel import interface
from ...kernel.bits import count, either, highest, nibble_of, only, when
from ...kernel.engine import make_move
from ...kernel.jit import kernel
from ...kernel.rng import below, draw, subkey
from ...kernel.scratch import copy_record, scratch_array
from ...kernel.verbs import implements
from ...search.constraints import Constraints, Guess, move_mark, some_of, swap_unseen
from ...search.likelihood import LOGS, NAT, SLIP, Tally, add_cost, follow_move, weigh_move
from ...search.sampling import scratch_states
from ..common.move_history import noted_move
from .cards import DECK, JOKERS, NATURALS, joined, ranks_above
from .choices import first_of, special_threes
from .evaluation import rank_count
from .rules import (
    BEGGAR,
    GIVE,
    PASS,
    PLAY_BITS,
    POOR,
    RICH,
    begin_deal,
    must_give_highest,
    noted_play,
    seat_that_was,
)
from .sampling import deal_unseen, highest_cards, lay_hands, trading_partner, without
from .state import State, View

# A chain starts from scattered hands, and is slow to gather them into sets as real play leaves them. So each
# rank in a hand has a small cost, which is in full once so many cards are gone. It is fitted to played deals.
RANK_COST, SETTLED = NAT // 6, 16
FINE = 60  # parts of a way to give, of which a tie between suits leaves a whole number
REDEALS = 16  # at most, for one world
PICKS = np.array([[comb(kept + picked, picked) for picked in range(5)] for kept in range(5)])
MOST_WAYS = 120 * FINE
GIFT_COSTS = np.array([round(NAT * log(MOST_WAYS / max(ways, 1))) for ways in range(MOST_WAYS + 1)], np.int16)


@implements(interface.strictness)
def strictness(view: View) -> int:
    """With less, too many worlds have hands that broke up their sets, and advice overrates its chances."""
    return 3


@kernel
def _whole_hand(world: State, seat: int) -> int:
    """Return the cards that a seat began the play with."""
    return joined(world.hands[seat], world.seen.played_by[seat])


@kernel
def _seen_gift(view: View, giver: int) -> int:
    """Return what the seat in this place gave, if the view shows all of it."""
    own = view.last_places[view.seat]
    gift = only(own == giver, view.gave) | only(own == BEGGAR - giver, view.got)
    return only(count(gift) == max(giver, BEGGAR - giver) - RICH, gift)


@kernel
def _may_have_come_back(world: State, low: int) -> int:
    """Return the cards of the beggar or the poor, if it has had a gift back that the view does not show."""
    view = world.seen
    is_hidden = view.deal > 0 and view.gives_left < low - RICH and _seen_gift(view, BEGGAR - low) == 0
    return only(is_hidden, _whole_hand(world, seat_that_was(view, low)) & NATURALS)


@implements(interface.imagine_past)
def imagine_past(world: State, constraints: Constraints, guess: Guess, key: int) -> bool:
    view, jokers = world.seen, constraints.loose & JOKERS
    if view.gives_left > 1:
        return False
    for place in range(3):  # the jokers must be told apart to be swapped
        own = first_of(jokers, count(guess.hands[place] & JOKERS) - count(guess.sure[place] & JOKERS))
        guess.hands[place] = guess.hands[place] & NATURALS | guess.sure[place] | own
        jokers ^= own
    for low in range(POOR, BEGGAR + 1):
        cards = _may_have_come_back(world, low)
        guess.marked |= some_of(key, low, cards, min(low - RICH, count(cards)))
    return view.deal > 0 or view.passed != 0 or noted_move(view, 0, PLAY_BITS) != 0


@implements(interface.vary)
def vary(world: State, guess: Guess, key: int) -> bool:
    kind = below(draw(key, 16), 12)
    cards = _may_have_come_back(world, POOR + kind) if kind < 2 else 0
    if cards:
        return move_mark(guess, cards, key)
    if not swap_unseen(guess, key) or guess.marked & JOKERS:
        return False
    lay_hands(world.seen, (guess.hands[0], guess.hands[1], guess.hands[2]), key, world)
    return True


@kernel
def _ways_to_pick(hand: int, cards: int) -> int:
    """Return in how many ways a hand can part with cards of these ranks. Each is taken to be as likely."""
    ways, kept = 1, without(hand, cards)
    while cards:
        rank = nibble_of(cards)
        ways *= PICKS[count(kept & rank), count(cards & rank)]
        cards &= ~rank
    return ways


@kernel
def _weigh_suits(hand: int, cards: int, tally: Tally) -> None:
    """Add the cost of a move having just these suits, by the principle of restricted choice."""
    cost = LOGS[_ways_to_pick(hand, cards) - 1]
    add_cost(tally, cost, cost)


@kernel
def _follow_choice(past: State, move: int, tally: Tally) -> bool:
    """Do `follow_move`, and weigh the suits too, which the players' models take as one choice."""
    view = past.seen
    if move != PASS and view.seat != tally.seat:
        plain = DECK & ~special_threes(view)
        _weigh_suits(past.hands[view.seat] & plain, move & plain, tally)
    return follow_move(past, move, tally)


@implements(interface.make_likely)
def make_likely(view: View, constraints: Constraints, key: int, state: State) -> None:
    """Before the tycoon gives back, nothing is replayed. So weigh the beggar's gift by rejection."""
    for attempt in range(only(view.gives_left > 1, only(view.got, REDEALS))):
        dealt, own = state.dealt[trading_partner(view, view.seat)], subkey(key, attempt)
        if below(draw(own, -1), _ways_to_pick(dealt, view.got)) == 0:
            return
        deal_unseen(view, constraints, own, state)


@kernel
def _gift_cost(kept: int, others: int, size: int) -> int:
    """Return the cost of a seat having kept these cards, and given its highest `size` from among the others.

    The more of the others it can have given, the more deals lead here. If it cannot have, the cost rises with
    the cards that are too high, which shows a chain the way to the worlds that fit.
    """
    top = highest(kept)
    above, level = count(others & ranks_above(top)), count(others & nibble_of(top))
    ties = count(kept & nibble_of(top))
    one_level = FINE * level // (ties + 1)
    two_level = FINE * level * (level - 1) // ((ties + 1) * (ties + 2))
    two_cards = FINE * above * (above - 1) // 2 + above * one_level + two_level
    too_high = count(kept & ranks_above(highest_cards(others, size, 0)))
    return GIFT_COSTS[min(when(size == 1, FINE * above + one_level, two_cards), MOST_WAYS)] + SLIP * too_high


@kernel
def _replay_exchange(world: State, guess: Guess, tally: Tally) -> bool:
    """Weigh the gifts, and tell each seat of the world what it gave and got."""
    now = world.seen
    past = scratch_states(now, 1)[0]
    copy_record(past, world)
    for place in range(POOR, BEGGAR + 1):
        low, high, size = seat_that_was(now, place), seat_that_was(now, BEGGAR - place), place - RICH
        back = either(_seen_gift(now, BEGGAR - place), _may_have_come_back(world, place) & guess.marked)
        kept, others = without(_whole_hand(world, low), back), joined(_whole_hand(world, high), back)
        gift = _seen_gift(now, place)
        if gift:
            _weigh_suits(joined(kept, gift), gift, tally)
        else:
            gift = highest_cards(others, size, 0)
            cost = _gift_cost(kept, others, size)
            add_cost(tally, cost, cost)
        past.hands[low], past.hands[high] = joined(kept, gift), without(others, gift)
        world.gave[low] = world.got[high] = gift
        world.gave[high] = world.got[low] = back
    past.seen.step, goes_on = 0, True
    begin_deal(past)
    for _ in range(4 - now.gives_left):
        move = GIVE | world.gave[past.seen.seat]
        if must_give_highest(past.seen):
            make_move(past, move)
        else:
            goes_on = _follow_choice(past, move, tally)
    return goes_on


@kernel
def _replay_last_passes(past: State, now: View, tally: Tally) -> None:
    """Weigh the passes on the play to beat. Where passes lock, those may be from earlier in the trick."""
    view = past.seen
    view.passed = 0
    for turn in range(1, only(not now.rules.pass_locks, 4)):
        view.seat, view.step = (now.last + turn) & 3, now.step + turn
        if now.passed >> view.seat & 1:
            weigh_move(past, PASS, tally)
            view.passed |= 1 << view.seat


@kernel
def _replay_plays(past: State, now: View, tally: Tally) -> None:
    view, gave, got = past.seen, scratch_array(4), scratch_array(4)
    for seat in range(4):
        scatter = (
            rank_count(past.hands[seat] & NATURALS) * min(count(now.played), SETTLED) * RANK_COST // SETTLED
        )
        add_cost(tally, scatter, scatter)
        past.hands[seat], gave[seat], got[seat] = _whole_hand(past, seat), past.gave[seat], past.got[seat]
    begin_deal(past)
    for seat in range(4):
        past.gave[seat], past.got[seat] = gave[seat], got[seat]
    view.step, view.gives_left = view.gives_left, 0
    view.seat = view.first_leader = view.last = now.first_leader
    for _ in range(view.step, now.step):
        if not _follow_choice(past, noted_play(view, now), tally):
            return


@implements(interface.replay)
def replay(past: State, now: View, guess: Guess, tally: Tally) -> None:
    if now.deal and not _replay_exchange(past, guess, tally):
        return
    if noted_move(now, 0, PLAY_BITS):
        _replay_plays(past, now, tally)
    else:
        _replay_last_passes(past, now, tally)
