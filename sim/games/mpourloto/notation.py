"""The notation of Mpourloto: its moves, events and positions, and the words for them."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from ...cards.deck import singly, union
from ...cards.french import SUIT_LETTERS, SUIT_NAMES, french_deck, suit_of
from ...core.events import BY_NUMBER, RECEIVED, TRICK_WON, Event, SeatNames, seat_name
from ...text.values import Value
from ...text.wording import sentences
from ..common.trick_notation import (
    TrickWords,
    are_alike,
    are_mirrored,
    by_suit,
    on_the_table,
    suit_name,
    tell_trick,
    trick_events,
    trick_heading,
)
from .cards import CLUBS, JACKS, NINES, points
from .melds import BEST_MELD_ONLY, COUPLE_POINTS, fours_in, king_and_queen, runs_and_fours
from .rules import (
    ANY_TAKE,
    BIDDING,
    KEEP,
    LATER,
    PASS,
    PLAYING,
    SWAP,
    SWAPPING,
    TAKE_CLUBS,
    TURNED,
    duties,
    goes_to_taker,
    has_swap,
    in_second_round,
    legal_bids,
    offered_seven,
    receiver,
    take,
)
from .state import RECEIVERS, State, View

DECK = french_deck("7 8 9 J Q K 10 A")
WORDS = TrickWords(DECK, {"pass": PASS, "swap": SWAP, "keep": KEEP}, "take", TAKE_CLUBS)
read_move, write_move, move_parts, voids = WORDS.read, WORDS.write, WORDS.parts, WORDS.voids
RUN_ORDER = ("7", "8", "9", "10", "J", "Q", "K", "A")
FACE_UP_TAKEN, MELDED, MELDS_SCORED = "face_up_taken", "melded", "melds_scored"  # kinds of event


def why_illegal(view: View, move: int) -> str:
    if move in (SWAP, KEEP) and not has_swap(view):
        return "under these rules, nobody swaps or keeps the seven"
    if view.phase == BIDDING:
        turned = f"the turned suit ({suit_name(view.turned)})"
        if move == take(view.turned):
            return f"in the second round, {turned} may not be taken"
        if move & ANY_TAKE:
            return f"until four seats have passed, only {turned} may be taken"
        return "the bidding is not over: the seat must pass or take"
    if view.phase == SWAPPING:
        return "the seat with the seven must say 'swap' or 'keep'"
    if reason := WORDS.why_not_card(view, move):
        return reason
    if move & view.led:
        return "the seat must beat the winning card when a card of the suit led can"
    if move & view.trumps or (view.hand & duties(view)[1] and view.trick & view.trumps):
        return "a seat that cannot follow suit must beat the winning trump if it can"
    return "a seat that cannot follow suit must play a trump"


def seats_in_play(rules: dict[str, Value], dealer: int) -> list[int]:
    return [0, 1, 2, 3]


def _later_piles(state: State) -> list[int]:
    dealer = int(state.seen.dealer)
    return [LATER + (dealer + turn) % 4 for turn in range(1, 5)]


def lay_out(state: State, hands: list[int], stock: list[int]) -> None:
    state.hands[:4], state.hands[TURNED] = hands, stock[0]
    state.hands[_later_piles(state)] = [sum(stock[start : start + 3]) for start in (1, 4, 7, 10)]
    state.thirds = sum(stock[3::3]) if goes_to_taker(state.seen) else 0


def stock_of(state: State) -> list[int]:
    later = [state.hands[pile] for pile in _later_piles(state)]
    parts = [state.hands[TURNED], *(pile & part for pile in later for part in (~state.thirds, state.thirds))]
    return [card for part in parts for card in singly(part)]


def heading(view: View) -> str:
    return trick_heading(view) if view.phase == PLAYING else f"Bidding, {DECK.name(view.turned)} turned"


def _runs(cards: int) -> Iterator[int]:
    """Yield each run of three or more cards of one suit."""
    held = set(DECK.names(cards))
    for suit in SUIT_LETTERS:
        for is_held, names in groupby((rank + suit for rank in RUN_ORDER), held.__contains__):
            if is_held and len(run := list(names)) > 2:
                yield DECK.read(run)


def melds_shown(view: View, seat: int, cards: int) -> list[Event]:
    """Return an event for each meld among the cards that a seat showed."""
    fours, couple = fours_in(view, cards), king_and_queen(view, cards)
    found = [("four of a kind", card * 15) for card in singly(fours & CLUBS)]
    found += [("run", run) for run in _runs(cards & ~fours)]
    melds = [(kind, meld, int(runs_and_fours(view, meld)[0])) for kind, meld in found]
    melds += [("mpourloto", couple, COUPLE_POINTS)] if couple else []
    return [Event(MELDED, seat, meld, facts={"meld": kind, "points": value}) for kind, meld, value in melds]


def events(before: State, move: int, after: State) -> list[Event]:
    if (old := before.seen).phase == PLAYING:
        return trick_events(old, move, after)
    if (view := after.seen).phase != PLAYING:
        return []
    found = [
        Event(FACE_UP_TAKEN, receiver(view), view.face_up, facts={"as": RECEIVERS[int(goes_to_taker(view))]})
    ]
    for seat, melded in enumerate(view.melded):
        found.append(Event(RECEIVED, seat, after.hands[seat] & ~before.hands[seat], witnesses=(seat,)))
        found += melds_shown(view, seat, melded) if melded else []
    if view.rules.melds == BEST_MELD_ONLY and any(view.melded):  # not all that were shown count
        found.append(Event(MELDS_SCORED, facts={"points": list(view.melds)}))
    return found


def name_melds(melds: Sequence[Event]) -> str:
    """Return the words for a seat's melds, such as "a run of 3, 7S 8S 9S, for 20"."""
    named = []
    for meld in melds:
        cards = sorted(DECK.names(meld.cards), key=lambda name: RUN_ORDER.index(name[:-1]))
        kind = f"a run of {len(cards)}" if meld.facts["meld"] == "run" else meld.facts["meld"]
        named.append(f"{kind}, {' '.join(cards)}, for {meld.facts['points']}")
    return ", and ".join(named)


