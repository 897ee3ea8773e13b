"""The notation of Tycoon: its moves, events and positions, and the words for them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from ...cards.deck import Deck, is_rank, singly, split_move
from ...cards.french import french_deck
from ...core.events import BY_NUMBER, RECEIVED, TRICK_WON, Event, SeatNames, seat_name
from ...errors import InputError, quoted, unknown
from ...kernel.bits import count, nibble_of, only, through_nibble
from ...text.values import Value
from ...text.wording import counted, sentences
from .cards import JOKER, JOKERS, NATURALS, THREE_OF_SPADES, THREES
from .evaluation import unseen_cards, unseen_jokers
from .features import PLACES
from .rules import (
    GIVE,
    PASS,
    cards_to_give,
    deck_of,
    first_lead_card,
    in_eleven_back,
    in_revolution,
    joker_catcher,
    later_lead_card,
    stoppers,
    turners,
)
from .state import State, View

DECK = french_deck("3 4 5 6 7 8 9 10 J Q K A 2", jokers=2, special="3C 3S")

# The game's own kinds of event.
REVOLUTION, ELEVEN_BACK = "revolution", "eleven_back"
EIGHT_STOP, JOKER_BEATEN = "eight_stop", "joker_beaten"
WENT_OUT, BANKRUPT = "went_out", "bankrupt"
EVENT_WORDS = {
    REVOLUTION: "revolution",
    ELEVEN_BACK: "eleven-back",
    EIGHT_STOP: "eight stop",
    JOKER_BEATEN: "beats the joker",
    WENT_OUT: "out as {place}",
    BANKRUPT: "{} is bankrupt",
}
ORDER_WORDS = (  # by whether a revolution is on, and then an eleven-back
    ("", "An eleven-back is on: lower ranks win this trick."),
    ("A revolution is on.", "A revolution is on, but after an eleven-back higher ranks win this trick."),
)


@cache
def _deck(cards: int, special: int) -> Deck:
    return Deck(DECK.names(cards), DECK.spelling, DECK.faces, DECK.write(special))


def deck_under(view: View) -> Deck:
    special = first_lead_card(view) | later_lead_card(view) | only(view.rules.jokers, joker_catcher(view))
    return _deck(deck_of(view), special)


def read_wanted(text: str) -> tuple[int, list[int]]:
    """Return a move's PASS or GIVE bit, if it has one, and its cards, some of which may be bare ranks."""
    word, rest = split_move(text)
    if word in ("pass", "p") and not rest:
        return PASS, []
    try:
        wanted = DECK.wanted(rest if word == "give" else text)
    except InputError:
        if len(word) > 2 and word != "give" and "jk" not in word:
            raise unknown("move", text, ["pass", "give 3C 5H", "4S 4D JK"]) from None
        raise
    if not wanted:
        raise InputError("A move needs its cards, as in '4S 4D JK' or 'give 3C 5H'.")
    return GIVE * (word == "give"), wanted


def read_move(text: str) -> int:
    kind, wanted = read_wanted(text)
    if any(map(is_rank, wanted)):
        raise InputError(f"The cards of {quoted(text)} need their suits here, as in '4S 4D'.")
    return kind | DECK.gather(wanted)


def name_suits(view: View, text: str, *likes: int) -> str:
    """Return the move with suits from the hand. A bare 3 is 3♠ only on a joker, or if no other is held."""
    kind, wanted = read_wanted(text)
    hand, spade = int(view.hand), THREE_OF_SPADES if view.top == JOKER else ~THREE_OF_SPADES
    if not any(map(is_rank, wanted)):
        return text
    cards = DECK.choose(wanted, hand, *likes, spade)
    if short := next((rank for rank in filter(is_rank, wanted) if rank & cards & ~hand), 0):
        held = counted((short & hand).bit_count(), "card") if short & hand else "no card"
        raise InputError(
            f"{quoted(text)} cannot be played: the seat has {held} of the rank {DECK.name(short)[:-1]}."
        )
    return write_move(kind | cards)


def move_parts(move: int) -> tuple[str, str]:
    return "pass" if move == PASS else "give" if move & GIVE else "", DECK.write(move)


def write_move(move: int) -> str:
    return " ".join(move_parts(move)).strip()


def why_illegal(view: View, move: int) -> str:
    cards = move & DECK.mask
    if bool(move & GIVE) != bool(view.gives_left):
        return (
            "the exchange comes first: the seat must 'give'" if view.gives_left else "no exchange is going on"
        )
    if move == PASS:
        return "the seat on lead may not pass"
    if cards & ~view.hand:
        return f"the seat does not hold {DECK.write(cards & ~view.hand)}"
    if view.gives_left:
        if count(cards) != cards_to_give(view):
            return f"the seat must give {counted(cards_to_give(view), 'card')}"
        return "the beggar and the poor must give their highest cards"
    if cards & ~(nibble_of(cards) | JOKERS) or count(cards) > 4:
        return "a play is one to four cards of one rank, with jokers wild"
    if count(cards) != view.size:
        return f"a play must have as many cards as the one before: {counted(view.size, 'card')}"
    cause = "eleven-back" if in_eleven_back(view) else "revolution"
    order = f" in the {cause}'s order" if view.flipped and view.top & NATURALS else ""
    return f"a play must be of a strictly better rank than {DECK.write(view.top)}{order}"


