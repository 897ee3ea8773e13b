"""Why one move of Kanpai is better than another."""

from collections.abc import Iterator

from ...cards.deck import singly, union
from ...core.reasons import Contrast, Fact, MoveClass, Reason, Topic
from ...kernel.bits import count, highest, index
from ...text.wording import counted
from .cards import DECK, KASU, face_value, odd_months, paired, points, with_card, without_card
from .evaluation import loose_cards, makes_a_pair, months_of, points_added, unseen_cards
from .notation import DECK as NAMED
from .notation import MONTHS
from .rules import END, GOING, TAKE, discard_ending, is_drawing, spare_cards
from .state import View

DONE, KEPT, *_ = Topic
MARKED = 0.15  # the least change in a share that is told
CHEAP = 10  # points: a pair worth no more may not be worth a turn

PHRASES = {
    "month": lambda cards: MONTHS.split()[index(cards) >> 2].capitalize(),
    "little": lambda number: f"only {counted(number, 'point')}" if number else "no points",
}


class Turn(Reason):
    """The kinds of fact about picking a card up, and about throwing one."""

    COMPLETES = DONE, "completes five pairs, so that you can end", "passes up the fifth pair"
    PAIRS_FOR_POINTS = (
        DONE,
        "pairs your {kept}, for {number:point}",
        "passes up {cards}, which pairs your {kept}",
    )
    PAIRS = DONE, "pairs your {kept}", "passes up {cards}, which pairs your {kept}"
    IMPROVES = (
        DONE,
        "improves your {cards:month} pair by {number:point}",
        "passes up {cards}, which improves a pair",
    )
    SPECULATES = (
        DONE,
        "gains a card worth {number:point} if you can pair it",
        "passes up {cards}, which can still be paired",
    )
    STALLS = KEPT, "leaves the last card in the stock, so the deal goes on", "uses up the stock"
    USELESS = KEPT, "passes over {cards}, which adds nothing to your pairs", "adds nothing to your pairs"
    CHEAP = (
        KEPT,
        "passes over {cards}, whose pair would add {number:little}",
        "makes a pair that adds {number:little}",
    )
    NO_PAIR = KEPT, "passes over {cards}, which makes no new pair", "makes no new pair"
    STOCK_PAIRS = DONE, "finds a pair in the stock {often}", ""
    ENDS_IN_TIME = (
        DONE,
        "banks your five pairs before the other seat can end",
        "lets the other seat end first {often}",
    )
    ENDS = DONE, "banks {number:point} for your five pairs", "passes up ending with {number:point}"
    PLAYS_ON = DONE, "plays on, as your pairs are worth {number:little}", "settles for {number:little}"
    RUNS_OUT = (
        DONE,
        "lets the deal run out, and does not end it for {number:point}",
        "settles for {number:point}",
    )
    KEEPS_PAIRS = KEPT, "keeps your pairs whole", "breaks up the {kept:month} pair"
    KEEPS_PAIR = KEPT, "keeps the {kept:month} pair whole", "breaks up the {kept:month} pair"
    KEEPS_POINTS = KEPT, "keeps {kept} in your pairs", "takes {kept} out of your pairs"
    CHEAP_PAIR = DONE, "gives up a pair that is worth {number:little}", ""
    DEAD = (
        DONE,
        "throws a card that no unseen card can pair",
        "leaves you with {cards}, which no unseen card can pair",
    )
    LONE_KASU = DONE, "gives up a lone card that is worth nothing", ""
    THIRD = DONE, "throws the spare third card of {cards:month}", ""
    FEEDS_ENDING = (
        KEPT,
        "holds back {kept}, on which the other seat may end",
        "lets the other seat end at once {often}",
    )
    FEEDS = (
        KEPT,
        "keeps {kept} from the other seat, who took {cards}",
        "feeds the other seat, who took {cards}",
    )
    TURNED_DOWN = (
        DONE,
        "is safer, as the other seat has turned down {cards}",
        "is taken by the other seat {often}",
    )
    SAFER = DONE, "is less likely to help the other seat", "is taken by the other seat {often}"
    KEEPS_VALUE = (
        KEPT,
        "keeps {kept}, worth {number:point} once paired",
        "throws {number:point} that can still be paired",
    )
    KEEPS_PROSPECT = (
        KEPT,
        "keeps {kept}, which {cards} may still pair",
        "gives up the chance of a pair with {cards}",
    )
    KEEPS_OUTS = (
        KEPT,
        "keeps {kept}, which {cards:count} unseen cards can pair",
        "throws a card that {cards:count} unseen cards can pair",
    )


def _mates(view: View, card: int) -> int:
    """Return the unseen cards of a card's month."""
    return unseen_cards(view) & months_of(card)


def _take_facts(view: View) -> Iterator[Fact]:
    hand, top = view.hand, view.top
    mate, added = loose_cards(hand) & months_of(top), points_added(hand, top)
    if mate and odd_months(hand) and spare_cards(with_card(hand, top)):
        yield Fact(Turn.COMPLETES)
    elif mate:
        yield Fact(Turn.PAIRS_FOR_POINTS if added else Turn.PAIRS, top, kept=mate, number=added)
    elif added:
        yield Fact(Turn.IMPROVES, top, number=added)
    elif face_value(top) and _mates(view, top):
        yield Fact(Turn.SPECULATES, top, number=face_value(top))
    if view.stock_left == 1:
        yield Fact(Turn.STALLS)


