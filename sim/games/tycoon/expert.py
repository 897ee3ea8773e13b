"""Tycoon with an eye on the other hands' sizes. The priorities of its ideas are there to be tuned."""

from ...kernel.bits import count, either, only, prefer, when
from ...kernel.jit import kernel
from ...kernel.state import Settings, View
from ...values import Setting
from ..ideas import CARD_BITS, USUAL, best_of, idea, priority
from .cards import JOKER, JOKERS, NATURALS, in_sets
from .choices import first_of
from .heuristic import GIVE_UP_TO, gift, with_jokers
from .reading import (
    can_go_out,
    flip_gain,
    joker_trap,
    rank_count,
    stoppers,
    unbeaten_by,
    unseen_cards,
    weakest_rank,
    winners_in_hand,
)
from .rules import PASS

SETTINGS = (
    GIVE_UP_TO,
    Setting("revolt_at", 0, "weak cards, less strong ones, at or above which it leads a four first", -10, 11),
    Setting("sets_at", 1, "it leads sets first when another seat has this few cards", 0, 14),
    Setting("cash_at", 1, "losers at or below which it leads its winners", 0, 4),
    priority("shed", 90, "follow with a whole set that is no winner"),
    priority("eight", 70, "follow with eights"),
    priority("spend", 70, "follow with a whole winner"),
    priority("split_top", 70, "split a set of the top rank"),
    priority("split", 60, "split another set"),
    priority("joker", 40, "spend a joker"),
    Setting("per_loser", 8, "less for eights, winners and jokers, for each loser", 0, 20),
    Setting("per_winner", 6, "more for them, for each winner in hand", 0, 20),
    Setting("per_rival_card", 1, "less for them, for each card in the shortest other hand", 0, 8),
    Setting("per_size", 0, "more for them, for each card in the play", -10, 20),
    Setting("split_per_card", 2, "less for splitting, for each card in hand", 0, 8),
    Setting("split_per_higher", 0, "less for splitting, for each unseen card that beats the play", 0, 8),
)
CERTAIN = 400
NO_RIVAL = 14


@kernel
def shortest_rival(view: View) -> int:
    """The fewest cards that another seat still in holds."""
    fewest, rivals = NO_RIVAL, view.still_in & ~(1 << view.seat)
    for seat in range(4):
        fewest = min(fewest, when(rivals >> seat & 1, view.held[seat], NO_RIVAL))
    return fewest


@kernel
def lead(view: View, winners: int, losers: int, settings: Settings) -> int:
    hand = view.hand & NATURALS
    fours = in_sets(hand, 4) & -view.rules.revolution
    if fours and losers > 1 and flip_gain(view, hand ^ fours) >= settings.revolt_at:
        return weakest_rank(view, fours)
    cards = prefer(hand, when(losers <= settings.cash_at, winners, ~winners))
    cards = prefer(cards, only(shortest_rival(view) <= settings.sets_at, in_sets(hand, 2)))
    return either(weakest_rank(view, prefer(cards, ~joker_trap(view))), view.hand)


@kernel
def follow(view: View, moves: int, winners: int, losers: int, settings: Settings) -> int:
    hand, size, unseen = view.hand & NATURALS, view.size, unseen_cards(view)
    enough = moves & in_sets(hand, size)
    whole = enough & ~in_sets(hand, size + 1)
    urge = settings.per_winner * count(winners | view.hand & JOKERS) - settings.per_loser * losers
    urge += settings.per_size * size - settings.per_rival_card * shortest_rival(view)
    splitting = settings.split_per_card * count(hand) + settings.split_per_higher * count(
        unseen & view.beaters
    )
    best = max(
        idea(settings.shed, prefer(whole & ~winners, ~joker_trap(view))),
        idea(settings.eight + urge, whole & stoppers(view)),
        idea(settings.spend + urge, whole & winners & ~stoppers(view)),
        idea(settings.split_top + urge, enough & unbeaten_by(view, unseen)),
        idea(when(view.top == JOKER, CERTAIN, settings.split - splitting), enough),
        idea(CERTAIN, only(losers <= 1, whole & winners)),
        USUAL << CARD_BITS,  # pass
    )
    if moves & JOKERS and settings.joker + urge > best >> CARD_BITS:
        wild = with_jokers(view, moves, winners)
        if wild:
            return wild
    return either(first_of(weakest_rank(view, best_of(best)), size), PASS)


@kernel
def expert(view: View, moves: int, settings: Settings) -> int:
    if view.gives_left:
        return gift(view, settings)
    if view.hand & JOKERS and can_go_out(view, moves):
        return view.hand
    winners = winners_in_hand(view)
    losers = rank_count(view.hand & NATURALS ^ winners)
    return (
        follow(view, moves, winners, losers, settings) if view.size else lead(view, winners, losers, settings)
    )
