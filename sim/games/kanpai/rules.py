"""Kanpai: gin with hanafuda cards, for two. Collect five pairs of months, then choose when to end."""

from typing import Any

from ...kernel import interface
from ...kernel.bits import count, deposit, index, is_single, lowest, only, when
from ...kernel.jit import kernel
from ...kernel.rng import below, below_and_rest, choose, decision_bits, draw, pick
from ...kernel.state import bank, from_classes, honour_pins
from ...kernel.verbs import implements
from ...text.values import Value
from ..common.move_history import BYTE, clear_history, note_move
from .cards import COPIES, DECK, DISTINCT, face_value, odd_months, points, tidied, with_card, without_card
from .state import State, View

OPTIONS, FIELDS, STATE = from_classes(__name__, State, piles=4)
PRESETS: dict[str, dict[str, Value]] = {}
COUNT_ALL = SCORE_ANYWAY = 1

# A discard is its card. To end, add END to the card that is thrown.
DRAW, TAKE, END = 1 << 48, 1 << 49, 1 << 50
GOING, ENDED, OUT_OF_STOCK, CAPPED = range(4)
LAST_TURN = 200
STOCK_SIZE = 27
TURNED, STOCK = 2, 3  # piles, which only dealing uses
TOOK = 64  # in the history, a discard is its bit number plus 1, and this too if the turn began with a take


@implements(interface.begin_match)
def begin_match(view: View, bits: int) -> None:
    view.sides, view.dealer = 2, below(bits, 2)


@kernel
def first_copy(card: int) -> int:
    """Return the card as a move names it: of equal kasu, the lowest bit."""
    card -= (card & COPIES) >> 1
    return card - ((card & COPIES) >> 1)


