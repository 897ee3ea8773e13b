"""What the network sees of Tycoon. An option is mostly told by the hand that it leaves."""

from ...kernel.bits import count, highest, index, lowest, nibble_counts, nibble_of, only, unless, when
from ...kernel.jit import kernel
from ...kernel.scratch import scratch_array
from ...kernel.state import MAX_CHOICES, Row, State, View
from ...network.sheet import OPTION_ROWS, Encoding, Sheet, case, flag, offer, put, roughly, signed
from .cards import (
    ACES,
    DECK,
    JOKER,
    JOKERS,
    NATURALS,
    THREE_OF_SPADES,
    TWOS,
    cards_of,
    in_sets,
    rank_number,
    ranks_with,
    stronger_than,
)
from .choices import list_choices
from .evaluation import (
    flip_gain,
    rank_count,
    stoppers,
    unbeaten_by,
    unseen_cards,
    unseen_jokers,
    weakest_rank,
)
from .risks import (
    JOKER_RANK,
    MAX_RISK,
    find_threats,
    plan_of,
    plan_without,
    risk_of,
    riskiest,
    scratch_threats,
    sets_between,
    singles,
    unseen_counts,
)
from .rules import GIVE, PASS, TYCOON

ENCODING = Encoding("tycoon-1", spread=11)
GIVING, LEADING, FOLLOWING, TWO_LEFT = range(4)  # stages
NO_PLAY = MAX_RISK + 1  # the risk of a pass, or of a gift
SAFE, OPEN = 2, 4  # up to these risks, a set should win its trick; or may
PLAY_ROWS = 1200  # those that only plays use. The rows of gifts come after them


@kernel
def _strength(view: View, cards: int) -> int:
    """The rank's place in the order now in force. Jokers are 13."""
    rank = rank_number(cards)
    return when(only(view.flipped, rank < 13), 12 - rank, rank)


@kernel
def _held(view: View, turn: int) -> int:
    seat = (view.seat + turn) & 3
    return only(view.still_in >> seat & 1, view.held[seat])


