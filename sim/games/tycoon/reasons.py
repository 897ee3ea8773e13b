"""Why one move of Tycoon is better than another."""

from collections.abc import Iterator
from itertools import chain

from ...cards.deck import singly, union
from ...core.reasons import Change, Contrast, Fact, Reason, Topic
from ...kernel.bits import count, nibble_of
from ...text.wording import NUMBER_WORDS
from .cards import DECK, JOKER, JOKERS, NATURALS, in_sets, rank_number, stronger_than
from .choices import first_of
from .evaluation import flip_gain, joker_trap, rank_count, unseen_cards, unseen_jokers, weakest_rank
from .features import PLACES
from .rules import BEGGAR, flips_trick, in_revolution, joker_catcher, revolts, stoppers
from .state import View

DONE, KEPT, *_ = Topic
MARKED = 0.15  # the least change in a share that is told
RANK_WORDS = (*NUMBER_WORDS[3:11], "jack", "queen", "king", "ace", "two", "joker")
FEW_RANKS = 3  # a hand with no more is planned to its end


def _set(cards: int) -> str:
    """Return the words for some cards of one rank, such as "pair of nines"."""
    rank = RANK_WORDS[rank_number(cards)]
    several = f"{rank}{'es' if rank == 'six' else 's'}"
    return (rank, f"pair of {several}", f"three {several}", f"four {several}")[count(cards) - 1]


PHRASES = {
    "set": _set,
    "whole": lambda cards: "lone " * (count(cards) == 1) + _set(cards),
    "lone": lambda cards: "two weak lone cards" if count(cards) > 1 else "a weak lone card",
    "cards": lambda cards: "cards" if count(cards) > 1 else "card",
}


class Play(Reason):
    """The kinds of fact about a play, a pass or a gift."""

    GOES_OUT = DONE, "puts you out", "misses going out"
    TOO_WIDE = DONE, "is too many cards for {seat} to follow", "lets a rival go out in this trick {often}"
    BLOCKS = DONE, "is likelier to keep a rival from going out", "lets a rival go out in this trick {often}"
    STARTS_REVOLUTION = (
        DONE,
        "starts a revolution, which makes your low cards strong",
        "passes up a revolution that suits your low cards",
    )
    ENDS_REVOLUTION = (
        DONE,
        "ends the revolution, which makes your high cards strong again",
        "leaves the revolution on",
    )
    KEEPS_ORDER = (
        KEPT,
        "keeps the order of ranks, which suits your hand",
        "turns the order of ranks against your hand",
    )
    STOPS = DONE, "ends the trick, so you lead", "{likely} lets another seat lead"
    CATCHES_JOKER = DONE, "beats the joker, so you lead", "{likely} lets another seat lead"
    UNBEATABLE = DONE, "cannot be beaten, so you lead next", "{likely} lets another seat lead"
    WINS_LEAD = DONE, "gets you the next lead {often}", "{likely} lets another seat lead"
    SHEDS_SET = DONE, "sheds the {cards:set} at once", "splits the {cards:set}"
    SHEDS_WEAKEST = (
        DONE,
        "gets rid of your weakest {cards:cards}",
        "leaves you with your weakest {cards:cards}, the {cards:set}",
    )
    SHEDS = DONE, "sheds the {cards:whole} while you can", "misses a chance to shed the {cards:whole}"
    SHEDS_CHEAPLY = DONE, "gets rid of the {cards:whole}", ""
    SPLITS_WINNERS = (
        DONE,
        "splits the {cards:set}, so that each can win a trick",
        "spends the {cards:set} on one trick",
    )
    WINS_BACK = KEPT, "leaves your {kept:set} to win the lead back", ""
    LAST_CARD = KEPT, "keeps the {kept:set} for last, as anything will do to go out", ""
    GIVES_LONE = DONE, "parts with {cards:lone}", ""
    GIVES_WEAKER = KEPT, "keeps the stronger {kept:set}", "hands over the {kept:set}, which is stronger"
    KEEPS_SET = KEPT, "keeps the {kept:set} whole", "breaks up the {kept:set}"
    KEEPS_GIVEN_SET = KEPT, "keeps the {kept:set}", "hands over the {kept:set}"
    RISKS_JOKER = KEPT, "keeps the joker, which 3S could beat", "risks the joker, as 3S has not been seen"
    KEEPS_JOKER = KEPT, "saves a joker", "uses up a joker"
    KEEPS_EIGHT = (
        KEPT,
        "saves an eight to stop a later trick",
        "uses up an eight, which could stop a later trick",
    )
    KEEPS_CATCHER = KEPT, "keeps 3S to beat a joker", "parts with 3S, which could beat a joker"
    KEEPS_WINNER = (
        KEPT,
        "saves the {kept:set} to win a later trick",
        "uses up the {kept:set}, which could win a later trick",
    )
    KEEPS_STRONGER = (
        KEPT,
        "keeps the {kept:set} for later",
        "spends the {kept:set} where a weaker play will do",
    )
    HOLDS_BACK = (
        KEPT,
        "holds back the {kept:set} for a later trick",
        "uses up the {kept:set}, and {likely} does not get the lead",
    )
    SHEDS_MORE = DONE, "sheds {cards:count} cards at once", ""
    HARDER = DONE, "is harder for the others to follow", "is easier for the others to follow"


