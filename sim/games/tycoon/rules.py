"""Tycoon: shed your cards in sets, before the other three do."""

from ...kernel import interface
from ...kernel.bits import (
    count,
    deposit,
    either,
    highest,
    index,
    nibble_of,
    nibbles_with,
    only,
    through_nibble,
    unless,
    when,
)
from ...kernel.jit import in_lanes, kernel
from ...kernel.rng import below, choose, draw
from ...kernel.state import bank, from_classes, has_pins, honour_pins
from ...kernel.verbs import implements
from ...text.values import Value
from ..common.move_history import clear_history, note_move, noted_move
from .cards import (
    DECK,
    EIGHTS,
    JACKS,
    JOKER,
    JOKERS,
    NATURALS,
    THREE_OF_CLUBS,
    THREE_OF_DIAMONDS,
    THREE_OF_SPADES,
    above_rank,
    added,
    joined,
    ranks_above,
    set_sizes,
    tidied,
)
from .state import State, View

OPTIONS, FIELDS, STATE = from_classes(__name__, State, piles=4)
PRESETS: dict[str, dict[str, Value]] = {
    "president": {
        "jokers": 0,
        "eight_stop": False,
        "spade_reversal": False,
        "revolution": False,
        "bankruptcy": False,
    }
}

# A play is its cards. In the exchange, add GIVE to the cards.
PASS, GIVE = 1 << 56, 1 << 57
TYCOON, RICH, POOR, BEGGAR = range(4)
GIVERS = (BEGGAR, POOR, TYCOON, RICH)
EVERYONE = 0b1111
PLAY_BITS, LEADS = 16, 1 << 12  # the size of a play's code in the history, and its flag for a lead


# What the options mean. The other files ask these functions.


@kernel
def deck_of(view: View) -> int:
    """Return the cards that are dealt."""
    return (JOKER << view.rules.jokers) - 1


@kernel
def first_lead_card(view: View) -> int:
    """Return the card whose holder leads the first deal."""
    return when(view.rules.first_lead, THREE_OF_DIAMONDS, THREE_OF_CLUBS)


@kernel
def later_lead_card(view: View) -> int:
    """Return the card whose holder leads each later deal, or no card if the beggar does."""
    return only(view.rules.later_lead, THREE_OF_CLUBS)


@kernel
def lead_card(view: View) -> int:
    """Return the card whose holder leads this deal, if any does."""
    return when(view.deal, later_lead_card(view), first_lead_card(view))


@kernel
def stoppers(view: View) -> int:
    """Return the cards that end a trick at once."""
    return EIGHTS & -view.rules.eight_stop


@kernel
def joker_catcher(view: View) -> int:
    """Return the card that beats a lone joker, if one does."""
    return THREE_OF_SPADES & -view.rules.spade_reversal


@kernel
def turners(view: View) -> int:
    """Return the cards that flip the order until the trick ends."""
    return JACKS & -view.rules.eleven_back


@kernel
def flips_trick(view: View, cards: int) -> int:
    """Return 1 if a play of these cards is an eleven-back, else 0."""
    return only(cards & turners(view), 1)


@kernel
def revolts(view: View, size: int) -> int:
    """Return 1 if a play of so many cards is a revolution, else 0."""
    return only(size == 4, view.rules.revolution)


@kernel
def in_revolution(view: View) -> int:
    """Return the order that outlasts this trick: 1 if it is reversed, else 0."""
    return view.revolutions & 1


@kernel
def in_eleven_back(view: View) -> int:
    """Return 1 if jacks have flipped the order for this trick, else 0."""
    return view.flipped ^ in_revolution(view)


@implements(interface.begin_match)
def begin_match(view: View, bits: int) -> None:
    view.sides, view.dealer = 4, -1
    for seat in range(4):
        view.last_places[seat] = -1


# The pairs of seats that may hold 14 cards, a bit for each seat.
LONG_SEATS = (0b0011, 0b0101, 0b0110, 0b1001, 0b1010, 0b1100)


@kernel
def _chance_of(state: State, long_seats: int) -> int:
    """Return a weight for just these seats holding 14 cards, given the cards that the user fixed."""
    chance = only(count(long_seats) == state.seen.rules.jokers, 1)
    for seat in range(4):
        chance *= 14 if long_seats >> seat & 1 else 14 - count(state.pins[seat])
    return chance


@kernel
def _choose_long_seats(state: State, bits: int) -> int:
    """Return the seats that get a fourteenth card."""
    if not has_pins(state):
        return when(state.seen.rules.jokers == 1, 1 << below(bits, 4), LONG_SEATS[below(bits, 6)])
    total = 0
    for seats in range(EVERYONE):
        total += _chance_of(state, seats)
    left = below(bits, total)
    for seats in range(EVERYONE):
        left -= _chance_of(state, seats)
        if left < 0:
            break
    return seats


@kernel
def _take_out(state: State, joker: int, spare: int) -> None:
    """Take a joker out of the deal. Its holder gets the spare card instead, from whichever seat has that."""
    for seat in range(4):
        hand = state.hands[seat] & ~spare
        state.hands[seat] = hand ^ only(hand & joker, joker | spare)


