"""What a question gives back."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from io import BytesIO
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from sim.core import Rules, changed_rules
from sim.errors import look_up
from sim.games import find_game
from sim.text import counted, spell_all

from .display.csv import csv_bytes
from .outputs import FIGURE, TABLE, Output, check_folder

if TYPE_CHECKING:
    from matplotlib.figure import Figure


FIGURE_FORMATS = ("png", "svg")


def read_format(figure: str) -> str:
    return look_up("figure format", figure, FIGURE_FORMATS)


def figure_output(folder: str | Path, game: str, question: str, suffix: str, force: bool) -> Output:
    """Where an answer's figure goes. Unlike its tables' names, this is known before the question is asked."""
    return Output(check_folder(folder) / f"{game}-{question}.{suffix}", FIGURE, force, new_folder=True)


@dataclass(frozen=True)
class Played:
    """One line of the account of what an answer rests on."""

    count: int
    units: str
    players: str
    how: str
    deals: int | None  # None where matches were played and their deals not counted
    changes: Rules  # from the rules that were asked about

    def __str__(self) -> str:
        words = f"{counted(self.count, 'match' if self.units == 'matches' else 'deal')} by {self.players}"
        if self.changes:
            words += f" under {spell_all(self.changes)}"
        if self.how:
            words += f", {self.how}"
        if self.deals and (self.units == "matches" or self.deals != self.count):
            words += f" ({counted(self.deals, 'deal')} in all)"
        return words


@dataclass(frozen=True)
class Source:
    """Where an answer came from."""

    game: str = ""
    question: str = ""
    title: str = ""
    rules: dict[str, Any] = field(default_factory=dict)
    players: str = ""
    seed: int = 0
    played: tuple[Played, ...] = ()
    command: str = ""
    size: int = 0
    units: str = ""  # "deals" or "matches"

    def stamped(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table with more columns, which say what it measured."""
        rules = spell_all(changed_rules(find_game(self.game), self.rules)) if self.game else ""
        stamp = {"game": self.game, "question": self.question, "rules": rules or "default"} | {
            "players": self.players,
            "seed": self.seed,
            "size": self.size,
            "size_in": self.units,
            "command": self.command,
        }
        return table.assign(**{f"run_{name}" if name in table else name: stamp[name] for name in stamp})

    @property
    def account(self) -> str:
        played = "; ".join(dict.fromkeys(map(str, self.played)))
        return f"{played and f'From {played}. '}Seed {self.seed}. Intervals are 95%."


@dataclass(frozen=True, eq=False, repr=False)
class Answer:
    """What `ask`, `sweep` and `tournament` give: a few sentences, the tables behind them, and a figure.

    Attributes:
        sentence: The answer in words, computed from the tables.
        tables: DataFrames by name. The one that matters most comes first.
        draw: Makes the figure. It is called only when that is wanted.
        alt: What the figure shows, for those who cannot see it.
        advice: One line to take to the table, if there is one.
        source: What was played. `ask` fills it in.
        short_names: What the players with long names are shown as. The tables hold the full names.
    """

    sentence: str
    tables: dict[str, pd.DataFrame]
    draw: "Callable[[], Figure]"
    alt: str
    advice: str = ""
    source: Source = field(default_factory=Source)
    short_names: dict[str, str] = field(default_factory=dict)

    def figure(self) -> "Figure":
        """A new matplotlib figure."""
        from .display.style import styled

        with styled():
            return self.draw()

    @property
    def legend(self) -> str:
        """What the tables' usual headings mean."""
        from .display.tables import legend

        return legend(self.tables.values())

    def as_dict(self) -> dict[str, Any]:
        """The value that `tefuda ask --json` prints."""
        tables = {
            name: table.astype(object)
            .where(table.notna() & ~table.isin([inf, -inf]), None)
            .to_dict("records")
            for name, table in self.tables.items()
        }
        return {"answer": self.sentence, "advice": self.advice, "tables": tables} | asdict(self.source)

    def save(self, folder: str | Path, figure: str = "png", *, overwrite: bool = False) -> list[Path]:
        """Write each table as CSV, with columns that say what it measured, and the figure. Gives the paths.

        Args:
            folder: Where to. It is made if need be.
            figure: "png" or "svg".
            overwrite: Replace even files that are not an earlier answer's.
        """
        suffix = read_format(figure)
        image = figure_output(folder, self.source.game, self.source.question, suffix, overwrite)
        files = {}
        for name, table in self.tables.items():
            path = image.path.with_name(f"{image.path.stem}-{name.replace(' ', '-')}.csv")
            files[Output(path, TABLE, overwrite, new_folder=True)] = csv_bytes(self.source.stamped(table))
        self.figure().savefig(drawing := BytesIO(), format=suffix)
        image.write(drawing.getvalue())  # first, as the largest: if the disk is full, the old set stays whole
        return [*(output.write(data) for output, data in files.items()), image.path]

    def _repr_html_(self) -> str:
        from .display.html import render

        return render("notebook_answer.html", answer=self)

    def __repr__(self) -> str:
        return self.sentence
