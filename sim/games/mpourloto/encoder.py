"""What the network sees of Mpourloto, besides the tricks: the bidding, the contract and the match."""

from itertools import groupby

import numpy as np

from ...cards.french import suit_number, suit_of
from ...kernel import interface
from ...kernel.bits import count, highest, index, is_single, lowest, only, prefer, unless, when
from ...kernel.jit import kernel
from ...kernel.verbs import implements
from ...network.features import Encoding, Features, add, category, flag, offer, roughly, signed, steps_of
from ..common import trick_hooks
from ..common.counting import cards_out
from ..common.trick_encoder import OPENING, add_suits, distinct_cards, offer_cards, packed
from ..common.trick_odds import possible_hands
from .bidding import sure_swap
from .cards import CLUBS, DECK, JACKS, KINGS, NINES, QUEENS, SEVENS, points
from .encoder_history import add_history, read_history
from .encoder_history import add_history_of_suit as add_history_of_suit
from .encoder_patterns import ALL_ROWS, add_bid_patterns, add_hand_patterns, in_a_byte
from .melds import NO_MELDS, runs_and_fours
from .rules import (
    BIDDING,
    CARD_POINTS,
    KEEP,
    LAST_TRICK,
    OTHER_SUITS,
    PASS,
    PLAYING,
    SWAP,
    SWAPPING,
    goes_to_taker,
    offered_seven,
    receiver,
)
from .state import State, View

ENCODING = Encoding("mpourloto-1", spread=120, is_guided=False, rows=ALL_ROWS, in_lanes=True)
BIDDING_ROWS, BID_ROWS = 3900, 4250
RUN_ORDER, RUN_POINTS = (0, 1, 2, 6, 3, 4, 5, 7), (0, 0, 0, 20, 50, 100, 100, 100, 120)  # ranks; by length
GREAT_MELD = 80  # the inputs leave out a swap that loses so much. Released weights depend on that
DEAR_SWAP = 50  # points of melds that no turned card makes up for


def _run_points(byte: int) -> int:
    """Return what the runs among some clubs count. Trained weights depend on it, so it follows no option."""
    runs = groupby(byte >> rank & 1 for rank in RUN_ORDER)
    return sum(RUN_POINTS[sum(held)] for _, held in runs)


def _run_cards() -> np.ndarray:
    """Return, for each byte of clubs, the clubs that would add to its runs."""
    worth = [_run_points(byte) for byte in range(256)]
    return np.array(
        [
            sum(1 << 4 * rank for rank in range(8) if worth[byte | 1 << rank] > worth[byte])
            for byte in range(256)
        ]
    )


RUN_CARDS = _run_cards()


@kernel
def _as_trumps(cards: int, suit: int) -> int:
    """Return a bit each for the suit's 10, ace, 9 and jack."""
    return packed(cards >> 24 + suit & 0x11 | cards >> suit & 0x1100)


@implements(trick_hooks.honours)
def honours(view: View, cards: int, suit: int) -> int:
    return when(view.trumps >> suit & 1, _as_trumps(cards, suit), packed(cards >> 16 + suit))


@implements(trick_hooks.top_of)
def top_of(view: View, cards: int) -> int:
    return highest(prefer(cards, view.trumps & (JACKS | NINES)))


@implements(trick_hooks.tally)
def tally(view: View, cards: int) -> int:
    return points(view, cards)


@implements(trick_hooks.stake)
def stake(view: View, amount: int) -> int:
    return steps_of(amount, 7, 5)


@implements(trick_hooks.shortfall)
def shortfall(view: View, pair: int, amount: int) -> int:
    lead = 2 * points(view, view.won[pair & 1]) + view.melds[pair & 1] - view.melds[~pair & 1]
    return steps_of(CARD_POINTS + LAST_TRICK + 1 - lead - 2 * amount, 20, 19)


