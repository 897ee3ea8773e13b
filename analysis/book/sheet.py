"""What a game's chapter opens with: the sheet of tips, and the problems."""

from dataclasses import dataclass

import pandas as pd

from sim.core import Chart, Tip, changed_rules
from sim.text import counted, sentences, spell_all

from ..answer import Answer
from ..display.phrases import capital, rounded, who
from ..questions.common.sheet import SHEET, book_tips, lead_words
from ..questions.registry import modules_of
from ..stats.grouped import estimate_of
from ..study import Study
from .diagrams import Diagram, seating_words
from .exhibits import EXAMPLE, PROBLEM, entries, exhibits
from .problems import Solved, solve
from .terms import terms_in


@dataclass(frozen=True)
class Line:
    """A tip as the sheet prints it."""

    tip: Tip
    worth: str
    warning: str
    example: Diagram | None

    @property
    def title(self) -> str:
        return capital(self.tip.about)


@dataclass(frozen=True)
class Problem:
    diagram: Diagram
    solved: Solved
    number: int  # of its tip, on the sheet


@dataclass(frozen=True)
class Sheet:
    lead: str  # how far the tips take a player
    lines: list[Line]  # in order of worth
    charts: list[Chart]
    terms: dict[str, str]
    seating: str
    caveat: str
    problems: list[Problem]
    account: str  # of the problems


def _worth(row: pd.Series) -> str:
    gain = estimate_of(row, "won_gain").mapped(100)
    if row["thin"]:
        return "too few matches to judge"
    if gain.low <= 0 <= gain.high:
        return f"{gain.text(sign=True)} wins in 100, not clear"
    return f"{'+' if gain.mean > 0 else '−'}{rounded(gain.mapped(-1) if gain.mean < 0 else gain)} wins in 100"


def _warning(row: pd.Series, among_strong: dict[str, str]) -> str:
    if row["verdict"] == "fails":
        return "Skip this tip: it lost matches here."
    return "Among strong players this tip lost matches." if among_strong.get(row["tip"]) == "fails" else ""


def _chances(study: Study, answers: dict[str, Answer]) -> list[Chart]:
    """A game's module of the sheet's name makes the chart from the answer on the match's chances."""
    makers = [module for module in modules_of(study.game) if module.__name__.endswith(f".{SHEET}")]
    charts = [module.chances_chart(answers["match-chances"].tables) for module in makers]
    return [chart for chart in charts if chart.rows]


def _caveat(study: Study, charts: list[Chart]) -> str:
    changes = changed_rules(study.game, study.rules)
    return sentences(
        changes
        and f"The tips were written for the default rules, and measured here with {spell_all(changes)}.",
        charts and f"The match's chances are between equal {who(study.spec.players[0].name)}.",
    )


def _account(study: Study, solved: int, worlds: int, every_move: bool) -> str:
    missing = sum(entry["use"] == PROBLEM for entry in entries(study.game)) - solved
    return sentences(
        solved
        and f"Strong players (learned) played {'every move' if every_move else 'both moves'} out in the same "
        f"{worlds:,} dealings of the cards that you cannot see.",
        missing
        and f"{capital(counted(missing, 'problem'))} had to be left out: under these rules, or in so few "
        "dealings, the book's answer was not confirmed.",
    )


def make_sheet(study: Study, answers: dict[str, Answer], worlds: int, every_move: bool) -> Sheet:
    """From the answers to a game's questions. The problems are played out in so many `worlds`."""
    game, tables = study.game, answers[SHEET].tables
    found, tips = list(exhibits(game, study.rules)), {tip.about: tip for tip in book_tips(game)}
    examples = {one.tip: Diagram.of(one) for one in found if one.use == EXAMPLE}
    strong = dict(tables["among_strong_players"][["tip", "verdict"]].to_numpy())
    lines = [
        Line(tips[row["tip"]], _worth(row), _warning(row, strong), examples.get(tips[row["tip"]]))
        for _, row in tables["tips"].iterrows()
    ]
    numbers = {line.tip: number for number, line in enumerate(lines, 1)}
    solved = (
        solve(one, study.spec, worlds, study.workers, every_move) for one in found if one.use == PROBLEM
    )
    problems = [Problem(Diagram.of(one.exhibit), one, numbers[one.exhibit.tip]) for one in solved if one]
    chances, charts = _chances(study, answers), [line.tip.chart for line in lines if line.tip.chart]
    return Sheet(
        lead_words(tables["against_tuned"], tables["captured"]),
        lines,
        [*dict.fromkeys(charts), *chances],
        terms_in(repr(list(tips.values())), game.name),
        seating_words(study.spec.sides, game.seats(study.rules)) if found else "",
        _caveat(study, chances),
        problems,
        _account(study, len(problems), worlds, every_move),
    )
