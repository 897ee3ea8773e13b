"""What the network sees of a trick game. Plain suits share their inputs, so all are trained at once."""

import numpy as np

from ...cards.french import at_or_below, suit_number, suit_of
from ...kernel import interface
from ...kernel.bits import NIBBLES, count, highest, index, lowest, only, when
from ...kernel.jit import kernel
from ...kernel.verbs import implements
from ...network.features import OPTION_ROWS, Features, add, category, flag, offer
from .counting import cards_out
from .trick_hooks import (
    cards_beating,
    deck_of,
    equal_in_points,
    honours,
    role_of,
    shortfall,
    stake,
    top_of,
)
from .trick_odds import SURE, Hands, chance_to_beat, holders, threat
from .tricks import TrickState, TrickView

IN_THREES = np.array([int(f"{bits:b}", 3) for bits in range(16)])
OPENING, LEADING, FOLLOWING, LAST = range(4)  # stages


@kernel
def packed(cards: int) -> int:
    """Return the lowest four clubs as four adjacent bits."""
    return (cards & 0x1111) * 0x1248 >> 12 & 15


@kernel
def _honour_pattern(view: TrickView, out: int, suit: int) -> tuple[int, int]:
    """Return the category that says whether each of a suit's four best cards is in hand, out or gone."""
    return category(IN_THREES[honours(view, view.hand, suit)] + 2 * IN_THREES[honours(view, out, suit)], 81)


@kernel
def _winners(view: TrickView, opposing: int) -> int:
    """Return the cards in hand that no opponent can beat in suit, once the masters have drawn theirs."""
    winners = 0
    for suit in range(4):
        mine, theirs = view.hand & NIBBLES << suit, opposing & NIBBLES << suit
        masters = mine & cards_beating(view, top_of(view, theirs))
        winners |= when(count(masters) >= count(theirs), mine, masters)
    return winners


@kernel
def add_suits(view: TrickView, out: int, may: Hands, features: Features) -> None:
    first_row = features.next_row
    for suit in range(4):
        cards, features.next_row = NIBBLES << suit, first_row
        mine, theirs = view.hand & cards, out & cards
        kind = category(when(cards & view.trumps, 2, only(view.place, cards & view.led != 0)), 3)
        masters = count(mine & when(theirs, cards_beating(view, top_of(view, theirs)), cards))
        add(features, kind, _honour_pattern(view, out, suit))
        add(features, kind, category(count(mine), 6), category(count(theirs), 10))
        add(features, kind, category(holders(may, cards), 8), category(masters + (mine != 0), 5))
    trumps = out & view.trumps
    add(features, category(holders(may, top_of(view, trumps)), 8), category(count(trumps), 4))
    winners, their_trumps = _winners(view, may[0] | may[2]), (may[0] | may[2]) & view.trumps
    add(
        features,
        category(count(view.hand & view.trumps), 5),
        category(count(their_trumps), 6),
        category(count(winners & view.trumps), 3),
    )
    add(features, category(count(view.hand ^ winners), 6), category(count(winners), 6), flag(their_trumps))
    add(features, category(count(view.hand), 14), category(view.place, 4))
    winner = only(view.place, (view.winner - view.seat) & 3)
    add(features, category(view.place, 4), category(winner, 4), category(stake(view, view.trick), 5))
    features.stage = when(view.place, when(view.place == 3, LAST, FOLLOWING), LEADING)


@kernel
def distinct_cards(view: TrickView, cards: int) -> int:
    """Return the lowest of each run of equal cards. It is the natural play, and leaves no way to signal."""
    live, repeats = deck_of(view) & ~view.played | view.trick, 0
    rest = cards & at_or_below(cards >> 4)
    while rest:
        card = lowest(rest)
        rest ^= card
        repeats |= lowest(live & suit_of(card) & -(card << 1)) & equal_in_points(view, card)
    return cards & ~repeats