@implements(interface.shuffle)
def shuffle(state: State, key: int) -> None:
    """Deal all 54 cards and then take jokers out, so that a seed's hands hardly depend on their number."""
    deck, jokers = DECK, state.seen.rules.jokers
    for seat in range(4):
        state.hands[seat] = deposit(choose(key, 16 * seat, 54 - 13 * seat, 13), deck)
        deck ^= state.hands[seat]
    long_seats = _choose_long_seats(state, draw(key, 64))
    extra = deposit(1 + below(draw(key, 65), 2), deck)
    state.hands[index(long_seats) & 3] |= extra
    state.hands[index(highest(long_seats)) & 3] |= deck ^ extra
    if jokers < 2:
        _take_out(state, JOKER << 1, deck ^ extra)
    if jokers < 1:
        _take_out(state, JOKER, when(extra == JOKER << 1, deck ^ extra, extra))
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
    view, hands, card = state.seen, state.hands, lead_card(state.seen)
    if card:
        view.seat = (hands[1] & card != 0) + 2 * (hands[2] & card != 0) + 3 * (hands[3] & card != 0)
    else:
        view.seat = seat_that_was(view, BEGGAR)
    view.first_leader = view.last = view.seat


@implements(interface.begin_deal)
def begin_deal(state: State) -> None:
    view = state.seen
    _clear_trick(view)
    clear_history(view)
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
    play = move & DECK  # as `shed` gets it, so that the compiler finds its rank and size only once
    strays = move & ~(moves & (through_nibble(play) | JOKERS | PASS))
    wrong_size = when(view.size, count(play) ^ view.size, (count(play) - 1) >> 2)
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
    may_bankrupt = only(view.deal, view.gone_out == 1) & view.rules.bankruptcy  # one test, for one branch
    if only(may_bankrupt, view.last_places[seat] != TYCOON):
        view.bankrupt = seat_that_was(view, TYCOON)
        view.places[view.bankrupt] = BEGGAR
        view.still_in ^= 1 << view.bankrupt
    if count(view.still_in) == 1:
        view.places[index(view.still_in) & 3] = view.gone_out
        view.still_in = 0


@kernel
def beaters_of(view: View, play: int, flipped: int) -> int:
    """Return every card whose rank beats a play. `flipped` is the order once the play is made."""
    over_jokers = only(tidied(play) == JOKER, joker_catcher(view))
    return when(play & NATURALS, above_rank(play, flipped) | JOKERS, over_jokers)


@kernel
def _note_play(view: View, cards: int) -> None:
    """Write a play's suits, jokers, rank and seat into the history. The passes follow from those."""
    rank = index(cards) & 60
    code = (cards & NATURALS) >> rank | cards >> 52 << 4 | rank << 4 | (view.seat & 3) << 10
    note_move(view, count(view.played), PLAY_BITS, only(cards, code | unless(view.size, LEADS)))


@kernel
def noted_play(view: View, now: View) -> int:
    """Return the move that was made in a past view, by the history that a later one has."""
    code = noted_move(now, count(view.played), PLAY_BITS)
    cards = (code & 15) << (code >> 4 & 60) | (code >> 4 & 3) << 52
    is_due = code >> 10 & 3 == view.seat and (code & LEADS != 0) == (view.size == 0)
    return either(only(is_due, cards), PASS)


@kernel
def shed(state: State, hand: int, play: int) -> int:
    """Play from the hand, or pass with no cards. Return the seats that have yet to answer the last play.

    One path serves both, because no branch predictor can tell which comes next.
    """
    view, rules = state.seen, state.seen.rules
    seat, cards, size = view.seat & 3, tidied(play), count(play)
    if not view.skips_history:
        _note_play(view, cards)
    state.hands[seat] = tidied(hand ^ play)
    view.played, view.played_by[seat] = added(view.played, cards), added(view.played_by[seat], cards)
    view.held[seat] = left = view.held[seat] - size
    if revolts(view, size):
        view.flipped ^= 1
        view.revolutionary = when(view.revolutions, view.revolutionary, seat)
        view.revolutions += 1
    view.flipped ^= flips_trick(view, cards)
    if left == 0:
        _go_out(view, seat)

    stops = cards & when(view.top == JOKER, DECK, stoppers(view))  # whatever beats a joker ends the trick
    beaters = beaters_of(view, play, view.flipped)
    view.beaters, view.top = when(play, beaters, view.beaters), either(cards, view.top)
    view.size, view.last = either(size, view.size), when(play, seat, view.last)
    view.passed = when(play, view.passed & -rules.pass_locks, view.passed | 1 << seat)
    return unless(stops, view.still_in & ~(view.passed | 1 << view.last))


@kernel
def distance(seat: int, seats: int) -> int:
    """Return how many places round the table the first of these seats is from `seat`."""
    return index(seats * 0b10001 >> seat)


LOWEST_BITS = sum(
    index(bits) << 2 * bits for bits in range(1, 16)
)  # a table, of two bits for each set of seats


@in_lanes(distance)
def _without_counting(seat: int, seats: int) -> int:
    """Do as `distance` does, without counting bits, for which AVX2 has no instruction."""
    return LOWEST_BITS >> 2 * ((seats & EVERYONE) * 0b10001 >> seat & EVERYONE) & 3


@kernel
def pass_turn(view: View, waiting: int) -> None:
    """Give the turn to the next of the waiting seats. If there is none, the trick ends."""
    view.beaters = when(waiting, view.beaters, DECK)
    view.top, view.size = only(waiting, view.top), only(waiting, view.size)
    view.passed = only(waiting, view.passed)
    view.tricks += waiting == 0
    view.flipped = when(waiting, view.flipped, in_revolution(view))
    following, leading = view.seat + 1, view.last
    view.seat = (
        when(waiting, following + distance(following, waiting), leading + distance(leading, view.still_in))
        & 3
    )


@implements(interface.apply)
def apply(state: State, move: int) -> None:
    if state.seen.gives_left:
        _give(state, tidied(move & DECK))
    else:
        pass_turn(state.seen, shed(state, state.hands[state.seen.seat & 3], move & DECK))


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
