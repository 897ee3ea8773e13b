"""Printing and saving an answer."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from .saving import try_saving
from .showing import show

if TYPE_CHECKING:
    from ..answer import Answer

Out = Annotated[Path | None, Option("--out", metavar="DIR", help="Save the tables as CSV, and the figure.")]
Figure = Annotated[str, Option("--figure", metavar="png|svg", help="The saved figure's format.")]


def check_saving(out: Path | None, figure: str, force: bool, game: str, question: str) -> None:
    """Refuse what could not be saved, before any play is spent on it."""
    from sim.games import find_game

    from ..result import figure_format, figure_output

    figure_format(figure)
    if out:
        figure_output(
            out, f"{find_game(game).name}-{question.strip().lower().replace('_', '-')}", figure, force
        )


def deliver(answer: "Answer", out: Path | None, figure: str, force: bool, as_json: bool) -> None:
    paths = try_saving(lambda: answer.save(out, figure, overwrite=force)) if out else None
    show(answer, as_json, paths, {"files": list(map(str, paths or []))})
    if not (out or as_json):
        print("Add --out DIR to save the plot and the tables.")
