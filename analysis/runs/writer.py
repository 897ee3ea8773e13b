"""Playing into a folder, in such a way that whatever stops the run, it can be resumed."""

from bisect import insort
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from sim.core import RulesLike
from sim.errors import InputError, quoted
from sim.notation import StartLike, read_job
from sim.players import PlayersLike
from sim.progress import watcher
from sim.runner import (
    Fixed,
    Play,
    Workers,
    is_large,
    least_units,
    play_clock,
    prepare,
    run,
    thread_count,
)
from sim.text import counted, final_name, write_atomically

from ..data.summary import DEALS_OF_MOVES, DEFAULT_DEALS, batch_summary
from ..outputs import MANIFEST, check_folder, locked, run_around
from .identity import check_every_row, check_probe
from .manifest import Manifest
from .parts import PART_NAME, Encode, RowTask, fields_of
from .probe import Probe, probe
from .setup import DEALS, MOVES, Setup, row_task

LOCK = "_lock"  # It lies in the run's folder, since machines that share a run do not share a cache.
IGNORED_NAMES = {LOCK, MANIFEST, ".DS_Store"}  # a folder with only these counts as empty


def read_run(
    game: str,
    players: PlayersLike,
    deals: int | str | None,
    matches: int | str | None,
    resumed: Path | None,
    table: str = DEALS,
    where: str | None = None,
    **setup: Any,
) -> tuple[RowTask, int]:
    """Return the task of a run, and its number of units. A resumed run keeps its size by default."""
    if resumed and deals is None and matches is None:
        manifest = Manifest.read(resumed)
        deals, matches = (None, manifest.planned) if manifest.setup.whole_match else (manifest.planned, None)
    usual = DEALS_OF_MOVES if table == MOVES else DEFAULT_DEALS
    spec, count = read_job(game, players, deals, matches, usual, **setup)
    return row_task(spec, table, where), count


def _check_folder(folder: Path, resume: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, but a run is stored in a folder. Choose a new or empty one.")
    if outer := run_around(folder):
        raise InputError(
            f"{folder} is in the stored run {outer}, whose rows it would join. Put it elsewhere."
        )
    names = {path.name for path in folder.glob("*")}
    if MANIFEST in names:
        if not resume:
            raise InputError(
                f"{folder} already holds a run. Add --resume to go on with it, or use a new folder."
            )
    elif others := {name for name in names if final_name(name) not in IGNORED_NAMES}:
        raise InputError(
            f"{folder} holds something else, such as {quoted(min(others))}, and has no {MANIFEST}. "
            "Choose a new or empty folder."
        )


def _reopen(folder: Path, task: RowTask, count: int, workers: Workers) -> tuple[Manifest, Probe]:
    """Prepare a run for resuming, or refuse unless it would end with the rows of an unbroken run."""
    manifest = Manifest.read(folder)
    if difference := manifest.setup.difference(task):
        raise InputError(
            f"The run in {folder} was played with {difference}. "
            f"Use a new folder, or go on as it began: {manifest.setup.command(folder)}"
        )
    probed = check_probe(manifest, task, folder)
    if manifest.parts and (end := manifest.parts[-1].end) > count:
        raise InputError(
            f"The run in {folder} already has {counted(end, task.spec.unit)}, and resuming never removes "
            "any. Ask for at least that many, or use a new folder."
        )
    manifest.planned = count
    manifest.parts = [part for part in manifest.parts if part.read(folder)]
    if (identity := probed.code.identity) is None or identity != manifest.code.identity:
        check_every_row(manifest, task, folder, workers)
        manifest.code = replace(manifest.code, identity=identity)
    # The gaps will be cut afresh, so a part that a crash left unlisted would be there twice.
    kept = {part.name for part in manifest.parts}
    for path in folder.iterdir():
        if path.name not in kept and PART_NAME.fullmatch(final_name(path.name)):
            path.unlink()
    return manifest, probed


def _fill_gaps(folder: Path, manifest: Manifest, rows: RowTask, probed: Probe, workers: Workers) -> None:
    spec, gaps = rows.spec, manifest.gaps()
    task = Encode(rows, manifest.columns, probed.group_units, probed.constant)
    missing = sum(map(len, gaps))
    prepare(task, workers)
    size = max(probed.part_units(missing, thread_count(workers)), least_units(spec))
    start, next_write = play_clock() - manifest.seconds, 0.0
    with watcher().task(spec.game.title, missing) as advance:
        for gap in gaps:
            for encoded in run(task, len(gap), workers, first=gap.start, chunk=size):
                write_atomically(folder / encoded.part.name, encoded.data)
                insort(manifest.parts, encoded.part, key=lambda part: part.first)
                now = play_clock()
                manifest.seconds = now - start
                if now > next_write:  # a long manifest may take a fiftieth of the time, no more
                    manifest.write(folder)
                    next_write = now + 50 * (play_clock() - now)
                advance(encoded.part.totals.units)


def store(task: RowTask, fixed: Fixed, count: int, folder: Path, resume: bool, workers: Workers) -> Manifest:
    """Make the folder hold the first `count` units of a task. `fixed` is what its spec was made with."""
    thread_count(workers)
    # Bad input should leave no folder behind.
    (replace(task, eager=is_large(task.spec, count)) if isinstance(task, Play) else task)(0, 0)
    if not (folder / LOCK).exists():
        _check_folder(folder, resume)  # before leaving a lock in a stranger's folder
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder, folder / LOCK):
        _check_folder(folder, resume)
        if (folder / MANIFEST).exists():
            manifest, probed = _reopen(folder, task, count, workers)
        else:
            probed = probe(task, fields_of(task))
            manifest = Manifest(Setup.of(task, fixed), probed.code, fields_of(task), count)
        manifest.write(folder)
        try:
            _fill_gaps(folder, manifest, task, probed, workers)
            manifest.write(folder)
        except BaseException as error:
            with suppress(OSError):
                manifest.write(folder)
            error.add_note(f"The finished parts are kept. To go on: {manifest.setup.command(folder)}")
            raise
    return manifest


