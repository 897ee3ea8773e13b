"""What the network sees of a trick game. Plain suits share their inputs, so a lesson in one serves all."""

import numpy as np

from ...cards.french import at_or_below, suit_number, suit_of
from ...kernel.bits import NIBBLES, count, highest, index, lowest, only, when
from ...kernel.jit import kernel
from ...kernel.state import State, View
from ...kernel.verbs import verb
from ...network.sheet import OPTION_ROWS, Sheet, case, flag, offer, put
from .counting import cards_out
from .trick_claims import equal_in_points
from .trick_counts import cards_beating, deck_of
from .trick_odds import SURE, Hands, chance_to_beat, holders, threat

IN_THREES = np.array([int(f"{bits:b}", 3) for bits in range(16)])
OPENING, LEADING, FOLLOWING, LAST = range(4)  # stages


@verb
def honours(view: View, cards: int, suit: int) -> int:
    """A bit for each of a suit's four best cards that is among these. The suit is given by its number."""
    raise NotImplementedError


@verb
def top_of(view: View, cards: int) -> int:
    """The best of some cards of one suit."""
    return highest(cards)


@verb
def stake(view: View, cards: int) -> int:
    """Roughly what these cards count, from 0 to about 5 for a rich trick."""
    raise NotImplementedError


@verb
def shortfall(view: View, pair: int, cards: int) -> int:
    """From 0 to about 5: how far the even or odd seats are from winning the deal, with these cards too."""
    raise NotImplementedError


@verb
def role_of(view: View, seat: int) -> int:
    """From 0 to 2: what a seat's moves before the first trick say of its hand."""
    raise NotImplementedError


@kernel
def packed(cards: int) -> int:
    """The lowest four clubs, as four bits."""
    return (cards & 0x1111) * 0x1248 >> 12 & 15


@kernel
def _honour_pattern(view: View, out: int, suit: int) -> tuple[int, int]:
    """Each of the four is in hand, out or gone."""
    return case(IN_THREES[honours(view, view.hand, suit)] + 2 * IN_THREES[honours(view, out, suit)], 81)


@kernel
def _winners(view: View, opposing: int) -> int:
    """The cards in hand that no opponent can beat in suit, once the masters have drawn what they can."""
    winners = 0
    for suit in range(4):
        mine, theirs = view.hand & NIBBLES << suit, opposing & NIBBLES << suit
        masters = mine & cards_beating(view, top_of(view, theirs))
        winners |= when(count(masters) >= count(theirs), mine, masters)
    return winners


@kernel
def put_suits(view: View, out: int, may: Hands, sheet: Sheet) -> None:
    first_row = sheet.next_row
    for suit in range(4):
        cards, sheet.next_row = NIBBLES << suit, first_row
        mine, theirs = view.hand & cards, out & cards
        kind = case(when(cards & view.trumps, 2, only(view.place, cards & view.led != 0)), 3)
        masters = count(mine & when(theirs, cards_beating(view, top_of(view, theirs)), cards))
        put(sheet, kind, _honour_pattern(view, out, suit))
        put(sheet, kind, case(count(mine), 6), case(count(theirs), 10))
        put(sheet, kind, case(holders(may, cards), 8), case(masters + (mine != 0), 5))
    trumps = out & view.trumps
    put(sheet, case(holders(may, top_of(view, trumps)), 8), case(count(trumps), 4))
    winners, their_trumps = _winners(view, may[0] | may[2]), (may[0] | may[2]) & view.trumps
    put(
        sheet,
        case(count(view.hand & view.trumps), 5),
        case(count(their_trumps), 6),
        case(count(winners & view.trumps), 3),
    )
    put(sheet, case(count(view.hand ^ winners), 6), case(count(winners), 6), flag(their_trumps))
    put(sheet, case(count(view.hand), 14), case(view.place, 4))
    winner = only(view.place, (view.winner - view.seat) & 3)
    put(sheet, case(view.place, 4), case(winner, 4), case(stake(view, view.trick), 5))
    sheet.stage = when(view.place, when(view.place == 3, LAST, FOLLOWING), LEADING)


@kernel
def distinct_cards(view: View, cards: int) -> int:
    """Of each run of equal cards, the lowest: it is the natural one, and no choice among them can signal."""
    live, repeats = deck_of(view) & ~view.played | view.trick, 0
    rest = cards & at_or_below(cards >> 4)
    while rest:
        card = lowest(rest)
        rest ^= card
        repeats |= lowest(live & suit_of(card) & -(card << 1)) & equal_in_points(view, card)
    return cards & ~repeats