def _draw_facts(contrast: Contrast[View]) -> Iterator[Fact]:
    hand, top = contrast.view.hand, contrast.view.top
    added, pairs = points_added(hand, top), contrast.effect("pairs_up")
    if not makes_a_pair(hand, top):
        yield Fact(Turn.NO_PAIR if added else Turn.USELESS, top)
    elif added <= CHEAP:
        yield Fact(Turn.CHEAP, top, number=added)
    if pairs.gain >= MARKED:
        yield Fact(Turn.STOCK_PAIRS, change=pairs)


def _ending_facts(contrast: Contrast[View], card: int, other: int) -> Iterator[Fact]:
    hand, beaten = contrast.view.hand, contrast.effect("they_end")
    if not contrast.better & END:
        reason = Turn.PLAYS_ON if discard_ending(contrast.view) == GOING else Turn.RUNS_OUT
        yield Fact(reason, number=points(without_card(hand, other)))
    elif not contrast.worse & END:
        reason = Turn.ENDS_IN_TIME if beaten.worse >= MARKED else Turn.ENDS
        yield Fact(reason, change=beaten, number=points(without_card(hand, card)))
    elif face_value(other) > face_value(card):
        yield Fact(Turn.KEEPS_POINTS, kept=other)


def _pair_facts(view: View, card: int, other: int) -> Iterator[Fact]:
    hand = view.hand
    kept, spoilt = without_card(hand, card), without_card(hand, other)
    breaks, would_break = (not odd_months(hand) & months_of(thrown) for thrown in (card, other))
    if would_break and not card & months_of(other) and (not breaks or points(kept) > points(spoilt)):
        yield Fact(Turn.KEEPS_PAIR if breaks else Turn.KEEPS_PAIRS, kept=other)
    elif points(kept) > points(spoilt) and face_value(other):
        yield Fact(Turn.KEEPS_POINTS, kept=other)
    if (
        breaks
        and not would_break
        and count(hand & months_of(card)) == 2
        and points(hand) - points(kept) <= CHEAP
    ):
        yield Fact(Turn.CHEAP_PAIR, number=points(hand) - points(kept))
    elif count(hand & months_of(card)) == 3:
        if points(kept) == points(hand):
            yield Fact(Turn.THIRD, card)
    elif not breaks:
        if not _mates(view, card) and _mates(view, other):
            yield Fact(Turn.DEAD, card)
        elif not face_value(card) and (would_break or face_value(other)):
            yield Fact(Turn.LONE_KASU)


def _safety_facts(contrast: Contrast[View], card: int, other: int) -> Iterator[Fact]:
    view, them = contrast.view, 1 - contrast.view.seat
    taken, ends = contrast.effect("is_taken"), contrast.effect("ends_next")
    if taken.gain > -MARKED or not other & loose_cards(view.hand):
        return
    if ends.gain <= -MARKED:
        yield Fact(Turn.FEEDS_ENDING, change=ends, kept=other)
    elif collected := view.known[them] & months_of(other) & ~months_of(card):
        yield Fact(Turn.FEEDS, collected, kept=other)
    elif refused := (view.discarded[them] | view.declined[them]) & months_of(card) & ~months_of(other):
        yield Fact(Turn.TURNED_DOWN, highest(refused), taken)
    else:
        yield Fact(Turn.SAFER, change=taken)


def _prospect_facts(view: View, card: int, other: int) -> Iterator[Fact]:
    own, mates = _mates(view, card), _mates(view, other)
    if not mates or not other & loose_cards(view.hand) or card & months_of(other):
        return
    best = highest(mates)
    if face_value(other) > face_value(card) and face_value(other) >= face_value(best):
        yield Fact(Turn.KEEPS_VALUE, kept=other, number=face_value(other))
    elif face_value(best) + face_value(other) > face_value(highest(own)) + face_value(card) and face_value(
        best
    ):
        yield Fact(Turn.KEEPS_PROSPECT, best, kept=other)
    elif count(mates) > max(count(own), 1):
        yield Fact(Turn.KEEPS_OUTS, mates, kept=other)


def facts(contrast: Contrast[View]) -> Iterator[Fact]:
    view, card, other = contrast.view, contrast.better & DECK, contrast.worse & DECK
    if is_drawing(view):
        yield from _take_facts(view) if contrast.better == TAKE else _draw_facts(contrast)
    elif (contrast.better | contrast.worse) & END:
        yield from _ending_facts(contrast, card, other)
    else:
        yield from _pair_facts(view, card, other)
        if discard_ending(view) == GOING:
            yield from _prospect_facts(view, card, other)
            yield from _safety_facts(contrast, card, other)


def classes(view: View) -> Iterator[MoveClass]:
    if not (is_drawing(view) or spare_cards(view.hand)):
        lone = union(card for card in singly(view.hand) if count(view.hand & months_of(card)) == 1)
        yield MoveClass(lone & KASU, "lone kasu")
        yield MoveClass(lone, "lone card")
        yield MoveClass(paired(view.hand), warning="break a pair")


def instruction(view: View, move: int) -> str:
    return f"Take {NAMED.write(view.top)}" if move == TAKE else ""
