"""`batch`: checking, playing, and keeping what is finished."""

import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from sim.core import RulesLike
from sim.errors import InputError
from sim.games import find_game
from sim.players import PlayersLike
from sim.progress import watcher
from sim.runner import Fixed, Workers, read_size
from sim.text import counted

from ...data.summary import DEFAULT_DEALS
from ...display.csv import csv_bytes
from ...outputs import BATCH, FIGURE, Output, WorkFile
from ..ranges import column_of
from .jobs import Job, list_jobs
from .playing import play_jobs
from .result import BatchResult
from .table import JobFigures, SavedTable, figures_of

SAVE_SECONDS = 2  # The file is written this often, so that even a crash loses little.


def _write_beside(table: Path, ending: str, data: bytes) -> Path:
    """Write a new file under a free name: the table's stem, and this ending."""
    wanted = table.with_name(table.stem + ending)
    with WorkFile(None, str(wanted.with_suffix("")), replace(BATCH, usual=wanted.suffix)) as file:
        return file.write(data)


class Batch:
    """A batch's jobs and files. The constructor checks everything, and plays nothing."""

    def __init__(self, jobs: list[Job], out: str | Path | None, plot: str | Path | None, force: bool) -> None:
        self.jobs, self.finished, self._force = jobs, dict[str, JobFigures](), force
        self.output = Output(out, BATCH, force, continued=True) if out else None
        self.image = Output(plot, FIGURE, force) if plot else None
        self._copy: Path | None = None  # of the table, once figures in it have been replaced
        if self.output and self.output.path.is_file():
            earlier = self._read(self.output.path, self.output.path.read_bytes()).finished()
            sides = {job.key: job.spec.sides for job in jobs if job.code is not None}
            self.finished = {key: rows for key, rows in earlier.items() if len(rows) == sides.get(key)}

    def _read(self, path: Path, data: bytes) -> SavedTable:
        return SavedTable(path, data, list(map(column_of, self.jobs[0].varied)), self._force)

    @property
    def result(self) -> BatchResult:
        return BatchResult(self.jobs, self.finished)

    def _merge(self, output: Output) -> Path:
        """Merge the finished jobs into the file as it is now, since its owner may have edited it."""

        def merged(data: bytes) -> bytes:
            saved, table = self._read(output.path, data), self.result.table
            # Figures from a player's earlier code cannot be played again.
            if not self._copy and saved.is_outdated_by(table):
                self._copy = _write_beside(output.path, f"-before{output.path.suffix}", data)
                watcher().note(f"A player or the game has changed. The table as it was is in {self._copy}.")
            return saved.merged(table)

        return output.update(merged)

    def save(self) -> Path | None:
        """Merge the finished jobs into the file. If that fails, leave them in a new file beside it."""
        if not self.output:
            return None
        try:
            return self._merge(self.output)
        except (OSError, InputError) as error:
            with suppress(OSError, InputError):
                spare = _write_beside(self.output.path, "-unsaved.csv", csv_bytes(self.result.table))
                error.add_note(f"The finished rows are in {spare}.")
            raise

    def save_plot(self) -> Path | None:
        return self.result.save(self.image.path, overwrite=self._force)[0] if self.image else None

    def play(self, workers: Workers) -> None:
        """Play the jobs that are left. If that is cut short, those that were finished are saved."""
        with self.output or nullcontext(), self.image or nullcontext():
            self._play(workers)

    def _play(self, workers: Workers) -> None:
        left = list({job.key: job for job in self.jobs if job.key not in self.finished}.values())
        saved_at = time.monotonic() - SAVE_SECONDS
        try:
            for job, result in play_jobs(left, workers, len(self.finished)):
                self.finished[job.key] = figures_of(job, result)
                if self.output and time.monotonic() - saved_at > SAVE_SECONDS:
                    with suppress(OSError, InputError):  # The last save reports it.
                        self._merge(self.output)
                    saved_at = time.monotonic()
        except (KeyboardInterrupt, InputError) as error:
            if self.output and self.finished:
                self.save()
                done = sum(job.key in self.finished for job in self.jobs)
                note = f"{done:,} of {counted(len(self.jobs), 'combination')} are in {self.output.path}."
                if any(job.code is not None and job.key in self.finished for job in self.jobs):
                    note += " Run the same batch again to go on from them."
                error.add_note(note)
            raise


def batch(
    game: str,
    players: PlayersLike | Sequence[PlayersLike] = "heuristic",
    *,
    rules: RulesLike | Sequence[RulesLike] = None,
    vary: Mapping[str, Iterable[Any] | str | int] | None = None,
    deals: int | str | None = None,
    matches: int | str | None = None,
    seed: int | str = 0,
    fixed: Fixed = None,
    out: str | Path | None = None,
    plot: str | Path | None = None,
    overwrite: bool = False,
    workers: Workers = None,
) -> pd.DataFrame:
    """Play every combination of some rules and players on the same cards: a row for each side of each.

    Args:
        game: One of `sim.GAMES`, or the folder of your own.
        players: A list of lineups, each as `simulate` takes it: ["tuned", "tuned,greedy"]. In a dict by
            labels, each player has a table to itself.
        rules: A list of alternatives, each a preset, a TOML file, a mapping of options, or a list of these.
        vary: Options to lay over each of those, with their values: a list, "A/B/C" or "LOW..HIGH..STEP".
        deals: How many lone first deals each combination plays. By default, 100,000.
        matches: How many whole matches to play instead.
        seed: The same seed gives the same cards and results.
        fixed: Cards to place in the first deal, as in {0: "JH 9H", "turned": "10H", "dealer": 3}.
        out: A .csv or .parquet file. Its finished rows are not played again, and all else in it is kept.
        plot: A .png or .svg file to draw the table in.
        overwrite: Replace `out` if it is not a batch's table, and `plot` if it is not as tefuda wrote it.
        workers: A number of threads or a Dask client. Results never depend on it.

    >>> table = batch("kanpai", ["tuned", "tuned,greedy"], vary={"rounds": [1, 6]}, matches=100)
    >>> table["match_length"].tolist()
    [1.0, 1.0, 1.0, 1.0, 6.0, 6.0, 6.0, 6.0]
    """
    size = read_size(deals, matches, DEFAULT_DEALS)
    work = Batch(
        list_jobs(find_game(game), players, rules, vary or {}, size, seed, fixed), out, plot, overwrite
    )
    work.play(workers)
    work.save()
    work.save_plot()
    return work.result.table