@kernel
def _put_trick_after(view: View, may: Hands, card: int, sheet: Sheet) -> tuple[int, int]:
    """Gives the fact of whether the trick is then surely this team's, or likely, or unlikely."""
    wins, led = card & view.beaters, when(view.place, view.led, suit_of(card))
    beaters = when(wins, cards_beating(view, card), view.beaters)
    winner = case(when(wins, 0, 1 + ((view.winner ^ view.seat) & 1)), 3)  # this seat, its partner, or neither
    put(sheet, winner, case(stake(view, view.trick | card), 6), case(view.place, 4))
    stands, helped = SURE, 0
    for turn in range(3):
        sure, is_to_play = may[turn] & ~(may[(turn + 1) % 3] | may[(turn + 2) % 3]), view.place + turn < 3
        put(sheet, winner, case(only(is_to_play, 1 + threat(may[turn], sure, led, beaters, view.trumps)), 21))
        chance = only(is_to_play, chance_to_beat(may[turn], sure, count(view.hand), led, beaters))
        stands, helped = (
            when(turn == 1, stands, stands * (SURE + 1 - chance) >> 8),
            when(turn == 1, chance, helped),
        )
    put(sheet, winner, case((stands + 41) // 42 + (stands == SURE), 9), case((helped + 63) >> 6, 5))
    ours = when(winner[0] == 2, helped * stands >> 8, stands)
    return case((ours < SURE) + (ours < SURE // 2), 3)


@kernel
def _put_plan(
    view: View, theirs: int, winners: int, card: int, outlook: tuple[int, int], sheet: Sheet
) -> None:
    """What the card leaves against the opponents' cards: for a sweep, the deal and the last trick."""
    rest, their_trumps, size = view.hand ^ card, theirs & view.trumps, count(view.hand) - 2
    losers, us = count(rest & ~winners), view.seat & 1
    put(
        sheet,
        flag(card & winners),
        case(losers, 5),
        outlook,
        flag(view.place),
        flag(their_trumps),
        case(size, 3),
    )
    put(sheet, flag(view.won[us]), flag(view.won[us ^ 1]), case(losers, 3), outlook, case(size >> 1, 3))
    we_need = shortfall(view, us, view.trick | card | winners)
    put(sheet, outlook, case(we_need, 6), case(shortfall(view, us ^ 1, view.trick | card), 6))
    trumps = case(count(rest & view.trumps), 4), case(count(their_trumps), 4)
    put(
        sheet,
        flag(card & view.trumps),
        trumps[0],
        trumps[1],
        case(size, 4),
        flag(rest & winners & view.trumps),
    )


@kernel
def offer_cards(view: View, cards: int, usual: int, out: int, may: Hands, sheet: Sheet) -> None:
    usual, opposing = highest(cards & suit_of(usual) & (2 * usual - 1)), may[0] | may[2]
    leads, trump_holders, winners = flag(view.place == 0), holders(may, view.trumps), _winners(view, opposing)
    while cards:
        card = lowest(cards)
        cards ^= card
        suit, is_trump = suit_of(card), flag(card & view.trumps)
        mine, theirs, higher = view.hand & suit, out & suit, cards_beating(view, card) & suit
        top, lower = top_of(view, theirs), case(count(mine & ~higher) - 1, 3)
        offer(sheet, card, usual, OPTION_ROWS)
        put(sheet, is_trump, leads, flag(card & view.beaters), case(index(card) >> 2, 13))
        put(sheet, is_trump, leads, _honour_pattern(view, out, suit_number(card)))
        put(sheet, is_trump, leads, case(count(mine) - 1, 5), case(count(theirs), 10))
        put(sheet, is_trump, leads, case(count(theirs & higher), 5), case(count(mine & higher), 3), lower)
        put(sheet, leads, case(holders(may, suit), 8), case(trump_holders, 8))
        put(sheet, is_trump, case(holders(may, top), 8), case(count(theirs & ~higher), 4))
        put(sheet, leads, case(holders(may, top), 8), case(holders(may, top_of(view, theirs ^ top)), 8))
        put(sheet, flag(card == usual), case(view.place, 4), is_trump, case(count(view.hand) >> 1, 4))
        _put_plan(view, opposing, winners, card, _put_trick_after(view, may, card, sheet), sheet)


@kernel
def encode_world(state: State, sheet: Sheet) -> None:
    view, first_row = state.seen, sheet.next_row
    out, trumps = cards_out(view, deck_of(view)), suit_number(view.trumps)
    for turn in range(1, 4):
        seat, sheet.next_row = (view.seat + turn) & 3, first_row
        hand, played = state.hands[seat], view.played_by[seat]
        dealt = hand | played
        role, length = case(role_of(view, seat), 3), case(count(dealt & view.trumps), 6)
        put(sheet, role, length, case(honours(view, dealt, trumps), 16))
        suit_rows = sheet.next_row
        for suit in range(4):
            cards, sheet.next_row = NIBBLES << suit, suit_rows
            held, shed = hand & cards, played & cards
            has_master = flag(held & top_of(view, out & cards))
            kept_lower = flag(only(shed, held & (lowest(shed) - 1)))
            history = case(only(shed, 1 + (honours(view, shed, suit) != 0)), 3)
            holding = case(count(held), 5), case(count(honours(view, held, suit)), 3)
            put(sheet, flag(cards & view.trumps), history, kept_lower, has_master, holding[0], holding[1])
