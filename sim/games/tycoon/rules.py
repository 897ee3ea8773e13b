"""Tycoon: shed your cards in sets, before the other three do."""

from ...kernel import interface
from ...kernel.bits import count, deposit, either, highest, index, nibble_of, nibbles_with, only, unless, when
from ...kernel.jit import kernel
from ...kernel.rng import below, choose, draw
from ...kernel.state import bank, from_classes, has_pins, honour_pins
from ...kernel.verbs import implements
from ...text.values import Value
from .cards import (
    DECK,
    EIGHTS,
    JOKER,
    JOKERS,
    NATURALS,
    THREE_OF_CLUBS,
    THREE_OF_SPADES,
    joined,
    ranks_above,
    set_sizes,
    stronger_than,
    tidied,
)
from .state import State, View

OPTIONS, FIELDS, STATE = from_classes(__name__, State, piles=4)
PRESETS: dict[str, dict[str, Value]] = {}
THREE_CLUBS_LEADS = 1

# A play is its cards. In the exchange, add GIVE to the cards.
PASS, GIVE = 1 << 56, 1 << 57
TYCOON, RICH, POOR, BEGGAR = range(4)
GIVERS = (BEGGAR, POOR, TYCOON, RICH)
EVERYONE = 0b1111


@implements(interface.begin_match)
def begin_match(view: View, bits: int) -> None:
    view.sides, view.dealer = 4, -1
    for seat in range(4):
        view.last_places[seat] = -1


# The pairs of seats that may hold 14 cards, a bit for each seat.
LONG_SEATS = (0b0011, 0b0101, 0b0110, 0b1001, 0b1010, 0b1100)


@kernel
def _chance_of(state: State, long_seats: int) -> int:
    """Return a weight for these two seats holding 14 cards, given the cards that the user fixed."""
    chance = 1
    for seat in range(4):
        chance *= 14 if long_seats >> seat & 1 else 14 - count(state.pins[seat])
    return chance


@kernel
def _choose_long_seats(state: State, bits: int) -> int:
    if not has_pins(state):
        return LONG_SEATS[below(bits, 6)]
    total = 0
    for pair in LONG_SEATS:
        total += _chance_of(state, pair)
    left = below(bits, total)
    for pair in LONG_SEATS:
        left -= _chance_of(state, pair)
        if left < 0:
            break
    return pair


@implements(interface.shuffle)
def shuffle(state: State, key: int) -> None:
    deck = DECK
    for seat in range(4):
        state.hands[seat] = deposit(choose(key, 16 * seat, 54 - 13 * seat, 13), deck)
        deck ^= state.hands[seat]
    long_seats = _choose_long_seats(state, draw(key, 64))
    extra = deposit(1 + below(draw(key, 65), 2), deck)
    state.hands[index(long_seats) & 3] |= extra
    state.hands[index(highest(long_seats)) & 3] |= deck ^ extra
    honour_pins(state, key)
    for seat in range(4):
        state.hands[seat] = tidied(state.hands[seat])


@kernel
def seat_that_was(view: View, place: int) -> int:
    """Return the seat that had this place in the last deal."""
    was = view.last_places
    return (was[1] == place) + 2 * (was[2] == place) + 3 * (was[3] == place)


@kernel
def _clear_trick(view: View) -> None:
    view.top = view.size = view.passed = 0
    view.beaters = DECK


@kernel
def _choose_leader(state: State) -> None:
    view, hands = state.seen, state.hands
    if view.deal == 0 or view.rules.later_lead == THREE_CLUBS_LEADS:
        view.seat = (
            (hands[1] & THREE_OF_CLUBS) + 2 * (hands[2] & THREE_OF_CLUBS) + 3 * (hands[3] & THREE_OF_CLUBS)
        )
    else:
        view.seat = seat_that_was(view, BEGGAR)
    view.first_leader = view.last = view.seat


@implements(interface.begin_deal)
def begin_deal(state: State) -> None:
    view = state.seen
    _clear_trick(view)
    view.flipped = view.played = view.tricks = view.gone_out = view.revolutions = 0
    view.bankrupt = view.revolutionary = view.first_leader = view.last = -1
    view.still_in, view.gives_left = EVERYONE, only(view.deal, 4)
    for seat in range(4):
        state.dealt[seat] = state.hands[seat]
        state.gave[seat] = state.got[seat] = view.played_by[seat] = 0
        view.held[seat], view.places[seat] = count(state.hands[seat]), -1
    if view.gives_left:
        view.seat = seat_that_was(view, BEGGAR)
    else:
        _choose_leader(state)


@kernel
def cards_to_give(view: View) -> int:
    """How many cards this move of the exchange gives."""
    return 2 - (view.gives_left & 1)


@kernel
def must_give_highest(view: View) -> bool:
    """Return whether the beggar or the poor is giving."""
    return view.gives_left > 2


@kernel
def highest_to_give(view: View) -> int:
    """Return the highest one or two cards, as many as are to be given."""
    first = highest(view.hand)
    return first | only(cards_to_give(view) == 2, highest(view.hand ^ first))


@kernel
def show_hand(state: State) -> None:
    view, seat = state.seen, state.seen.seat
    view.hand, view.gave, view.got = state.hands[seat], state.gave[seat], state.got[seat]