@kernel
def stack_stock(state: State, key: int, cards: int, size: int) -> None:
    """Put `size` cards into the stock in a random order. One draw serves five places, as in `choose`."""
    bits = 0
    for place in range(size):
        if place % 5 == 0:
            bits = draw(key, 48 + place // 5)
        number, bits = below_and_rest(bits, size - place)
        card = deposit(1 << number, cards)
        cards ^= card
        state.stock[place] = index(card)


@implements(interface.shuffle)
def shuffle(state: State, key: int) -> None:
    hands = state.hands
    hands[0] = choose(key, 0, 48, 10)
    hands[1] = deposit(choose(key, 16, 38, 10), DECK ^ hands[0])
    hands[TURNED] = deposit(choose(key, 32, 28, 1), DECK ^ hands[0] ^ hands[1])
    hands[STOCK] = DECK ^ hands[0] ^ hands[1] ^ hands[TURNED]
    honour_pins(state, key)
    stack_stock(state, key, hands[STOCK], STOCK_SIZE)
    hands[0], hands[1], hands[TURNED] = tidied(hands[0]), tidied(hands[1]), first_copy(hands[TURNED])


@implements(interface.begin_deal)
def begin_deal(state: State) -> None:
    view = state.seen
    view.seat, view.stock_left, view.ending, view.taken = 1 - view.dealer, STOCK_SIZE, GOING, 0
    view.top = view.pile = state.hands[TURNED]
    clear_history(view)
    note_move(view, 0, BYTE, index(view.top) + 1)
    for seat in range(2):
        view.known[seat] = view.discarded[seat] = view.declined[seat] = 0


@kernel
def is_drawing(view: View) -> bool:
    """Whether this is the first move of a turn."""
    return view.step & 1 == 0


@kernel
def spare_cards(hand: int) -> int:
    """The distinct cards of eleven that would leave five pairs."""
    odd = odd_months(hand)
    return only(is_single(odd), hand & DISTINCT & odd * 15)


@implements(interface.legal)
def legal(state: State) -> int:
    view = state.seen
    view.hand = hand = state.hands[view.seat]
    if is_drawing(view):
        return only(view.ending == GOING, DRAW | TAKE)
    return hand & DISTINCT & ~view.taken | only(is_single(odd_months(hand)), END)


@implements(interface.allows)
def allows(view: View, moves: int, move: int) -> bool:
    card = move & ~END
    return is_single(card) & (
        card & when(move & moves & END, spare_cards(view.hand), only(move == card, moves)) != 0
    )


@implements(interface.forced)
def forced(view: View, moves: int) -> int:
    return 0


@kernel
def _one_bit_each(view: View, moves: int) -> int:
    """Return the moves with each way to end as a bit of its own, in the four bits from END up."""
    spare = only(moves & END, spare_cards(view.hand))
    return moves & ~END | (spare >> (index(spare) & 60)) * END


@kernel
def _as_move(view: View, bit: int) -> int:
    return when(bit >= END, END | bit >> 50 << (index(odd_months(view.hand)) & 60), bit)


@implements(interface.list_choices)
def list_choices(view: View, moves: int, choices: Any) -> int:
    bits = _one_bit_each(view, moves)
    found = count(bits)
    for place in range(found):
        choices[place] = _as_move(view, lowest(bits))
        bits &= bits - 1
    return found


@implements(interface.random_move)
def random_move(view: View, moves: int) -> int:
    if moves & END:
        return _as_move(view, pick(decision_bits(view), _one_bit_each(view, moves)))
    return pick(decision_bits(view), moves)


@kernel
def _pick_up(state: State, takes: int) -> None:
    view = state.seen
    seat, top = view.seat & 1, view.top
    view.taken = taken = only(takes, top)
    card = when(takes, top, first_copy(1 << state.stock[(view.stock_left - 1) & 31]))
    state.hands[seat] = with_card(state.hands[seat], card)
    view.known[seat] = with_card(view.known[seat], taken)
    view.declined[seat] |= top ^ taken
    view.pile, view.top = without_card(view.pile, taken), top ^ taken
    view.stock_left -= taken == 0


@kernel
def discard_ending(view: View) -> int:
    """Return how the deal stands after a discard in this turn."""
    return when(view.stock_left, only(view.step == 2 * LAST_TURN - 1, CAPPED), OUT_OF_STOCK)


@kernel
def _throw(state: State, card: int, ends: int) -> None:
    view = state.seen
    seat = view.seat & 1
    state.hands[seat] = without_card(state.hands[seat], card)
    view.known[seat] = without_card(view.known[seat], view.known[seat] & card)
    view.discarded[seat] |= card
    note_move(view, (view.step >> 1) + 1, BYTE, index(card) + 1 | only(view.taken, TOOK))
    view.pile, view.top, view.taken = with_card(view.pile, card), card, 0
    view.ending = when(ends, ENDED, discard_ending(view))
    view.seat = seat ^ 1


@implements(interface.apply)
def apply(state: State, move: int) -> None:
    if is_drawing(state.seen):
        _pick_up(state, move & TAKE)
    else:
        _throw(state, move & DECK, move & END)


@implements(interface.in_step)
def in_step(view: View) -> bool:
    return is_drawing(view)


@implements(interface.begin_round)
def begin_round(view: View) -> int:
    view.step &= -2
    return 2


@kernel
def is_last_deal(view: View) -> bool:
    return view.deal + 1 == view.rules.rounds


@kernel
def close_deal(view: View) -> None:
    bank(view)
    view.over = is_last_deal(view)


@implements(interface.settle)
def settle(state: State) -> None:
    view = state.seen
    other = view.seat & 1
    if view.ending == ENDED:
        theirs = (
            face_value(state.hands[other]) if view.rules.count == COUNT_ALL else points(state.hands[other])
        )
        view.score[other ^ 1] = face_value(state.hands[other ^ 1])
        view.score[other] = theirs - view.score[other ^ 1]
    elif view.rules.no_ending == SCORE_ANYWAY:
        view.score[0], view.score[1] = points(state.hands[0]), points(state.hands[1])
    close_deal(view)


@implements(interface.pass_deal)
def pass_deal(view: View) -> None:
    view.dealer ^= 1


@implements(interface.worth)
def worth(view: View, side: int) -> int:
    return view.score[side] - view.score[1 - side]
