"""What the network sees of Tycoon. An option is mostly told by the hand that it leaves."""

from ...kernel import interface
from ...kernel.bits import count, either, highest, index, lowest, nibble_counts, nibble_of, only, unless, when
from ...kernel.jit import kernel
from ...kernel.verbs import implements
from ...network.features import OPTION_ROWS, Encoding, Features, add, category, flag, offer, roughly, signed
from .cards import (
    DECK,
    JOKER,
    JOKERS,
    NATURALS,
    THREE_OF_SPADES,
    in_sets,
    rank_number,
    stronger_than,
)
from .choices import distinct_plays, gives_from, next_give, next_play
from .evaluation import (
    flip_gain,
    rank_count,
    unbeaten_by,
    unseen_cards,
    unseen_jokers,
)
from .risks import (
    MAX_RISK,
    Threats,
    better_sets,
    find_threats,
    held_after,
    plan_of,
    plan_without,
    rank_played,
    risk_of,
    riskiest,
    sets_between,
    singles,
    unseen_counts,
)
from .rules import GIVE, PASS, TYCOON, allows, flips_trick, in_eleven_back, in_revolution, revolts, stoppers
from .state import State, View

ENCODING = Encoding("tycoon-1", spread=11, width=32, is_guided=False, in_lanes=True)
GIVING, LEADING, FOLLOWING, TWO_LEFT = range(4)  # stages
NO_PLAY = MAX_RISK + 1  # the risk of a pass, or of a gift
SAFE, OPEN = 2, 4  # up to these risks, a set should win its trick; or may
DUEL_WAVE = 90  # few deals have so many decisions before their duel
PLAY_ROWS = 1200  # the rows that only plays use; those of gifts come after them


@kernel
def _strength(flipped: int, cards: int) -> int:
    """Return the rank's place in this order. Jokers are 13."""
    rank = rank_number(cards)
    return when(only(flipped, rank < 13), 12 - rank, rank)


