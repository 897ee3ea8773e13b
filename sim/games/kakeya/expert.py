"""Kakeya Toranpu with more ideas than the heuristic has. Their priorities are there to be tuned."""

from ...cards.french import singletons
from ...kernel.bits import count, either, highest, lowest, only, prefer, unless
from ...kernel.jit import kernel
from ...kernel.state import Settings
from ...text.values import Setting
from ..common.counting import above, cards_out, opposing_trumps, outranking, partner_holds_trick, threats
from ..common.priorities import USUAL, best_of, idea, priority
from ..common.tricks import partner
from .heuristic import LEAD_AT, gifts, open_deal, open_to_ruff, plain
from .rules import ACES, DECK, FACES, is_playing
from .state import View

SETTINGS = (
    LEAD_AT,
    priority("cash", 70, "lead a master that cannot be trumped"),
    priority("top_trump", 55, "lead the master trump"),
    priority("draw", 75, "lead a small trump"),
    Setting("per_trump", 3, "more for those two, for each trump over half the opponents'", 0, 15),
    priority("give_ruff", 75, "lead a suit that only the partner can trump"),
    priority("force", 50, "lead a small card that an opponent must trump or lose"),
    priority("unguarded", 53, "lead small from a suit with no face card"),
    priority("win", 70, "follow with a plain card that cannot be beaten"),
    priority("win_ace", 45, "the same with an ace, when the trick has no face card"),
    priority("ruff", 40, "trump with a small trump"),
    priority("ruff_high", 35, "win with a face card of trumps, or the Rensho"),
    priority("shorten", 55, "with trumps, throw a small singleton"),
    priority("last_win", 45, "last to play, win with a small plain card"),
    priority("last_ruff", 45, "last to play, win with a small trump"),
    priority("last_high", 35, "last to play, win with a face card of trumps, or the Rensho"),
    priority("last_ace", 45, "last to play, win with a plain ace"),
    Setting("per_face", 30, "more for winning, for each face card in the trick", 0, 60),
)
CERTAIN = 400


@kernel
def least_loss(view: View, moves: int) -> int:
    return lowest(prefer(prefer(moves, ~FACES), plain(view)))


@kernel
def lead(view: View, moves: int, settings: Settings) -> int:
    out, trumps = cards_out(view, DECK), moves & view.trumps
    their_trumps, partner_lacks = opposing_trumps(view, out), view.lacks[partner(view)]
    ruffed, masters, side = open_to_ruff(view, their_trumps), moves & above(out), moves & plain(view)
    length = settings.per_trump * (2 * count(trumps) - count(their_trumps)) >> 1
    for_partner = only(out & view.trumps & ~partner_lacks, side & partner_lacks & ~ruffed)
    return best_of(
        max(
            idea(settings.cash, highest(masters & side & ~ruffed)),
            idea(settings.top_trump + length, only(their_trumps, lowest(masters & trumps))),
            idea(settings.draw + length, only(their_trumps, lowest(trumps & ~FACES))),
            idea(settings.give_ruff, lowest(prefer(for_partner, FACES))),
            idea(settings.force, lowest(side & ruffed & ~FACES)),
            idea(settings.unguarded, lowest(side & above(moves & FACES))),
            idea(USUAL, least_loss(view, moves)),
        )
    )


@kernel
def throw(view: View, moves: int, settings: Settings) -> int:
    """Return the idea for a trick that the seat does not try to win."""
    small = moves & plain(view) & ~FACES
    if small & ~view.led and view.hand & view.trumps:
        return max(idea(settings.shorten, lowest(singletons(small))), idea(USUAL, lowest(small)))
    return idea(USUAL, least_loss(view, moves))


@kernel
def follow(view: View, moves: int, settings: Settings) -> int:
    danger, at_stake = threats(view, cards_out(view, DECK)), settings.per_face * count(view.trick & FACES)
    is_safe = partner_holds_trick(view, danger)
    winners = unless(is_safe, moves & view.beaters)
    sure = winners & (unless(danger & ~view.led, outranking(danger)) | ~view.led | view.rensho)
    return best_of(
        max(
            idea(CERTAIN, only(is_safe, lowest(gifts(view, moves)))),
            idea(settings.win + at_stake, lowest(sure & view.led & ~ACES & ~(FACES & view.trumps))),
            idea(settings.win_ace + at_stake, sure & ACES & plain(view)),
            idea(settings.ruff + at_stake, lowest(sure & ~view.led & ~FACES)),
            idea(settings.ruff_high + at_stake, lowest(sure & FACES & ~plain(view))),
            throw(view, moves, settings),
        )
    )


@kernel
def play_last(view: View, moves: int, settings: Settings) -> int:
    is_ours, at_stake = view.winner == partner(view), settings.per_face * count(view.trick & FACES)
    winners = unless(is_ours, moves & view.beaters)
    return best_of(
        max(
            idea(CERTAIN, lowest(gifts(view, either(winners, only(is_ours, moves))))),
            idea(settings.last_win + at_stake, lowest(winners & plain(view) & ~FACES)),
            idea(settings.last_ace + at_stake, winners & plain(view) & ACES),
            idea(settings.last_ruff + at_stake, lowest(winners & view.trumps & ~FACES)),
            idea(settings.last_high + at_stake, lowest(winners & FACES & ~plain(view))),
            throw(view, moves, settings),
        )
    )


@kernel
def expert(view: View, moves: int, settings: Settings) -> int:
    if view.place == 3:
        return play_last(view, moves, settings)
    if view.place:
        return follow(view, moves, settings)
    return lead(view, moves, settings) if is_playing(view) else open_deal(view, moves, settings)
