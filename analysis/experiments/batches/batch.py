"""`batch`: checking, playing, and keeping what is finished."""

import re
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pandas as pd

from sim.core import RulesLike
from sim.errors import InputError
from sim.games import find_game
from sim.players import PlayersLike
from sim.runner import Fixed, Workers, read_size
from sim.text import counted

from ...data.summary import DEFAULT_DEALS
from ...outputs import BATCH, FIGURE, Kind, Output
from .jobs import Job, list_jobs
from .playing import play_jobs
from .result import BatchResult
from .table import JobFigures, as_bytes, figures_of, read_finished

SAVE_SECONDS = 2  # between writes of the file, so that even a crash loses little


class Batch:
    """The jobs, and those that are finished. Making one checks everything, and plays nothing."""

    def __init__(
        self, jobs: list[Job], out: str | Path | None, plot: str | Path | None, resume: bool, force: bool
    ) -> None:
        if resume and not out:
            raise InputError("--resume needs the batch's file, as --out FILE.csv.")
        self.jobs, self.finished, self._force = jobs, dict[str, JobFigures](), force
        self.output, self.image = _output(out, BATCH, force), _output(plot, FIGURE, force)
        if self.output and self.output.path.is_file():
            self._take_up(self.output.path, resume)

    def _take_up(self, path: Path, resume: bool) -> None:
        earlier, sides = read_finished(path), {job.key: job.spec.sides for job in self.jobs}
        if resume and (others := earlier.keys() - sides.keys()):
            raise InputError(
                f"{path} holds {counted(len(others), 'combination')} with other rules, players, seed or "
                "size. Choose another name, or leave out --resume to replace those rows."
            )
        self.finished = {key: figures for key, figures in earlier.items() if len(figures) == sides.get(key)}

    @property
    def result(self) -> BatchResult:
        return BatchResult(self.jobs, self.finished)

    def save(self) -> Path | None:
        return self.output.write(as_bytes(self.result.table, self.output.path)) if self.output else None

    def save_plot(self) -> Path | None:
        return self.result.save(self.image.path, overwrite=self._force)[0] if self.image else None

    def play(self, workers: Workers) -> None:
        """Play what is left. If that is cut short, what was finished is saved."""
        left = list({job.key: job for job in self.jobs if job.key not in self.finished}.values())
        saved_at = time.monotonic() - SAVE_SECONDS
        try:
            for job, result in play_jobs(left, workers, len(self.finished)):
                self.finished[job.key] = figures_of(job, result)
                if time.monotonic() - saved_at > SAVE_SECONDS:
                    with suppress(OSError):  # the last write says what is wrong, once the table is safe
                        self.save()
                    saved_at = time.monotonic()
        except (KeyboardInterrupt, InputError) as error:
            if self.output and self.finished:
                self.save()
                done = sum(job.key in self.finished for job in self.jobs)
                error.add_note(
                    f"{done:,} of {counted(len(self.jobs), 'combination')} are in {self.output.path}. "
                    "Run the same batch again to go on from them."
                )
            raise


def _output(given: str | Path | None, kind: Kind, force: bool) -> Output | None:
    """The suffix chooses the format, so no force can allow another."""
    if given and not re.fullmatch(kind.suffixes, Path(given).suffix.lower()):
        raise InputError(f"{given} is no name for {kind.name}. Let it end in {kind.usual}.")
    return Output(given, kind, force) if given else None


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
        out: A .csv or .parquet file. Finished rows are saved there, and are not played again.
        plot: A .png or .svg file to draw the table in.
        overwrite: Replace even files that are not an earlier batch's.
        workers: A number of threads or a Dask client. Results never depend on it.

    >>> table = batch("kanpai", ["tuned", "tuned,greedy"], vary={"rounds": [1, 6]}, matches=100)
    >>> table["match_length"].tolist()
    [1.0, 1.0, 1.0, 1.0, 6.0, 6.0, 6.0, 6.0]
    """
    size = read_size(deals, matches, DEFAULT_DEALS)
    work = Batch(
        list_jobs(find_game(game), players, rules, vary or {}, size, seed, fixed), out, plot, False, overwrite
    )
    work.play(workers)
    work.save()
    work.save_plot()
    return work.result.table
