"""What a game's chapter opens with: the sheet of tips, and the problems."""

from dataclasses import dataclass

import pandas as pd

from sim.core import Chart, Tip, changed_rules
from sim.text import counted, sentences, spell_all

from ..answer import Answer
from ..display.phrases import capital, rounded, who
from ..questions.common.sheet import NO_TIPS, SHEET, charts_of, lead_words, left_out_words, supported_tips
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
    sentence: str
    worth: str
    example: Diagram | None

    @property
    def title(self) -> str:
        return capital(self.tip.about)


@dataclass(frozen=True)
class Problem:
    diagram: Diagram
    solved: Solved
    number: int  # its tip's number on the sheet


@dataclass(frozen=True)
class Sheet:
    lead: str  # how far the tips take a player
    lines: list[Line]  # in order of worth
    charts: list[Chart]
    terms: dict[str, str]
    seating: str
    notes: str
    problems: list[Problem]
    account: str  # how the problems were checked


def _worth(row: pd.Series, unit: str) -> str:
    """Return a tip's gain in wins as words, or its gain in the deal if only that is clear."""
    wins = estimate_of(row, "won_gain").mapped(100)
    if wins.low > 0:
        return f"+{rounded(wins)} wins in 100"
    return f"+{rounded(estimate_of(row, 'gain'))} {unit} a deal"


def _chances(study: Study, answers: dict[str, Answer]) -> list[Chart]:
    """Return the chart of the match's chances, if the game's `sheet` module makes one."""
    makers = [module for module in modules_of(study.game) if module.__name__.endswith(f".{SHEET}")]
    tables = answers["match-chances"].tables if makers else {}
    charts = [module.chances_chart(tables) for module in makers if tables]
    return [chart for chart in charts if chart.rows]


def _notes(study: Study, left_out: str, charts: list[Chart]) -> str:
    changes = changed_rules(study.game, study.rules)
    return sentences(
        changes and f"These tips were measured with {spell_all(changes)}.",
        left_out,
        charts and f"The match's chances are between equal {who(study.spec.players[0].name)}.",
    )


def _account(study: Study, solved: int, worlds: int) -> str:
    missing = sum(entry["use"] == PROBLEM for entry in entries(study.game, study.rules)) - solved
    return sentences(
        solved
        and f"Strong players (learned) played every move out in up to {worlds:,} dealings of the cards that "
        "you cannot see, and each answer clearly beat all the other moves.",
        missing
        and f"{capital(counted(missing, 'problem'))} had to be left out: under these rules, or in so few "
        "dealings, the book's answer was not confirmed.",
    )


def make_sheet(study: Study, answers: dict[str, Answer], worlds: int) -> Sheet:
    """Lay a sheet out from the answers to a game's questions, and play its problems out in so many worlds."""
    game, rules, tables = study.game, study.rules, answers[SHEET].tables
    tips = supported_tips(game, tables["tips"], tables["among_strong_players"])
    found = [one for one in exhibits(game, rules) if one.tip in tips]
    examples = {one.tip: Diagram.of(one) for one in found if one.use == EXAMPLE}
    worth = {row["tip"]: _worth(row, game.unit) for _, row in tables["tips"].iterrows()}
    lines = [Line(tip, tip.sentence_under(rules), worth[tip.about], examples.get(tip)) for tip in tips]
    solved = (solve(one, study.spec, worlds, study.workers) for one in found if one.use == PROBLEM)
    problems = [
        Problem(Diagram.of(one.exhibit), one, tips.index(one.exhibit.tip) + 1) for one in solved if one
    ]
    chances, charts = _chances(study, answers), charts_of(tips, rules)
    return Sheet(
        lead_words(tables["against_tuned"], tables["captured"]) if tips else NO_TIPS,
        lines,
        [*charts, *chances],
        terms_in(repr([[(line.title, line.sentence) for line in lines], charts]), game.name),
        seating_words(study.spec.sides, game.seats(rules)) if found else "",
        _notes(study, left_out_words(tables["tips"], len(tips)), chances),
        problems,
        _account(study, len(problems), worlds),
    )
