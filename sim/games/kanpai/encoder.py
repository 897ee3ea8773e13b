"""What the network sees of Kanpai. Months share their inputs, and differ only in what their cards count."""

from ...kernel import interface
from ...kernel.bits import count, index, nibble_counts, nibble_of, only, when
from ...kernel.jit import kernel
from ...kernel.scratch import scratch_array
from ...kernel.state import MAX_CHOICES
from ...kernel.verbs import implements
from ...network.features import OPTION_ROWS, Encoding, Features, add, category, flag, offer, roughly, signed
from .cards import (
    DECK,
    HIKARI,
    KASU,
    MONTHS,
    RIBBONS,
    TANE,
    face_value,
    odd_months,
    points,
    with_card,
    without_card,
)
from .evaluation import loose_cards, months_of, points_behind, unseen_cards
from .hand_odds import their_turns
from .rules import DRAW, END, STOCK_SIZE, TAKE, is_drawing, is_last_deal, list_choices
from .state import View

ENCODING = Encoding("kanpai-1", spread=60, width=32, is_guided=False)
DISCARDS, DRAWS, TAKES, ENDS = range(4)  # kinds of move


@kernel
def _best_kinds(cards: int) -> int:
    """Return `_best_kind` for all the months at once, each in its four bits."""
    is_high = months_of(cards & (HIKARI | TANE))
    return is_high & 2 * MONTHS | months_of(cards & HIKARI | cards & RIBBONS & ~is_high) & MONTHS


@kernel
def _best_kind(cards: int) -> tuple[int, int]:
    """Return the kind of the best of one month's cards: from 0 for kasu to 3 for hikari."""
    return category(when(cards & HIKARI, 3, when(cards & TANE, 2, only(cards & RIBBONS, 1))), 4)


@kernel
def _interests(view: View) -> int:
    """Return, in each month's four bits, how the other seat treated it.

    From 0 to 4, that is: not at all, left, thrown, taken evenly, or taken oddly.
    """
    other = 1 - view.seat
    thrown, taken = months_of(view.discarded[other]), months_of(view.known[other])
    refused = thrown & 2 * MONTHS | months_of(view.declined[other]) & ~thrown & MONTHS
    return refused & ~taken | (taken & 3 * MONTHS) + odd_months(view.known[other])


@kernel
def _of_month(figures: int, start: int, cases: int) -> tuple[int, int]:
    """Make a fact of the figure in the four bits from `start`, which must be less than `cases`."""
    return figures >> start & 15, only(True, cases)


@kernel
def _outs(view: View, hand: int, unseen: int) -> tuple[int, int]:
    """Return the unseen cards that would pair, and those of them that the other seat is unlikely to hold."""
    outs, other = unseen & odd_months(hand) * 15, 1 - view.seat
    return outs, outs & months_of(view.discarded[other] | view.declined[other])


@kernel
def _lead_by_ending(view: View, hand: int) -> int:
    """Return the lead in the match after ending with this hand, before the other seat's points come off."""
    return 2 * points(hand) - points_behind(view)


