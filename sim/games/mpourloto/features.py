"""What analysts get to see of Mpourloto: a deal's columns, and a decision's features."""

from collections.abc import Sequence
from typing import Any

from ...cards.french import SUIT_LETTERS, suit_number
from ...core.columns import Column
from ...core.game import Decision
from ...kernel import interface
from ...kernel.bits import count, index, is_single, unless
from ...kernel.jit import kernel
from ...kernel.state import Row
from ...kernel.verbs import implements
from ..common.tricks import partner_is_winning
from .cards import ACES, CLUBS, DECK, TENS, points
from .melds import COUPLE_POINTS, fours_in, king_and_queen, run_tops
from .rules import (
    ANY_TAKE,
    BIDDING,
    PASS,
    PLAYING,
    SWAPPING,
    THROWN_IN,
    in_second_round,
    makes_contract,
    receiver,
    swappable_seven,
)
from .state import State, View

RANKS = ("7", "8", "9", "J", "Q", "K", "10", "A")
COLUMNS = (
    Column("thrown_in", "whether everyone passed twice", "?"),
    Column("trumps", "the trump suit", labels=SUIT_LETTERS),
    Column("taker", "the seat that took, or -1"),
    Column("bidding_round", "1 or 2"),
    Column("swapped", "whether the seven was swapped", "?"),
    Column("made", "whether the takers made their contract", "?"),
    Column("swept", "whether one team took all eight tricks", "?"),
    Column("runs_of_3", "runs of three that were shown"),
    Column("runs_of_4", "runs of four"),
    Column("runs_of_5", "runs of five or more"),
    Column("fours", "fours of a kind that score"),
    Column("couples", "1 if a seat showed the king and queen of trumps"),
    Column("melds", "points for melds", "i2", per="side"),
    Column(
        "points", "points for cards, melds and the last trick, before the takers are judged", "i2", per="side"
    ),
)
DECISIONS = (
    Decision("bid", "whether to pass or take, and which suit", in_opening=True),
    Decision("seven", "whether to swap the seven for the turned card", in_opening=True),
    Decision("card", "which card to play"),
)
FEATURES = (
    Column("position", "the seat's place from the dealer: 1 bids first, 4 is the dealer"),
    Column("bidding_round", "1 or 2"),
    Column("turned_suit", "the turned card's suit", labels=SUIT_LETTERS),
    Column("turned_rank", "the turned card's rank", labels=RANKS),
    Column("trumps", "the trump suit, once it is known", labels=SUIT_LETTERS),
    Column("taking", "whether the seat's team took", "?"),
    Column(
        "trumps_held", "trumps in hand; at a bid, of the suit that it takes (for a pass, the turned suit)"
    ),
    Column("aces_held", "aces in hand"),
    Column("tens_held", "tens in hand"),
    Column("trick", "tricks already played"),
    Column("place", "cards in the trick so far"),
    Column("trick_points", "points in the trick so far"),
    Column("partner_winning", "whether the partner's card is the best so far", "?"),
    Column("move_suit", "the suit that the option plays or takes", labels=SUIT_LETTERS),
    Column("move_rank", "the rank that it plays", labels=RANKS),
    Column("move_points", "the points of the card that it plays"),
    Column(
        "receiver",
        "who gets the card lying face up; at a bid, if the seat takes",
        labels=("the seat", "the next seat", "the partner", "the previous seat"),
    ),
    Column("seven", "the seven in hand that the seat may swap, now or after this bid, as a mask", "i8"),
    Column("led_suit", "the suit that was led", labels=SUIT_LETTERS),
    Column("trick_cards", "the cards in the trick so far, as a mask", "i8"),
    Column("gone", "the cards played so far, those in the trick too, as a mask", "i8"),
)


@kernel
def _trump_number(view: View) -> int:
    return suit_number(view.trumps) if view.trumps else -1


