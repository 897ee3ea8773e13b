"""A book's sheet as it is printed: the checklists, with their charts and the terms that they use."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby

import pandas as pd

from sim.core import Chart, Game, Rules, Tip, under
from sim.games import Book, Rule, doubted_words, outdated_tips
from sim.text import sentences

from .cards import pictures
from .phrases import capital
from .terminal import print_table, say, wrapped

HOW_TO_READ = "Go down the checklists that fit your situation, and follow the first rule that gives a move."
WITHHELD = "Not printed, as it was made for the original game. If it still holds, add '{}' to confirmed."
ROOM = 24  # on a page, in rules and rows of charts


def charts_of(tips: Iterable[Tip], rules: Rules) -> list[Chart]:
    """Return the charts that go with some rules, each once."""
    return list(dict.fromkeys(chart for tip in tips for chart in under(rules, tip.charts)))


def chart_tables(charts: Iterable[Chart]) -> dict[str, pd.DataFrame]:
    """Return charts as tables, by names such as "bidding_card"."""
    return {
        "_".join(re.findall(r"\w+", chart.title.lower().removeprefix("the "))): pd.DataFrame(
            list(chart.rows), columns=[heading.lower() for heading in chart.headings]
        )
        for chart in charts
    }


def _terms_in(text: str, known: Mapping[str, str]) -> dict[str, str]:
    """Return the terms that a text uses, and those that their meanings use in turn."""
    used = {term: sense for term, sense in known.items() if re.search(rf"(?i)\b{re.escape(term)}", text)}
    unread = [sense for sense in used.values() if sense not in text]
    return _terms_in(" ".join([text, *unread]), known) if unread else used


@dataclass(frozen=True)
class Sheet:
    """All that `book` plays by under some rule options."""

    rules: list[Rule]
    charts: dict[str, list[Chart]]  # by situation
    reading: str
    terms: dict[str, str]
    worth: dict[Tip, str] = field(default_factory=dict)
    warnings: dict[Tip, str] = field(default_factory=dict)

    @classmethod
    def of(cls, book: Book, game: Game, rules: Rules) -> "Sheet":
        doubted, outdated = doubted_words(game, book, rules), outdated_tips(game, book)

        def trusted(rule: Rule) -> Rule:
            if rule.tip in outdated:
                return rule._replace(sentence=WITHHELD.format(rule.tip.switch), why="")
            return rule._replace(why="") if rule.why in doubted else rule

        printed, ties = list(map(trusted, book.printed(game, rules))), under(rules, book.ties)
        terms = {term: sense for term, sense in under(rules, book.terms).items() if sense not in doubted}
        reading = sentences(HOW_TO_READ, ties not in doubted and ties)
        charts = {
            one.title: charts_of((tip for tip in one.tips if tip not in outdated), rules)
            for one in book.checklists_under(game, rules)
        }
        words = [
            reading,
            *(f"{rule.situation} {rule.tip.about} {rule.sentence} {rule.why}" for rule in printed),
        ]
        words += [
            repr((chart.headings, chart.rows, chart.note)) for some in charts.values() for chart in some
        ]
        words += [picture.label for picture in pictures(game.deck).values()]  # the drawn cards bear these
        return cls(printed, charts, reading, _terms_in(" ".join(words), terms))

    @property
    def checklists(self) -> dict[str, list[Rule]]:
        return {title: list(rules) for title, rules in groupby(self.rules, lambda rule: rule.situation)}

    @property
    def is_long(self) -> bool:
        """Whether it needs smaller print to fit on a page."""
        return (
            len(self.rules) + sum(len(chart.rows) for some in self.charts.values() for chart in some) > ROOM
        )

    @property
    def words(self) -> str:
        lists = self.checklists.items()
        return " ".join(f"{title}: {' '.join(rule.sentence for rule in rules)}" for title, rules in lists)

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        rules = pd.DataFrame(
            {"number": rule.number, "situation": rule.situation, "tip": rule.tip.about}
            | {"switch": "" if rule.tip.closes else rule.tip.switch, "learn_first": rule.tip.learn_first}
            | {"rule": rule.sentence, "why": rule.why, "warning": self.warnings.get(rule.tip, "")}
            for rule in self.rules
        )
        charts = [chart for some in self.charts.values() for chart in some]
        notes = {"How to read the rules": self.reading}
        notes |= {
            chart.title: sentences(chart.hand and f"{chart.hand}.", chart.note)
            for chart in charts
            if chart.note
        }
        return {
            "rules": rules,
            **chart_tables(charts),
            "terms": pd.DataFrame(list(self.terms.items()), columns=["term", "meaning"]),
            "notes": pd.DataFrame(list(notes.items()), columns=["on", "note"]),
        }

    def print(self) -> None:
        say(f"{self.reading} Learn the rules marked * first.")
        for title, rules in self.checklists.items():
            print()
            say(title)
            for rule in rules:
                say(rule.sentence, f"{'*' if rule.tip.learn_first else ' '}{rule.number:>2}. ")
                if remarks := sentences(rule.why, self.warnings.get(rule.tip)):
                    print(wrapped(remarks, " " * 5, "Why: " * bool(rule.why)))
            for chart in self.charts[title]:
                print()
                say(chart.title)
                print_table(chart.headings, chart.rows)
                if chart.note:
                    say(sentences(chart.hand and f"You hold {chart.hand}.", chart.note))
        if self.terms:
            print("\nTerms")
        for term, sense in self.terms.items():
            say(f"{capital(term)}: {sense.rstrip('.')}.", "- ")
        print()
