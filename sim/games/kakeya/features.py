"""What analysts get to see of Kakeya Toranpu: a deal's columns, and a decision's features."""

from ...cards.french import SUIT_LETTERS, suit_number
from ...core.columns import Column
from ...core.game import Decision
from ...kernel import interface
from ...kernel.bits import count, index, is_single
from ...kernel.jit import kernel
from ...kernel.state import Row
from ...kernel.verbs import implements
from ..common.tricks import partner_is_winning
from .rules import ACES, ANY_TRUMP, DECK, FACES, LEAD, NAMING_TRUMPS, dealt_to
from .state import State, View

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
COLUMNS = (
    Column("trumps", "the trump suit", labels=SUIT_LETTERS),
    Column("leaders", "the team that led"),
    Column("leader", "the seat that led the first trick"),
    Column("winners", "the team that won"),
    Column("faces", "face cards that the winners took"),
    Column("stones", "stones paid"),
    Column("winner_aces", "aces dealt to the winners"),
    Column("rensho_team", "the team dealt the Rensho, or -1"),
    Column("trump_ace_team", "the team dealt the ace of trumps"),
)
DECISIONS = (
    Decision("trump", "which suit to name as trumps", in_opening=True),
    Decision("lead-or-partner", "who leads the first trick", in_opening=True),
    Decision("card", "which card to play"),
    Decision("rensho", "whether to play the Rensho now, when another card is legal", ("spend", "hold")),
)
TRUMP, LEAD_OR_PARTNER, CARD, RENSHO = range(4)
FEATURES = (
    Column("trumps", "the trump suit, once it is named", labels=SUIT_LETTERS),
    Column("trick", "tricks already played"),
    Column("place", "cards in the trick so far"),
    Column("trumps_held", "trumps in hand"),
    Column("faces_held", "face cards in hand"),
    Column("aces_held", "aces in hand"),
    Column("holds_rensho", "whether the Rensho is in hand", "?"),
    Column("faces_in_trick", "face cards in the trick so far"),
    Column("partner_winning", "whether the partner's card is the best so far", "?"),
    Column("our_faces", "face cards that the team has taken"),
    Column("their_faces", "face cards that the other team has taken"),
    Column("move_suit", "the suit that the option plays or names", labels=SUIT_LETTERS),
    Column("move_rank", "the rank that it plays", labels=RANKS),
    Column("led_suit", "the suit that was led", labels=SUIT_LETTERS),
    Column("trick_cards", "the cards in the trick so far, as a mask", "i8"),
    Column("gone", "the cards played so far, those in the trick too, as a mask", "i8"),
)


@kernel
def _team_dealt(view: View, card: int) -> int:
    return view.seats[1 if dealt_to(view, 1) & card else 0] if card else -1


@implements(interface.describe)
def describe(state: State, row: Row) -> None:
    view = state.seen
    pair = 1 if view.winners == view.seats[1] else 0
    row.trumps, row.leaders, row.leader = (
        suit_number(view.trumps),
        view.leaders,
        view.seats[view.first_leader],
    )
    row.winners, row.faces, row.stones = view.winners, count(view.won[pair] & FACES), view.score[view.winners]
    row.winner_aces = count(dealt_to(view, pair) & ACES)
    row.rensho_team, row.trump_ace_team = (
        _team_dealt(view, view.rensho),
        _team_dealt(view, ACES & view.trumps),
    )


@implements(interface.is_decision)
def is_decision(view: View, moves: int, kind: int) -> bool:
    if kind == TRUMP:
        return moves & ANY_TRUMP != 0
    if kind == LEAD_OR_PARTNER:
        return moves & LEAD != 0
    return moves & (view.rensho if kind == RENSHO else DECK) != 0 and not is_single(moves)


@implements(interface.may_come)
def may_come(state: State, kind: int) -> bool:
    return kind != RENSHO or not state.seen.played & state.seen.rensho


@implements(interface.singled_out)
def singled_out(view: View, moves: int, kind: int) -> int:
    return view.rensho if kind == RENSHO else 0


@implements(interface.observe)
def observe(view: View, moves: int, row: Row) -> None:
    hand = view.hand
    row.trumps = -1 if view.step == NAMING_TRUMPS else suit_number(view.trumps)
    row.trick, row.place = count(view.played) // 4, view.place
    row.trumps_held, row.faces_held = count(hand & view.trumps), count(hand & FACES)
    row.aces_held, row.holds_rensho = count(hand & ACES), hand & view.rensho != 0
    row.faces_in_trick, row.partner_winning = count(view.trick & FACES), partner_is_winning(view)
    row.our_faces = count(view.won[view.seat & 1] & FACES)
    row.their_faces = count(view.won[(view.seat + 1) & 1] & FACES)
    row.move_suit = suit_number(row.move) if row.move & (DECK | ANY_TRUMP) else -1
    row.move_rank = index(row.move) >> 2 if row.move & DECK else -1
    row.led_suit = suit_number(view.led) if view.place else -1
    row.trick_cards, row.gone = view.trick, view.played


@implements(interface.trick_winner)
def trick_winner(view: View, row: Row) -> int:
    if not row.move & DECK:
        return interface.NO_TRICK
    return interface.TRICK_GOES_ON if view.place else view.seats[view.winner]