def _rank_of(view: View, cards: int) -> int:
    """Return the hand's natural cards of the lowest rank among these."""
    return view.hand & nibble_of(cards & NATURALS) if cards & NATURALS else 0


def _sets_in(view: View, cards: int) -> set[int]:
    """Return the hand's natural cards of each rank that is among these."""
    return {_rank_of(view, card) for card in singly(cards & NATURALS)}


def _is_stronger(view: View, cards: int, other: int) -> bool:
    """Return whether some natural cards outrank others, in the order that outlasts this trick."""
    return bool(cards and other and cards & stronger_than(other, in_revolution(view)))


def _is_winner(view: View, cards: int) -> bool:
    """Return whether no set of unseen natural cards beats these natural cards."""
    return not in_sets(unseen_cards(view), count(cards)) & stronger_than(cards, in_revolution(view))


def _rivals(view: View) -> list[int]:
    return [seat for seat in range(4) if seat != view.seat and view.still_in >> seat & 1]


def _is_unbeatable(view: View, play: int) -> bool:
    size, jokers = count(play), unseen_jokers(view)
    if all(view.held[seat] < size for seat in _rivals(view)):
        return True
    if not play & NATURALS:
        return not (size == 1 and unseen_cards(view) & joker_catcher(view))
    stronger = stronger_than(play, view.flipped ^ revolts(view, size) ^ flips_trick(view, play))
    return jokers < size and not in_sets(unseen_cards(view), size - jokers) & stronger


def _for_the_trick(contrast: Contrast[View], play: int, other: int) -> Iterator[Fact]:
    view, out = contrast.view, contrast.effect("lets_out")
    if out.gain <= -MARKED:
        short = [seat for seat in _rivals(view) if count(other) == view.held[seat] < count(play)]
        yield Fact(Play.TOO_WIDE, change=out, seat=short[0]) if short else Fact(Play.BLOCKS, change=out)
    if revolts(view, count(play)) != revolts(view, count(other)):
        if revolts(view, count(play)) and flip_gain(view, view.hand & ~play) > 0:
            yield Fact(Play.ENDS_REVOLUTION if in_revolution(view) else Play.STARTS_REVOLUTION)
        elif revolts(view, count(other)) and flip_gain(view, view.hand & ~other) < 0:
            yield Fact(Play.KEEPS_ORDER)


def _for_the_lead(contrast: Contrast[View], play: int) -> Iterator[Fact]:
    view, leads = contrast.view, contrast.effect("leads")
    # A pass plays for the lead only behind a seat that has gone out.
    if leads.gain >= MARKED and leads.better >= 0.4 and (play or not view.held[view.last]):
        reason = (
            Play.STOPS
            if play & stoppers(view)
            else Play.CATCHES_JOKER
            if play and view.top == JOKER
            else Play.UNBEATABLE
            if play and _is_unbeatable(view, play)
            else Play.WINS_LEAD
        )
        yield Fact(reason, change=Change(leads.better, 1 - leads.worse))


def _for_shedding(view: View, play: int, other: int) -> Iterator[Fact]:
    own, theirs = _rank_of(view, play), _rank_of(view, other)
    if own == theirs and play & own == own != other & own:
        yield Fact(Play.SHEDS_SET, own)
    elif count(play) == 1 < count(own) and other == own and _is_winner(view, play):
        yield Fact(Play.SPLITS_WINNERS, own)
    elif play and play == own != theirs and not _is_winner(view, play):
        if play == weakest_rank(view, view.hand & NATURALS):
            yield Fact(Play.SHEDS_WEAKEST, play)
        elif not (play & stoppers(view) or other):
            yield Fact(Play.SHEDS, play)
        elif not play & stoppers(view) and (
            _is_stronger(view, theirs, play)
            or ((theirs & ~other or count(play) == 1 < count(other)) and flip_gain(view, play) >= 0)
        ):
            yield Fact(Play.SHEDS_CHEAPLY, play)


