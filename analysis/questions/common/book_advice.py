"""Some of the book's rules as the advice of a question."""

from collections.abc import Collection
from dataclasses import dataclass

import pandas as pd

from sim.core import Tip, under
from sim.games import outdated_tips, the_book
from sim.text import sentences

from ...display.sheets import chart_tables, charts_of
from ...experiments.tips.worth import BOOK, FAILS, STRONG, UNCLEAR, UNUSED, over_heuristic, verdicts
from ...study import Study
from .sheet import wins_words
from .strong_play import AMONG_STRONG, strong_table


@dataclass(frozen=True)
class BookAdvice:
    """Rules of the sheet, once their checklists have been played against `heuristic`'s on fresh cards."""

    study: Study
    tips: list[Tip]  # none if they are `withheld`
    trial: pd.DataFrame  # among strong players, and then among players of the book
    withheld: str  # the reason, if there is one

    @classmethod
    def tried(cls, study: Study, switches: Collection[str], share: float) -> "BookAdvice":
        book = the_book(study.game)
        tips = [rule.tip for rule in book.printed(study.game, study.rules) if rule.tip.switch in switches]
        tables = {STRONG: strong_table(study, share), BOOK: study.fresh()}
        trial = pd.concat(over_heuristic(one, tips, among) for among, one in tables.items())
        trial = trial.reset_index(drop=True)
        trial, withheld = trial.assign(verdict=verdicts(trial).replace(UNUSED, UNCLEAR)), ""
        if set(tips) & set(outdated_tips(study.game, book)):
            withheld = "rested on the original game's rules"
        elif FAILS in set(trial["verdict"]):
            withheld = "lost matches"
        return cls(study, [] if withheld else tips, trial, withheld)

    @property
    def advice(self) -> str:
        return " ".join(under(self.study.rules, tip.sentence) for tip in self.tips)

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return chart_tables(charts_of(self.tips, self.study.rules)) | {"advice_on_fresh_cards": self.trial}

    def words(self, doing: str) -> str:
        strong, weaker = (wins_words(row, self.study.game) for _, row in self.trial.iterrows())
        return sentences(
            f"{AMONG_STRONG}, {doing} {strong}. Among players who follow the whole book, it {weaker}.",
            "Both are on fresh cards, against the rules of thumb of an ordinary player (heuristic).",
            self.withheld and f"The book's advice is not printed, as it {self.withheld}.",
        )
