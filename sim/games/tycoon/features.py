"""What analysts get to see of Tycoon: a deal's columns, and a decision's features."""

from ...core.columns import Column
from ...core.game import Decision
from ...kernel import interface
from ...kernel.bits import count
from ...kernel.state import Row
from ...kernel.verbs import implements
from .cards import DECK, JOKERS, NATURALS, in_sets, joined, rank_number
from .choices import forced
from .evaluation import rank_count
from .rules import GIVE, PASS
from .state import State, View

PLACES = ("tycoon", "rich", "poor", "beggar")
RANKS = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2", "JK")
COLUMNS = (
    Column("leader", "the seat that led the first trick"),
    Column("tricks", "tricks that were ended"),
    Column("revolutions", "revolutions that were made"),
    Column("revolutionary", "the seat that made the first revolution, or -1"),
    Column("bankrupt", "the seat that went bankrupt, or -1"),
    Column("place", "the place in this deal", labels=PLACES, per="seat"),
    Column("last_place", "the place in the deal before", labels=PLACES, per="seat"),
    Column("jokers", "jokers as dealt", per="seat"),
    Column("ranks_saved", "how many fewer natural ranks the hand has after the exchange", per="seat"),
)
DECISIONS = (
    Decision("give", "which cards to give back in the exchange", in_first_deal=False, in_opening=True),
    Decision("lead", "what to lead"),
    Decision("follow", "whether to beat the last play, and with what"),
    Decision("four", "what to lead, when the hand has one natural four and other ranks"),
)
GIVING, LEADING, FOLLOWING, WITH_FOUR = range(4)
FEATURES = (
    Column("last_place", "the seat's place in the deal before", labels=PLACES),
    Column("trick", "tricks already ended"),
    Column("held", "cards in hand"),
    Column("singles", "natural cards in hand that are alone in their rank"),
    Column("jokers", "jokers in hand"),
    Column("flipped", "whether the order of ranks is reversed", "?"),
    Column("size", "cards in the play to beat; 0 on lead"),
    Column("top_rank", "the rank of the play to beat", labels=RANKS),
    Column("still_in", "seats still playing"),
    Column("rest", "the hand without its natural fours, as a mask", "i8"),
    Column("move_rank", "the rank that the option plays, or the lower that it gives", labels=RANKS),
    Column("move_size", "how many cards it plays or gives"),
    Column("move_jokers", "how many of them are jokers"),
    Column("top", "the play to beat, as a mask", "i8"),
    Column("gone", "the cards played so far, the play to beat too, as a mask", "i8"),
)


@implements(interface.describe)
def describe(state: State, row: Row) -> None:
    view = state.seen
    row.leader, row.tricks, row.bankrupt = view.first_leader, view.tricks, view.bankrupt
    row.revolutions, row.revolutionary = view.revolutions, view.revolutionary
    for seat in range(4):
        row.place[seat], row.last_place[seat] = view.places[seat], view.last_places[seat]
        dealt, exchanged = state.dealt[seat], state.hands[seat] | view.played_by[seat]
        row.jokers[seat] = count(dealt & JOKERS)
        row.ranks_saved[seat] = rank_count(dealt & NATURALS) - rank_count(exchanged & NATURALS)


@implements(interface.hand_in_play)
def hand_in_play(state: State, seat: int, dealt: int) -> int:
    return joined(state.hands[seat], state.seen.played_by[seat])


@implements(interface.is_decision)
def is_decision(view: View, moves: int, kind: int) -> bool:
    if kind == WITH_FOUR:
        fours = in_sets(view.hand, 4)
        return not moves & (GIVE | PASS) and count(fours) == 4 and view.hand & NATURALS != fours
    return kind == (GIVING if moves & GIVE else FOLLOWING if moves & PASS else LEADING) and not forced(
        view, moves
    )


@implements(interface.may_come)
def may_come(state: State, kind: int) -> bool:
    if kind != WITH_FOUR or state.seen.gives_left:
        return True
    hands = state.hands
    return in_sets(hands[0], 4) | in_sets(hands[1], 4) | in_sets(hands[2], 4) | in_sets(hands[3], 4) != 0


@implements(interface.observe)
def observe(view: View, moves: int, row: Row) -> None:
    hand = view.hand
    row.last_place, row.trick, row.held = view.last_places[view.seat], view.tricks, count(hand)
    row.singles, row.jokers = count(hand & NATURALS & ~in_sets(hand, 2)), count(hand & JOKERS)
    row.flipped, row.size, row.still_in = view.flipped != 0, view.size, count(view.still_in)
    row.rest = hand ^ in_sets(hand, 4)
    row.top_rank = rank_number(view.top) if view.top else -1
    cards = row.move & DECK
    row.move_rank = rank_number(cards) if cards else -1
    row.move_size, row.move_jokers = count(cards), count(cards & JOKERS)
    row.top, row.gone = view.top, view.played


@implements(interface.trick_winner)
def trick_winner(view: View, row: Row) -> int:
    if row.move & GIVE:
        return interface.NO_TRICK
    return interface.TRICK_GOES_ON if view.top else view.last
