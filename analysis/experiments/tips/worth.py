"""What the book's tips are worth: how much worse a player does who drops one, in whole matches."""

from collections.abc import Collection, Sequence

import pandas as pd

from sim.core import WHOLE_WIN, Player, Tip, built_in
from sim.players import grafted
from sim.runner import A, Duel, Tally, against_field, play_duels

from ...stats.intervals import Estimate, size_columns, with_interval
from ...study import Study
from ..measurement import lead_of
from .player import following

BOOK, STRONG = "book", "learned"


def without(book: Player, tips: Collection[Tip]) -> Player:
    return following(book, [tip for tip in book.strategy.tips if tip not in tips])


def _row(duel: Duel, tally: Tally) -> dict[str, object]:
    wins, sides = tally.wins[A], duel.spec.sides
    won = Estimate.from_sums(tally.units, wins.total, wins.squares, duel.turns * WHOLE_WIN)
    deals = tally.deals / tally.units / len(duel.seatings)
    return (
        size_columns(tally.units)
        | with_interval("won_gain", won.mapped(-1, 1 / sides))
        | with_interval("gain", lead_of(duel, tally).mapped(-1 / deals))
    )


def worth_of(study: Study, groups: Sequence[Collection[Tip]], strong: bool = False) -> pd.DataFrame:
    """A row for each group of tips: the matches won, and the lead in a deal, that are lost by dropping it.

    One side drops it and the others keep it. They all play the rest of the book; or, if `strong`, they play
    as `learned` wherever the tips change nothing.
    """
    study, book, duels = study.in_matches(), built_in(study.game, BOOK), []
    for tips in groups:
        keeps, drops = book, without(book, tips)
        if strong:
            stock = built_in(study.game, STRONG)
            keeps, drops = grafted(keeps, drops, stock), grafted(drops, keeps, stock)
        duels.append(against_field(study.spec, drops, None, [keeps]))
    label = f"{study.game.title}: what the tips are worth"
    tallies = play_duels(duels, study.count, study.workers, first=study.first, label=label)
    study.note("with and without each tip", sum(one.deals for one in tallies), STRONG if strong else BOOK)
    return pd.DataFrame(map(_row, duels, tallies))


def verdicts(worth: pd.DataFrame) -> pd.Series:
    """A tip "holds" if it clearly wins matches, or clearly gains in the deal without losing any."""
    fails = worth["won_gain_high"] < 0
    holds = (worth["won_gain_low"] > 0) | ((worth["gain_low"] > 0) & ~fails)
    words = pd.Series("unclear", worth.index).mask(holds, "holds").mask(fails, "fails")
    return words.mask(worth["thin"], "unclear")
