"""What the book's tips are worth: how much worse a player does who drops one, in whole matches."""

from collections.abc import Collection, Sequence

import pandas as pd

from sim.core import Player, Tip, built_in
from sim.players import difference_tip, with_tips

from ...stats.intervals import size_columns, with_interval
from ...study import Study
from .gains import Gain, Trial, measure_gains
from .player import following

BOOK, STRONG = "book", "learned"


def without(book: Player, tips: Collection[Tip]) -> Player:
    return following(book, [tip for tip in book.strategy.tips if tip not in tips])


def _row(gain: Gain) -> dict[str, object]:
    in_a_deal = gain.score.mapped(1 / gain.deals)
    return size_columns(gain.wins.n) | with_interval("won_gain", gain.wins) | with_interval("gain", in_a_deal)


def worth_of(study: Study, groups: Sequence[Collection[Tip]], strong: bool = False) -> pd.DataFrame:
    """Return a row for each group of tips: the matches won, and the lead in a deal, that dropping it loses.

    One side drops it and the others keep it. They all play the rest of the book; or, if `strong`, they play
    as `learned` wherever the tips change nothing.
    """
    study, book, trials = study.in_matches(), built_in(study.game, BOOK), []
    for tips in groups:
        keeps, drops = book, without(book, tips)
        if strong:
            base, pairs = built_in(study.game, STRONG), ((keeps, drops), (drops, keeps))
            keeps, drops = (with_tips([difference_tip(*pair)], base) for pair in pairs)
        trials.append(Trial(keeps, drops, field=keeps))
    gains, deals = measure_gains(study, trials, f"{study.game.title}: what the tips are worth")
    study.note("with and without each tip", deals, STRONG if strong else BOOK)
    return pd.DataFrame(map(_row, gains))


def verdicts(worth: pd.DataFrame) -> pd.Series:
    """Judge each row: a tip "holds" if it clearly wins matches, or gains in the deal and loses none."""
    fails = worth["won_gain_high"] < 0
    holds = (worth["won_gain_low"] > 0) | ((worth["gain_low"] > 0) & ~fails)
    words = pd.Series("unclear", worth.index).mask(holds, "holds").mask(fails, "fails")
    return words.mask(worth["thin"], "unclear")
