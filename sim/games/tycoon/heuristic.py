"""Tycoon's `heuristic` player, which sheds its losers and keeps its winners to get the lead back."""

from ...kernel.bits import count, either, highest, lowest, only, prefer, unless, when
from ...kernel.jit import kernel
from ...kernel.state import Settings
from ...text.values import Setting
from .cards import JOKER, JOKERS, NATURALS, cards_of, in_sets, ranks_beyond, ranks_with
from .choices import first_of
from .evaluation import (
    can_go_out,
    flip_gain,
    joker_trap,
    kept_in_exchange,
    unbeaten_by,
    unseen_cards,
    weakest_rank,
    winning_ranks,
)
from .rules import GIVE, PASS, cards_to_give, highest_to_give, in_revolution, must_give_highest, revolts
from .state import View

GIVE_UP_TO = Setting("give_up_to", 11, "the highest single to give away: 11 is a jack, 15 a two", 3, 15)
SETTINGS = (
    Setting("spend_at", 2, "losers, less winners, at or below which it follows with a winner", -5, 13),
    Setting("split_top_at", 2, "losers, less winners, at or below which it splits a top set", -5, 13),
    Setting("split_at", 7, "cards in hand at or below which it splits any set", 0, 14),
    Setting("joker_at", 1, "losers at or below which it spends a joker", 1, 13),
    Setting("revolt_at", 0, "weak cards, less strong ones, at or above which it leads a four first", -10, 11),
    GIVE_UP_TO,
)


@kernel
def gift(view: View, settings: Settings) -> int:
    """Give the highest cards if that is a duty. Else give low singles first, but no eight and not 3♠."""
    if must_give_highest(view):
        return GIVE | highest_to_give(view)
    hand, size = view.hand, cards_to_give(view)
    low = (1 << 4 * (settings.give_up_to - 2)) - 1
    kept = in_sets(hand, 2) | kept_in_exchange(view)
    singles = first_of(hand & low & ~kept, size)
    return GIVE | singles | first_of(hand ^ singles, size - count(singles))


@kernel
def _with_jokers(view: View, moves: int, winners: int) -> int:
    """Return a rank that jokers fill up, a winning one if possible, with the jokers; or jokers alone."""
    rank = weakest_rank(view, prefer(moves & NATURALS & ~in_sets(view.hand, view.size), winners))
    cards = rank | moves & JOKERS
    return only((count(cards) >= view.size) & (view.size != 0), cards)


@kernel
def heuristic(view: View, moves: int, settings: Settings) -> int:
    if view.gives_left:
        return gift(view, settings)
    hand, size, winners = view.hand, view.size & 7, winning_ranks(view)
    held = ranks_with(hand, 1)
    losers = count(held ^ winners)
    shortfall = losers - count(hand & (cards_of(winners) | JOKERS))
    enough = held & ranks_with(hand, size) & view.beaters
    whole = enough & ~only(size, ranks_beyond(hand, size))
    # With one loser left, the winners keep the lead until it goes out as the last play.
    ranks = whole & when(losers <= 1, winners, ~winners)
    spent = only((shortfall <= settings.spend_at) | (size == 0), whole)
    top_sets = only(shortfall <= settings.split_top_at, enough & unbeaten_by(view, unseen_cards(view)))
    split = only((count(hand & NATURALS) <= settings.split_at) | (view.top == JOKER), enough)
    ranks = prefer(either(ranks, either(spent, either(top_sets, split))), ~joker_trap(view))
    cards = moves & cards_of(highest(ranks) if in_revolution(view) else lowest(ranks))

    # Each test seldom holds in any of the lanes, so they mostly skip what follows it.
    jokers = only(losers <= settings.joker_at, moves & JOKERS)
    other_ranks = held & held - 1
    if unless(only(cards, other_ranks), jokers):
        filled = either(cards, _with_jokers(view, moves, cards_of(winners)))
        cards = when(can_go_out(view, moves), hand, filled)
    if (size == 0) & (losers > 1) & (ranks_with(hand, 4) != 0):
        fours = in_sets(hand, 4)
        if revolts(view, 4) and flip_gain(view, hand ^ fours) >= settings.revolt_at:
            cards = weakest_rank(view, fours)
    return first_of(cards, either(size, 4)) | unless(cards, PASS)