@kernel
def _count_melds(view: View, row: Row) -> None:
    row.runs_of_3 = row.runs_of_4 = row.runs_of_5 = row.fours = row.couples = 0
    for seat in range(4):
        hand = view.melded[seat]
        fours = fours_in(view, hand)
        three, four, five, eight = run_tops(view, hand ^ fours)
        row.runs_of_3 += count(three ^ four) + count(eight)
        row.runs_of_4 += count(four ^ five)
        row.runs_of_5 += count(five)
        row.fours += count(fours) >> 2
        row.couples += king_and_queen(view, hand) != 0


@implements(interface.describe)
def describe(state: State, row: Row) -> None:
    view = state.seen
    row.thrown_in, row.trumps, row.taker = view.phase == THROWN_IN, _trump_number(view), view.taker
    row.bidding_round, row.swapped = 1 + in_second_round(view), view.face_up != view.turned
    row.made = makes_contract(view.taken[view.taker & 1], view.taken[~view.taker & 1])
    row.swept = view.won[0] == DECK or view.won[1] == DECK
    for team in range(2):
        row.melds[team], row.points[team] = view.melds[team], view.taken[team]
    _count_melds(view, row)


@implements(interface.hand_in_play)
def hand_in_play(state: State, seat: int, dealt: int) -> int:
    return state.hands[seat] | state.seen.played_by[seat]


@implements(interface.is_decision)
def is_decision(view: View, moves: int, kind: int) -> bool:
    return view.phase == (BIDDING, SWAPPING, PLAYING)[kind] and not is_single(moves)


@kernel
def _trumps_at_stake(view: View, move: int) -> int:
    if view.phase != BIDDING:
        return view.trumps
    return CLUBS << suit_number(view.turned if move == PASS else move)


@implements(interface.observe)
def observe(view: View, moves: int, row: Row) -> None:
    hand, trumps = view.hand, _trumps_at_stake(view, row.move)
    row.position, row.bidding_round = 1 + ((view.seat - view.dealer - 1) & 3), 1 + in_second_round(view)
    row.turned_suit, row.turned_rank = suit_number(view.turned), count(view.turned - 1) >> 2
    row.trumps, row.taking = _trump_number(view), view.taker >= 0 and (view.taker ^ view.seat) & 1 == 0
    row.trumps_held, row.aces_held, row.tens_held = (
        count(hand & trumps),
        count(hand & ACES),
        count(hand & TENS),
    )
    row.trick, row.place, row.trick_points = count(view.played) // 4, view.place, points(view, view.trick)
    row.partner_winning = partner_is_winning(view)
    row.move_suit = suit_number(row.move) if row.move & (DECK | ANY_TAKE) else -1
    row.move_rank = index(row.move) >> 2 if row.move & DECK else -1
    row.move_points = points(view, row.move & DECK)
    row.receiver = (receiver(view) - view.seat) & 3
    row.seven = unless(view.phase == PLAYING, hand & swappable_seven(view, view.seat, trumps))
    row.led_suit = suit_number(view.led) if view.place else -1
    row.trick_cards, row.gone = view.trick, view.played


@implements(interface.trick_winner)
def trick_winner(view: View, row: Row) -> int:
    if not row.move & DECK:
        return interface.NO_TRICK
    return interface.TRICK_GOES_ON if view.place else view.seats[view.winner]


def contradiction(columns: dict[str, Any], states: Sequence[State], moves: Sequence[int]) -> str:
    if columns["thrown_in"]:
        return ""
    score = columns[f"score_{columns['taker'] & 1}"]
    if columns["made"] != (score > COUPLE_POINTS):
        return f"`made` is {columns['made']} by `makes_contract`, where the takers score {score}"
    step = next(step for step, move in enumerate(moves) if move & ANY_TAKE)
    bid, after = states[step].seen, states[step + 1].seen
    play = next(state for state in states if state.seen.phase == PLAYING)
    if not play.hands[receiver(bid)] & play.seen.face_up:
        return "`receiver` names a seat that does not get the turned card"
    hands = enumerate(states[step].hands[:4])
    swappers = [seat for seat, hand in hands if hand & swappable_seven(bid, seat, after.trumps)]
    if swappers != [after.seat] * (after.phase == SWAPPING):
        return "`seven` goes by `swappable_seven`, which does not say who is offered the swap"
    return ""