@kernel
def _put_table(view: View, sheet: Sheet) -> None:
    mine, unseen = nibble_counts(view.hand), unseen_counts(view)
    for strength in range(13):
        shift = 4 * when(view.flipped, 12 - strength, strength)
        put(sheet, case(mine >> shift & 7, 5), case(unseen >> shift & 7, 5))
    spade = when(view.hand & THREE_OF_SPADES, 2, only(view.played & THREE_OF_SPADES, 1))
    put(sheet, case(mine >> 52, 3), case(unseen >> 52, 3), case(spade, 3), flag(view.flipped))
    put(sheet, case(view.size, 5), case(only(view.size, _strength(view, view.top)), 14))
    put(sheet, case(view.gone_out, 3), case(view.last_places[view.seat] + 1, 5), flag(view.bankrupt >= 0))
    put(sheet, case(count(view.hand), 15))
    left = case(view.rules.rounds - view.deal - 1, 3)
    for turn in range(1, 4):
        seat = (view.seat + turn) & 3
        standing = when(only(view.size, seat == view.last), 2, view.passed >> seat & 1)
        put(sheet, case(_held(view, turn), 15), case(standing, 3))
        lead = signed((view.total[view.seat] - view.total[seat]) // 10, 4)
        put(sheet, left, lead, flag(view.last_places[seat] == TYCOON), flag(_held(view, turn)))


@kernel
def _put_plan(view: View, plan: int, rest: int, now: int, sheet: Sheet) -> None:
    """The hand that is left, beside the risk of the play that leaves it."""
    rough, jokers = case((now + 1) >> 1, 6), count(rest & JOKERS)
    plays, winners = sets_between(plan, 0, MAX_RISK), sets_between(plan, 0, SAFE)
    losers = sets_between(plan, OPEN + 1, MAX_RISK)
    worst, second, third = riskiest(plan)
    put(sheet, rough, case((second + 1) >> 1, 5), case(plays, 8))
    put(sheet, rough, case(losers, 7), case(winners + jokers, 6))
    put(sheet, rough, case(sets_between(plan, 1, MAX_RISK), 6), case(jokers, 3), flag(view.size))
    put(sheet, case(worst, 9), case(second, 9))
    put(sheet, case(third, 9), case(sets_between(plan, 0, 0), 4), case(sets_between(plan, SAFE + 1, OPEN), 3))
    put(sheet, case(singles(plan, 2), 6), case(singles(plan, 1), 4), case(singles(plan, 0), 3))
    can_flip = in_sets(rest, 4 - jokers) & -view.rules.revolution
    turn = case(only(can_flip, 1 + min(max(flip_gain(view, rest & ~can_flip) + 4, 0), 8) // 2), 6)
    eights = case(count(rest & stoppers(view)), 3)
    put(sheet, turn, eights, flag(rest & THREE_OF_SPADES), flag(in_sets(rest, 3)))


@kernel
def _offer_play(view: View, threats: Row, plan: int, move: int, shortest: int, sheet: Sheet) -> None:
    cards, order = move & DECK, view.flipped
    rest, size = view.hand & ~cards, count(cards)
    if size == 4 and view.rules.revolution:
        order ^= 1
        plan = plan_of(threats, order, view.hand)
    risk = risk_of(threats, order, min(rank_number(cards), JOKER_RANK), size)
    now = when(cards, unless(view.top == JOKER, risk), NO_PLAY)  # 3♠ on a joker ends the trick
    _put_plan(view, plan_without(threats, order, plan, view.hand, cards), rest, now, sheet)
    put(sheet, flag(view.size), case(size, 5), case(only(cards, _strength(view, cards)), 14))
    kept = count(rest & NATURALS & only(cards, nibble_of(cards)))
    put(sheet, case(now, 10), case(size - 1, 4), case(kept, 3), flag(cards & JOKERS))
    put(sheet, case(roughly(count(rest)), 8), case(shortest - 1, 5), case((now + 1) >> 1, 6))
    weaker = only(cards & NATURALS, rest & NATURALS & ~stronger_than(cards, view.flipped))
    put(sheet, case(rank_count(weaker), 5), case(size, 4), case(shortest - size + 1, 4))
    _put_duel(view, cards, now, sheet)


@kernel
def _put_duel(view: View, cards: int, now: int, sheet: Sheet) -> None:
    """With two seats left and nobody bankrupt, the unseen cards are the rival's. So read its plan too."""
    rest, theirs = view.hand & ~cards, unseen_cards(view)
    if sheet.stage != TWO_LEFT or view.bankrupt >= 0:
        return
    loose, sets = theirs & ~in_sets(theirs, 2), in_sets(theirs, 2)
    safe_single = when(rest & JOKERS, 0, unbeaten_by(view, rest & NATURALS)) | stoppers(view)
    safe_set = unbeaten_by(view, in_sets(rest, 2 - only(rest & JOKERS, 1))) | stoppers(view)
    losers = rank_count(loose & ~safe_single | sets & ~safe_set)
    winners = rank_count(theirs) - losers + unseen_jokers(view)
    keeps_lead = case(only(now, 1 + (now == NO_PLAY)), 3)  # surely, perhaps, or it is a pass
    put(sheet, case(losers, 5), case(winners, 4), keeps_lead, case(rank_count(rest & NATURALS) - 1, 4))
    answers = theirs & only(cards & NATURALS, stronger_than(cards, view.flipped))
    whole_set = flag(answers & in_sets(theirs, count(cards)) & ~in_sets(theirs, count(cards) + 1))
    sheds, can_be_topped = case(count(loose & answers), 3), flag(answers & ~safe_single)
    put(sheet, case(count(cards), 4), whole_set, case(count(loose), 5), sheds, can_be_topped)


@kernel
def _offer_gift(view: View, threats: Row, plan: int, move: int, sheet: Sheet) -> None:
    first, second = lowest(move & DECK), highest(move & DECK)
    plan = plan_without(threats, 0, plan, view.hand, first)
    plan = plan_without(threats, 0, plan, view.hand ^ first, second & ~first)
    _put_plan(view, plan, view.hand & ~move, NO_PLAY, sheet)
    first_row = sheet.next_row + PLAY_ROWS
    for card in (first, second):
        sheet.next_row, kept = first_row, count(view.hand & ~move & nibble_of(card))
        put(sheet, case(index(card) >> 2, 14), case(kept, 3), flag(second & ~first & nibble_of(first)))


@kernel
def encode(view: View, moves: int, usual: int, sheet: Sheet) -> None:
    threats, choices, shortest = scratch_threats(), scratch_array(MAX_CHOICES), 14
    find_threats(view, threats)
    _put_table(view, sheet)
    sheet.stage = when(count(view.still_in) == 2, TWO_LEFT, when(view.size, FOLLOWING, LEADING))
    sheet.stage = when(view.gives_left, GIVING, sheet.stage)
    plan, hand_size = plan_of(threats, view.flipped, view.hand), case(count(view.hand) >> 2, 3)
    for turn in range(1, 4):
        shortest = min(shortest, when(_held(view, turn), _held(view, turn), shortest))
    for place in range(list_choices(view, moves, choices)):
        move = choices[place]
        offer(sheet, move, usual, OPTION_ROWS)
        put(sheet, flag(move == usual), flag(move == PASS), case(sheet.stage, 4), hand_size)
        if move & GIVE:
            _offer_gift(view, threats, plan, move, sheet)
        else:
            _offer_play(view, threats, plan, move, shortest, sheet)


@kernel
def encode_world(state: State, sheet: Sheet) -> None:
    view, first_row = state.seen, sheet.next_row
    for turn in range(1, 4):
        seat, sheet.next_row = (view.seat + turn) & 3, first_row
        hand, played = state.hands[seat], view.played_by[seat] & NATURALS
        naturals, progress = hand & NATURALS, case((count(played) + 2) // 3, 4)
        was, loose = case(view.last_places[seat] + 1, 5), naturals & ~in_sets(hand, 2)
        put(sheet, progress, case(_strength(view, weakest_rank(view, naturals)), 14))
        high = case(count(hand & (ACES | TWOS)), 4)
        put(sheet, was, case(count(hand & JOKERS), 3), high, flag(count(played) > 5))
        put(sheet, progress, case(count(loose), 7), case(roughly(count(hand)), 8))
        split_sets = case(count(hand & cards_of(ranks_with(played, 1))), 4)
        put(sheet, progress, split_sets, case(count(hand & stoppers(view)), 3))
        weaker = only(played, loose & ~stronger_than(weakest_rank(view, played), view.flipped))
        put(sheet, progress, case(count(weaker), 4), was)
        passed = view.passed >> seat & 1
        held_back = only(passed, naturals & view.beaters & in_sets(hand, view.size))
        whole_set = flag(held_back & ~in_sets(hand, view.size + 1))
        put(sheet, case(view.size, 3), flag(passed), case(rank_count(held_back), 3), whole_set)