def tell_events(events: Sequence[Event], seat: int | None, names: SeatNames) -> str:
    """Return who won a trick, or what the end of the bidding showed. A record tells each seat's new cards."""
    first, last = events[0], events[-1]
    if first.kind == TRICK_WON:
        return tell_trick(first, names)
    is_told = seat is not None and first.kind == FACE_UP_TAKEN
    notes = [f"the {first.facts['as']} gets {DECK.write(first.cards)}"] if is_told else []
    for got in (event for event in events if event.kind == RECEIVED):
        melds = name_melds([event for event in events if event.kind == MELDED and event.seat == got.seat])
        deeds = [f"gets {DECK.write(got.cards)}"] * (seat is None) + [f"shows {melds}"] * bool(melds)
        notes += [f"{seat_name(got.seat, names)} {' and '.join(deeds)}"] if deeds else []
    if last.kind == MELDS_SCORED:
        notes.append("melds score {} : {}".format(*last.facts["points"]))
    return "; ".join(notes)


def reminder(view: View, names: SeatNames) -> str:
    gets = "the taker gets" if goes_to_taker(view) else "gets"
    deals = f"{seat_name(view.dealer, names).capitalize()} deals, and {gets} the turned card."
    if view.phase == BIDDING:
        suits = "any suit" if legal_bids(view) & take(view.turned) else "any other suit"
        return sentences(deals, in_second_round(view) and f"All have passed once, so {suits} may be taken.")
    return f"{deals} You may swap {DECK.name(offered_seven(view))} for it."


def situation(view: View, names: SeatNames = BY_NUMBER) -> str:
    if view.phase == BIDDING:
        return reminder(view, names) or f"{seat_name(view.dealer, names).capitalize()} deals."
    took = f"{seat_name(view.taker, names).capitalize()} took, and {suit_name(view.trumps)} are trumps."
    return sentences(
        took, reminder(view, names) if view.phase == SWAPPING else on_the_table(view, DECK, names)
    )


def standing(view: View) -> str:
    us = int(view.seat) & 1
    cards = f"your team {points(view, view.won[us])}, theirs {points(view, view.won[1 - us])}"
    return sentences(
        view.won[0] | view.won[1] and f"Card points: {cards}.",
        any(view.melds) and f"Melds: your team {view.melds[us]}, theirs {view.melds[1 - us]}.",
    )


def arrange(view: View, cards: int) -> list[list[int]]:
    """Group the cards by suit. In the bidding, the turned suit is sorted as if it were trumps."""
    trumps = int(view.trumps) or suit_of(int(view.turned))
    return by_suit(cards, trumps, lambda card: card << 32 * bool(card & trumps & (JACKS | NINES)))


def gone(view: View) -> int:
    return view.played if view.phase == PLAYING else view.turned


def piles(state: State) -> list[int]:
    """Return every pile of cards. A seven that was swapped lies in the turned card's place."""
    return [*state.hands[:TURNED], state.seen.face_up if state.hands[TURNED] else state.seen.played]


def are_equal(view: View, move: int, other: int) -> bool:
    marked = view.turned | union(view.shown)
    if not (move | other) & ~ANY_TAKE:
        return are_mirrored(view, suit_of(move) & DECK.mask, suit_of(other) & DECK.mask, marked)
    counts_alike = view.phase == PLAYING and points(view, move) == points(view, other)
    return counts_alike and are_alike(view, move, other, DECK.mask, marked)


def outcome(columns: dict[str, Any]) -> str:
    if columns["thrown_in"]:
        return "Everyone passed twice: the deal is thrown in."
    takers = columns["taker"] % 2
    ours, theirs = columns[f"points_{takers}"], columns[f"points_{1 - takers}"]
    trumps = SUIT_NAMES[SUIT_LETTERS.index(columns["trumps"])]
    result = "made it" if columns["made"] else "failed"
    melds = " with melds" if columns["melds_0"] or columns["melds_1"] else ""
    kept = 0 if columns["made"] else columns[f"score_{takers}"]
    return sentences(
        f"Seat {columns['taker']} took {trumps} and {result}, {ours} to {theirs}{melds}.",
        kept and f"The takers keep {kept} for the king and queen of trumps.",
    )
