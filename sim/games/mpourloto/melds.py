"""Mpourloto's melds: runs, fours, and the king and queen of trumps."""

from ...kernel.bits import count, either, highest, index, only, unless, when
from ...kernel.jit import kernel
from .cards import ACES, CLUBS, EIGHTS, JACKS, KINGS, NINES, QUEENS, SEVENS, TENS
from .state import View

RANKED_FOURS = 1
BEST_MELD_ONLY, NO_MELDS = 1, 2
COUPLE_POINTS = 20  # for the king and queen of trumps
COURTS = JACKS | QUEENS | KINGS
UNMOVED = SEVENS | EIGHTS | NINES | ACES


@kernel
def _in_run_order(cards: int) -> int:
    """Return the cards with the ten moved down between the nine and the jack."""
    return cards & UNMOVED | (cards & COURTS) << 4 | (cards & TENS) >> 12


@kernel
def _in_play_order(cards: int) -> int:
    return cards & UNMOVED | cards >> 4 & COURTS | cards << 12 & TENS


@kernel
def _meldable(view: View, cards: int) -> int:
    """Return those of the cards that may form runs and fours."""
    return unless(view.rules.melds == NO_MELDS, cards)


@kernel
def fours_in(view: View, hand: int) -> int:
    """Return the cards of the fours that score. Scoring a four always beats using its cards in runs."""
    fours = (hand & hand >> 1 & hand >> 2 & hand >> 3 & _meldable(view, CLUBS)) * 15
    return fours & ~only(view.rules.fours == RANKED_FOURS, SEVENS | EIGHTS)


@kernel
def _four_points(view: View, fours: int) -> int:
    extra = 25 * count(fours & JACKS) + only(fours & NINES, 50)
    return 25 * count(fours) + only(view.rules.fours == RANKED_FOURS, extra)


@kernel
def run_tops(view: View, cards: int) -> tuple[int, int, int, int]:
    """Return the top cards, in run order, of the runs of at least three, four, five and eight."""
    run = _in_run_order(_meldable(view, cards))
    three = run & ~(run >> 4) & run << 4 & run << 8
    four = three & run << 12
    five = four & run << 16
    return three, four, five, five & run << 20 & run << 24 & run << 28


@kernel
def runs_and_fours(view: View, hand: int) -> tuple[int, int]:
    """Return the points of a hand's runs and fours, and the cards that it shows for them."""
    fours = fours_in(view, hand)
    three, four, five, eight = run_tops(view, hand ^ fours)
    points = 20 * count(three) + 30 * count(four) + 50 * count(five)
    shown = _in_play_order(three | three >> 4 | three >> 8 | four >> 12 | five >> 16)
    if fours | eight:  # rare
        return points + 20 * count(eight) + _four_points(view, fours), shown | either(fours, hand)
    return points, shown


@kernel
def king_and_queen(view: View, hand: int) -> int:
    """Return the king and queen of trumps if the hand has both, else no cards."""
    both = view.trumps & (KINGS | QUEENS)
    return only(hand & both == both, both)


@kernel
def best_meld(view: View, hand: int) -> int:
    """Return a number that ranks the hand's best single meld, or 0 if it has none.

    Melds rank by their points, then a four over a run, then the top card, and then trumps.
    """
    fours = fours_in(view, hand)
    if fours:
        ranked = view.rules.fours == RANKED_FOURS and fours & (JACKS | NINES) != 0
        top = highest(fours & (JACKS | NINES) if ranked else _in_run_order(fours))
        points = when(ranked, when(top & JACKS, 200, 150), 100)
        return points << 8 | 1 << 7 | index(top) >> 2 << 1
    three, four, five, _ = run_tops(view, hand)
    tops = when(five, five, when(four, four, three))
    rank = index(highest(tops)) >> 2
    in_trumps = tops & view.trumps & 15 << 4 * (rank & 7) != 0
    return only(three, when(five, 100, when(four, 50, 20)) << 8 | rank << 1 | in_trumps)
