"""The base of every result: it prints, draws, saves and gives JSON."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from sim.errors import look_up

from .display.terminal import say
from .outputs import FIGURE, TABLE, Output, check_folder

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

FIGURE_FORMATS = ("png", "svg")

Files: TypeAlias = Iterable[tuple[Output, bytes]]


def figure_format(name: str) -> str:
    return look_up("figure format", name, FIGURE_FORMATS)


def figure_output(folder: str | Path, stem: str, figure: str, force: bool) -> Output:
    """Return the checked place of a result's figure, whose name is known before the result is."""
    return Output(check_folder(folder) / f"{stem}.{figure_format(figure)}", FIGURE, force, new_folder=True)


class Result(ABC):
    """What an analysis found. A subclass supplies `sentence`, `as_dict`, `_draw` and `_files`."""

    if TYPE_CHECKING:  # A real property would stop a dataclass from having `sentence` as a field.

        @property
        def sentence(self) -> str: ...

    @abstractmethod
    def as_dict(self) -> dict[str, Any]:
        """Return the value that the command prints with `--json`."""

    @abstractmethod
    def _draw(self) -> "Figure":
        """Return a new plot of the result."""

    @abstractmethod
    def _files(self, place: str | Path, figure: str, force: bool) -> Files:
        """Return each file that saving to this place writes, with its contents."""

    def print(self) -> None:
        """Print the result as the command does."""
        say(self.sentence)

    def figure(self) -> "Figure":
        """Return a new matplotlib figure of the result."""
        from .display.style import styled

        with styled():
            return self._draw()

    def save(self, folder: str | Path, figure: str = "png", *, overwrite: bool = False) -> list[Path]:
        """Write the result's files, and return their paths: its tables as CSV and its figure, or its page.

        Args:
            folder: The folder to write to. It is made if need be.
            figure: "png" or "svg".
            overwrite: Replace even files that tefuda did not write, or that have been changed since.
        """
        return self._save(folder, figure, overwrite)

    def _save(self, place: str | Path, figure: str = "png", force: bool = False) -> list[Path]:
        files = list(self._files(place, figure, force))  # Every place is checked before any is written.
        # The largest goes first, so that a full disk leaves the old set whole.
        for output, data in sorted(files, key=lambda file: -len(file[1])):
            output.write(data)
        return [output.path for output, _ in files]

    def _image(self, output: Output) -> tuple[Output, bytes]:
        """Return the figure as a file, in the format that the output's suffix names."""
        self.figure().savefig(image := BytesIO(), format=output.path.suffix[1:].lower())
        return output, image.getvalue()

    def _tables_and_figure(
        self, folder: str | Path, stem: str, tables: "Mapping[str, pd.DataFrame]", figure: str, force: bool
    ) -> Iterator[tuple[Output, bytes]]:
        """Yield the usual files of a result: STEM-NAME.csv for each table, and STEM.png or STEM.svg."""
        from .display.csv import csv_bytes

        image = figure_output(folder, stem, figure, force)
        for name, table in tables.items():
            path = image.path.with_name(f"{stem}-{name.replace(' ', '-')}.csv")
            yield Output(path, TABLE, force, new_folder=True), csv_bytes(table)
        yield self._image(image)

    def __repr__(self) -> str:
        return self.sentence
