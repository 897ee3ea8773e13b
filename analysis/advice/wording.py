"""The sentences of advice, made from its ranked options."""

from collections.abc import Sequence
from typing import Any

from sim.core import Table
from sim.notation import spell_score
from sim.text import counted, sentences

from ..stats.intervals import Estimate
from .guarantees import Outcome
from .options import Option, merged
from .reasons import OUTCOME_WORDS

MAX_NAMED = 4


def figure(estimate: Estimate, sign: bool = False) -> str:
    """Return an estimate as text, with its interval unless it is exact."""
    return estimate.text(sign) if estimate.margin else f"{estimate.mean:{'+' if sign else ''}g}"


def chance(estimate: Estimate) -> str:
    return estimate.percent() if estimate.margin else f"{100 * estimate.mean:.3g}%"


def goal_words(table: Table) -> str:
    """Return a sentence on how the match stands, for a table that holds the match's score."""
    model, side = table.game.match(table.rules, tuple(table.total)), table.seat % len(table.total)
    left = model.deals_left(table.view)
    when = (
        ""
        if not model.rounds
        else f", with {counted(left, 'deal')} after this one"
        if left
        else ", in the last deal"
    )
    return (
        f"The goal is the match. The score is {spell_score(table.total)}{when}, and side {side} is to move."
    )


def _is_decided(options: Sequence[Option]) -> bool:
    ends = {end for option in options if option.win for end in (option.win.low, option.win.high)}
    return len(options) > 1 and ends in ({0}, {1})


def _others(options: Sequence[Option]) -> str:
    more = [f"{len(options) - MAX_NAMED} more"] if len(options) > MAX_NAMED else []
    return ", or ".join([*(option.move for option in options[:MAX_NAMED]), *more])


def _by_the_goal(options: Sequence[Option], unit: str) -> str:
    best, *rest = options
    worth, close = f"{figure(best.value, sign=True)} {unit}", [option for option in rest if option.close]
    if best.win:
        worth = f"{chance(best.win)} to win the match, and {worth}"
    at = "at" if best.win else "worth"
    if not rest:
        only = "The moves are all equal:" if best.equal else "The only move is"
        return sentences(f"{only} {best.move}, {at} {worth}.", best.certain and f"It {best.reason}.")
    if best.certain:
        proof = f"Best is {best.move}, which {best.reason}."
        return sentences(proof, best.win and f"It is {worth}.", close and f"Just as sure: {_others(close)}.")
    doomed = [option for option in rest if option.loses_match]
    warning = doomed and f"Avoid {_others(doomed)}: that {OUTCOME_WORDS[Outcome.LOSES_MATCH]}."
    if close:
        return sentences(f"Too close to call: {best.move} ({worth}), or {_others(close)}.", warning)
    gap = rest[0].win_gap
    lead = f"{chance(gap)} more of a chance" if gap and gap.mean else f"{figure(rest[0].gap)} more"
    return sentences(f"Best is {best.move}, {at} {worth}: {lead} than {rest[0].move}.", warning)


def verdict(options: Sequence[Option], unit: str) -> str:
    options = merged(options)
    decided = _is_decided(options) and "No move changes this side's chance, so they are ranked by the deal."
    return sentences(_by_the_goal(options, unit), decided)


def chart_rows(options: Sequence[Option]) -> list[dict[str, Any]]:
    """Return each option's figure by the goal, with its mean and interval placed on a scale of 0 to 100."""
    figures = [option.win or option.value for option in options]
    least, most = min(one.low for one in figures), max(one.high for one in figures)
    return [
        {
            end: round(100 * (getattr(one, end) - least) / (most - least or 1), 1)
            for end in ("low", "mean", "high")
        }
        | {"move": option.move, "reason": option.reason, "colour": "#0072b2" if option.close else "#8a9099"}
        | {"figure": chance(one) if option.win else figure(one, sign=True)}
        for option, one in zip(options, figures, strict=True)
    ]