def store_run(
    game: str,
    players: PlayersLike = "heuristic",
    *,
    out: str | Path,
    resume: bool = False,
    deals: int | str | None = None,
    matches: int | str | None = None,
    rules: RulesLike = None,
    seed: int = 0,
    fixed: Fixed = None,
    start: StartLike = None,
    table: str = DEALS,
    where: str | None = None,
    workers: Workers = None,
) -> dict[str, Any]:
    """Play like `simulate`, but into a folder of Parquet. Return what `tefuda simulate --json` prints.

    Args:
        game: One of `sim.GAMES`, or the folder of your own.
        players: One for each side, or one for all: "tuned", "heuristic:take_at=44", a file or a function.
        out: The folder: a new or empty one, unless the run is resumed.
        resume: Finish, repair or extend the run that is there.
        deals: How many lone first deals the run is to hold. By default 100,000, or as planned if resumed.
        matches: How many whole matches to play instead.
        rules: A preset, a TOML file or a mapping of options; or a list of these, applied in order.
        seed: The same seed gives the same cards and results.
        fixed: Cards to place in the first deal, as in {0: "JH 9H", "turned": "10H", "dealer": 3}.
        start: Where to begin: a score, as in {"score": [940, 950]}, or any position, as keys or a file.
        table: What to store: the "deals", or the "moves", whose default size is 10,000 deals.
        where: For moves: keep only the rows for which this holds, as in `moves`.
        workers: A number of threads or a Dask client. Results never depend on it.

    >>> store_run("kanpai", out="night", deals=500)["deals"]
    500
    """
    folder = check_folder(out)
    setup: dict[str, Any] = {"rules": rules, "seed": seed, "fixed": fixed, "start": start}
    task, count = read_run(game, players, deals, matches, folder if resume else None, table, where, **setup)
    manifest = store(task, fixed, count, folder, resume, workers)
    return batch_summary(task.spec, manifest.totals, manifest.seconds) | {"rows": manifest.rows}
