"""Tycoon's `expert` player, which scores a few plays by what they shed and their chance to win the lead.

A pass has a merit of 0. The weights are there to be tuned.
"""

from typing import Any

import numpy as np

from ...kernel.bits import count, either, only, through_nibble, unless, when
from ...kernel.interface import in_round
from ...kernel.jit import in_lanes, kernel
from ...kernel.state import Settings
from ...text.values import Setting
from .cards import JOKERS, NATURALS, above_rank, in_sets, jokers_in
from .choices import first_of
from .evaluation import (
    can_go_out,
    flip_gain,
    joker_is_safe,
    joker_trap,
    rank_count,
    unseen_cards,
    unseen_jokers,
    weakest_rank,
    winners_in_hand,
)
from .heuristic import GIVE_UP_TO, gift
from .rules import PASS, flips_trick, in_revolution, revolts, stoppers, turners
from .state import View


def _weight(name: str, default: int, about: str, reach: int = 100) -> Setting:
    return Setting(name, default, about, default - reach, default + reach)


SETTINGS = (
    GIVE_UP_TO,
    _weight("follow", 120, "merit of any play that follows"),
    _weight("weak", 80, "more if every unseen card outranks it, and in part if some do"),
    _weight("weak_lead", 50, "the same on lead"),
    _weight("split", -200, "for splitting a set"),
    _weight("joker", -140, "for each joker"),
    _weight("trap", -100, "for 3♠ while it may catch a joker"),
    _weight("revolt", 70, "for leading a four, for each weak card more than strong ones that it leaves"),
    _weight("last", 0, "for the weaker of the last two losers"),
    _weight("control", 50, "for winning the trick"),
    _weight("control_lead", 0, "the same on lead"),
    _weight("split_top", 180, "more for winning it with a split set"),
    _weight("per_loser", -10, "for each loser left", 30),
    _weight("per_winner", 5, "for each winner in hand", 30),
    _weight("per_rival_card", 0, "for each card of the shortest other hand", 15),
    _weight("run_out", 250, "if at most one loser is left", 250),
    Setting("single_risk", 40, "how much each unseen higher card threatens a single", 0, 80),
    Setting("pair_risk", 5, "a pair", 0, 20),
    Setting("triple_risk", 1, "and a larger set", 0, 6),
    Setting("joker_risk", 10, "how much each unseen joker threatens any play", 0, 40),
    Setting("heed_jacks", True, "judge the risk of a play by the order that an eleven-back gives its trick"),
)
SURE = 256
MAX_RISK = 1023
NO_RIVAL = 14
NO_PLAY = -(1 << 40)


@kernel
def chance_to_win(risk: int) -> int:
    """Return the chance of winning the trick at this risk, in parts of SURE."""
    return CHANCES[risk & MAX_RISK]


@in_lanes(chance_to_win)
def _chance(risk: Any) -> Any:
    return SURE * 16 // (16 + risk)


CHANCES = _chance(np.arange(MAX_RISK + 1))


@kernel
def shortest_rival(view: View) -> int:
    """Return the fewest cards that another seat still in holds."""
    fewest, rivals = NO_RIVAL, view.still_in & ~(1 << view.seat)
    for seat in range(4):
        fewest = min(fewest, when(rivals >> seat & 1, view.held[seat], NO_RIVAL))
    return fewest


@kernel
def candidate_ranks(view: View, moves: int, winners: int, losers: int) -> int:
    """Return the ranks of the cheapest plays of each kind."""
    cards = moves & NATURALS
    cheapest, exact = weakest_rank(view, cards), in_sets(cards, view.size) & ~in_sets(cards, view.size + 1)
    other = when(view.size, exact & losers, losers & ~cheapest)
    special = when(view.size, only(jokers_in(moves) >= view.size, moves & JOKERS), in_sets(cards, 4))
    return cheapest | weakest_rank(view, other) | weakest_rank(view, cards & winners) | special


@kernel
def best_play(view: View, moves: int, settings: Settings) -> int:
    hand, size, unseen, winners = view.hand, view.size, unseen_cards(view), winners_in_hand(view)
    losers, jokers = hand & NATURALS ^ winners, only(size, moves & JOKERS)
    weak = when(size, settings.weak, settings.weak_lead) * SURE // max(count(unseen), 1)
    control = when(size, settings.control, settings.control_lead)
    control += settings.per_rival_card * shortest_rival(view) + settings.per_winner * count(winners | jokers)
    to_shed, joker_risk = rank_count(losers), settings.joker_risk * unseen_jokers(view)
    last, trap = only(to_shed == 2, weakest_rank(view, losers)), joker_trap(view)
    safe = stoppers(view) | only(joker_is_safe(view), JOKERS)
    best, most, cards = (
        PASS,
        when(moves & PASS, -SURE * settings.follow, NO_PLAY),
        candidate_ranks(view, moves, winners, losers),
    )
    while cards:
        own = cards & through_nibble(cards)
        cards ^= own
        play = first_of(own | jokers, either(size, 4))
        splits = own & NATURALS & ~play
        higher = unless(own & JOKERS, count(unseen & above_rank(own, in_revolution(view))))
        threats = higher
        if only(settings.heed_jacks, turners(view)):
            order = view.flipped ^ flips_trick(view, own)
            threats = unless(own & JOKERS, count(unseen & above_rank(own, order)))
        per_set_card = when(count(play) == 2, settings.pair_risk, settings.triple_risk)
        risk = when(count(play) == 1, settings.single_risk, per_set_card) * threats + joker_risk
        left = to_shed - unless(splits, own & losers != 0)
        winning = control + settings.per_loser * left + only(left <= 1, settings.run_out)
        merit = settings.joker * jokers_in(play) + only(splits, settings.split)
        merit += only(play & trap, settings.trap) + only(play & last, settings.last)
        if revolts(view, count(play)):
            merit += settings.revolt * flip_gain(view, hand ^ play)
        chance = chance_to_win(unless(own & safe, min(risk, MAX_RISK)))
        merit = SURE * merit + weak * higher + chance * (winning + only(splits, settings.split_top))
        is_best = (merit > most) & (count(play) >= size)
        best, most = when(is_best, play, best), when(is_best, merit, most)
    return best


@kernel
def expert(view: View, moves: int, settings: Settings) -> int:
    if view.gives_left:
        return gift(view, settings)
    if not in_round() and can_go_out(view, moves):  # in lanes, the branch would cost more than it saves
        return view.hand
    return when(can_go_out(view, moves), view.hand, best_play(view, moves, settings))
