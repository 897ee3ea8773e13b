"""Printing and saving an answer."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from sim.text import counted

from ..display.escaping import plain
from .output import print_json, print_table, say
from .saving import try_saving

if TYPE_CHECKING:
    from ..answer import Answer

MAX_ROWS = 24
Out = Annotated[Path | None, Option("--out", metavar="DIR", help="Save the tables as CSV, and the figure.")]
Figure = Annotated[str, Option("--figure", metavar="png|svg", help="The saved figure's format.")]


def _print_answer(answer: "Answer") -> None:
    from ..display.phrases import each_sentence
    from ..display.tables import THIN_NOTE, has_thin_rows, readable, renamed

    print(plain(answer.source.title), end="\n\n")
    if answer.advice:
        print("At the table")
        for sentence in each_sentence(answer.advice):
            say(sentence, "- ")
        print()
    for sentence in each_sentence(answer.sentence):
        say(sentence)
    for name, table in answer.tables.items():
        print(f"\n{plain(name).replace('_', ' ').capitalize()}")
        if len(table) > MAX_ROWS and table is not next(iter(answer.tables.values())):
            say(f"{len(table):,} rows: see them with --out or --json.")
            continue
        print_table(*readable(renamed(table.head(2 * MAX_ROWS), answer.short_names)))
        if len(table) > 2 * MAX_ROWS:
            say(f"And {counted(len(table) - 2 * MAX_ROWS, 'more row')}: see them with --out or --json.")
        if has_thin_rows(table.head(2 * MAX_ROWS)):
            say(THIN_NOTE)
    print()
    if answer.legend:
        say(answer.legend)
    say(answer.source.account)
    print(f"Repeat with: {plain(answer.source.command)}")


def check_saving(out: Path | None, figure: str, force: bool, game: str, question: str) -> None:
    """Refuse what could not be saved, before any play is spent on it."""
    from sim.games import find_game

    from ..answer import figure_output, read_format

    suffix = read_format(figure)
    if out:
        figure_output(out, find_game(game).name, question.strip().lower().replace("_", "-"), suffix, force)


def deliver(answer: "Answer", out: Path | None, figure: str, force: bool, as_json: bool) -> None:
    paths = try_saving(lambda: answer.save(out, figure, overwrite=force)) if out else None
    saved = [str(path) for path in paths or []]
    if as_json:
        return print_json(answer.as_dict() | {"files": saved})
    _print_answer(answer)
    for path in saved:
        print(f"Saved {plain(path)}")
    if not out:
        print("Add --out DIR to save the plot and the tables.")
