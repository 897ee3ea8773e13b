"""Whether to end with the first five pairs, or to play on for better ones."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from sim.text import sentences

from ...answer import Answer
from ...data.gains import second_opinion
from ...display import plots
from ...display.phrases import amount, clear_gains, join_words
from ...experiments.comparison import Comparison
from ...experiments.measurement import unit_of
from ...stats.grouped import GroupedMeans, summarise
from ...stats.intervals import THIN
from ...study import Study
from ..registry import question
from . import thresholds

RESULTS = ["gain", "better", "worse"]
CELLS = ["stock", "points"]
MIN_CHANCES = 1000  # to end, in a band of the stock: its threshold rests on the few hands near it
MAX_POINTS = 70  # richer hands are counted with these
SOLVING_SHARE, TRIAL_SHARE, SECOND_SHARE, MATCH_SHARE = 0.5, 0.25, 0.25, 0.4


def _first_chances(study: Study) -> Iterator[pd.DataFrame]:
    for ends in thresholds.endings(study, first_only=True):
        yield ends.assign(points=ends["points"].clip(upper=MAX_POINTS))


def _rule_words(solved: pd.DataFrame) -> str:
    waits = solved[solved["threshold"] > 0][::-1]
    rules = [f"from {row.threshold} points with {row.stock} in the stock" for row in waits.itertuples()]
    return join_words([*rules, "otherwise at once"] if len(waits) < len(solved) else rules)


def _solved_words(solved: pd.DataFrame, trial: Comparison) -> str:
    if (solved["n"] < MIN_CHANCES).all():
        return "These deals are too few to solve for a threshold."
    if not solved["threshold"].any():
        return "Policy iteration found no threshold on the points that clearly beats ending at once."
    gain = f"{trial.estimate.text(sign=True)} {unit_of(trial.duel.spec)}"
    if trial.verdict == "better":
        rule = _rule_words(solved)
        return f"The best rule found ends {rule}; on fresh cards it gains {gain} over always ending."
    return (
        "No threshold on the points was shown to beat ending at once by enough to matter: on fresh cards, "
        f"the best that policy iteration found gains {gain}."
    )


def _advice(overall: pd.DataFrame, solved: pd.DataFrame, trial: Comparison) -> str:
    if (solved["n"] < MIN_CHANCES).all():
        return ""
    if trial.verdict == "better":
        return f"End {_rule_words(solved)}."
    return "End at once: waiting for more points was not shown to pay." if len(clear_gains(overall)) else ""


def _last_deal_words(last: pd.DataFrame) -> str:
    cases = [
        f"{row.threshold} points when {row.standing}" for row in clear_gains(last, "won_gain").itertuples()
    ]
    return f"In the last deal of a match, wait for {join_words(cases)}." if cases else ""


def _draw(cells: pd.DataFrame, points: pd.DataFrame, last: pd.DataFrame) -> plots.Figure:
    figure, axes = plots.panels(3.2, 2.4, 2.2)
    label = f"points held ({MAX_POINTS} stands for more too)"
    title, gain = "Ending now against playing on, by the stock left", "points gained by ending"
    known = cells[~cells["thin"]]
    plots.lines(known, "points", "gain", hue="stock", title=title, xlabel=label, ylabel=gain, ax=axes[0])
    ends = ("", "_low", "_high")
    shares = pd.concat(
        points.assign(ending=word, **{f"share{end}": points[word + end] for end in ends})
        for word in ("better", "worse")
    )
    title = "How often ending is better, and how often worse"
    plots.lines(shares, "points", "share", hue="ending", title=title, xlabel=label, ylabel="", ax=axes[1])
    title = "Last deal: the points to end from"
    plots.dots(last, "standing", "threshold", title=title, xlabel="points held", ax=axes[2])
    return figure


@question("early-ending", "Should I end this deal now?", deals=1_500_000, rank=2)
def early_ending(study: Study) -> Answer:
    groups = [GroupedMeans(by, RESULTS) for by in ([], "points", "stock", CELLS)]
    for ends in _first_chances(study):
        for means in groups:
            means.add(ends)
    overall, points, stocks, cells = (means.table() for means in groups)
    solved = thresholds.solve(study.part(SOLVING_SHARE))
    solved["thin"] = solved["n"] < THIN
    trial = thresholds.confirm(study.fresh().part(TRIAL_SHARE), solved)
    last = thresholds.by_match_score(study.part(MATCH_SHARE).in_matches())
    second, check = second_opinion(
        cells,
        summarise(_first_chances(study.second().part(SECOND_SHARE)), CELLS, "gain"),
        CELLS,
        study.second_field,
        describe=lambda row: f"{row['points']} points with {row['stock']} in the stock",
    )
    first = (
        f"When five pairs first stand, ending beats playing on in {amount(overall, 'better')} of cases and "
        f"does worse in {amount(overall, 'worse')}, for {amount(overall, 'gain', True)} points over the "
        "other seat."
    )
    last_words = _last_deal_words(last)
    return Answer(
        sentences(first, check, _solved_words(solved, trial), last_words),
        {
            "points": points,
            "thresholds": solved,
            "thresholds_on_fresh_cards": trial.table,
            "last_deal": last,
            "stock": stocks,
            "points_and_stock": cells,
            "overall": overall,
            "second_field": second,
        },
        partial(_draw, cells, points, last),
        alt="Line plots of what ending gains over playing on, and how often, by points held and stock left; "
        "and the points from which to end in the last deal, by the match score.",
        advice=sentences(_advice(overall, solved, trial), last_words),
    )