@kernel
def playable(view: View, sizes: int) -> int:
    """Return the moves outside the exchange, given the hand's `set_sizes`."""
    better = view.hand & view.beaters
    in_full_sets = better & nibbles_with(sizes, view.size)
    return in_full_sets | only(in_full_sets, better & JOKERS) | only(view.size, PASS)


@implements(interface.legal)
def legal(state: State) -> int:
    """Return the cards that can be part of a move, with PASS or GIVE."""
    view = state.seen
    show_hand(state)
    if view.gives_left:
        least = highest_to_give(view)
        return GIVE | view.hand & when(must_give_highest(view), nibble_of(least) | ranks_above(least), DECK)
    return playable(view, set_sizes(view.hand)) if view.still_in else 0


@implements(interface.allows)
def allows(view: View, moves: int, move: int) -> bool:
    if view.gives_left:
        cards = move ^ GIVE
        kept_higher = must_give_highest(view) and (view.hand ^ cards) & ranks_above(cards) != 0
        return cards & ~(moves & DECK) == 0 and count(cards) == cards_to_give(view) and not kept_higher
    strays = move & ~(moves & (nibble_of(move) | JOKERS))
    wrong_size = when(view.size, count(move) ^ view.size, (count(move) - 1) >> 2)
    return strays | when(move & PASS, move ^ PASS, wrong_size) == 0


@kernel
def _give(state: State, cards: int) -> None:
    view = state.seen
    giver = view.seat & 3
    taker = seat_that_was(view, BEGGAR - view.last_places[giver])
    state.hands[giver] = tidied(state.hands[giver] ^ cards)
    state.hands[taker] = joined(state.hands[taker], cards)
    state.gave[giver] = state.got[taker] = cards
    view.held[giver] -= count(cards)
    view.held[taker] += count(cards)
    view.gives_left -= 1
    if view.gives_left:
        view.seat = seat_that_was(view, GIVERS[4 - view.gives_left])
    else:
        _choose_leader(state)


@kernel
def _go_out(view: View, seat: int) -> None:
    view.places[seat] = view.gone_out
    view.gone_out += 1
    view.still_in ^= 1 << seat
    if view.gone_out == 1 and view.deal and view.rules.bankruptcy and view.last_places[seat] != TYCOON:
        view.bankrupt = seat_that_was(view, TYCOON)
        view.places[view.bankrupt] = BEGGAR
        view.still_in ^= 1 << view.bankrupt
    if count(view.still_in) == 1:
        view.places[index(view.still_in) & 3] = view.gone_out
        view.still_in = 0


@kernel
def shed(state: State, play: int) -> int:
    """Make a play, or pass with no cards. Return the seats that have yet to answer the last play.

    One path serves both, because no branch predictor can tell which comes next.
    """
    view, rules = state.seen, state.seen.rules
    seat, cards, size = view.seat & 3, tidied(play), count(play)
    state.hands[seat] = tidied(state.hands[seat] ^ cards)
    view.played, view.played_by[seat] = joined(view.played, cards), joined(view.played_by[seat], cards)
    view.held[seat] -= size
    if size == 4 and rules.revolution:
        view.flipped ^= 1
        view.revolutionary = when(view.revolutions, view.revolutionary, seat)
        view.revolutions += 1
    if view.held[seat] == 0:
        _go_out(view, seat)

    stops = cards & when(view.top == JOKER, THREE_OF_SPADES, EIGHTS & -rules.eight_stop)
    over_jokers = only(cards == JOKER, THREE_OF_SPADES & -rules.spade_reversal)
    beaters = when(play & NATURALS, stronger_than(play, view.flipped) | JOKERS, over_jokers)
    view.beaters, view.top = when(play, beaters, view.beaters), either(cards, view.top)
    view.size, view.last = either(size, view.size), when(play, seat, view.last)
    view.passed = when(play, view.passed & -rules.pass_locks, view.passed | 1 << seat)
    return unless(stops, view.still_in & ~(view.passed | 1 << view.last))


@kernel
def distance(seat: int, seats: int) -> int:
    """Return how many places round the table the first of these seats is from `seat`, or 64 if none."""
    return index(seats * 0b10001 >> seat)


@kernel
def pass_turn(view: View, waiting: int) -> None:
    """Give the turn to the next of the waiting seats. If there is none, the trick ends."""
    view.beaters = when(waiting, view.beaters, DECK)
    view.top, view.size = only(waiting, view.top), only(waiting, view.size)
    view.passed = only(waiting, view.passed)
    view.tricks += waiting == 0
    start = when(waiting, view.seat + 1, view.last)
    view.seat = (start + distance(start, either(waiting, view.still_in))) & 3


@implements(interface.apply)
def apply(state: State, move: int) -> None:
    if state.seen.gives_left:
        _give(state, tidied(move & DECK))
    else:
        pass_turn(state.seen, shed(state, move & DECK))


@implements(interface.in_step)
def in_step(view: View) -> bool:
    return view.gives_left == 0


@implements(interface.begin_round)
def begin_round(view: View) -> int:
    view.gives_left = 0
    return 1


@implements(interface.settle)
def settle(state: State) -> None:
    view = state.seen
    for seat in range(4):
        view.score[seat] = 10 * (BEGGAR - view.places[seat])
    bank(view)
    view.over = view.deal + 1 == view.rules.rounds


@implements(interface.pass_deal)
def pass_deal(view: View) -> None:
    for seat in range(4):
        view.last_places[seat] = view.places[seat]
