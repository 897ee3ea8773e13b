"""Why one move of Mpourloto is better than another."""

from collections.abc import Iterator
from functools import partial

from ...cards.deck import singly
from ...cards.french import suit_of
from ...core.reasons import LIKELY, Change, Contrast, Fact, MoveClass, Reason, Topic
from ...kernel.bits import count
from ...text.wording import counted_in_words
from ..common import trick_reasons
from ..common.trick_reasons import MARKED, Trick, card_classes, lost
from .cards import ACES, DECK, JACKS, KINGS, NINES, SEVENS, TENS, beaters_of, points
from .melds import runs_and_fours
from .notation import DECK as NAMED
from .rules import BIDDING, KEEP, PASS, PLAYING, SWAP, offered_seven, receiver, swappable_seven
from .state import View

DONE, KEPT, ODDS, RESULT = Topic
TOP_TRUMPS = JACKS | NINES
ENDING = 4  # with more cards in hand, nobody plays for the last trick
SELDOM = 0.05  # what happens in fewer of the dealings is no ground for a bid


def _holding(trumps: int) -> str:
    honours = " and ".join(name for name, rank in (("jack", JACKS), ("nine", NINES)) if trumps & rank)
    if not trumps & ~TOP_TRUMPS:
        return f"the {honours} of trumps"
    return counted_in_words(count(trumps), "trump") + (f" including the {honours}" if honours else "")


PHRASES = trick_reasons.PHRASES | {"holding": _holding}


class Bid(Reason):
    """The kinds of fact about a bid, and about the swap of the seven."""

    STRONG = DONE, "gives you {cards:holding}", ""
    STRONG_WITH_ACES = DONE, "gives you {cards:holding}, backed by {kept}", ""
    TURNED_IS_OURS = KEPT, "makes a trump of {cards}, which your team stands to get", ""
    MAKES = ODDS, "makes the contract {often}", "turns down a contract that is made {often}"
    MAKES_MORE = ODDS, "makes the contract {often}", "makes the contract only {often}"
    FORESTALLS = DONE, "stops them from choosing trumps", "lets them choose trumps {often}"
    WAITS = DONE, "lets you take {cards:suit} in round two", ""
    LURES = KEPT, "leaves them room to take and fail", "gives them no chance to take and fail"
    TURNED_IS_THEIRS = (
        KEPT,
        "keeps them from getting {cards} as a trump",
        "makes a trump of {cards}, which they stand to get",
    )
    WEAK = (
        DONE,
        "stays out of {cards:suit}, where you would have only {cards}",
        "gives you only {cards} in trumps",
    )
    NO_JACK = (
        DONE,
        "stays out of {cards:suit}, where you would lack {cards}",
        "gives you trumps without {cards}",
    )
    VOID = DONE, "stays out of {cards:suit}, of which you have none", "names a suit of which you have none"
    FAILS = ODDS, "avoids a contract that fails {often}", "fails {often}"
    GAINS = DONE, "gets you {cards} for a seven", "turns down {cards}"
    DENIES = KEPT, "keeps {cards} from an opponent", "leaves {cards} to an opponent"
    MELDS = DONE, "makes a meld with {cards}", "passes up a meld with {cards}"
    KEEPS_MELD = KEPT, "leaves your meld whole", "breaks up your meld"
    KEEPS_SEVEN = KEPT, "holds on to a trump, which {cards} is not", "trades a trump for a plain card"
    LEAVES_TURNED = DONE, "leaves {cards} to partner", "takes {cards} from partner"


class Ending(Reason):
    LAST_TRICK = (
        RESULT,
        "wins the last trick more often ({often})",
        "wins the last trick less often ({often})",
    )


def _suit(bid: int) -> int:
    return suit_of(bid) & DECK


def _goes_to(view: View, bid: int) -> int:
    """Return the seat that the turned card is due to after a take, as far as this seat can tell."""
    return view.seat if view.hand & swappable_seven(view, view.seat, _suit(bid)) else receiver(view)


def _trumps(view: View, bid: int) -> int:
    """Return the trumps that a take would give the seat. A swap would cost it the seven."""
    hand, seven = view.hand, view.hand & swappable_seven(view, view.seat, _suit(bid))
    if _goes_to(view, bid) == view.seat and view.turned & _suit(bid):
        hand = hand ^ seven | view.turned
    return hand & _suit(bid)


def _strength(trumps: int) -> float:
    return count(trumps) + 2.5 * count(trumps & JACKS) + count(trumps & NINES)