@kernel
def _add_table(view: View, features: Features) -> None:
    mine, unseen, order = nibble_counts(view.hand), unseen_counts(view), in_revolution(view)
    for strength in range(13):
        shift = 4 * when(order, 12 - strength, strength)
        add(features, category(mine >> shift & 7, 5), category(unseen >> shift & 7, 5))
    spade = when(view.hand & THREE_OF_SPADES, 2, only(view.played & THREE_OF_SPADES, 1))
    add(features, category(mine >> 52, 3), category(unseen >> 52, 3), category(spade, 3), flag(order))
    add(features, category(view.size, 5), category(only(view.size, _strength(view.flipped, view.top)), 14))
    add(
        features,
        category(view.gone_out, 3),
        category(view.last_places[view.seat] + 1, 5),
        flag(view.bankrupt >= 0),
    )
    add(features, category(count(view.hand), 15))
    left = category(view.rules.rounds - view.deal - 1, 3)
    for turn in range(1, 4):
        seat = (view.seat + turn) & 3
        standing = when(only(view.size, seat == view.last), 2, view.passed >> seat & 1)
        add(features, category(held_after(view, turn), 15), category(standing, 3))
        lead = signed((view.total[view.seat] - view.total[seat]) // 10, 4)
        add(features, left, lead, flag(view.last_places[seat] == TYCOON), flag(held_after(view, turn)))
    if in_eleven_back(view):  # It comes last, so that no other input's rows depend on it.
        add(features, flag(1))


@kernel
def _add_plan(view: View, plan: int, rest: int, now: int, features: Features) -> None:
    """Add the inputs of the hand that is left, beside the risk of the play that leaves it."""
    rough, jokers = category((now + 1) >> 1, 6), count(rest & JOKERS)
    plays, winners = sets_between(plan, 0, MAX_RISK), sets_between(plan, 0, SAFE)
    losers = sets_between(plan, OPEN + 1, MAX_RISK)
    worst, second, third = riskiest(plan)
    add(features, rough, category((second + 1) >> 1, 5), category(plays, 8))
    add(features, rough, category(losers, 7), category(winners + jokers, 6))
    add(features, rough, category(sets_between(plan, 1, MAX_RISK), 6), category(jokers, 3), flag(view.size))
    add(features, category(worst, 9), category(second, 9))
    add(
        features,
        category(third, 9),
        category(sets_between(plan, 0, 0), 4),
        category(sets_between(plan, SAFE + 1, OPEN), 3),
    )
    add(features, category(singles(plan, 2), 6), category(singles(plan, 1), 4), category(singles(plan, 0), 3))
    can_flip = in_sets(rest, 4 - jokers) & -view.rules.revolution
    turn = category(only(can_flip, 1 + min(max(flip_gain(view, rest & ~can_flip) + 4, 0), 8) // 2), 6)
    eights = category(count(rest & stoppers(view)), 3)
    add(features, turn, eights, flag(rest & THREE_OF_SPADES), flag(in_sets(rest, 3)))


@kernel
def _offer(view: View, move: int, usual: int, features: Features) -> None:
    offer(features, move, usual, OPTION_ROWS)
    hand_size = category(count(view.hand) >> 2, 3)
    add(features, flag(move == usual), flag(move == PASS), category(features.stage, 4), hand_size)


@kernel
def _add_play(view: View, threats: Threats, plan: int, move: int, shortest: int, features: Features) -> None:
    """Add the inputs of a play or a pass. The `plan` is the whole hand's, in the order that follows."""
    cards = move & DECK
    rest, size, order = view.hand & ~cards, count(cards), in_revolution(view) ^ revolts(view, count(cards))
    sets = better_sets(view, threats, order, rank_played(cards))
    risk = risk_of(sets, size)
    if in_eleven_back(view):
        risk = risk_of(better_sets(view, threats, order ^ 1, rank_played(cards)), size)
    now = when(cards, unless(view.top == JOKER, risk), NO_PLAY)  # 3♠ on a joker ends the trick
    _add_plan(view, plan_without(sets, plan, view.hand, cards), rest, now, features)
    strength = only(cards, _strength(in_revolution(view), cards))
    add(features, flag(view.size), category(size, 5), category(strength, 14))
    kept = count(rest & NATURALS & only(cards, nibble_of(cards)))
    add(features, category(now, 10), category(size - 1, 4), category(kept, 3), flag(cards & JOKERS))
    add(features, category(roughly(count(rest)), 8), category(shortest - 1, 5), category((now + 1) >> 1, 6))
    weaker = only(cards & NATURALS, rest & NATURALS & ~stronger_than(cards, in_revolution(view)))
    add(features, category(rank_count(weaker), 5), category(size, 4), category(shortest - size + 1, 4))
    _add_duel(view, cards, now, features)


@kernel
def _add_duel(view: View, cards: int, now: int, features: Features) -> None:
    """Add the rival's plan when two seats are left and nobody is bankrupt: it holds all the unseen cards."""
    rest, theirs = view.hand & ~cards, unseen_cards(view)
    if features.stage != TWO_LEFT or view.bankrupt >= 0:
        return
    loose, sets = theirs & ~in_sets(theirs, 2), in_sets(theirs, 2)
    safe_single = when(rest & JOKERS, 0, unbeaten_by(view, rest & NATURALS)) | stoppers(view)
    safe_set = unbeaten_by(view, in_sets(rest, 2 - only(rest & JOKERS, 1))) | stoppers(view)
    losers = rank_count(loose & ~safe_single | sets & ~safe_set)
    winners = rank_count(theirs) - losers + unseen_jokers(view)
    keeps_lead = category(only(now, 1 + (now == NO_PLAY)), 3)  # surely, perhaps, or it is a pass
    add(
        features,
        category(losers, 5),
        category(winners, 4),
        keeps_lead,
        category(rank_count(rest & NATURALS) - 1, 4),
    )
    order = view.flipped ^ flips_trick(view, cards)
    answers = theirs & only(cards & NATURALS, stronger_than(cards, order))
    whole_set = flag(answers & in_sets(theirs, count(cards)) & ~in_sets(theirs, count(cards) + 1))
    sheds, can_be_topped = category(count(loose & answers), 3), flag(answers & ~safe_single)
    add(features, category(count(cards), 4), whole_set, category(count(loose), 5), sheds, can_be_topped)


@kernel
def _add_given(view: View, move: int, card: int, first_row: int, features: Features) -> None:
    features.next_row, kept = first_row, count(view.hand & ~move & nibble_of(card))
    is_pair = flag(count(move & nibble_of(card)) == 2)
    add(features, category(index(card) >> 2, 14), category(kept, 3), is_pair)


@kernel
def _add_gift(view: View, threats: Threats, plan: int, move: int, features: Features) -> None:
    first, last = lowest(move & DECK), highest(move & DECK)
    plan = plan_without(better_sets(view, threats, 0, rank_played(first)), plan, view.hand, first)
    sets = better_sets(view, threats, 0, rank_played(last))
    plan = plan_without(sets, plan, view.hand ^ first, last & ~first)
    _add_plan(view, plan, view.hand & ~move, NO_PLAY, features)
    first_row = features.next_row + PLAY_ROWS
    _add_given(view, move, first, first_row, features)
    _add_given(view, move, last, first_row, features)


@kernel
def _offer_gifts(view: View, threats: Threats, plan: int, moves: int, usual: int, features: Features) -> None:
    firsts, seconds = gives_from(view, moves & DECK)
    while seconds:
        move, firsts, seconds = next_give(view, firsts, seconds)
        if allows(view, moves, move):
            _offer(view, move, usual, features)
            _add_gift(view, threats, plan, move, features)


@implements(interface.lane_rank)
def lane_rank(state: State, moves: int) -> tuple[int, int]:
    """Leave the duels to the end, since they have inputs and searches of their own."""
    plain, one_wild, two_wild = distinct_plays(state.seen, moves)
    return only(count(state.seen.still_in) == 2, DUEL_WAVE), count(plain) + count(one_wild) + count(two_wild)


@implements(interface.rule_flags)
def rule_flags(view: View) -> int:
    rules = view.rules
    missing = unless(rules.jokers, 1) | unless(rules.eight_stop, 2) | unless(rules.revolution, 4)
    return missing | unless(rules.bankruptcy, 8) | only(rules.pass_locks, 16)


@implements(interface.encode)
def encode(view: View, moves: int, usual: int, features: Features) -> None:
    threats, shortest = find_threats(view), 14
    _add_table(view, features)
    features.stage = when(count(view.still_in) == 2, TWO_LEFT, when(view.size, FOLLOWING, LEADING))
    features.stage = when(view.gives_left, GIVING, features.stage)
    plan = plan_of(view, threats, in_revolution(view))
    if moves & GIVE:
        _offer_gifts(view, threats, plan, moves, usual, features)
        return
    for turn in range(1, 4):
        shortest = min(shortest, either(held_after(view, turn), shortest))
    may_play_four = only(view.size & 3 == 0, in_sets(moves, 4 - count(moves & JOKERS)))
    reversed_plan = plan_of(view, threats, in_revolution(view) ^ 1) if may_play_four else 0
    plain, one_wild, two_wild = distinct_plays(view, moves)
    while plain | one_wild | two_wild:
        move, plain, one_wild, two_wild = next_play(moves, plain, one_wild, two_wild)
        _offer(view, move, usual, features)
        own_plan = when(revolts(view, count(move)), reversed_plan, plan)
        _add_play(view, threats, own_plan, move, shortest, features)