def seats_in_play(rules: dict[str, Value], dealer: int) -> list[int]:
    return [0, 1, 2, 3]


def lay_out(state: State, hands: list[int], stock: list[int]) -> None:
    state.hands[:] = hands


def stock_of(state: State) -> list[int]:
    return []


def heading(view: View) -> str:
    return "Exchange" if view.gives_left else f"Trick {view.tricks + 1}"


def witnesses(before: State, move: int, after: State) -> tuple[int, ...] | None:
    """Return the giver and the receiver of a gift, who alone see its cards."""
    if not move & GIVE:
        return None
    return tuple(seat for seat in range(4) if before.hands[seat] != after.hands[seat])


def events(before: State, move: int, after: State) -> list[Event]:
    new, found = after.seen, []
    if move & GIVE:
        receiver = next(seat for seat, held in enumerate(before.seen.held) if new.held[seat] > held)
        return [Event(RECEIVED, receiver, move & DECK.mask, witnesses=witnesses(before, move, after))]
    if move != PASS:
        old = before.seen
        if old.revolutions != new.revolutions:
            found.append(Event(REVOLUTION, old.seat))
        if move & turners(old):
            found.append(Event(ELEVEN_BACK, old.seat))
        if move & stoppers(old):
            found.append(Event(EIGHT_STOP, old.seat))
        if old.top == JOKER:
            found.append(Event(JOKER_BEATEN, old.seat))
        if old.gone_out != new.gone_out:
            found.append(Event(WENT_OUT, old.seat, facts={"place": PLACES[old.gone_out]}))
            if old.bankrupt != new.bankrupt:
                found.append(Event(BANKRUPT, new.bankrupt))
    if not new.top:
        found.append(Event(TRICK_WON, new.last))
    return found


def tell_events(events: Sequence[Event], seat: int | None, names: SeatNames) -> str:
    told = [event for event in events if event.kind in EVENT_WORDS]
    return ", ".join([EVENT_WORDS[one.kind].format(seat_name(one.seat, names), **one.facts) for one in told])


def situation(view: View, names: SeatNames = BY_NUMBER) -> str:
    held = ", ".join(str(size) if view.still_in >> seat & 1 else "out" for seat, size in enumerate(view.held))
    task = (
        f"Give {counted(cards_to_give(view), 'card')}."
        if view.gives_left
        else f"To beat: {DECK.write(view.top)} by {seat_name(view.last, names)}."
        if view.top
        else "You lead."
    )
    return sentences(task, f"Cards held: {held}.", reminder(view, names))


def reminder(view: View, names: SeatNames) -> str:
    return ORDER_WORDS[in_revolution(view)][in_eleven_back(view)]


def standing(view: View) -> str:
    was = view.last_places[view.seat]
    return f"You were {PLACES[was]} in the last deal." if was >= 0 else ""


def arrange(view: View, cards: int) -> list[list[int]]:
    """Group the cards by rank, with the weakest first."""
    ranks = [singly(int(cards) & 15 << 4 * rank) for rank in range(13)]
    return list(
        filter(None, [*(reversed(ranks) if in_revolution(view) else ranks), singly(int(cards) & JOKERS)])
    )


def gone(view: View) -> int:
    return view.played


def are_equal(view: View, move: int, other: int) -> bool:
    """Return whether two moves differ only in idle threes, or in ranks that no unseen card tells apart."""
    jokers = view.rules.jokers if view.gives_left else unseen_jokers(view)
    special = only(jokers, joker_catcher(view)) | only(view.gives_left, later_lead_card(view))
    if count(move) != count(other) or (move ^ other) & ~NATURALS:
        return False
    if not (move ^ other) & ~THREES:
        return not (move ^ other) & special
    low, high = sorted(nibble_of(cards & NATURALS) for cards in (move, other))
    between = through_nibble(high) & ~(through_nibble(low) >> 4)
    is_plain = not view.hand & (low | high) & (special | stoppers(view) | turners(view))
    is_apart = view.gives_left or between & unseen_cards(view)
    return is_plain and not is_apart and count(view.hand & low) == count(view.hand & high)


def outcome(columns: dict[str, Any]) -> str:
    seats = {columns[f"place_{seat}"]: seat for seat in range(4)}
    return f"{', '.join(f'{place} is seat {seats[place]}' for place in PLACES).capitalize()}."