def _take_facts(contrast: Contrast[View]) -> Iterator[Fact]:
    view, bid, worse = contrast.view, contrast.better, contrast.worse
    trumps, made = _trumps(view, bid), contrast.effect("bid_succeeds")
    if _strength(trumps) >= 3 and (worse == PASS or _strength(trumps) > _strength(_trumps(view, worse))):
        aces = view.hand & ACES & ~trumps
        yield Fact(Bid.STRONG_WITH_ACES if aces else Bid.STRONG, trumps, kept=aces)
    if view.turned & _suit(bid) & TOP_TRUMPS & ~trumps and (_goes_to(view, bid) ^ view.seat) & 1 == 0:
        yield Fact(Bid.TURNED_IS_OURS, view.turned)
    if worse != PASS:
        yield from _against_take(contrast)
        if made.gain > 0:
            yield Fact(Bid.MAKES_MORE, change=made)
        return
    if (taken := contrast.effect("they_take")).worse >= 0.4:
        yield Fact(Bid.FORESTALLS, change=taken)
    if made.better >= 0.5:
        yield Fact(Bid.MAKES, change=Change.both(made.better))


def _pass_facts(contrast: Contrast[View]) -> Iterator[Fact]:
    again, taken, fails = (contrast.effect(name).better for name in ("bids_again", "they_take", "they_fail"))
    for seven in singly(SEVENS):
        if again >= SELDOM and contrast.effect("takes", seven).better >= LIKELY * again:
            yield Fact(Bid.WAITS, seven)
    if fails >= SELDOM and fails >= taken / 2:
        yield Fact(Bid.LURES)
    yield from _against_take(contrast)


def _against_take(contrast: Contrast[View]) -> Iterator[Fact]:
    view, bid = contrast.view, contrast.worse
    trumps, fails = _trumps(view, bid), lost(contrast.effect("bid_succeeds")).worse
    if view.turned & _suit(bid) & TOP_TRUMPS and (_goes_to(view, bid) ^ view.seat) & 1:
        yield Fact(Bid.TURNED_IS_THEIRS, view.turned)
    is_pass = contrast.better == PASS
    ours = 0 if is_pass else _trumps(view, contrast.better)
    if count(trumps) <= 2 and _strength(trumps) < 4 and (is_pass or _strength(trumps) < _strength(ours)):
        yield Fact(Bid.WEAK, trumps) if trumps else Fact(Bid.VOID, _suit(bid) & SEVENS)
    elif not trumps & JACKS and (is_pass or ours & JACKS):
        yield Fact(Bid.NO_JACK, _suit(bid) & TOP_TRUMPS & ~trumps)
    if is_pass and fails >= 0.3:
        yield Fact(Bid.FAILS, change=Change.both(fails))


def _swap_facts(contrast: Contrast[View]) -> Iterator[Fact]:
    view, seven, turned = contrast.view, offered_seven(contrast.view), contrast.view.turned
    meld = runs_and_fours(view, view.hand ^ seven ^ turned)[0] - runs_and_fours(view, view.hand)[0]
    is_partners = (receiver(view) ^ view.seat) & 1 == 0
    if contrast.better == SWAP:
        if meld > 0:
            yield Fact(Bid.MELDS, turned)
        if points(view, turned) or turned & view.trumps:
            yield Fact(Bid.GAINS, turned)
        if points(view, turned) and not is_partners:
            yield Fact(Bid.DENIES, turned)
        return
    if meld < 0:
        yield Fact(Bid.KEEPS_MELD)
    if seven & view.trumps and not turned & view.trumps:
        yield Fact(Bid.KEEPS_SEVEN, turned)
    if is_partners and points(view, turned):
        yield Fact(Bid.LEAVES_TURNED, turned)


def facts(contrast: Contrast[View]) -> Iterator[Fact]:
    view = contrast.view
    if view.phase == PLAYING:
        prizes = ACES | TENS | view.trumps & TOP_TRUMPS
        shown = (0, 0, 0, 0) if contrast.from_memory else tuple(view.shown)
        yield from Trick(contrast, DECK, beaters_of, partial(points, view), prizes, shown, view.taker).facts()
        if count(view.hand) <= ENDING and (last := contrast.effect("last_trick")).gain >= 2 * MARKED:
            yield Fact(Ending.LAST_TRICK, change=last)
    elif view.phase == BIDDING:
        yield from (_pass_facts if contrast.better == PASS else _take_facts)(contrast)
    else:
        yield from _swap_facts(contrast)


def classes(view: View) -> Iterator[MoveClass]:
    if view.phase == PLAYING:
        yield from card_classes(view, DECK & ~(ACES | TENS | KINGS))


def instruction(view: View, move: int) -> str:
    seven = NAMED.write(offered_seven(view))
    return {SWAP: f"Swap {seven} for {NAMED.write(view.turned)}", KEEP: f"Keep {seven}"}.get(move, "")
