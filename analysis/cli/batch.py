"""`tefuda batch`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sim import InputError
from sim.text import read_pairs

from . import options as o
from .showing import file_list, show, try_saving

MAX_PRINTED = 400  # The limit on printed rows, when a file holds them all.


@o.takes(*o.SIZE, "fix", "seed", *o.WORKERS)
def batch(
    game: o.GameName,
    players: Annotated[
        list[str] | None, Option(metavar="A,B", help="One player for each side, or one for all. Repeatable.")
    ] = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE.csv|.parquet",
            help="Add the rows to this table. Those that are there already are not played again.",
        ),
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Optional: a batch always goes on from the rows in --out.")
    ] = False,
    plot: Annotated[Path | None, Option(metavar="FILE.png|.svg", help="Draw the table.")] = None,
    force: o.Force = False,
    rules: Annotated[
        list[str] | None,
        Option(
            metavar="PRESET|FILE.toml",
            help="default, traditional, french, president, or a rule file. Repeatable.",
        ),
    ] = None,
    rule: Annotated[
        list[str] | None,
        Option(metavar="NAME=VALUES", help="An option's value, or A/B/C, or LOW..HIGH..STEP. Repeatable."),
    ] = None,
    *,
    setup: o.Setup,
    as_json: o.Json = False,
) -> None:
    """Play every combination of rules and players, as one table."""
    from sim.games import find_game
    from sim.runner import read_size

    from ..data.summary import DEFAULT_DEALS
    from ..experiments.batches.batch import Batch
    from ..experiments.batches.jobs import list_jobs

    if resume and not out:
        raise InputError("--resume needs the batch's file, as --out FILE.csv.")
    size, vary = read_size(setup.deals, setup.matches, DEFAULT_DEALS), read_pairs(rule or [], "rule")
    jobs = list_jobs(find_game(game), players or "heuristic", rules, vary, size, setup.seed, setup.fixed)
    work = Batch(jobs, out, plot, force)
    try:
        work.play(setup.workers)
    except KeyboardInterrupt as error:
        if work.result.finished and not (out or as_json):
            work.result.print()
            error.add_note("With --out FILE.csv, a batch can go on from its finished rows.")
        raise
    table, figure = try_saving(work.save), try_saving(work.save_plot)
    saved = [path for path in (table, figure) if path]
    show(work.result, as_json, saved, file_list(saved), most_rows=MAX_PRINTED if table else None)
