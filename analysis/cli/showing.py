"""How every command saves and shows a result. `analysis.outputs` decides which files may be replaced."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from sim import InputError

from ..display.escaping import plain
from ..display.terminal import print_json
from ..outputs import TABLE, Kind, Output, was_written
from ..result import Result, figure_format, figure_output
from .options import ON_EXIT

T = TypeVar("T")


def show(
    result: Result,
    as_json: bool,
    saved: Sequence[Path] | None = None,
    extra: Mapping[str, Any] = {},
    **options: Any,
) -> None:
    """Print a result with these options and name the saved files, or print its JSON with the extra keys."""
    if as_json:
        return print_json({**result.as_dict(), **extra})
    result.print(**options)
    print_saved(saved)


def print_saved(paths: Sequence[Path] | None) -> None:
    for path in paths or []:
        print(f"Saved {plain(path)}")


def file_list(paths: Sequence[Path] | None) -> dict[str, list[str]]:
    """Return the part of a command's JSON that names the saved files."""
    return {"files": [str(path) for path in paths or []]}


def check_saving(out: Path | None, figure: str, force: bool, game: str, question: str) -> None:
    """Refuse an answer that could not be saved, before any play is spent on it."""
    from sim.games import find_game

    figure_format(figure)
    if out:
        stem = f"{find_game(game).name}-{question.strip().lower().replace('_', '-')}"
        folder = ON_EXIT.enter_context(figure_output(out, stem, figure, force)).path.parent
        # The tables' names are not known yet, but those of an earlier answer are likely to come again.
        for table in filter(was_written, folder.glob(f"{stem}-*.csv")):
            Output(table, TABLE, force)


def save_and_show(result: Result, out: Path | None, figure: str, force: bool, as_json: bool) -> None:
    saved = try_saving(lambda: result.save(out, figure, overwrite=force)) if out else None
    show(result, as_json, saved, file_list(saved))
    if not (out or as_json):
        print("Add --out DIR to save the plot and the tables.")


def output_for(path: Path, kind: Kind, force: bool, as_json: bool = False) -> Output:
    """Return an output, locked until the command ends. If it takes stdout, the words go to stderr."""
    output = ON_EXIT.enter_context(Output(path, kind, force))
    if output.takes_stdout:
        if as_json:
            raise InputError(f"--json needs standard output to itself. Name a file instead of {path}.")
        ON_EXIT.enter_context(redirect_stdout(sys.stderr))
    return output


def _fail(error: Exception) -> NoReturn:
    raise error


def try_saving(save: Callable[[], T]) -> T | None:
    """Return what `save` does. If it fails, return None, and fail once the command has printed its result."""
    try:
        return save()
    except BrokenPipeError:
        raise
    except (OSError, InputError) as error:
        ON_EXIT.callback(_fail, error)
        return None
