"""What moves when the rules change, measured on the same cards.

A game's question module may name `HOUSE_RULE`, the change to show when none is asked for, and
`DEAL_MEASURES`, which maps words to functions from a frame of deals to a number or a truth for each.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from sim.core import Game, RulesLike, changed_rules, read_rules
from sim.text import sentences, spell_all

from ...answer import Answer
from ...display import plots
from ...stats.grouped import estimate_of
from ...stats.intervals import Estimate, size_columns, with_interval
from ...stats.ratios import RatioChange
from ...stats.verdicts import holm_verdicts
from ...study import Study, match_length
from ..registry import question
from .matches import duel_wins, has_fixed_length, match_ends, match_rows, named_by_game, rivals

SMALLEST_POINTS = 1  # the least change in a percentage that counts
SMALLEST_RATIO = 0.02  # and in an amount, as a share of what it was
PERCENT = " (%)"
LENGTH = "deals in a match"
MOVEMENTS = {"helps": "rises", "hurts": "falls"}
MAX_TOLD = 4
DUEL_SHARE = 0.25


def _some_change(game: Game) -> RulesLike:
    """The traditional rules, or where they do not differ, the first option that can be switched."""
    switches = (
        {option.name: value}
        for option in game.options
        for value in ((True, False) if isinstance(option.default, bool) else option.choices)
        if value != option.default
    )
    return game.presets.get("traditional") or next(switches, {})


def _before_and_after(study: Study) -> tuple[Study, Study]:
    before, after = replace(study.under(read_rules(study.game)), changes={}), study
    if not changed_rules(study.game, study.rules):
        after = study.under(named_by_game(study, "HOUSE_RULE", _some_change(study.game)))
    # A size in deals goes to the longer matches, so that neither set of rules plays more than was asked.
    longer = max(before, after, key=lambda side: match_length(side.spec)).in_matches()
    return replace(before.in_matches(), count=longer.count), replace(after.in_matches(), count=longer.count)


def _measured(study: Study) -> Iterator[pd.DataFrame]:
    """A row for each match, with its total and its count for each measure: the count is 1, or its deals."""
    role = study.game.first_seat
    own: dict[str, Callable[[pd.DataFrame], pd.Series]] = named_by_game(study, "DEAL_MEASURES", {})
    for deals in study.deals():
        rows = match_rows(deals, study.spec.sides, role)
        measures = {
            LENGTH: rows["deals"],
            "moves in a match": rows["moves"],
            "the winner's score": rows["winning_score"],
            f"wins of the first {role}{PERCENT}": 100 * rows["first_seat_share"],
            f"tied matches{PERCENT}": 100.0 * rows["tied_share"],
            f"comebacks from last{PERCENT}": 100 * rows["comeback_share"],
        }
        counts: dict[str, ArrayLike] = dict.fromkeys(measures, 1)
        for words, measure in own.items():
            values = measure(deals).to_numpy()
            name, scale = (words + PERCENT, 100) if values.dtype == bool else (words, 1)
            measures[name] = scale * np.add.reduceat(values.astype(float), match_ends(deals)[0])
            counts[name] = rows["deals"]
        yield _with_counts(measures, counts)


def _with_counts(totals: dict[str, ArrayLike], counts: dict[str, ArrayLike]) -> pd.DataFrame:
    columns = {(name, part): given[name] for name in totals for part, given in enumerate((totals, counts))}
    return pd.DataFrame(columns, dtype=float)


def _side_by_side(
    ours: Iterator[pd.DataFrame], theirs: Iterator[pd.DataFrame]
) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    """The same matches from both, though the blocks may be cut in different places."""
    waiting = next(theirs)
    for block in ours:
        while len(waiting) < len(block):
            waiting = pd.concat([waiting, next(theirs)])
        yield block, waiting.iloc[: len(block)]
        waiting = waiting.iloc[len(block) :]
    next(theirs, None)


def _changes(pairs: Iterator[tuple[pd.DataFrame, pd.DataFrame]], exact: str = "") -> pd.DataFrame:
    """Each measure before, after and its change. The `exact` one is set by the rules themselves."""
    ratios: dict[str, RatioChange] = defaultdict(RatioChange)
    for before, after in pairs:
        for name in before.columns.unique(0):
            ratios[name].add(before[name].to_numpy().T, after[name].to_numpy().T)
    rows = []
    for name, ratio in ratios.items():
        row = {"measure": name} | size_columns(ratio.units)
        found = ratio.estimates(100 if name.endswith(PERCENT) else None)
        for when, one in zip(("before", "after", "change"), found, strict=True):
            row |= with_interval(when, Estimate.exact(one.mean) if name == exact else one)
        rows.append(row)
    return pd.DataFrame(rows)


def _judged(table: pd.DataFrame) -> pd.DataFrame:
    """With a verdict on each change, and the largest changes first."""
    is_percent = table["measure"].str.endswith(PERCENT)
    smallest = (
        (SMALLEST_RATIO * table["before"].abs())
        .where(~is_percent, SMALLEST_POINTS)
        .replace(0, SMALLEST_RATIO)
    )
    changes = [estimate_of(row, "change") for _, row in table.iterrows()]
    scaled = [change.mapped(1 / least) for change, least in zip(changes, smallest, strict=True)]
    words = [
        "unclear" if thin else word
        for word, thin in zip(holm_verdicts(scaled, 1), table["thin"], strict=True)
    ]
    order = np.argsort([-abs(change.mean) for change in scaled], kind="stable")
    return (
        table.assign(verdict=[MOVEMENTS.get(word, word) for word in words]).take(order).reset_index(drop=True)
    )


def _movement(row: pd.Series) -> str:
    unit = "%" if row["measure"].endswith(PERCENT) else ""
    before, after = (
        f"{row[when]:,.{1 if unit or row['before'] >= 10 else 2}f}{unit}" for when in ("before", "after")
    )
    change = estimate_of(row, "change").text(sign=True)
    return f"{row['measure'].removesuffix(PERCENT)}, from {before} to {after}, by {change}"


def _sentence(change: str, table: pd.DataFrame) -> str:
    moved, unclear = table[table["verdict"].isin(MOVEMENTS.values())], (table["verdict"] == "unclear").sum()
    told = "; ".join(_movement(row) for _, row in moved.head(MAX_TOLD).iterrows())
    open_ended = f", and {unclear} cannot be judged from this many deals" if unclear else ""
    return sentences(
        f"The house rule is {change}. Against the default rules on the same cards, it is shown to move "
        f"{len(moved) or 'none'} of {len(table)} measures enough to matter{open_ended}.",
        told and f"What moves most: {told}.",
    )


def _draw(table: pd.DataFrame) -> plots.Figure:
    is_percent = table["measure"].str.endswith(PERCENT)
    shares = table[is_percent].assign(measure=table["measure"].str.removesuffix(PERCENT))
    amounts = table[~is_percent & (table["before"] != 0)]
    amounts = amounts.assign(
        **{f"share{end}": amounts[f"change{end}"] / amounts["before"].abs() for end in ("", "_low", "_high")}
    )
    figure, axes = plots.panels(*(1 + 0.3 * len(rows) for rows in (amounts, shares)))
    plots.dots(
        amounts, "measure", "share", title="Amounts", xlabel="change from the default rules", ax=axes[0]
    )
    plots.dots(shares, "measure", "change", title="Shares", xlabel="change in percentage points", ax=axes[1])
    return figure


@question("house-rule", "What does a house rule change?", deals=300_000)
def house_rule(study: Study) -> Answer:
    before, after = _before_and_after(study)
    skill = "wins of {} against {}".format(*rivals(study)) + PERCENT
    duels = [
        _with_counts({skill: 100 * duel_wins(side.part(DUEL_SHARE))}, {skill: 1}) for side in (before, after)
    ]
    pairs = _side_by_side(_measured(before), _measured(after))
    changes = _changes(pairs, exact=LENGTH if has_fixed_length(study) else "")
    table = _judged(pd.concat([changes, _changes(iter([(duels[0], duels[1])]))], ignore_index=True))
    change = spell_all(changed_rules(study.game, after.rules))
    example = after.changes and "No rule was changed from its default, so here is an example."
    return Answer(
        sentences(example, _sentence(change, table)),
        {"changes": table},
        partial(_draw, table),
        alt=f"Dot plots of how far each measure of a match moves under {change}, with intervals.",
    )
