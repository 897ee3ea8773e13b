"""What the network sees of Kanpai. Months share their inputs, and differ only in what their cards count."""

from ...kernel.bits import count, nibble_of, only, when
from ...kernel.jit import kernel
from ...kernel.scratch import scratch_array
from ...kernel.state import MAX_CHOICES, State, View
from ...network.sheet import OPTION_ROWS, Encoding, Sheet, case, flag, offer, put, roughly, signed
from .beliefs import their_turns
from .cards import DECK, HIKARI, KASU, RIBBONS, TANE, face_value, odd_months, points, with_card, without_card
from .evaluation import loose_cards, months_of, unseen_cards
from .rules import DRAW, END, STOCK_SIZE, TAKE, is_drawing, list_choices

ENCODING = Encoding("kanpai-1", spread=60)
DISCARDS, DRAWS, TAKES, ENDS = range(4)  # kinds of move


@kernel
def _best_kind(cards: int) -> tuple[int, int]:
    return case(when(cards & HIKARI, 3, when(cards & TANE, 2, only(cards & RIBBONS, 1))), 4)


@kernel
def _interest(view: View, month: int) -> tuple[int, int]:
    """What the other seat has shown of a month: nothing, left it, threw it, or took an even or odd number."""
    other = 1 - view.seat
    refused = when(view.discarded[other] & month, 2, only(view.declined[other] & month, 1))
    return case(when(view.known[other] & month, 3 + (count(view.known[other] & month) & 1), refused), 5)


@kernel
def _outs(view: View, hand: int, unseen: int) -> tuple[int, int]:
    """The unseen cards that would pair, and those of them that the other seat is unlikely to hold."""
    outs, other = unseen & odd_months(hand) * 15, 1 - view.seat
    return outs, outs & months_of(view.discarded[other] | view.declined[other])


@kernel
def _lead(view: View) -> int:
    return view.total[view.seat] - view.total[1 - view.seat]


@kernel
def _lead_by_ending(view: View, hand: int) -> int:
    """At best: the other seat's points come off it."""
    return _lead(view) + 2 * points(hand)


@kernel
def _is_last_deal(view: View) -> bool:
    return view.deal + 1 == view.rules.rounds


@kernel
def _put_table(view: View, unseen: int, sheet: Sheet) -> None:
    first_row, known, turns = sheet.next_row, view.known[1 - view.seat], case(their_turns(view) >> 1, 3)
    for number in range(12):
        month, sheet.next_row = 15 << 4 * number, first_row
        mine, live = view.hand & month, unseen & month
        put(sheet, case(count(mine), 4), case(count(live), 5), _best_kind(mine), _best_kind(live))
        put(sheet, _interest(view, month), case(count(live), 5), _best_kind(live | known & month), turns)
    put(sheet, case(view.stock_left, 28))
    put(sheet, case(count(odd_months(view.hand)) >> 1, 5), case(points(view.hand) // 10, 10))
    put(sheet, case(count(known), 6), case(their_turns(view), 6))
    put(sheet, case(roughly(face_value(known) // 5), 8), case(face_value(unseen) // 20, 11))
    put(sheet, case(view.rules.rounds - view.deal - 1, 3), signed(_lead(view) // 10, 9))
    put(sheet, flag(_is_last_deal(view)), signed(_lead_by_ending(view, view.hand) // 10, 9))


@kernel
def _put_card(view: View, unseen: int, kind: tuple[int, int], card: int, others: int, sheet: Sheet) -> None:
    """The card that is taken, left or thrown, beside the `others` of its month in hand."""
    month = only(card, nibble_of(card))
    others, live, interest = others & month, unseen & month, _interest(view, month)
    put(sheet, kind, case(count(others), 4), _best_kind(card), _best_kind(others))
    put(sheet, kind, flag(count(others) & 1), case(count(live), 4), _best_kind(live))
    put(sheet, kind, interest, case(count(live), 4), case(their_turns(view), 4))
    put(sheet, kind, interest, _best_kind(card), _best_kind(view.known[1 - view.seat] & month))


@kernel
def _put_hand_after(
    view: View, unseen: int, kind: tuple[int, int], ends: int, hand: int, sheet: Sheet
) -> None:
    odd, (outs, free_outs), loose = count(odd_months(hand)), _outs(view, hand, unseen), loose_cards(hand)
    pairs_wanted, dead = case((odd + 1) >> 1, 4), count(odd_months(hand) & ~months_of(unseen))
    put(sheet, case((odd + 1) >> 1, 5), case(count(outs), 13), flag(is_drawing(view)))
    put(sheet, pairs_wanted, case(count(free_outs), 5), case(dead, 3))
    put(
        sheet, pairs_wanted, case(roughly(face_value(outs) // 5), 8), case(roughly(face_value(loose) // 5), 7)
    )
    scored, drawn = points(hand), case(roughly((STOCK_SIZE - view.stock_left) >> 1), 6)
    put(sheet, kind, case(scored // 5, 22))
    put(sheet, kind, case((scored - points(view.hand)) // 5 + 3, 10), case(odd >> 1, 3))
    put(sheet, case(when(ends, 2, odd == 0), 3), case(scored // 10, 8), drawn)
    upgrades = unseen & ~KASU & months_of(hand & KASU & ~loose)
    put(sheet, flag(ends), case(roughly(face_value(upgrades) // 10), 7), flag(odd))
    margin = 1 + max(_lead_by_ending(view, hand) + 5, 0) // 5
    put(sheet, flag(ends), case(only(_is_last_deal(view), margin), 22))


@kernel
def _put_move(view: View, unseen: int, move: int, usual: int, sheet: Sheet) -> None:
    kind = case(when(move & END, ENDS, when(move == DRAW, DRAWS, when(move == TAKE, TAKES, DISCARDS))), 4)
    kept = without_card(view.hand, move & DECK)
    _put_card(view, unseen, kind, when(is_drawing(view), view.top, move & DECK), kept, sheet)
    _put_hand_after(view, unseen, kind, move & END, with_card(kept, only(move == TAKE, view.top)), sheet)
    put(sheet, kind, flag(move == usual))


@kernel
def encode(view: View, moves: int, usual: int, sheet: Sheet) -> None:
    unseen, choices = unseen_cards(view), scratch_array(MAX_CHOICES)
    _put_table(view, unseen, sheet)
    sheet.stage = when(moves & END, 2, is_drawing(view))
    for place in range(list_choices(view, moves, choices)):
        move = choices[place]
        cheaper = only(move & DECK, moves & nibble_of(move) & (move & DECK) - 1)
        if move == usual or not cheaper:  # of one month, the cheapest card goes first
            offer(sheet, move, usual, OPTION_ROWS)
            _put_move(view, unseen, move, usual, sheet)


@kernel
def encode_world(state: State, sheet: Sheet) -> None:
    view = state.seen
    other = 1 - view.seat
    hand, turns = state.hands[other], case(their_turns(view), 6)
    loose, odd = loose_cards(hand), case(count(odd_months(hand)) >> 1, 5)
    put(sheet, odd, case((STOCK_SIZE - view.stock_left) >> 1, 9), case(count(view.known[other]), 4))
    put(sheet, turns, case(points(hand) // 10, 10))
    thrown, left = months_of(view.discarded[other]), months_of(view.declined[other])
    put(sheet, turns, case(count(loose & thrown), 3), case(count(loose & left), 3))
    put(sheet, turns, case(count(loose & months_of(view.pile)), 4), case(count(loose & KASU), 4))
    put(sheet, odd, case(count(loose & months_of(view.hand)), 4), case(roughly(face_value(loose) // 5), 7))
