"""What the network sees of a trick game. Plain suits share their inputs, so all are trained at once."""

from typing import Any

import numpy as np

from ...cards.french import at_or_below, suit_number, suit_of
from ...kernel.bits import NIBBLES, count, either, highest, index, lowest, only, when
from ...kernel.jit import in_lanes, kernel
from ...network.features import OPTION_ROWS, Features, add, category, flag, offer
from .trick_hooks import (
    add_history_of_suit,
    cards_beating,
    deck_of,
    equal_in_points,
    honours,
    shortfall,
    stake,
    tally,
    top_of,
)
from .trick_odds import SURE, Hands, chance_to_beat, holders, threat
from .tricks import TrickView

Threat = tuple[int, int]  # how a seat could take the trick, or 0 if it has played; and the chance of that

IN_THREES = np.array([int(f"{bits:b}", 3) for bits in range(16)])
OPENING, LEADING, FOLLOWING, LAST = range(4)  # stages


@kernel
def packed(cards: int) -> int:
    """Return the lowest four clubs as four adjacent bits."""
    return (cards & 0x1111) * 0x1248 >> 12 & 15


@kernel
def _in_threes(bits: int) -> int:
    """Read four bits as a number in base 3."""
    return IN_THREES[bits]


@in_lanes(_in_threes)
def _without_table(bits: int) -> int:
    return bits + (bits >> 1) + 3 * (bits >> 2) + 9 * (bits >> 3)


@kernel
def _honour_pattern(view: TrickView, out: int, suit: int) -> tuple[int, int]:
    """Return the category that says whether each of a suit's four best cards is in hand, out or gone."""
    return category(_in_threes(honours(view, view.hand, suit)) + 2 * _in_threes(honours(view, out, suit)), 81)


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
def kind_of_suit(view: TrickView, cards: int) -> tuple[int, int]:
    """Return the category that tells a plain suit from the suit led and from trumps."""
    return category(when(cards & view.trumps, 2, only(view.place, cards & view.led != 0)), 3)


@kernel
def add_suits(view: TrickView, out: int, may: Hands, features: Features) -> None:
    first_row = features.next_row
    for suit in range(4):
        cards, features.next_row = NIBBLES << suit, first_row
        mine, theirs, kind = view.hand & cards, out & cards, kind_of_suit(view, cards)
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
    add(
        features,
        category(view.place, 4),
        category(winner, 4),
        category(stake(view, tally(view, view.trick)), 5),
    )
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
def _threat_from(view: TrickView, may: Hands, turn: int, card: int) -> Threat:
    """Return the threat to the trick after this card, from the seat so many turns after the next."""
    if view.place + turn >= 3:
        return 0, 0
    led = when(view.place, view.led, suit_of(card))
    beaters = when(card & view.beaters, cards_beating(view, card), view.beaters)
    sure = may[turn] & ~(may[(turn + 1) % 3] | may[(turn + 2) % 3])
    way = threat(may[turn], sure, led, beaters, view.trumps)
    return 1 + way, chance_to_beat(may[turn], sure, count(view.hand), led, beaters)


@kernel
def _add_trick_after(
    view: TrickView, threats: tuple[Threat, Threat, Threat], card: int, features: Features
) -> tuple[int, int]:
    """Add the inputs of the trick after this card.

    Return the category of whether the trick is then surely this team's, or likely, or unlikely.
    """
    # The trick is then with this seat, its partner, or neither.
    winner = category(when(card & view.beaters, 0, 1 + ((view.winner ^ view.seat) & 1)), 3)
    at_stake = stake(view, tally(view, view.trick) + tally(view, card))
    add(features, winner, category(at_stake, 6), category(view.place, 4))
    add(features, winner, category(threats[0][0], 21))
    add(features, winner, category(threats[1][0], 21))
    add(features, winner, category(threats[2][0], 21))
    stands, helped = (SURE * (SURE + 1 - threats[0][1]) >> 8) * (SURE + 1 - threats[2][1]) >> 8, threats[1][1]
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
    # Only one of these tallies differs from option to option.
    in_trick = tally(view, view.trick) + tally(view, card)
    we_need = shortfall(view, us, in_trick + tally(view, winners) - only(card & winners, tally(view, card)))
    add(features, outlook, category(we_need, 6), category(shortfall(view, us ^ 1, in_trick), 6))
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
def _add_card(view: TrickView, card: int, suit: int, out: int, may: Hands, features: Features) -> None:
    """Add the inputs of a card in its suit, which is given by its number."""
    cards, leads = NIBBLES << suit, flag(view.place == 0)
    mine, theirs, higher = view.hand & cards, out & cards, cards_beating(view, card) & cards
    top, is_trump = top_of(view, theirs), flag(cards & view.trumps)
    add(features, is_trump, leads, flag(card & view.beaters), category(index(card) >> 2, 13))
    add(features, is_trump, leads, _honour_pattern(view, out, suit))
    add(features, is_trump, leads, category(count(mine) - 1, 5), category(count(theirs), 10))
    above = category(count(theirs & higher), 5), category(count(mine & higher), 3)
    add(features, is_trump, leads, above[0], above[1], category(count(mine & ~higher) - 1, 3))
    add(features, leads, category(holders(may, cards), 8), category(holders(may, view.trumps), 8))
    add(features, is_trump, category(holders(may, top), 8), category(count(theirs & ~higher), 4))
    second = top_of(view, theirs ^ top)
    add(features, leads, category(holders(may, top), 8), category(holders(may, second), 8))


@kernel
def _offer_card(
    view: TrickView, card: int, suit: int, usual: int, out: int, may: Hands, winners: int, features: Features
) -> None:
    # The branches come first. Between the inputs they would push the registers onto the stack.
    threats = (
        _threat_from(view, may, 0, card),
        _threat_from(view, may, 1, card),
        _threat_from(view, may, 2, card),
    )
    offer(features, card, usual, OPTION_ROWS)
    _add_card(view, card, suit, out, may, features)
    stage = category(count(view.hand) >> 1, 4)
    add(features, flag(card == usual), category(view.place, 4), flag(card & view.trumps), stage)
    outlook = _add_trick_after(view, threats, card, features)
    _add_plan(view, may[0] | may[2], winners, card, outlook, features)


@kernel
def offer_cards(
    view: TrickView, cards: int, usual: int, out: int, may: Hands, features: Features, history: Any = 0
) -> None:
    """Offer each distinct card. `history` is for a game that has an `add_history_of_suit`."""
    usual = only(usual, highest(cards & suit_of(usual) & (2 * usual - 1)))
    winners = _winners(view, may[0] | may[2])
    while cards:  # suit by suit, so that LLVM works out what is common to a suit once
        suit = suit_number(cards)
        rest = cards & NIBBLES << suit
        cards ^= rest
        while rest:
            card = lowest(rest)
            rest ^= card
            _offer_card(view, card, suit, usual, out, may, winners, features)
            add_history_of_suit(view, history, suit, features)


@in_lanes(offer_cards)
def _in_one_loop(
    view: TrickView, cards: int, usual: int, out: int, may: Hands, features: Features, history: Any
) -> None:
    """Offer them in the same order, for a network with no guide."""
    winners, rest = _winners(view, may[0] | may[2]), 0
    while cards:
        rest = either(rest, cards & suit_of(cards))
        card = lowest(rest & view.hand)  # the hand's limits keep it narrow
        cards, rest = cards ^ card, rest ^ card
        _offer_card(view, card, suit_number(card), usual, out, may, winners, features)
        add_history_of_suit(view, history, suit_number(card), features)