def _for_the_plan(view: View, play: int, other: int) -> Iterator[Fact]:
    """Yield what a lead leaves for later, where another lead would not."""
    rest = view.hand & NATURALS & ~play
    if (
        other == weakest_rank(view, view.hand & NATURALS)
        and not other & play
        and rank_count(rest) <= FEW_RANKS
    ):
        yield Fact(Play.LAST_CARD, kept=other)
    if count(play) != count(other):
        for whole in sorted(_sets_in(view, rest & ~_rank_of(view, play))):
            cards = first_of(whole, count(play))
            if (
                count(cards) == count(play)
                and _is_stronger(view, cards, play & NATURALS)
                and _is_winner(view, cards)
            ):
                yield Fact(Play.WINS_BACK, kept=cards)


def _for_the_hand(view: View, cards: int, other: int) -> Iterator[Fact]:
    """Yield what the other move would take out of the hand, and this one does not."""
    spent = other & ~union(_sets_in(view, cards))
    if count(other & JOKERS) > count(cards & JOKERS):
        is_exposed = other == JOKER and unseen_cards(view) & joker_catcher(view) and not view.gives_left
        yield Fact(Play.RISKS_JOKER if is_exposed else Play.KEEPS_JOKER)
    for whole in sorted(_sets_in(view, spent)):
        if whole & ~other:
            yield Fact(Play.KEEPS_SET, kept=whole)
        elif count(whole) > 1 and view.gives_left:
            yield Fact(Play.KEEPS_GIVEN_SET, kept=whole)
    if spent & stoppers(view):
        yield Fact(Play.KEEPS_EIGHT)
    if spent & joker_trap(view):
        yield Fact(Play.KEEPS_CATCHER)


def _for_strength(contrast: Contrast[View], play: int, other: int) -> Iterator[Fact]:
    view, own, theirs = contrast.view, play & NATURALS, other & NATURALS
    lost = 1 - contrast.effect("leads").worse
    if theirs and (not play or _is_stronger(view, theirs, own)) and not theirs & stoppers(view):
        if _is_winner(view, theirs):
            yield Fact(Play.KEEPS_WINNER, kept=theirs)
        elif play and count(theirs) >= count(play):
            yield Fact(Play.KEEPS_STRONGER, kept=theirs)
        elif not play and (lost >= 0.5 or flip_gain(view, theirs) < 0):
            yield Fact(Play.HOLDS_BACK, change=Change.both(lost), kept=theirs)
    if count(play) > count(other) > 0 and own != _rank_of(view, other):
        yield Fact(Play.SHEDS_MORE, play)
    is_alike = count(play) == count(other) and not flips_trick(view, play | other)
    if (
        is_alike
        and own
        and theirs
        and own & stronger_than(theirs, view.flipped)
        and not theirs & stoppers(view)
    ):
        yield Fact(Play.HARDER)


def _for_the_gift(view: View, gift: int, other: int) -> Iterator[Fact]:
    lone = view.hand & NATURALS & ~in_sets(view.hand, 2)
    spare = union(card for card in singly(lone) if flip_gain(view, card) > 0)
    if not gift & ~spare and other & ~spare:
        yield Fact(Play.GIVES_LONE, gift)
    yield from _for_the_hand(view, gift, other)
    own, theirs = singly(gift & ~other & NATURALS), singly(other & ~gift & NATURALS)
    if own and theirs and _is_stronger(view, theirs[-1], own[-1]):
        yield Fact(Play.GIVES_WEAKER, kept=theirs[-1])


def facts(contrast: Contrast[View]) -> Iterator[Fact]:
    view, play, other = contrast.view, contrast.better & DECK, contrast.worse & DECK
    if view.gives_left:
        yield from _for_the_gift(view, play, other)
    elif count(play) == count(view.hand):
        yield Fact(Play.GOES_OUT)
    else:
        yield from _for_the_trick(contrast, play, other)
        yield from _for_the_hand(view, play, other)
        # A weak play is made to be rid of it, even if the seat goes on to win the trick.
        is_strong = (
            play & (JOKERS | stoppers(view) | joker_catcher(view) * (view.top == JOKER))
            or flip_gain(view, play) < 0
        )
        aims = _for_the_lead(contrast, play), _for_shedding(view, play, other)
        yield from chain(*aims if is_strong else reversed(aims))
        if revolts(view, count(play)):  # what is strong now will then be weak
            return
        if not view.top:
            yield from _for_the_plan(view, play, other)
        yield from _for_strength(contrast, play, other)


def tell_worth(view: View, worth: int) -> str:
    return f"makes you {PLACES[BEGGAR - worth // 10]}"