@kernel
def _add_table(view: View, unseen: int, features: Features) -> None:
    first_row, known = features.next_row, view.known[1 - view.seat]
    turns, interests = category(their_turns(view) >> 1, 3), _interests(view)
    mine, live = nibble_counts(view.hand), nibble_counts(unseen)
    mine -= mine >> 2 & MONTHS  # four count as three
    kinds, their_kinds = _best_kinds(view.hand) << 2 | _best_kinds(unseen), _best_kinds(unseen | known)
    for start in range(0, 48, 4):
        features.next_row, left = first_row, _of_month(live, start, 5)
        add(features, _of_month(mine, start, 4), left, _of_month(kinds, start, 16))
        add(features, _of_month(interests, start, 5), left, _of_month(their_kinds, start, 4), turns)
    add(features, category(view.stock_left, 28))
    add(features, category(count(odd_months(view.hand)) >> 1, 5), category(points(view.hand) // 10, 10))
    add(features, category(count(known), 6), category(their_turns(view), 6))
    add(features, category(roughly(face_value(known) // 5), 8), category(face_value(unseen) // 20, 11))
    add(features, category(view.rules.rounds - view.deal - 1, 3), signed(-points_behind(view) // 10, 9))
    add(features, flag(is_last_deal(view)), signed(_lead_by_ending(view, view.hand) // 10, 9))


@kernel
def _add_card(
    view: View, unseen: int, kind: tuple[int, int], card: int, others: int, features: Features
) -> None:
    """Add the inputs of the card that is taken, left or thrown, beside the `others` of its month in hand."""
    month, start = only(card, nibble_of(card)), index(card) & 60
    others, live = others & month, unseen & month
    interest, own_kind = _of_month(_interests(view) & month, start, 5), _best_kind(card)
    add(features, kind, category(count(others), 4), own_kind, _best_kind(others))
    add(features, kind, flag(count(others) & 1), category(count(live), 4), _best_kind(live))
    add(features, kind, interest, category(count(live), 4), category(their_turns(view), 4))
    add(features, kind, interest, own_kind, _best_kind(view.known[1 - view.seat] & month))


@kernel
def _add_hand_after(
    view: View, unseen: int, kind: tuple[int, int], ends: int, hand: int, features: Features
) -> None:
    odd, (outs, free_outs), loose = count(odd_months(hand)), _outs(view, hand, unseen), loose_cards(hand)
    pairs_wanted, dead = category((odd + 1) >> 1, 4), count(odd_months(hand) & ~months_of(unseen))
    add(features, category((odd + 1) >> 1, 5), category(count(outs), 13), flag(is_drawing(view)))
    add(features, pairs_wanted, category(count(free_outs), 5), category(dead, 3))
    add(
        features,
        pairs_wanted,
        category(roughly(face_value(outs) // 5), 8),
        category(roughly(face_value(loose) // 5), 7),
    )
    scored, drawn = points(hand), category(roughly((STOCK_SIZE - view.stock_left) >> 1), 6)
    add(features, kind, category(scored // 5, 22))
    add(features, kind, category((scored - points(view.hand)) // 5 + 3, 10), category(odd >> 1, 3))
    add(features, category(when(ends, 2, odd == 0), 3), category(scored // 10, 8), drawn)
    upgrades = unseen & ~KASU & months_of(hand & KASU & ~loose)
    add(features, flag(ends), category(roughly(face_value(upgrades) // 10), 7), flag(odd))
    margin = 1 + max(_lead_by_ending(view, hand) + 5, 0) // 5
    add(features, flag(ends), category(only(is_last_deal(view), margin), 22))


@kernel
def _add_move(view: View, unseen: int, move: int, usual: int, features: Features) -> None:
    kind = category(when(move & END, ENDS, when(move == DRAW, DRAWS, when(move == TAKE, TAKES, DISCARDS))), 4)
    kept = without_card(view.hand, move & DECK)
    _add_card(view, unseen, kind, when(is_drawing(view), view.top, move & DECK), kept, features)
    _add_hand_after(view, unseen, kind, move & END, with_card(kept, only(move == TAKE, view.top)), features)
    add(features, kind, flag(move == usual))


@implements(interface.encode)
def encode(view: View, moves: int, usual: int, features: Features) -> None:
    unseen, choices = unseen_cards(view), scratch_array(MAX_CHOICES)
    _add_table(view, unseen, features)
    features.stage = when(moves & END, 2, is_drawing(view))
    for place in range(list_choices(view, moves, choices)):
        move = choices[place]
        cheaper = only(move & DECK, moves & nibble_of(move) & (move & DECK) - 1)
        if move == usual or not cheaper:  # of one month, the cheapest card goes first
            offer(features, move, usual, OPTION_ROWS)
            _add_move(view, unseen, move, usual, features)