@kernel
def _add_trick_after(view: TrickView, may: Hands, card: int, features: Features) -> tuple[int, int]:
    """Add the inputs of the trick after this card.

    Return the category of whether the trick is then surely this team's, or likely, or unlikely.
    """
    wins, led = card & view.beaters, when(view.place, view.led, suit_of(card))
    beaters = when(wins, cards_beating(view, card), view.beaters)
    # The trick is then with this seat, its partner, or neither.
    winner = category(when(wins, 0, 1 + ((view.winner ^ view.seat) & 1)), 3)
    add(features, winner, category(stake(view, view.trick | card), 6), category(view.place, 4))
    stands, helped = SURE, 0
    for turn in range(3):
        sure, is_to_play = may[turn] & ~(may[(turn + 1) % 3] | may[(turn + 2) % 3]), view.place + turn < 3
        add(
            features,
            winner,
            category(only(is_to_play, 1 + threat(may[turn], sure, led, beaters, view.trumps)), 21),
        )
        chance = only(is_to_play, chance_to_beat(may[turn], sure, count(view.hand), led, beaters))
        stands, helped = (
            when(turn == 1, stands, stands * (SURE + 1 - chance) >> 8),
            when(turn == 1, chance, helped),
        )
    add(
        features, winner, category((stands + 41) // 42 + (stands == SURE), 9), category((helped + 63) >> 6, 5)
    )
    ours = when(winner[0] == 2, helped * stands >> 8, stands)
    return category((ours < SURE) + (ours < SURE // 2), 3)


@kernel
def _add_plan(
    view: TrickView, theirs: int, winners: int, card: int, outlook: tuple[int, int], features: Features
) -> None:
    """Add what the card leaves against the opponents' cards: for a sweep, the deal and the last trick."""
    rest, their_trumps, size = view.hand ^ card, theirs & view.trumps, count(view.hand) - 2
    losers, us = count(rest & ~winners), view.seat & 1
    add(
        features,
        flag(card & winners),
        category(losers, 5),
        outlook,
        flag(view.place),
        flag(their_trumps),
        category(size, 3),
    )
    add(
        features,
        flag(view.won[us]),
        flag(view.won[us ^ 1]),
        category(losers, 3),
        outlook,
        category(size >> 1, 3),
    )
    we_need = shortfall(view, us, view.trick | card | winners)
    add(features, outlook, category(we_need, 6), category(shortfall(view, us ^ 1, view.trick | card), 6))
    trumps = category(count(rest & view.trumps), 4), category(count(their_trumps), 4)
    add(
        features,
        flag(card & view.trumps),
        trumps[0],
        trumps[1],
        category(size, 4),
        flag(rest & winners & view.trumps),
    )


@kernel
def offer_cards(view: TrickView, cards: int, usual: int, out: int, may: Hands, features: Features) -> None:
    usual, opposing = highest(cards & suit_of(usual) & (2 * usual - 1)), may[0] | may[2]
    leads, trump_holders, winners = flag(view.place == 0), holders(may, view.trumps), _winners(view, opposing)
    while cards:
        card = lowest(cards)
        cards ^= card
        suit, is_trump = suit_of(card), flag(card & view.trumps)
        mine, theirs, higher = view.hand & suit, out & suit, cards_beating(view, card) & suit
        top, lower = top_of(view, theirs), category(count(mine & ~higher) - 1, 3)
        offer(features, card, usual, OPTION_ROWS)
        add(features, is_trump, leads, flag(card & view.beaters), category(index(card) >> 2, 13))
        add(features, is_trump, leads, _honour_pattern(view, out, suit_number(card)))
        add(features, is_trump, leads, category(count(mine) - 1, 5), category(count(theirs), 10))
        add(
            features,
            is_trump,
            leads,
            category(count(theirs & higher), 5),
            category(count(mine & higher), 3),
            lower,
        )
        add(features, leads, category(holders(may, suit), 8), category(trump_holders, 8))
        add(features, is_trump, category(holders(may, top), 8), category(count(theirs & ~higher), 4))
        add(
            features,
            leads,
            category(holders(may, top), 8),
            category(holders(may, top_of(view, theirs ^ top)), 8),
        )
        add(
            features,
            flag(card == usual),
            category(view.place, 4),
            is_trump,
            category(count(view.hand) >> 1, 4),
        )
        _add_plan(view, opposing, winners, card, _add_trick_after(view, may, card, features), features)


@implements(interface.encode_world)
def encode_world(state: TrickState, features: Features) -> None:
    view, first_row = state.seen, features.next_row
    out, trumps = cards_out(view, deck_of(view)), suit_number(view.trumps)
    for turn in range(1, 4):
        seat, features.next_row = (view.seat + turn) & 3, first_row
        hand, played = state.hands[seat], view.played_by[seat]
        dealt = hand | played
        role, length = category(role_of(view, seat), 3), category(count(dealt & view.trumps), 6)
        add(features, role, length, category(honours(view, dealt, trumps), 16))
        suit_rows = features.next_row
        for suit in range(4):
            cards, features.next_row = NIBBLES << suit, suit_rows
            held, shed = hand & cards, played & cards
            has_master = flag(held & top_of(view, out & cards))
            kept_lower = flag(only(shed, held & (lowest(shed) - 1)))
            history = category(only(shed, 1 + (honours(view, shed, suit) != 0)), 3)
            holding = category(count(held), 5), category(count(honours(view, held, suit)), 3)
            add(features, flag(cards & view.trumps), history, kept_lower, has_master, holding[0], holding[1])
