"""Tycoon's tips, a function each. One gives its move, or 0 where it does not apply; a ban gives a bool.

`weak` is the hand's sets that can be beaten without a joker.
"""

from ...kernel.bits import count, either, highest, nibble_of, only, unless, when
from ...kernel.jit import kernel
from ...kernel.state import View
from .cards import ACES, JOKER, JOKERS, NATURALS, THREE_OF_SPADES, in_sets
from .choices import first_of
from .evaluation import (
    BELOW_EIGHT,
    flip_gain,
    joker_is_safe,
    rank_count,
    stoppers,
    unseen_jokers,
    weakest_rank,
)
from .expert import shortest_rival
from .rules import GIVE, TYCOON, cards_to_give
from .safety import Safe, beatable, is_safe, runs_out, safe_ranks

BELOW_ACE = (ACES & -ACES) - 1
FEW_WEAK = 3  # sets


@kernel
def _top_ranks(view: View, ranks: int) -> int:
    """Every card of the strongest ranks, in the order now in force."""
    cards = (1 << 4 * ranks) - 1
    return when(view.flipped, cards, cards << 52 - 4 * ranks)


@kernel
def _strongest_rank(view: View, cards: int) -> int:
    return cards & nibble_of(when(view.flipped, cards, highest(cards)))


@kernel
def _singles(hand: int) -> int:
    return hand & NATURALS & ~in_sets(hand, 2)


@kernel
def _filled(rank: int, moves: int, size: int) -> int:
    """A play of this size, with as few jokers as will do; or none."""
    play = first_of(rank | moves & JOKERS, size)
    return only(count(play) == size, play)


@kernel
def _whole_sets(view: View, moves: int) -> int:
    """The sets that follow just as they are."""
    return moves & in_sets(view.hand, view.size) & ~in_sets(view.hand, view.size + 1)


@kernel
def _eights(view: View, moves: int) -> int:
    return first_of(moves & stoppers(view) & in_sets(view.hand, view.size), view.size)


@kernel
def give_singles(view: View) -> int:
    size, kept = cards_to_give(view), stoppers(view) | THREE_OF_SPADES & -view.rules.spade_reversal
    singles = _singles(view.hand) & BELOW_ACE & ~kept
    others = singles & BELOW_EIGHT & ~nibble_of(view.hand)
    cards = first_of(when(count(others) >= size, others, singles), size)
    return only(count(cards) == size, GIVE | cards)


@kernel
def _merit(view: View, play: int, is_sure: int, sure: Safe) -> int:
    """Of a play that should win its trick; 0 unless the rest then runs out. Above all, it should be sure."""
    splits = view.hand & NATURALS & nibble_of(play) & ~play != 0
    merit = 10 + only(is_sure, 8) - 4 * count(play & JOKERS) - splits
    return only(runs_out(view.hand ^ play, sure) & (count(play) >= view.size), merit)


@kernel
def run_out(view: View, moves: int, likely: Safe) -> int:
    sure, best, most = safe_ranks(view, unseen_jokers(view)), 0, 0
    has_hope = (rank_count(beatable(view.hand, sure)) <= 2 + count(view.hand & JOKERS)) & (view.size < 4)
    for wild in range(only(has_hope, count(moves & JOKERS) + 1)):
        jokers, naturals = first_of(moves & JOKERS, wild), max(either(view.size, 3) - wild, 0)
        cards = only(naturals, moves & NATURALS & likely[2])
        while cards:
            rank = weakest_rank(view, cards)
            cards ^= rank
            play = first_of(rank, naturals) | jokers
            merit = only(is_safe(play, likely), _merit(view, play, is_safe(play, sure), sure))
            best, most = when(merit > most, play, best), max(merit, most)
        stand_alone = ((wild == 2) | (wild == 1) & joker_is_safe(view)) & (either(view.size, wild) == wild)
        merit = only(stand_alone, _merit(view, jokers, True, sure))
        best, most = when(merit > most, jokers, best), max(merit, most)
    return best


@kernel
def revolt(view: View, moves: int) -> int:
    hand, cards = view.hand, moves & NATURALS
    ranks = cards & in_sets(hand, 4)
    for wild in range(1, 3):
        ranks = either(ranks, only(count(hand & JOKERS) >= wild, cards & in_sets(hand, 4 - wild)))
    four = only(ranks, _filled(weakest_rank(view, ranks), moves, 4))
    rest = hand ^ four
    is_low = (hand & _top_ranks(view, 1) == 0) & (flip_gain(view, rest) > count(hand & _top_ranks(view, 2)))
    return only(is_low & view.rules.revolution & (either(view.size, 4) == 4), four)


@kernel
def second_weakest(view: View, weak: int) -> int:
    applies = (rank_count(weak) <= FEW_WEAK) & (view.hand != weak) & (rank_count(view.hand & NATURALS) >= 3)
    return only(applies, first_of(weakest_rank(view, weak ^ weakest_rank(view, weak)), 3))


@kernel
def singles_first(view: View, weak: int) -> int:
    others = weak & ~weakest_rank(view, view.hand & NATURALS)
    low_singles = _singles(others) & ~_top_ranks(view, 5)
    return only(rank_count(weak) > FEW_WEAK, first_of(weakest_rank(view, either(low_singles, others)), 3))


@kernel
def fight_for_first(view: View, moves: int) -> int:
    rival = view.last & 3
    is_duel = (view.last_places[rival] == TYCOON) | (view.last_places[view.seat] == TYCOON)
    applies = is_duel & view.rules.bankruptcy & (view.gone_out == 0) & (view.held[rival] <= 2)
    cards = either(moves & in_sets(view.hand, view.size), moves & NATURALS)
    play = either(_eights(view, moves), _filled(_strongest_rank(view, cards), moves, view.size))
    return only(applies, unless(risks_joker(view, play), play))


@kernel
def use_eights(view: View, moves: int) -> int:
    return unless(_whole_sets(view, moves) & ~stoppers(view) & ~_top_ranks(view, 3), _eights(view, moves))


@kernel
def spare_joker(view: View, moves: int) -> int:
    return only((view.size == 1) & (moves & (NATURALS | JOKERS) == JOKERS) & joker_is_safe(view), JOKER)


@kernel
def beat_singles(view: View, moves: int) -> int:
    return only(view.size == 1, weakest_rank(view, _whole_sets(view, moves) & ~THREE_OF_SPADES))


@kernel
def wastes_top_set(view: View, play: int, weak: int) -> bool:
    top = _top_ranks(view, 3)
    is_needed = rank_count(weak) > count(view.hand & (top | JOKERS))
    return (view.size >= 2) & (play & top != 0) & is_needed & (shortest_rival(view) >= 3)


@kernel
def risks_joker(view: View, play: int) -> bool:
    return (play == JOKER) & (not joker_is_safe(view))


@kernel
def wastes_joker(view: View, play: int, likely: Safe) -> bool:
    return (play & JOKERS != 0) & (rank_count(beatable(view.hand ^ play, likely)) >= 2)
