"""What a move secures, by trying everything in every dealing, under the slow and obvious rules."""

from .. import reference
from .test_sampling import every_dealing


def cut(record, moves):
    """The record, with so many moves of its last deal."""
    *before, deal = record["rounds"]
    return record | {"rounds": [*before, deal | {"moves": deal["moves"][:moves]}]}


def copied(deal):
    twin = object.__new__(type(deal))
    twin.__dict__ = {name: value[:] if type(value) is list else value for name, value in vars(deal).items()}
    twin.hands = [hand[:] for hand in deal.hands]
    return twin


def after(deal, move):
    (deal := copied(deal)).play(move)
    return deal


def trick_worlds(record, table):
    """A deal for each way to share the unseen cards that the play and the shown cards allow."""
    view, names, (_, true) = table.view, table.game.deck.names, reference.position(record)
    shown = (view.shown & ~view.played).tolist() if "shown" in view.dtype.names else [0] * 4
    lacks, seats = view.lacks.tolist(), view.seats.tolist()
    for hands in every_dealing(table):
        if not any(hand & lack or sure & ~hand for hand, lack, sure in zip(hands, lacks, shown, strict=True)):
            deal = copied(true)
            deal.hands = [
                names(hands[seats.index(seat)]) if seat in seats else [] for seat in range(len(true.hands))
            ]
            if hasattr(deal, "dealt"):
                whole = [names(hand | played) for hand, played in zip(hands, view.played_by, strict=True)]
                deal.dealt = {seats[pair]: whole[pair] + whole[pair + 2] for pair in range(2)}
            yield deal


def bounds(deals, seat):
    """The deal's worth to a seat that sees only the moves: if all the rest hinder it, and if they help.

    This uses the deals up.
    """
    first = deals[0]
    if first.score is not None:
        ours = first.score[seat % len(first.score)]
        worth = ours if hasattr(first, "dealt") else 2 * ours - sum(first.score)
        return worth, worth
    branches, chooses = {}, max if first.seat == seat else min
    for deal in deals:
        moves = deal.legal()
        for move, twin in zip(moves, [deal, *(copied(deal) for _ in moves[1:])], strict=True):
            twin.play(move)
            branches.setdefault(move, []).append(twin)
    floors, ceilings = zip(*(bounds(branch, seat) for branch in branches.values()), strict=True)
    return chooses(floors), max(ceilings)


def tycoon_hands(table):
    """For each seat, every hand that it can hold by the sizes of the hands and the seat's own exchange."""
    view, deck, hands = table.view, table.game.deck, [set() for _ in range(4)]
    twin, places = table.copy(), view.last_places.tolist()
    partner = places.index(3 - places[table.seat]) if view.deal else None
    holders = [seat for seat in range(4) if seat != table.seat and twin.state.hands[seat] >> 52]
    if len(holders) == 2:  # told apart, so that each can be shared out
        twin.state.hands[holders[0]] += 1 << 52
    for dealing in every_dealing(twin):
        if partner is None or _fits_exchange(
            table, deck.names(dealing[partner]) + deck.names(view.played_by[partner])
        ):
            for seat, hand in enumerate(dealing):
                hands[seat].add(tuple(deck.names(hand)))
    return hands


def _fits_exchange(table, whole):
    gave, got = (table.game.deck.names(cards) for cards in (table.view.gave, table.view.got))
    gave_first, height = table.view.last_places[table.seat] >= 2, reference.tycoon.height
    try:
        kept = reference.common.without(whole + got if gave_first else whole, gave)
    except ValueError:
        return False
    return gave_first or max(map(height, kept)) <= min(map(height, got))


def runs_out(deal, move, hands):
    """Whether the seat goes out, from this move on, with no rival ever able to play."""
    seat, deal = deal.seat, after(deal, move)
    if not deal.hands[seat]:
        return True
    while deal.seat != seat or deal.top:
        if deal.seat == seat or deal.top is None:
            return False
        for hand in hands[deal.seat]:
            deal.hands[deal.seat] = list(hand)
            if deal.legal() != ["pass"]:
                return False
        deal = after(deal, "pass")
    choices = {reference.tycoon.choice(deal.rules, move): move for move in deal.legal()}
    return any(runs_out(deal, move, hands) for move in choices.values())