@kernel
def _add_match(view: View, ours: int, theirs: int, features: Features) -> None:
    """Add what each team needs for the match, beyond these points."""
    us = view.seat & 1
    we_need = view.rules.target - view.total[us] - ours
    they_need = view.rules.target - view.total[us ^ 1] - theirs
    add(features, category(roughly((we_need + 39) // 40), 8), category(roughly((they_need + 39) // 40), 8))
    add(features, flag(min(we_need, they_need) < 200), signed((they_need - we_need) // 20, 9))


@kernel
def _add_contract(view: View, features: Features) -> None:
    us, taker = view.seat & 1, (view.taker - view.seat) & 3
    melds, we_took = view.melds[0] + view.melds[1], flag(taker & 1 == 0)
    ours = points(view, view.won[us]) + view.melds[us]
    theirs = points(view, view.won[us ^ 1]) + view.melds[us ^ 1]
    half = (CARD_POINTS + LAST_TRICK + melds) // 2
    add(features, we_took, category((half - ours + 5) // 5, 21))
    add(features, we_took, category((half - theirs + 5) // 5, 21))
    beyond_trick = half + 4 - points(view, view.trick)
    add(
        features,
        category(roughly((beyond_trick - ours) // 4), 8),
        category(roughly((beyond_trick - theirs) // 4), 8),
    )
    add(features, category(roughly(melds // 20), 6))
    add(features, flag(view.won[us]), flag(view.won[us ^ 1]), category(count(view.hand) - 2, 6))
    trumps_spent = category(count(view.played_by[view.taker & 3] & view.trumps), 4)
    add(features, category(taker, 4), trumps_spent, flag(view.passes >= 4))
    _add_match(view, ours, theirs, features)


@kernel
def _add_five_cards(view: View, features: Features) -> None:
    """Add the inputs of a bid."""
    features.stage, features.next_row = OPENING, BIDDING_ROWS
    for suit in range(4):
        features.next_row, length = BIDDING_ROWS, category(count(view.hand & CLUBS << suit), 5)
        add(features, flag(view.turned & CLUBS << suit), category(_as_trumps(view.hand, suit), 16), length)
    add(features, category(when(view.phase == BIDDING, view.passes, 8 + ((view.taker - view.seat) & 3)), 12))
    add(features, category(index(view.turned) >> 2, 8), category((receiver(view) - view.seat) & 3, 4))
    add(features, category(roughly(runs_and_fours(view, view.hand)[0] // 20), 5))
    _add_match(view, 0, 0, features)
    add_hand_patterns(view, features)


@kernel
def _bidding_turn(view: View) -> int:
    """Return the number of a bid, from 0. A pass that gives its suit up for good counts as second round."""
    return view.passes | only(view.rules.second_round == OTHER_SUITS, 4)


@kernel
def _cards_for_a_run(view: View, hand: int, face_up: int) -> int:
    """Return how many cards would make a run or a better one, if they came after the bidding."""
    found = 0
    for suit in range(4):
        found += count(RUN_CARDS[in_a_byte(hand >> suit)] << suit & ~face_up)
    return unless(view.rules.melds == NO_MELDS, found)


@kernel
def _add_prospect(view: View, trumps: int, swapped: int, features: Features) -> None:
    """Add the inputs of the hand under these trumps, after it swaps these two cards or none."""
    receives, suit = view.seat == receiver(view), suit_number(trumps)
    hand, face_up = view.hand ^ swapped | only(receives, view.turned), view.turned ^ swapped
    length, couple = category(count(hand & trumps), 6), count(hand & trumps & (KINGS | QUEENS))
    add(features, category(_as_trumps(hand, suit), 16), length)
    turn = when(view.phase == BIDDING, _bidding_turn(view), 8 + ((view.taker ^ view.seat) & 1))
    add(
        features,
        category(turn, 10),
        category(_as_trumps(hand, suit) >> 2, 4),
        category(count(hand & trumps) - 1, 4),
    )
    add(
        features,
        category((receiver(view) - view.seat) & 3, 4),
        flag(face_up & trumps),
        category(index(face_up) >> 2, 8),
    )
    add(features, category(couple, 3), category(roughly(runs_and_fours(view, hand)[0] // 20), 5))
    near = _cards_for_a_run(view, hand, face_up)
    add(
        features, category(near, 5), flag(view.turned & trumps), flag(_bidding_turn(view) >= 4), flag(swapped)
    )
    first_row = features.next_row
    for step in range(1, 4):
        side, features.next_row = (suit + step) & 3, first_row
        add(features, category(packed(hand >> 16 + side) >> 1, 8), category(count(hand & CLUBS << side), 4))
    add_bid_patterns(view, trumps, hand, face_up, turn, features)


@kernel
def _melds_lost(view: View, swapped: int) -> int:
    return runs_and_fours(view, view.hand)[0] - runs_and_fours(view, view.hand ^ swapped)[0]


@kernel
def _offer_bids(view: View, moves: int, usual: int, features: Features) -> None:
    while moves:
        move = lowest(moves)
        moves ^= move
        trumps = when(move & (SWAP | KEEP), view.trumps, suit_of(move) & DECK)
        offered = only(move == SWAP, offered_seven(view) | view.turned)
        swapped = when(view.phase == BIDDING, sure_swap(view, trumps), offered)
        is_dear = _melds_lost(view, swapped) >= GREAT_MELD
        if not (is_dear and move == SWAP):
            offer(features, move, usual, BID_ROWS)
            kind = category(index(move) - index(PASS) + 1, 4)
            add(features, flag(move == usual), kind, category(_bidding_turn(view), 8))
            if move != PASS:
                _add_prospect(view, trumps, unless(is_dear, swapped), features)


@implements(interface.rule_flags)
def rule_flags(view: View) -> int:
    rules = view.rules
    bidding = only(goes_to_taker(view), 1) | only(rules.seven, 2) | only(rules.melds == NO_MELDS, 4)
    return bidding | unless(rules.beat_plain, 8) | only(rules.partner_exempt, 16)


@implements(interface.rarity)
def rarity(state: State) -> int:
    """Great melds are rare, and rarer still are those that a swap of the seven would make or break."""
    view, most = state.seen, 0
    for seat in range(4):
        hand = state.hands[seat]
        seven = hand & SEVENS & suit_of(view.turned)
        before, after = (
            runs_and_fours(view, hand)[0],
            runs_and_fours(view, hand ^ only(seven, seven | view.turned))[0],
        )
        most = max(most, before + 3 * abs(after - before))
    return most


@implements(interface.lane_rank)
def lane_rank(state: State, moves: int) -> tuple[int, int]:
    """Keep the tables at the same card of the deal, however long they took to bid."""
    cards, hands = count(moves & state.seen.hand), state.hands
    return only(cards, 63 - count(hands[0] | hands[1] | hands[2] | hands[3])), cards


@implements(interface.shortlist)
def shortlist(view: View, moves: int) -> int:
    """Keep the seven of a run of five, which a network can misjudge after a bid that it seldom meets."""
    if view.phase == SWAPPING and _melds_lost(view, offered_seven(view) | view.turned) >= DEAR_SWAP:
        return KEEP
    return moves


@implements(interface.encode)
def encode(view: View, moves: int, usual: int, features: Features) -> None:
    if view.phase != PLAYING:
        _add_five_cards(view, features)
        _offer_bids(view, moves, usual, features)
        return
    cards = distinct_cards(view, moves)
    if is_single(cards):
        offer(features, cards, usual, 0)
        return
    out = cards_out(view, DECK)
    may = possible_hands(view, out)
    add_suits(view, out, may, features)
    _add_contract(view, features)
    history = read_history(view, may)
    add_history(view, history, out, features)
    offer_cards(view, cards, usual, out, may, features, history)
